"""Sweeps, shards and their recipes."""

import csv
import os
import signal
import subprocess
import time
import unittest
from xml.etree import ElementTree

from harness import BINARY, ROOT, CommandTest

TRACE = str(ROOT / "traces" / "matrix.trace")
SWEEP = ["sweep", TRACE, "--set", "cache.size=1KiB..8KiB", "--set", "protocol=msi,dragon", "--seed", "1,5"]
BATCH = ["explore", "store-buffering", "message-passing", "iriw", "load-buffering", "mesi", "-m", "riscv,armv8"]


class Sweeps(CommandTest):
    def test_each_row_is_the_run_that_it_names(self) -> None:
        rows = list(csv.DictReader(self.out(*SWEEP, "--format", "csv").splitlines()))
        self.assertEqual(len(rows), 4 * 2 * 2)
        row = rows[7]
        self.assertEqual((row["cache.size"], row["protocol"], row["seed"]), ("2048", "dragon", "5"))
        run = self.json("run", TRACE, "--set", "cache.size=2048", "--set", "protocol=dragon", "--seed", "5")
        self.assertEqual({name: float(row[name]) for name in run["total"]}, run["total"])

    def test_a_program_is_swept_over_machines_copies_and_seeds(self) -> None:
        text = self.out(
            "sweep", "spin-lock-fixed", "-m", "sc,armv8", "--copies", "2,3", "--runs", "2", "--format", "csv"
        )
        rows = list(csv.DictReader(text.splitlines()))
        self.assertEqual([f"count={row['copies']}" in row["outcome"] for row in rows], [True] * 8)
        self.assertEqual(int(rows[3]["cycles"]), self.json("run", "spin-lock-fixed", "--seed", "2")["cycles"])

    def test_rows_do_not_depend_on_jobs_or_shards(self) -> None:
        self.out(*SWEEP, "-j", "1", "-o", "one.csv")
        for shard in "123":
            self.out(*SWEEP, "-j", "2", "--shard", f"{shard}/3", "-o", f"{shard}.csv")
        self.out("merge", "3.csv", "1.csv", "2.csv", "-o", "merged.csv")
        self.assertEqual(self.read("merged.csv"), self.read("one.csv"))

        self.refuses("not the heading", "merge", self.write("edited1.csv", self.read("one.csv").replace(",", ";")))
        self.refuses("5 of 16 rows are missing", "merge", "1.csv", "3.csv", "-o", "merged.csv")
        self.out(*SWEEP, "--untimed", "--shard", "2/3", "-o", "2.csv")
        self.refuses("2.csv:2: the row is of a sweep of other", "merge", "1.csv", "2.csv", "3.csv", "-o", "merged.csv")
        self.assertEqual(self.read("merged.csv"), self.read("one.csv"))

    def test_it_resumes_after_an_interrupt_without_redoing_or_losing_rows(self) -> None:
        words = ["sweep", TRACE, "--runs", "400", "-j", "2", "-o", "out.csv"]
        journal = self.folder / "out.csv.partial"
        self.write("out.csv", "an older file\n")
        sweep = subprocess.Popen([BINARY, *words], cwd=self.folder, stderr=subprocess.PIPE, start_new_session=True)
        while sweep.poll() is None and not (journal.exists() and journal.read_text().count("\n") > 3):
            time.sleep(0.001)
        os.killpg(sweep.pid, signal.SIGINT)
        self.assertIn(b"the same command resumes", sweep.communicate()[1])
        self.assertEqual((sweep.returncode, self.read("out.csv")), (-signal.SIGINT, "an older file\n"))

        # A marked row shows that it is kept as it is; half a row is what a full disk would leave.
        heading, first, *rest = journal.read_text().splitlines(keepends=True)
        journal.write_text(heading + first.replace("x86-tso", "marked") + "".join(rest) + first[:30])
        self.refuses("rows of a sweep of other inputs", *words, "--untimed")
        self.assertIn(f"resuming with {len(rest) + 1} rows done", self.call(*words)[1])
        self.assertEqual(self.read("out.csv").count("marked"), 1)
        self.assertEqual(self.read("out.csv").replace("marked", "x86-tso"), self.out(*words[:-2], "--format", "csv"))
        self.assertFalse(journal.exists())
        self.assertIn("400 rows done and 0 to do", self.call(*words)[1])

    def test_a_changed_input_is_another_sweep(self) -> None:
        for text in ("0 r 0\n", "0 w 0\n"):
            self.assertEqual(self.call("sweep", self.write("t", text), "-o", "out.csv")[1], "")
        self.assertEqual(next(csv.DictReader(self.read("out.csv").splitlines()))["writes"], "1")

    def test_the_page_plots_each_figure_against_each_setting_and_keeps_names_as_text(self) -> None:
        names = [self.write(name, "0 r 0\n") for name in ("<script>.trace", "=b.trace")]
        self.out("sweep", *names, "--set", "memory.latency=10..30:10", "--plot", "p.html", "-o", "p.csv")
        page = self.read("p.html")
        self.assertNotIn("<script", page)
        self.assertIn("\n'=b.trace,", self.read("p.csv"))
        figures = [ElementTree.fromstring(line) for line in page.splitlines() if line.startswith("<figure")]
        self.assertEqual(len(figures), 2 * 3)
        self.assertIn("<script>.trace, memory.latency 20: 24", [each.text for each in figures[3].iter("title")])

    def test_a_run_that_is_stopped_says_so(self) -> None:
        self.assertIn("STOPPED", self.out("sweep", "spin-lock-fixed", "--max-cycles", "5", code=3))

    def test_bad_input_is_refused_before_any_run(self) -> None:
        cases = {
            "--set cache.ways=2,3": "must be a multiple",
            "--set cache.ways=8..2": "the end of a range",
            "--set cache.wais=2": "did you mean 'cache.ways'",
            "--shard 0/2": "K from 1 to N",
            "--show missrate": "did you mean 'miss_rate'",
            "--seed 1..9999999": "more than the limit",
            "--copies 2": "--copies is for scenarios",
            "--plot gone/p.html": "cannot write",
        }
        for options, message in cases.items():
            self.refuses(message, "sweep", TRACE, *options.split(), "-o", "out.csv")
        self.refuses("bad:2: ", "sweep", self.write("bad", "r 0\nr x\n"), "-o", "out.csv")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["bad"])


class Recipes(CommandTest):
    def parallel(self, *words: str) -> None:
        recipe = ROOT / "scripts" / "cluster" / "parallel.sh"
        settings = {**os.environ, "FENCELINE": BINARY, "PARALLEL_HOME": str(self.folder), "PARALLEL": "-j 2"}
        subprocess.run([str(recipe), *words], cwd=self.folder, env=settings, check=True, timeout=120)

    def test_a_sweep_under_gnu_parallel(self) -> None:
        awkward = self.write("it's {} $HOME.trace", "0 r 0\n")
        self.parallel("3", "all rows.csv", *SWEEP, awkward)
        self.assertEqual(self.read("all rows.csv"), self.out(*SWEEP, awkward, "--format", "csv"))

    def test_a_batch_under_gnu_parallel(self) -> None:
        for shards, form in (("11", "json"), ("2", "csv")):
            self.parallel(shards, "all", *BATCH, "--format", form)
            self.assertEqual(self.read("all"), self.out(*BATCH, "--format", form))


class Batches(CommandTest):
    def shards(self, count: int, form: str) -> list[str]:
        return [
            self.write(f"{name}.{form}", self.out(*BATCH, "--format", form, "--shard", f"{number}/{count}"))
            for number, name in zip(range(1, count + 1), "abcdef")
        ]

    def test_shards_merge_in_any_order_and_none_may_be_missing(self) -> None:
        for form in ("json", "csv", "herd"):
            files = self.shards(3, form)
            self.assertEqual(self.call("merge", *reversed(files)), (self.out(*BATCH, "--format", form), ""))
            for number, left_out in enumerate(files, 1):
                self.refuses(f"no file of shard {number} of 3", "merge", *(set(files) - {left_out}))

    def test_a_shard_that_was_stopped_or_is_a_stranger_is_refused(self) -> None:
        first, last = self.shards(2, "json")
        lines = self.read(last).splitlines(keepends=True)
        for kept in range(len(lines)):
            self.refuses("run this shard again", "merge", first, self.write("2.json", "".join(lines[:kept])))
        self.refuses("and so is", "merge", first, last, last)
        other = self.write("other.json", self.out(*BATCH, "--format", "json", "--shard", "2/3"))
        self.refuses("another batch", "merge", first, other)

    def test_a_shard_may_come_down_a_pipe(self) -> None:
        first, last = self.shards(2, "json")
        merged = self.call("merge", first, "/dev/stdin", stdin=self.read(last).encode())[0]
        self.assertEqual(merged, self.out(*BATCH, "--format", "json"))

    def test_files_without_marks_go_by_their_names(self) -> None:
        one, two, three = (self.write(f"part-{number}.json", f"[{number}]\n") for number in (1, 2, 3))
        self.assertEqual(self.out("merge", two, three, one), "[1]\n[2]\n[3]\n")
        self.refuses("no file of shard 2", "merge", one, three)


if __name__ == "__main__":
    unittest.main()
