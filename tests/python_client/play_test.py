"""Plays against a real server. Usage: play_test.py PATH_OF_PATINA_SERVER"""

import json
import os
import re
import select
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

from wire_pb2 import Input

from client import DROP, USE, Client
from link import NOISE, VERSION, Dismissed, Link

PATIENCE = 60
PASSWORD = "sesame"


class PlayTest(unittest.TestCase):
    program: str

    def setUp(self) -> None:
        home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        log = home / "log"  # A pipe that nobody reads would fill and stall the server.
        self.server = self.enterContext(subprocess.Popen(
            [self.program, "--bind", "127.0.0.1", "--port", "0", "--pack", "test", "--map", "empty",
             "--password", PASSWORD, "--data", str(home / "data")],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.enterContext(log.open("w")),
            env=os.environ | {"HOME": str(home)}, bufsize=0))
        self.addCleanup(self.stop_server)
        started = re.compile(r"server's key is (\w+).*listening on ([\d.]+):(\d+)\n", re.DOTALL)
        self.until(lambda: started.search(log.read_text()) or self.server.poll() is not None,
                   lambda: time.sleep(0.05))
        found = started.search(log.read_text())
        assert found, log.read_text()
        self.server_key, self.address = bytes.fromhex(found[1]), (found[2], int(found[3]))
        self.identity = NOISE.dh.generate_keypair()

    def stop_server(self) -> None:
        self.server.terminate()
        try:
            self.server.wait(PATIENCE)
        finally:
            self.server.kill()

    def console(self, command: str) -> Any:
        assert self.server.stdin and self.server.stdout
        self.server.stdin.write(f"{command}\n".encode())
        self.assertTrue(select.select([self.server.stdout], [], [], PATIENCE)[0], "no answer")
        answer = json.loads(self.server.stdout.readline())
        self.assertTrue(answer["ok"], answer)
        return answer.get("value")

    def until(self, done: Callable[[], object], step: Callable[[], None]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not done():
            self.assertLess(time.monotonic(), deadline, "gave up waiting")
            step()

    def join(self, name: str, password: str = PASSWORD, version: int = VERSION,
             server_key: bytes | None = None) -> Client:
        link = Link(self.address, server_key or self.server_key, self.identity, password, version)
        self.addCleanup(link.close)
        client = Client(link, name)
        self.until(lambda: client.in_game, client.tick)
        return client

    def test_plays(self) -> None:
        with self.assertRaisesRegex(ConnectionError, "server's key"):
            self.join("ada", server_key=bytes(32))
        ada = self.join("ada")
        mirror, me = ada.mirror, ada.welcome.avatar
        self.assertEqual([player["key"] for player in self.console("players")],
                         [self.identity.public.data.hex()])

        def act(action: Input) -> None:
            # One at a time, so that a slow server cannot let the walk overshoot.
            ada.tick(action)
            self.until(lambda: not ada.unapplied, ada.tick)

        self.console("teleport ada 10 10")
        self.until(lambda: mirror.position(me) == (10, 10), ada.tick)
        gun = self.console("spawn magnum 11.5 10")
        self.until(lambda: gun in mirror.entities, ada.tick)
        self.until(lambda: not mirror.position(gun), lambda: act(Input(move_x=127)))
        held = mirror.entities[gun].equipped
        self.assertEqual(held and held.holder, me)
        self.assertEqual(mirror.value(gun, "loaded"), 6)

        act(Input(pressed=USE))
        self.until(lambda: mirror.value(gun, "loaded") != 6, ada.tick)
        self.assertEqual(mirror.value(gun, "loaded"), 5)

        act(Input(pressed=DROP))
        self.until(lambda: mirror.position(gun), ada.tick)
        self.assertFalse(mirror.value(gun, "base:rusty"))
        self.assertIsNone(mirror.tint(gun))
        self.until(lambda: mirror.value(gun, "base:rusty"), ada.tick)
        self.assertEqual(mirror.tint(gun), 0x733814)

        self.assertNotEqual(mirror.position(me), (10, 10))
        # The server's own position is finer than the 64ths of a metre that it sends.
        rounded = tuple(round(self.console(f"get ada {axis}") * 64) / 64 for axis in "xy")
        self.assertEqual(mirror.position(me), rounded)

    def test_the_same_key_replaces_its_connection(self) -> None:
        first, second = self.join("ada"), self.join("grace")
        with self.assertRaisesRegex(Dismissed, "(?i)again|another|elsewhere") as caught:
            self.until(lambda: False, first.tick)
        self.assertFalse(caught.exception.may_return)
        self.assertEqual(second.welcome.avatar, first.welcome.avatar)
        self.assertEqual(second.mirror.value(second.welcome.avatar, "name"), "ada")
        self.assertEqual(len(self.console("players")), 1)

    def test_refusals_are_in_words(self) -> None:
        with self.assertRaisesRegex(Dismissed, "(?i)version"):
            self.join("ada", version=VERSION + 1)
        with self.assertRaisesRegex(Dismissed, "needs a password"):
            self.join("ada", password="")
        with self.assertRaisesRegex(Dismissed, "wrong password"):
            self.join("ada", password="barley")
        self.assertEqual(self.console("players"), [])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    PlayTest.program = sys.argv.pop(1)
    unittest.main()
