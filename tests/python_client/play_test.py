"""The Python client on a real server. Usage: play_test.py PATH_OF_PATINA_SERVER"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from typing import Any

import wire_pb2
from channel import VERSION, Ended, Line
from mirror import Ground, Held
from player import DROP, USE, Player

PATIENCE_SECONDS = 60
BROWN = 0x733814


class PlayTest(unittest.TestCase):
    program = ""

    def setUp(self) -> None:
        flags = "--bind 127.0.0.1 --port 0 --pack test --map empty --password sesame"
        folder = self.enterContext(tempfile.TemporaryDirectory())
        pipe = subprocess.PIPE
        self.server = self.enterContext(
            subprocess.Popen(
                [self.program, *flags.split(), "--data", folder],
                stdin=pipe, stdout=pipe, stderr=pipe, text=True, env={"HOME": folder},
            )
        )
        self.addCleanup(self.server.terminate)
        self.server_key = bytes.fromhex(self.logged(r"key is ([0-9a-f]{64})"))
        self.address = self.logged(r"listening on (\S+)")
        self.secret = os.urandom(32)

    def logged(self, pattern: str) -> str:
        for line in self.server.stderr or ():
            if found := re.search(pattern, line):
                return found[1]
        self.fail(f"the server never logged {pattern}")

    def console(self, command: str) -> Any:
        assert self.server.stdin and self.server.stdout
        print(command, file=self.server.stdin, flush=True)
        answer = json.loads(self.server.stdout.readline())
        self.assertTrue(answer["ok"], answer)
        return answer["value"]

    def connect(self, version: int = VERSION) -> Line:
        return Line(self.address, self.secret, lambda key: key == self.server_key, version)

    def until(
        self, player: Player, condition: Callable[[], object], intent: wire_pb2.Input | None = None
    ) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            player.tick(intent)

    def test_a_gun_that_is_fired_and_dropped_rusts(self) -> None:
        line = self.connect()
        ada = Player(line, "Ada", "sesame")
        seen = ada.mirror.entities
        self.assertEqual(self.console("players")[0]["key"], line.public_key.hex())
        self.console("teleport Ada 10 10")
        gun = self.console("spawn magnum 16 10")
        self.until(ada, lambda: gun in seen)
        self.assertEqual(ada.mirror.catalog.types[seen[gun].type].name, "base:magnum")

        in_hands = Held(ada.avatar, slot=0, equipped=True)
        self.until(ada, lambda: seen[gun].location == in_hands, wire_pb2.Input(move_x=127))
        ada.tick(wire_pb2.Input(pressed=USE))
        self.until(ada, lambda: ada.mirror.value(gun, "loaded") == 5)
        ada.tick(wire_pb2.Input(pressed=DROP))
        self.until(ada, lambda: isinstance(seen[gun].location, Ground))
        self.assertIsNone(ada.mirror.value(gun, "base:rusty"))

        self.until(ada, lambda: ada.mirror.value(gun, "base:rusty"))
        self.assertEqual(ada.mirror.color(gun), BROWN)
        x = round(self.console("get Ada x") * 64)
        self.assertEqual(seen[ada.avatar].location, Ground(x, 10 * 64, floor=0, facing=0))

    def test_the_same_key_replaces_its_connection(self) -> None:
        first = Player(self.connect(), "Ada", "sesame")
        second = Player(self.connect(), "Bob", "sesame")
        self.assertEqual(second.mirror.value(first.avatar, "name"), "Ada")
        with self.assertRaisesRegex(Ended, "replaced"):
            self.until(first, lambda: False)

    def test_refusals_come_in_words(self) -> None:
        with self.assertRaisesRegex(Ended, "update the server"):
            self.connect(VERSION + 1)
        with self.assertRaisesRegex(Ended, "wrong password"):
            Player(self.connect(), "Ada", "guess")


if __name__ == "__main__":
    PlayTest.program = sys.argv.pop(1)
    unittest.main()
