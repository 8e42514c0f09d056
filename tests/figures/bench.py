"""Runs patina-bench, and holds what the commands of scripts/figures share."""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TICKS_PER_SECOND = 30

Figures = dict[str, Any]


class Failure(Exception):
    """A figure could not be made, or cannot be trusted."""


def run_bench(seconds: int, *flags: object) -> Figures:
    program = ROOT / "build/bin/patina-bench"
    if not program.exists():
        raise Failure(f"there is no {program}; run scripts/build")
    arguments = ["--json", "--seconds", str(seconds), *map(str, flags)]
    print(program.name, *arguments, file=sys.stderr)
    run = subprocess.run([program, *arguments], capture_output=True, text=True)
    if run.returncode != 0:
        raise Failure(f"patina-bench ended with {run.returncode}:\n{run.stderr.strip()}")
    figures: Figures = json.loads(run.stdout)
    return figures


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most}")
        return int(text)

    return parse


def run_command(main: Callable[[], None]) -> None:
    try:
        main()
    except (Failure, OSError) as error:
        sys.exit(f"figures: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
