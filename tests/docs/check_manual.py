"""Checks the README and docs/. Usage: check_manual.py FOLDER_OF_THE_PROGRAMS [PAGE]..."""

import sys
from pathlib import Path

from examples import faults_in_examples
from pages import ROOT, Page, read_page
from references import faults_in_references, faults_of_omission


def faults_in(page: Page, programs: Path) -> list[str]:
    found = [*faults_in_references(page, programs), *faults_in_examples(page, programs)]
    return [f"{page.path}:{line}: {fault}" for line, fault in sorted(found)]


def main() -> int:
    programs, *chosen = (Path(argument).resolve() for argument in sys.argv[1:])
    pages = [read_page(path)
             for path in chosen or [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]]
    faults = [] if chosen else list(faults_of_omission(pages, programs))
    for page in pages:
        faults += faults_in(page, programs)
        excused = sum(bool(block.excuse) for block in page.blocks)
        print(f"{page.path.name}: {len(page.blocks) - excused} blocks run, {excused} not")
    if faults:
        print(*faults, "docs/contributing.md says how the manual is tested.", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
