"""Reads a Markdown page into its fenced blocks and the text around them."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Fault(Exception):
    """What is wrong with a block."""


@dataclass(frozen=True)
class Block:
    line: int
    language: str
    text: str
    excuse: str | None  # Why it is not run.


@dataclass(frozen=True)
class Page:
    path: Path
    blocks: list[Block]
    prose: str  # With the blocks' lines left empty, so that lines keep their numbers.

    def line_at(self, offset: int) -> int:
        return self.prose.count("\n", 0, offset) + 1

    def anchors(self) -> set[str]:
        """As GitHub makes them."""
        anchors: set[str] = set()
        for heading in re.findall(r"^#+ +(.*)", self.prose, re.MULTILINE):
            anchor = first = re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")
            repeats = 0
            while anchor in anchors:
                repeats += 1
                anchor = f"{first}-{repeats}"
            anchors.add(anchor)
        return anchors


def read_page(path: Path) -> Page:
    lines = path.read_text(encoding="utf-8").splitlines()
    blocks = []
    start = 0
    while start < len(lines):
        opening = re.fullmatch(r"( *)(```+|~~~+) *([^`]*)", lines[start])
        if not opening:
            start += 1
            continue
        indent, fence, language = opening.groups()
        end = next((at for at in range(start + 1, len(lines)) if lines[at].strip() == fence), None)
        if end is None:
            raise Fault(f"{path}:{start + 1}: the fence is never closed")
        text = "".join(line.removeprefix(indent) + "\n" for line in lines[start + 1:end])
        excuse = re.fullmatch(r" *<!-- not run: (\S.*) -->", lines[start - 1] if start else "")
        blocks.append(Block(start + 1, language.strip(), text, excuse[1] if excuse else None))
        lines[start:end + 1] = [""] * (end + 1 - start)
    return Page(path, blocks, "\n".join(lines))
