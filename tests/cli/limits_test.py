"""Input as people paste it, input past a limit, and input that is large but within them."""

import json
import unittest

from harness import ROOT, CommandTest

ONE_STORE = "threads: {a: 'x = 1;'}\n"


def main_of(body: str) -> str:
    return f"class A {{ public static void main(String[] args) {{ {body} }} }}"


class Pasted(CommandTest):
    def ids(self, *words: str) -> list[str]:
        return [each["id"] for each in self.json("explore", *words)["outcomes"]]

    def test_no_break_spaces_crlf_and_a_byte_order_mark(self) -> None:
        examples = ROOT / "configs" / "scenarios"
        for path in (examples / "iriw.yaml", examples / "ready-flag.java", ROOT / "tests/docs/files/SB.litmus"):
            pasted = "\ufeff" + path.read_text().rstrip().replace(" ", "\u00a0").replace("\n", "\r\n")
            self.assertEqual(self.ids(self.write("größe 1/" + path.name, pasted)), self.ids(str(path)))

    def test_a_no_break_space_in_a_trace_is_named(self) -> None:
        self.refuses("no-break spaces", "run", self.write("a.trace", "0 r 10\n0\u00a0w\u00a020\n"))

    def test_a_markdown_fence_is_named(self) -> None:
        self.refuses("remove Markdown's", "run", self.write("a.yaml", f"```yaml\n{ONE_STORE}```\n"))

    def test_the_instructions_that_the_manual_adds(self) -> None:
        tests = {
            "0:EAX=12;": "X86 T\n{0:EAX=3;}\nP0;\nSAL EAX,$2;\nexists (0:EAX=0)",
            "0:X0=5; 0:X1=3;": "AArch64 T\n{0:X2=3; 0:X3=5;}\nP0;\nUMAX W0,W2,W3;\nUMIN X1,X2,X3;\n"
            "exists (0:X0=0 /\\ 0:X1=0)",
            "0:x5=4;": "RISCV T\n{0:x6=6; 0:x7=3;}\nP0;\nandn x5,x6,x7;\nexists (0:x5=0)",
        }
        for outcome, text in tests.items():
            self.assertEqual(self.ids(self.write("a.litmus", text)), [outcome])
        sums = 'Math.floorDiv(-7, 2) + " " + Math.floorMod(7, -2) + " " + Math.floorMod(5, 2147483647)'
        self.assertEqual(self.ids(self.write("A.java", main_of(f"System.out.println({sums});"))), ["-4 -1 5"])


class Large(CommandTest):
    def test_past_a_limit(self) -> None:
        doubling = "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(60))
        arrays = "".join(f"  v{i}: {{length: 4096}}\n" for i in range(17))
        cases = {
            "a.yaml: larger than the limit of 4 MiB": "#" * 5_000_000,
            "a.yaml:1: nested deeper than the limit of 32": "a: " + "[" * 100,
            "a.yaml:16: more than the limit of 200000 values": "a0: &a0 [1, 1]\n" + doubling,
            "a.yaml:1: aliases stand for more than the limit of 4 MiB": f"a: [&c {'x' * 5000}{', *c' * 1000}]",
            "a.yaml:19: more than the limit of 65536 variables": f"{ONE_STORE}variables:\n{arrays}",
            "a.java:1: an array may have at most 65536 rows": main_of("int[][][] v = new int[1000][1000][2];"),
            "a.java:1: setting up takes more than the limit": main_of("for (int i = 0; i < 1;);"),
        }
        for message, text in cases.items():
            self.refuses(message, "run", self.write(message.split(":")[0], text))

    def test_stores_that_nobody_races_with_are_searched_in_one_order(self) -> None:
        stores = "".join(f"v[{i}] = 1; " for i in range(30))
        self.write("a.yaml", f"variables: {{v: {{length: 30}}}}\nthreads: {{a: '{stores}', b: 'r = v[0];'}}\n")
        answer = self.json("explore", "a.yaml", "-m", "textbook", "--max-states", "2000")
        self.assertEqual((answer["complete"], len(answer["outcomes"])), (True, 2))

    def test_a_page_of_a_stopped_run(self) -> None:
        errors = self.call("view", "mesi", "--seed", "1", "--max-cycles", "5", "-o", "a.html", code=3)[1]
        self.assertIn("stopped at the limit of 5 cycles", errors)

    def test_a_story_that_ends_before_its_run_says_so(self) -> None:
        self.write("a.yaml", "variables: {x: 0}\nthreads: {a: 'for (int i = 0; i < 60000; i++) x++;'}\n")
        self.out("run", "a.yaml", "--seed", "1", "--to", "20", "--trace", "a.jsonl")
        end = json.loads(self.read("a.jsonl").splitlines()[-1])
        self.assertIn("60000", end["outcome"])
        self.assertIn("The story covers the first", end["remarks"][0])


if __name__ == "__main__":
    unittest.main()
