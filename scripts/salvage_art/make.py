"""Makes Salvage's models, textures and sounds again. The sounds need oggenc, from vorbis-tools."""

import argparse
from pathlib import Path

import kits
import machines
import people
import sounds
import tiles

PACK = Path(__file__).resolve().parents[2] / "server/packs/salvage"
MAKERS = {"models": (people.save, machines.save, kits.save), "maps": (tiles.save,),
          "sounds": (sounds.save,)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", choices=list(MAKERS))
    for folder in parser.parse_args().folders:
        (PACK / folder).mkdir(exist_ok=True)
        for make in MAKERS[folder]:
            make(PACK / folder)


if __name__ == "__main__":
    main()
