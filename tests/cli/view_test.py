"""`view`, and what `run` prints and saves."""

import json
import os
import pty
import re
import subprocess
import time
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

from harness import BINARY, CommandTest

BOTH_ZERO = "r0=0 r1=0 x=1 y=1"
LOOP = "for (int i = 0; i < 20000; i++) x++;"
LONG = json.dumps({"variables": {"x": {"value": 0, "volatile": True}}, "threads": {"a": LOOP, "b": LOOP}})


class View(CommandTest):
    def page(self, name: str) -> tuple[Any, list[Any]]:
        """A page's own data, and the end record of each of its runs."""
        text = self.read(name)
        ends = [json.loads(line) for line in text.splitlines() if line.startswith('{"kind":"end"')]
        return json.loads(re.findall(r'id="page">(.*?)</script>', text)[0]), ends

    def view(self, *words: str, code: int = 0) -> tuple[Any, list[Any]]:
        self.out("view", *words, "-o", "page.html", code=code)
        return self.page("page.html")

    def test_each_outcome_has_a_run_that_ends_in_it(self) -> None:
        # With no noise, seeds find one outcome, and witnesses must do the rest.
        for noise in (40, 0):
            page, ends = self.view("iriw", "--set", f"noise.cycles={noise}")
            rows = page["outcomes"][0]["rows"]
            explored = [each["id"] for each in self.json("explore", "iriw")["outcomes"]]
            self.assertCountEqual([row["id"] for row in rows], explored)
            self.assertEqual([ends[row["run"]]["outcome"] for row in rows], [row["id"] for row in rows])
            self.assertEqual([row["surprising"] for row in rows], [True] + [False] * 15)
            self.assertEqual(page["shown"], [rows[0]["run"]])

    def test_a_page_s_seed_repeats_its_run(self) -> None:
        for end in self.view("message-passing")[1]:
            again = self.json("run", "message-passing", "--seed", end["seed"])
            self.assertEqual((again["outcomes"][0]["id"], again["cycles"]), (end["outcome"], end["cycles"]))

    def test_a_barrier_makes_the_outcome_impossible(self) -> None:
        page, ends = self.view("store-buffering", "--beside", "store-buffering-fixed")
        gone = page["outcomes"][1]["rows"][0]
        self.assertEqual((gone["id"], gone["possible"], gone["run"]), (BOTH_ZERO, False, None))
        self.assertIn("barrier", gone["why"])
        before, after = (ends[run] for run in page["shown"])
        self.assertEqual(before["outcome"], BOTH_ZERO)
        self.assertTrue(after["story"]["barriers"])

    def test_a_search_that_is_cut_short_calls_nothing_impossible(self) -> None:
        listed = self.view("store-buffering-fixed", "--max-states", "2", code=3)[0]["outcomes"][0]
        self.assertIn("is incomplete", listed["notice"])
        self.assertTrue(all(row["possible"] for row in listed["rows"]))

    def test_a_run_too_long_to_search_gets_its_counters(self) -> None:
        program = self.write("long.yaml", LONG)
        page, ends = self.view(program, "--max-states", "5000")
        self.assertEqual((page["outcomes"][0]["label"], page["outcomes"][0]["rows"]), ("Not searched", []))
        self.assertLess((self.folder / "page.html").stat().st_size, 1_000_000)
        run = self.json("run", program, "--seed", ends[0]["seed"])
        counters = dict(page["panels"][-1]["data"]["rows"])
        self.assertGreater(run["total"]["invalidations"], 1000)
        self.assertEqual(counters["invalidations"], str(run["total"]["invalidations"]))
        self.assertEqual(counters["cycles"], str(run["cycles"]))
        self.assertIn(f"had {counters['invalidations']} invalidations", self.out("run", program))

    def test_it_opens_on_the_outcome_asked_for(self) -> None:
        page, ends = self.view("store-buffering", "--outcome", "r0 == 1 && r1 == 0")
        self.assertEqual(ends[page["shown"][0]]["outcome"], "r0=1 r1=0 x=1 y=1")
        self.refuses("zz", "view", "store-buffering", "--outcome", "zz == 3", "-o", "page.html")

    def test_run_saves_its_own_run_first_and_then_the_outcomes(self) -> None:
        cycles = self.json("run", "iriw", "--seed", "7", "--trace", "run.html")["cycles"]
        page, ends = self.page("run.html")
        self.assertEqual((page["shown"], ends[0]["seed"], ends[0]["cycles"]), ([0], "7", cycles))
        self.assertEqual(len(page["outcomes"][0]["rows"]), 16)
        self.assertLess((self.folder / "run.html").stat().st_size, 300_000)

    def test_a_damaged_stream_leaves_the_old_page(self) -> None:
        self.out("run", "store-buffering", "--trace", "run.jsonl")
        self.assertEqual(self.view("run.jsonl")[1][0]["outcome"], BOTH_ZERO)
        stream, page = self.read("run.jsonl"), self.read("page.html")
        self.refuses("cut off", "view", self.write("cut.jsonl", stream[:-300]), "-o", "page.html")
        newer = self.write("new.jsonl", stream.replace('"version":1', '"version":2'))
        self.refuses("new.jsonl:1: the stream has version 2", "view", newer, "-o", "page.html")
        self.refuses("must end in .html", "view", "store-buffering", "-o", "run.jsonl")
        self.assertEqual((self.read("run.jsonl"), self.read("page.html")), (stream, page))

    def test_the_browser_gets_the_path_that_is_printed(self) -> None:
        browser = self.folder / self.write("browser", '#!/bin/sh\necho "$1" > part && mv part opened\n')
        browser.chmod(0o755)
        bare = {"TMPDIR": str(self.folder), "DISPLAY": "", "WAYLAND_DISPLAY": "", "BROWSER": ""}
        with mock.patch.dict(os.environ, bare):
            path, errors = self.call("view", "mesi")
            self.assertTrue(Path(path.strip()).is_file())
            self.assertIn("no browser", errors)
            os.environ["BROWSER"] = str(browser)
            path = self.out("view", "mesi")
        deadline = time.monotonic() + 20
        while not (self.folder / "opened").exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        self.assertEqual(self.read("opened"), path)

    def test_colour_is_for_a_terminal_that_wants_it(self) -> None:
        def on_terminal(no_color: str) -> bytes:
            ours, theirs = pty.openpty()
            self.addCleanup(os.close, ours)
            self.addCleanup(os.close, theirs)
            words = [BINARY, "run", "store-buffering", "--to", "0"]
            subprocess.run(words, stdout=theirs, env=os.environ | {"NO_COLOR": no_color}, check=True, timeout=60)
            return os.read(ours, 4096)

        self.assertIn(b"\x1b[", on_terminal(""))
        self.assertNotIn(b"\x1b", on_terminal("1"))
        self.assertNotIn("\x1b", self.out("run", "store-buffering"))


if __name__ == "__main__":
    unittest.main()
