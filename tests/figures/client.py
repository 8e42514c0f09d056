"""Measures what a frame of items and walking characters costs the real client, under Xvfb."""

import argparse
import json
import os
import random
import shutil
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
WALKER = """[model.walker]
file = "walker.glb"
clips = {{ idle = "{1}", walk = "{2}" }}

[character.walker]
walker = {{ speed = 1.5 }}
brain = {{ tree = "stroll" }}
look.ground = "walker"

[tree.stroll]
wander = 1
"""
USUAL_FIGURE = [str(ROOT / "server/packs/salvage/models/scavenger.glb"), "Idle", "Walk"]


def litter(count: int) -> Iterator[str]:
    """Commands that put items all over the screen, but out of the player's reach."""
    draws = random.Random(1)
    while count > 0:
        x, y = draws.uniform(-8, 8), draws.uniform(-4, 7)
        if abs(complex(x, y)) > 1.5:
            count -= 1
            yield f"spawn {KINDS[count % len(KINDS)]} {20.5 + x:.2f} {20.5 + y:.2f}\n"


def walkers(count: int) -> Iterator[str]:
    draws = random.Random(2)
    for _ in range(count):
        yield f"spawn walker {draws.uniform(13.5, 27.5):.2f} {draws.uniform(17.5, 25.5):.2f}\n"


def measure(folder: Path, flags: argparse.Namespace) -> str:
    items, seconds, picture = flags.items, flags.seconds, flags.picture or folder / "last.png"
    programs = ROOT / "build/bin"
    (folder / "pack").mkdir()
    (folder / "pack/pack.toml").write_text(PACK)
    (folder / "pack/field.toml").write_text(MAP + WALKER.format(*flags.figure))
    shutil.copy(flags.figure[0], folder / "pack/walker.glb")
    world = ["--pack", str(folder / "pack"), "--map", "field", "--data", str(folder / "world")]
    made = subprocess.run([str(programs / "patina-server"), "sim", *world],
                          input="".join([*litter(items), *walkers(flags.characters)]),
                          capture_output=True, text=True)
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
    parser.add_argument("--characters", type=whole_number(0, 2000), default=100, metavar="N",
                        help="default: %(default)s")
    parser.add_argument("--figure", nargs=3, default=USUAL_FIGURE,
                        metavar=("FILE.glb", "IDLE_CLIP", "WALK_CLIP"), help="default: Salvage's")
    parser.add_argument("--seconds", type=whole_number(1, 600), default=40, metavar="S",
                        help="default: %(default)s")
    parser.add_argument("--picture", type=Path, metavar="FILE.png", help="keep the last frame")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        print(measure(Path(name), flags))


if __name__ == "__main__":
    run_command(main)
