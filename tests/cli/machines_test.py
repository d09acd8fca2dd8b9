"""Machine files, settings and protocol tables."""

import re
import unittest

from harness import ROOT, CommandTest


class Machines(CommandTest):
    def settings(self, *words: str) -> dict[str, str]:
        found, section = {}, ""
        for line in self.out("machines", *words).split("lowering:")[0].splitlines():
            key, value = (part.strip() for part in line.split(" #")[0].split(":", 1))
            section = section if line.startswith(" ") else "" if value else key + "."
            if value:
                found[section + key] = value
        return found

    def test_the_last_word_wins(self) -> None:
        self.write("dir/base.yaml", "extends: armv8\ncache: {ways: 2, size: 1 KB}\nprotocol: MOESI\n")
        self.write("dir/mine.yaml", "extends: base.yaml\ncache: {ways: 4}\nrules: {loads_in_order: true}\n")
        got = self.settings("dir/mine.yaml", "--set", "cache.line=16", "--set", "cache.line=32")
        keys = [
            "name",
            "protocol",
            "cache.size",
            "cache.ways",
            "cache.line",
            "rules.loads_in_order",
            "rules.stores_in_order",
        ]
        self.assertEqual([got[key] for key in keys], ["mine", "moesi", "1KiB", "4", "32", "true", "false"])

    def test_barriers_still_work_on_a_machine_that_drops_a_rule(self) -> None:
        for base, rules, program, wrong in [
            ("x86-tso", "stores_in_order: false", "ready-flag-fixed", "data = 0"),
            ("x86-tso", "loads_in_order: false", "ready-flag-fixed", "data = 0"),
            ("x86-tso", "loads_check_invalidate_queue: false", "final-fields", "x = 0"),
            ("sc", "loads_wait_for_stores: false", "dekker-fixed", "count = 1"),
        ]:
            with self.subTest(rules):
                machine = self.write("m.yaml", f"extends: {base}\nrules: {{{rules}}}\n")
                self.assertNotIn(wrong, self.out("explore", program, "-m", machine))
        text = "extends: x86-tso\nrules: {stores_in_order: false}\nlowering: {StoreStore: none}\n"
        self.assertIn("data = 0", self.out("explore", "ready-flag-fixed", "-m", self.write("m.yaml", text)))

    def test_a_machine_can_come_down_a_pipe(self) -> None:
        self.assertIn("ways: 2", self.call("machines", "/dev/stdin", stdin=b"extends: sc\ncache: {ways: 2}\n")[0])

    def test_a_printed_machine_reads_back_as_itself(self) -> None:
        names = [line.split()[0] for line in self.out("machines").split("\n\n")[0].splitlines()]
        self.assertIn("course", names)
        for name in names:
            text = self.out("machines", name)
            self.assertEqual(self.out("machines", self.write("copy.yaml", text)), text)
            self.assertEqual(self.out("machines", self.write("copy.yaml", "\ufeff" + text.replace("\n", "\r\n"))), text)

    def test_bad_files_get_file_line_and_cause(self) -> None:
        cases = {
            "cache:\n  way: 2\n": "m.yaml:3: .*did you mean 'ways'",
            "cahce: {ways: 2}\n": "m.yaml:2: .*did you mean 'cache'",
            "cache.ways: 2\n": "m.yaml:2: in a file, `ways` goes under `cache:`",
            "topology: mesh\n": "m.yaml:2: .*choose from name, ",
            "cache: {ways: 0}\n": "m.yaml:2: .*cache.ways.*1 to 65536",
            "\ncache: {line: 48}\n": "m.yaml:3: cache.line must be a power of two",
            "cache: {size: 1000}\n": "m.yaml:2: cache.size .* must be a multiple",
            "cache: {size: 1GiB}\n": "m.yaml:2: .*over the limit",
            "cache: {replacement: mru}\n": "m.yaml:2: .*lru",
            "cache: 4\n": "m.yaml:2: .*cache",
            "rules: {barriers: maybe}\n": "m.yaml:2: .*rules.barriers",
            "protocol: mosi\n": "m.yaml:2: there is no protocol 'mosi'; did you mean",
            "protocol: gone.yaml\n": "m.yaml:2: there is no protocol file",
            "bus: {latency: 1}\nbus: {latency: 2}\n": "m.yaml:3: .*'bus'",
            "cache: {ways: 2\n": r"m.yaml:\d: ",
        }
        for text, message in cases.items():
            with self.subTest(text):
                self.assertRegex(
                    self.call("machines", self.write("m.yaml", "extends: sc\n" + text), code=2)[1], message
                )

    def test_bad_ancestry(self) -> None:
        self.write("b.yaml", "extends: a.yaml\n")
        self.refuses("b.yaml:1: `extends` goes round in a cycle", "machines", self.write("a.yaml", "extends: b.yaml\n"))
        self.refuses("c.yaml:1: there is no machine file", "machines", self.write("c.yaml", "extends: gone.yaml\n"))
        self.refuses("start from a preset", "machines", self.write("d.yaml", "cache: {ways: 2}\n"))
        self.refuses("did you mean 'armv8'", "machines", "amrv8")

    def test_bad_settings(self) -> None:
        self.refuses("did you mean 'cache.ways'", "machines", "sc", "--set", "ways=2")
        self.refuses("write KEY=VALUE", "machines", "sc", "--set", "cache.ways")
        self.refuses("--set cache.ways=3: cache.size", "machines", "sc", "--set", "cache.ways=3")
        self.refuses("0 to 48", "machines", "sc", "--set", "store_buffer.entries=-1")

    def test_the_manual_describes_every_setting(self) -> None:
        manual = (ROOT / "docs" / "machines.md").read_text()
        for key in self.settings("sc").keys() - {"name", "description"}:
            self.assertIn(f"| `{key}` |", manual)


class Protocols(CommandTest):
    def changed(self, old: str, new: str) -> str:
        text = self.out("protocols", "msi", "--format", "yaml")
        self.assertIn(old, text)
        return self.write("p.yaml", text.replace(old, new, 1))

    def test_a_table_of_ones_own_drives_traces_and_programs(self) -> None:
        table = self.changed("write: {bus: BusUpgr", "write: {bus: BusRdX")
        self.assertIn("Coherent", self.out("protocols", table))
        for mode in (["--seed=1"], ["--untimed"]):
            total = self.json("run", "r x; w x", "-m", "course", "--set", f"protocol={table}", *mode)["total"]
            self.assertEqual((total["bus_read_exclusives"], total["upgrades"], total["write_misses"]), (1, 0, 0))
        self.out("run", "spin-lock-fixed", "--runs", "200", "--set", f"protocol={table}")

    def test_write_through_protocols(self) -> None:
        valid_invalid = """states:
          I: {read: {bus: BusRd, next: V}, write: {bus: BusRdX, next: V, write_through: true}}
          V: {read: {}, write: {bus: BusUpgr, write_through: true}, evict: {}, BusRd: {}, BusRdX: {next: I}, BusUpgr: {next: I}}
        """
        firefly = """states:
          I: {read: {bus: BusRd, next: V, if_shared: S}, write: {bus: BusRd, next: V, if_shared: S, again: true}}
          V: {read: {}, write: {next: D}, evict: {}, BusRd: {next: S, supply: true}}
          S: {read: {}, write: {bus: BusUpd, next: V, if_shared: S, write_through: true}, evict: {}, BusRd: {}, BusUpd: {}}
          D: {read: {}, write: {}, evict: {write_back: true}, BusRd: {next: S, supply: true, write_back: true}}
        """
        for table in (valid_invalid, firefly):
            setting = "protocol=" + self.write("p.yaml", table)
            self.assertIn("Coherent", self.out("protocols", "p.yaml"))
            self.assertRegex(
                self.out("table", "0 r x; 1 r x; 1 w x=5", "--set", setting), r"P1 writes through .* x=5\n$"
            )
            self.out("run", "spin-lock-fixed", "--runs", "500", "--set", setting)
            self.out("explore", "store-buffering", "message-passing", "iriw", "--replay", "--set", setting)
            self.write("p.yaml", table.replace(", write_through: true", ""))
            self.out("protocols", "p.yaml", code=1)

    def test_a_write_that_never_earns_the_right_to_hit_still_ends(self) -> None:
        table = self.changed("write: {bus: BusUpgr, next: M}", "write: {bus: BusUpgr, next: S}")
        self.assertEqual(
            self.json("run", "r x; w x x", "-m", "course", "--set", f"protocol={table}")["total"]["upgrades"], 2
        )

    def test_a_broken_table_is_shown_breaking(self) -> None:
        text = self.out("protocols", self.changed("BusRdX: {next: I}", "BusRdX: {next: S}"), code=1)
        self.assertIn("breaks it: P0 read x; P1 write x=1; P0 read x\n", text)
        self.assertIn("is not coherent", self.call("run", "0 r x", "--set", "protocol=p.yaml")[1])
        self.assertIn("In step 3, P0 reads x=0, but P1 wrote x=1 in step 2.", text)

    def test_a_missing_row_stops_a_run(self) -> None:
        setting = "protocol=" + self.changed("    BusRd: {next: S}\n", "")
        for command in (["run"], ["run", "--untimed"], ["table"]):
            self.refuses("no row for BusRd in state S", *command, "0 r x; 1 r x", "--set", setting)

    def test_rows_that_no_cache_could_carry_out(self) -> None:
        self.refuses("p.yaml:6: states.I.read must fetch", "protocols", self.changed("bus: BusRd, ", ""))
        self.refuses("p.yaml:10: ", "protocols", self.changed("read: {next: S}", "read: {next: X}"))
        self.refuses("did you mean 'supply'", "protocols", self.changed("supply", "suply"))
        self.refuses("must end in I", "protocols", self.changed("evict: {next: I}", "evict: {next: S}"))

    def test_the_manual_has_each_table_as_it_is(self) -> None:
        manual = (ROOT / "docs" / "protocols.md").read_text()
        for name in ("msi", "mesi", "moesi", "dragon"):
            rows = re.findall(r"(?m)^\|.*\n", self.out("protocols", name, "--format", "markdown"))
            self.assertIn("".join(rows), manual)


if __name__ == "__main__":
    unittest.main()
