"""Checks what a page names without running it: links, paths in the tree, commands and flags."""

import re
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pages import ROOT, Page, read_page

PROGRAMS = ("patina-server", "patina-client", "patina-bots", "patina-bench", "patina-faults")
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
# scripts/play hands its flags to the server.
CALL = re.compile(rf"({'|'.join(PROGRAMS)}|scripts/play)( [^|;&#\n]*)")
PATH = re.compile(r"(?<![\w./~-])(?:\.ci|client|cmake|common|deploy|docs|examples|packaging|proto"
                  r"|scripts|server|tests)/[\w./-]*")


@cache
def help_of(program: Path) -> str:
    return subprocess.run([program, "--help"], check=True, capture_output=True, text=True).stdout


def flags_of(program: Path) -> set[str]:
    return set(FLAG.findall(help_of(program)))


@cache
def all_flags(programs: Path) -> set[str]:
    usages = "".join(re.findall(r"^# Usage: .*", "".join(
        script.read_text() for script in (ROOT / "scripts").iterdir()
        if script.is_file()), re.MULTILINE))
    return set(FLAG.findall(usages)).union(*(flags_of(programs / name) for name in PROGRAMS))


def faults_in_code(code: str, programs: Path) -> Iterator[str]:
    for path in PATH.findall(code):
        if not (ROOT / path).exists():
            yield f"there is no {path}"
    for name, arguments in CALL.findall(code):
        program = programs / name.replace("scripts/play", "patina-server")
        for flag in sorted(set(FLAG.findall(arguments.partition(" -- ")[0])) - flags_of(program)):
            yield f"{name} has no {flag}"
        command = re.match(r" +([a-z]+)(?!\S)", arguments)
        if name == "patina-server" and command and f"\n  {command[1]} " not in help_of(program):
            yield f"{name} has no command '{command[1]}'"
    if FLAG.match(code):
        for flag in sorted(set(FLAG.findall(code)) - all_flags(programs)):
            yield f"no program has {flag}"


def faults_in_link(page: Page, link: str) -> Iterator[str]:
    if re.match(r"[a-z]+:", link):
        return
    name, _, anchor = link.partition("#")
    target = page.path.parent / name if name else page.path
    if not target.exists():
        yield f"the link to {link} leads nowhere"
    elif anchor and (target.suffix != ".md" or anchor not in read_page(target).anchors()):
        yield f"{target.name} has no heading for #{anchor}"


def faults_in_references(page: Page, programs: Path) -> Iterator[tuple[int, str]]:
    for link in re.finditer(r"\]\(([^)\s]+)[^)]*\)", page.prose):
        for fault in faults_in_link(page, link[1]):
            yield page.line_at(link.start()), fault
    for span in re.finditer(r"`([^`]+)`", page.prose):
        for fault in faults_in_code(span[1].replace("\n", " "), programs):
            yield page.line_at(span.start()), fault
    for block in page.blocks:
        if block.language == "sh":
            for fault in faults_in_code(block.text.replace("\\\n", " "), programs):
                yield block.line, fault


def faults_of_omission(pages: list[Page], programs: Path) -> Iterator[str]:
    named = {flag for page in pages for flag in FLAG.findall(page.path.read_text("utf-8"))}
    for name in PROGRAMS:
        for flag in sorted(flags_of(programs / name) - named):
            yield f"no page has {flag} of {name}"
