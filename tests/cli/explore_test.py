"""`explore`."""

import csv
import io
import json
import os
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import BINARY, CommandTest

SB = """X86 SB
{}
P0          | P1          ;
MOV [x],$1  | MOV [y],$1  ;
MOV EAX,[y] | MOV EAX,[x] ;
%s (0:EAX=0 /\\ 1:EAX=0)
"""

PETERSON = """
variables: {want0: 0, want1: 0, turn: 0, count: 0}
threads:
  a: "want0 = 1; FENCE turn = 1; FENCE while (want1 == 1 && turn == 1) {} FENCE count++; FENCE want0 = 0;"
  b: "want1 = 1; FENCE turn = 0; FENCE while (want0 == 1 && turn == 0) {} FENCE count++; FENCE want1 = 0;"
expect: {always: count == 2}
"""
FULL = "LoadLoad; LoadStore; StoreStore; StoreLoad;"

ENDLESS = """
variables: {x: 0, stop: 0}
threads: {a: "while (stop == 0 && x >= 0) x = x + 1;", b: "stop = 1;"}
expect: {never: x == -5}
machine: sc
"""


class Explore(CommandTest):
    def ids(self, *words: str) -> set[str]:
        return {outcome["id"] for outcome in self.json("explore", *words, "--replay")["outcomes"]}

    def test_the_verdict_comes_first_in_words(self) -> None:
        test = self.write("SB.litmus", SB % "exists")
        self.assertTrue(self.out("explore", test).startswith("SB: possible on x86-tso"))
        self.assertTrue(self.out("explore", test, "-m", "sc").startswith("SB: impossible on sc"))
        self.assertRegex(self.out("explore", test, "-m", "all"), r"\* 0:EAX=0; 1:EAX=0; +-( +yes)+\n")

    def test_a_filter_is_owned_up_to(self) -> None:
        test = self.write("SB.litmus", SB % "filter (0:EAX=0)\nexists")
        self.assertIn("removed 2 outcomes", self.out("explore", test))
        self.assertEqual(self.ids(test), {"0:EAX=0; 1:EAX=0;", "0:EAX=0; 1:EAX=1;"})

    def test_herd_log(self) -> None:
        log = self.out("explore", self.write("SB.litmus", SB % "~exists"), "--format", "herd").splitlines()
        self.assertEqual(log[:2], ["Test SB Forbidden", "States 4"])
        self.assertEqual(log[6:9], ["No", "Witnesses", "Positive: 3 Negative: 1"])
        self.assertIn("Observation SB Sometimes 1 3", log)

    def test_a_name_stays_text_in_csv(self) -> None:
        scenario = self.write("a.yaml", "name: '=1+1, \"x\"'\nvariables: {x: 0}\nthreads: {a: x = 1;}")
        rows = list(csv.DictReader(io.StringIO(self.out("explore", scenario, "--format", "csv"))))
        self.assertEqual([(row["name"], row["outcome"]) for row in rows], [('\'=1+1, "x"', "x=1")])

    def test_folders_keep_their_order_and_a_bad_file_stops_nothing(self) -> None:
        names = [self.write(f"all/{index:02}/t.litmus", "junk" if index == 7 else SB % "exists") for index in range(40)]
        one, errors = self.call("explore", "all", "-j", "1", "--format", "json", code=2)
        self.assertEqual(self.out("explore", "all", "-j", "3", "--format", "json", code=2), one)
        rows = [json.loads(line) for line in one.splitlines()]
        self.assertEqual([row["file"] for row in rows], names)
        self.assertEqual([row["file"] for row in rows if "error" in row], [names[7]])
        self.assertIn("all/07/t.litmus:1", errors)

    def test_a_killed_worker_is_no_success(self) -> None:
        scenario = self.write("a.yaml", ENDLESS)
        command = [BINARY, "explore", scenario, scenario, "-j", "2"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as parent:
            children = Path(f"/proc/{parent.pid}/task/{parent.pid}/children")
            while len(workers := children.read_text().split()) < 2:
                time.sleep(0.002)
            for worker in workers:
                os.kill(int(worker), signal.SIGKILL)
            self.assertIn(b"2 of 2 results are missing", parent.communicate()[1])
        self.assertEqual(parent.returncode, 2)

    def test_a_search_that_is_cut_short_never_says_never(self) -> None:
        scenario = self.write("a.yaml", ENDLESS)
        for limit in (["--max-states", "500"], ["--max-memory", "2"]):
            text = self.out("explore", scenario, *limit, code=3)
            self.assertIn("incomplete", text)
            self.assertIn("x=1 stop=1", text)
            self.assertNotIn("impossible", text)
        test = self.write("SB.litmus", SB % "exists")
        for form in ("json", "herd"):
            self.assertNotIn(
                "Never", self.out("explore", test, "-m", "sc", "--max-states", "1", "--format", form, code=3)
            )

    def test_spin_loops_need_no_bound(self) -> None:
        bare = self.write("bare.yaml", PETERSON.replace("FENCE", ""))
        self.out("explore", bare, "-m", "sc", "--replay")
        self.assertIn("FAILED", self.out("explore", bare, "-m", "x86-tso", "--replay", code=1))
        self.out("explore", self.write("fenced.yaml", PETERSON.replace("FENCE", FULL)), "-m", "all", "--replay")

    def test_a_swap_may_spin_as_one_instruction_or_as_a_pair(self) -> None:
        for pairs in ("false", "true"):
            self.out(
                "explore", "spin-lock", "spin-lock-fixed", "--replay", "--set", f"lowering.exclusive_pairs={pairs}"
            )

    def test_a_jit_with_too_many_choices_never_says_impossible(self) -> None:
        # The fences keep this outcome away, but happens-before knows nothing of them.
        body = "{0} = 1; StoreLoad; r{1} = {2}; a = 1; b = 1; c = 1; s{1} = d; s{1} += a; d = 1; s{1} += b; s{1} += c;"
        threads = {"p": body.format("x", 0, "y"), "q": body.format("y", 1, "x")}
        both = "r0 == 0 && r1 == 0"
        text = json.dumps({"variables": dict.fromkeys("abcdxy", 0), "threads": threads, "expect": {"never": both}})
        words = [self.write("a.yaml", text), "-m", "sc", "--max-states", "20000"]
        jit = [*words, "--jit", "on"]
        for command in (
            ["explore", *jit],
            ["run", *jit, "--outcome", both],
            ["view", *jit, "-o", "page.html"],
            ["check", *words, "--outcome", both],
        ):
            said = " ".join("".join(self.call(*command, code=3)).split())
            self.assertRegex(said, r"is incomplete: it stopped at the limit of \d+ compilations")
            self.assertNotIn("impossible", said)
        self.assertNotIn('"possible":false', self.read("page.html"))
        self.assertIs(json.loads(self.out("explore", *jit, "--format", "json", code=3))["complete"], False)

    def test_a_jit_that_has_found_all_that_java_allows_is_complete(self) -> None:
        words = ["explore", self.write("bare.yaml", PETERSON.replace("FENCE", "")), "--jit", "on", "--format", "json"]
        answer = json.loads(self.out(*words, "-m", "x86-tso", code=1))
        self.assertIs(answer["complete"], True)
        self.assertIn("STALE", [each["id"] for each in answer["outcomes"]])
        # This machine may do what Java does not allow.
        broken = json.loads(self.out(*words, "-m", "x86-tso", "--set", "rules.barriers=false", code=1))
        self.assertIs(broken["complete"], False)

    def test_a_folder_with_no_program_says_what_to_name(self) -> None:
        (self.folder / "empty").mkdir()
        for command in ("explore", "check", "fix", "lower", "view"):
            self.refuses("empty: there is no .yaml, .litmus or .java file", command, "empty")

    def test_a_spin_loop_may_store(self) -> None:
        threads = "{a: 'data = 1; while (stop == 0) alive = 1;', b: 'r0 = alive; r1 = data; stop = 1;'}"
        expect = "{never: r0 == 1 && r1 == 0}"
        scenario = self.write(
            "a.yaml", f"variables: {{data: 0, stop: 0, alive: 0}}\nthreads: {threads}\nexpect: {expect}"
        )
        self.assertIn("impossible on x86-tso", self.out("explore", scenario, "-m", "x86-tso", "--replay"))
        self.out("explore", scenario, "-m", "pso", "--replay", code=1)

    def test_a_count_of_buffered_stores_is_not_folded_away(self) -> None:
        # Each of b's passes needs one more of the stores that a buffered before it saw the flag.
        a = "while (stop == 0) x = 1; left = 1;"
        b = "stop = 1; StoreLoad; n = 0; for (int i = 0; i < 12; i++) { x = 0; StoreLoad; n += x; }"
        scenario = self.write("a.yaml", f"variables: {{x: 0, stop: 0, left: 0}}\nthreads: {{a: '{a}', b: '{b}'}}")
        done = subprocess.run([BINARY, "explore", scenario, "-m", "x86-tso"], cwd=self.folder, capture_output=True)
        self.assertIn(b"n=12", done.stdout)

    def test_only_a_fair_cycle_is_stale(self) -> None:
        scenario = "variables: {x: 0}\nthreads: {a: 'while (x == 0) {}', b: '%s'}"
        for machine in ("sc", "x86-tso", "textbook", "armv8"):
            self.assertEqual(self.ids(self.write("a.yaml", scenario % "x = 1;"), "-m", machine), {"x=1"})
            self.assertEqual(
                self.ids(self.write("a.yaml", scenario % "x = 1; x = 0;"), "-m", machine), {"x=0", "STALE"}
            )

    def test_a_size_that_the_user_set_is_honoured_and_named(self) -> None:
        text = self.out("explore", "store-buffering", "--set", "store_buffer.entries=0", code=1)
        self.assertIn("Ruled out by store_buffer.entries=0", text)

    def test_a_preset_sets_no_sizes(self) -> None:
        filler = "".join(f"pad[{index}] = 1; " for index in range(12))
        scenario = f"""
            variables: {{x: 0, y: 0, pad: {[0] * 12}}}
            threads: {{a: 'x = 1; {filler} r0 = y;', b: 'y = 1; StoreLoad; r1 = x;'}}"""
        words = [self.write("a.yaml", scenario), "-m", "x86-tso", "--outcome", "r0 == 0 && r1 == 0"]
        self.assertIn("were grown", self.out("run", *words))
        self.assertIn("store_buffer.entries=8", self.out("run", *words, "--set", "store_buffer.entries=8", code=1))

    def test_the_reduction_keeps_reducing(self) -> None:
        ring = {f"t{at}": f"x{at} = 1; r{at} = x{(at + 1) % 8};" for at in range(8)}
        scenario = self.write("a.yaml", json.dumps({"variables": {f"x{at}": 0 for at in range(8)}, "threads": ring}))
        answer = self.json("explore", scenario, "-m", "x86-tso")
        self.assertEqual(len(answer["outcomes"]), 256)
        self.assertLess(answer["states"], 1100)


if __name__ == "__main__":
    unittest.main()
