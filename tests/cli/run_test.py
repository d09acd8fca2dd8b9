"""`run` on programs."""

import subprocess
import unittest

from explore_test import SB
from harness import BINARY, CommandTest


class Run(CommandTest):
    def outcome(self, *words: str) -> str:
        (only,) = self.json("run", *words)["outcomes"]
        return str(only["id"])

    def test_each_example_meets_its_expectation_and_shows_its_point(self) -> None:
        names = [line.split()[0] for line in self.out("examples").split("\n\n")[0].splitlines()]
        scenarios = [name for name in names if "\nthreads:" in self.out("examples", name)]
        self.assertGreaterEqual(len(scenarios), 14)
        self.out("explore", *scenarios, "--replay")
        self.assertNotIn("Not seen", self.out("run", *scenarios))

    def test_a_seed_gives_the_same_bytes_whatever_ran_before(self) -> None:
        alone = self.out("run", "iriw", "--seed", "7")
        self.assertEqual(self.out("run", "iriw", "--seed", "7"), alone)
        self.assertNotEqual(self.out("run", "iriw", "--seed", "8"), alone)
        self.assertTrue(self.out("run", "spin-lock", "iriw", "--seed", "7", "-j", "1").endswith(alone))
        self.assertNotIn("\x1b", alone)

    def test_each_bar_has_a_seed_that_reproduces_it(self) -> None:
        bars = self.json("run", "message-passing", "--runs", "500")["outcomes"]
        self.assertEqual((len(bars), sum(bar["count"] for bar in bars)), (4, 500))
        for bar in bars:
            self.assertEqual(self.outcome("message-passing", "--seed", str(bar["seed"])), bar["id"])

    def test_sampling_says_not_seen(self) -> None:
        test = self.write("SB.litmus", SB % "exists")
        for form in ("text", "json", "herd"):
            self.assertNotRegex(
                self.out("run", test, "-m", "sc", "--runs", "100", "--format", form), "impossible|Never"
            )
        self.assertIn("not seen in 100 runs", self.out("run", test, "-m", "sc", "--runs", "100"))

    def test_runs_do_not_depend_on_jobs(self) -> None:
        for words, code in (
            (["iriw", "--runs", "1001"], 0),
            (["ready-flag", "--runs", "301", "--seed", "5", "--jit", "on"], 0),
            (["stop-flag", "--runs", "9", "--jit", "on", "--max-cycles", "5000"], 3),
            (["iriw", "--runs", "500", "--max-cycles", "1200"], 3),
        ):
            results = {self.out("run", *words, "--format", "json", "-j", jobs, code=code) for jobs in "125"}
            self.assertEqual(len(results), 1, words)

    def test_filtered_runs_are_left_out(self) -> None:
        answer = self.json("run", self.write("SB.litmus", SB % "filter (0:EAX=0)\nexists"), "--runs", "200")
        self.assertEqual({bar["id"][:8] for bar in answer["outcomes"]}, {"0:EAX=0;"})
        self.assertEqual(sum(bar["count"] for bar in answer["outcomes"]) + answer["filtered"], 200)

    def test_a_never_that_is_seen_exits_1(self) -> None:
        scenario = self.write("a.yaml", self.out("examples", "store-buffering").replace("sometimes:", "never:"))
        self.assertIn("FAILED", self.out("run", scenario, "--runs", "200", code=1))
        self.assertIn("FAILED", self.out("run", scenario, code=1))
        self.out("run", scenario, "--runs", "200", "-m", "sc")

    def test_ways_to_name_an_outcome(self) -> None:
        for name in ("r0=0 r1=1 x=1 y=1", "r1=1 r0=0", "r0=0, r1=1", "r0 < r1", "r0 == 0 && r1 == 1"):
            self.assertEqual(self.outcome("store-buffering", "--outcome", name), "r0=0 r1=1 x=1 y=1")
        test = self.write("SB.litmus", SB % "exists")
        for name in ("0:EAX=0; 1:EAX=0;", "1:eax=0 0:eax=0", "0:EAX=0 /\\ ~1:EAX=1"):
            self.assertEqual(self.outcome(test, "--outcome", name), "0:EAX=0; 1:EAX=0;")
        self.refuses("part of 2 outcomes", "run", "store-buffering", "--outcome", "r0=0")
        self.refuses("`r7`", "run", "store-buffering", "--outcome", "r7=0")
        self.refuses("no condition", "run", "store-buffering", "--outcome", "r0 == ")

    def test_an_impossible_outcome_gets_its_reason(self) -> None:
        text = self.out("run", "load-buffering", "-m", "x86-tso", "--outcome", "r0 == 1 && r1 == 1", code=1)
        self.assertIn("impossible on x86-tso", text)
        self.assertEqual(text.count("--set rules."), 1)
        self.assertIn("rules.stores_wait_for_loads=false", text)
        self.assertIn("whatever the rules", self.out("run", "store-buffering", "--outcome", "r0=5", code=1))

    def test_a_run_that_never_ends_says_what_each_core_waits_for(self) -> None:
        stuck = self.write("a.yaml", "variables: {x: 0}\nthreads: {idle: 'r = 1;', spin: 'while (x == 0) {}'}")
        self.assertRegex(self.out("run", stuck, code=3), r"Core 0 \(idle\) has ended.\n +Core 1 \(spin\) .* in a loop")
        self.assertIn("limit of 999 cycles", self.out("run", stuck, "--max-cycles", "999", "--runs", "5", code=3))
        self.assertIn("can spin for ever", self.out("run", stuck, "--outcome", "STALE"))

    def test_a_long_sleep_is_not_taken_for_a_hang(self) -> None:
        threads = "{sleep: 'Thread.sleep(5000); x = 1;', spin: 'while (x == 0) {}'}"
        self.assertEqual(self.outcome(self.write("a.yaml", f"variables: {{x: 0}}\nthreads: {threads}")), "x=1")

    def test_64_cores(self) -> None:
        scenario = "variables: {n: 0}\nthreads: {t: {copies: 64, code: 'getAndAdd(n, 1);'}}"
        self.assertEqual(self.outcome(self.write("a.yaml", scenario)), "n=64")

    def test_bad_options(self) -> None:
        self.refuses("--runs and --outcome", "run", "iriw", "--runs", "2", "--outcome", "x")
        self.refuses("--runs takes a whole number", "run", "iriw", "--runs", "0")
        self.refuses("missing.yaml: cannot open", "run", "missing.yaml")

    def test_a_full_disk_is_no_success(self) -> None:
        with open("/dev/full", "wb") as full:
            done = subprocess.run([BINARY, "run", "iriw"], stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(done.returncode, 2)


if __name__ == "__main__":
    unittest.main()
