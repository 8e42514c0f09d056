"""Gives the manual's checks faulty pages. Usage: faults_test.py FOLDER_OF_THE_PROGRAMS"""

import sys
import tempfile
import unittest
from pathlib import Path

from check_manual import faults_in
from pages import Fault, Page, read_page
from references import faults_of_omission

EXCUSE = "<!-- not run: it needs Docker -->\n"


def block(language: str, text: str) -> str:
    return f"```{language}\n{text}\n```\n"


# Each page, and a part of the one complaint about it.
FAULTY = [
    ("[a](nowhere.md)", "leads nowhere"),
    ("# One\n[a](#one) [b](page.md#two)", "page.md:2: page.md has no heading for #two"),
    ("See `server/game/nothing/`.", "there is no server/game/nothing/"),
    ("`patina-bots\n--port 1`", "patina-bots has no --port"),
    ("`scripts/play --mop yard`", "has no --mop"),
    ("`patina-server chek`", "no command 'chek'"),
    ("`--prot N`", "no program has --prot"),
    (EXCUSE + block("sh", "docker run x patina-server \\\n  --prot 1"), "has no --prot"),
    (block("", "anything"), "nothing runs"),
    ("<!-- not run: -->\n" + block("yaml", "a: b"), "nothing runs"),
    (block("sh", "echo a | sleep 1"), "does not run sleep"),
    (block("sh", "echo 'a"), "cannot parse"),
    (block("sh", "echo a\npatina-server sim <<END\nspawn nothing 1 1\nEND"), "exit code 1"),
    (block("sh", "patina-server --map nowhere"), "exit code 1"),
    (block("sh", "patina-server admin kick nobody"), "exit code 1"),
    (block("sh", "patina-bots localhost:1"), "must stand alone, and join"),
    (block("sh", "patina-client --size 0x0"), "exit code 2"),
    (block("sh", "echo tick 5") + block("output", "tock 7"), "printed:\ntick 5"),
    (block("console", "spawn magnum 1 1\nexpect 1 ammo 11"), "'expect 1 ammo 11'"),
    (block("console", 'spawn magnum 1 1  {"ok":true,\n  "value":2}'), '"value":1'),
    ("1. Add:\n   ```toml\n   [item.a]\n   lable = 'A'\n   ```", "lable"),
    (block("toml", "[item.a]\nsupply.effects.hael = 1"), "unknown effect"),
    (block("toml", "[map.a]\nplan = '@?'"), "map.a"),
    (block("toml", "# server.toml\nprot = 1"), "'prot' is not a setting"),
    (block("lua", "patina.schedule('Update'):add(patina.system('s', function() f() end))"),
     "main.lua:1"),
    (block("text", "# friends.txt"), "no later command uses"),
    (block("cpp", "int nowhere();"), "has this text"),
]


class FaultsTest(unittest.TestCase):
    programs: Path

    def page(self, text: str) -> Page:
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "page.md"
        path.write_text(text, encoding="utf-8")
        return read_page(path)

    def test_each_fault_is_named(self) -> None:
        for text, complaint in FAULTY:
            with self.subTest(text):
                faults = faults_in(self.page(text), self.programs)
                self.assertEqual(len(faults), 1, faults)
                self.assertIn(complaint, faults[0])

    def test_an_open_fence_hides_nothing(self) -> None:
        self.assertRaisesRegex(Fault, "never closed", self.page, "```sh\necho\n")

    def test_a_flag_on_no_page_is_missed(self) -> None:
        faults = list(faults_of_omission([self.page("`--port`")], self.programs))
        self.assertIn("no page has --bind of patina-server", faults)
        self.assertNotIn("no page has --port of patina-server", faults)

    def test_the_client_joins_the_tests_own_server(self) -> None:
        page = self.page(block("sh", "patina-client --name ada --size 480x360\n"
                                     "patina-server admin get ada type")
                         + block("output", "base:player"))
        self.assertEqual(faults_in(page, self.programs), [])


if __name__ == "__main__":
    FaultsTest.programs = Path(sys.argv.pop(1)).resolve()
    unittest.main()
