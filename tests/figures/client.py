"""Measures what a frame full of items costs the real client, on a virtual display."""

import argparse
import json
import os
import random
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench import ROOT, Failure, run_command, whole_number

KINDS = ("magnum", "rifle", "smg", "shotgun", "sniper_rifle", "bat", "knife", "banana", "grenade",
         "ammo_9mm", "plank", "healing_potion", "dungeon_map", "shiny_sword")
PACK = """name = "litter"
requires = ["base"]
"""
MAP = """[map.field]
size = [100, 100]
starts = [{ x = 20, y = 20 }]
"""


def litter(count: int) -> Iterator[str]:
    """Commands that put items all over the screen, but out of the player's reach."""
    draws = random.Random(1)
    while count > 0:
        x, y = draws.uniform(-8, 8), draws.uniform(-4, 7)
        if abs(complex(x, y)) > 1.5:
            count -= 1
            yield f"spawn {KINDS[count % len(KINDS)]} {20.5 + x:.2f} {20.5 + y:.2f}\n"


def measure(folder: Path, items: int, seconds: int, picture: Path) -> str:
    programs = ROOT / "build/bin"
    (folder / "pack").mkdir()
    (folder / "pack/pack.toml").write_text(PACK)
    (folder / "pack/field.toml").write_text(MAP)
    world = ["--pack", str(folder / "pack"), "--map", "field", "--data", str(folder / "world")]
    made = subprocess.run([str(programs / "patina-server"), "sim", *world],
                          input="".join(litter(items)), capture_output=True, text=True)
    if made.returncode != 0:
        raise Failure(f"the world could not be made:\n{made.stderr}")

    serve = [str(programs / "patina-server"), *world, "--bind", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(serve, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          text=True) as server:
        try:
            ready = next((line for line in server.stderr or () if "listening on" in line), None)
            if ready is None:
                raise Failure("the server did not start")
            homes = {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "DATA", "CACHE")}
            client = subprocess.run(
                ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24", str(programs / "patina-client"),
                 ready.split("listening on ")[1].split()[0], "--stats",
                 "--screenshot", str(picture), "--after", str(seconds)],
                env=os.environ | homes, capture_output=True, text=True)
        finally:
            server.terminate()
    if client.returncode != 0:
        raise Failure(f"the client ended with {client.returncode}:\n{client.stderr}")
    if json.loads(client.stdout)["items_in_view"] != items:
        raise Failure(f"not all the items were on screen: {client.stdout}")
    return client.stdout.strip()


def main() -> None:
    parser = argparse.ArgumentParser("scripts/figures client", description=__doc__)
    parser.add_argument("--items", type=whole_number(1, 20_000), default=5000, metavar="N",
                        help="default: %(default)s")
    parser.add_argument("--seconds", type=whole_number(1, 600), default=40, metavar="S",
                        help="default: %(default)s")
    parser.add_argument("--picture", type=Path, metavar="FILE.png", help="keep the last frame")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print(measure(folder, flags.items, flags.seconds, flags.picture or folder / "last.png"))


if __name__ == "__main__":
    run_command(main)
