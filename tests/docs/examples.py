"""Runs a page's blocks as its reader would. docs/contributing.md has the conventions."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
import tomllib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from pages import ROOT, Block, Fault, Page

PATIENCE_SECONDS = 120
USUAL_ADDRESS = "127.0.0.1:7777"
# Any other could reach beyond the temporary folder, or take long.
RUNNABLE = {"patina-server", "patina-client", "patina-bots", "cat", "cp", "echo", "mkdir"}
PACK = "mods/ours"
SIM = f"patina-server sim --pack test --pack {PACK} --map empty --log-level warning"
FILE_UNLESS_NAMED = {"toml": f"{PACK}/examples.toml", "lua": f"{PACK}/main.lua"}
# What stands in for an asset that a page names.
STAND_INS = {suffix: ROOT / "server/packs/salvage" / path for suffix, path in {
    ".glb": "models/scavenger.glb", ".png": "maps/wall_side.png",
    ".ogg": "sounds/camp_music.ogg"}.items()}


@dataclass(frozen=True)
class Running:
    process: subprocess.Popen[bytes]
    log: Path

    def printed(self) -> str:
        return self.log.read_text(encoding="utf-8", errors="replace")

    def wait_for(self, pattern: str) -> str | None:
        """Gives the pattern's group once that is printed, or None if the process ends first."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.process.poll() is None:
            if found := re.search(pattern, self.printed()):
                return found[1]
            if time.monotonic() > deadline:
                raise Fault(f"it does not end:\n{self.printed()}")
            time.sleep(0.01)
        return None

    def address(self) -> str | None:
        return self.wait_for(r"listening on ([\d.]+:\d+)\D")

    def stop(self) -> int:
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGTERM)
            with suppress(subprocess.TimeoutExpired):
                return self.process.wait(PATIENCE_SECONDS)
            os.killpg(self.process.pid, signal.SIGKILL)
        return self.process.wait()


def commands_in(script: str) -> Iterator[str]:
    """Each takes as many lines as bash needs to find it whole."""
    command = ""
    for line in script.splitlines(keepends=True):
        command += line
        parsed = subprocess.run(["bash", "-n"], input=command.encode(), capture_output=True)
        if not parsed.stderr and not line.endswith("\\\n"):
            yield command
            command = ""
    if command:
        raise Fault(f"bash cannot parse this:\n{command}")


def calls_in(command: str) -> list[list[str]]:
    """The words of each program that it starts, without the program's folder."""
    words = shlex.shlex(command.replace("\\\n", " ").partition("<<")[0], posix=True,
                        punctuation_chars=True)
    words.whitespace_split = True
    calls: list[list[str]] = [[]]
    for word in words:
        if word in ("|", "||", "&", "&&", ";", "("):
            calls.append([])
        else:
            calls[-1].append(word if calls[-1] else word.removeprefix("build/bin/"))
    return [call for call in calls if call]


def squeezed(text: str) -> str:
    return "".join(text.split())


class Reader:
    """Follows one page, in a folder that has what the page expects of the tree."""

    def __init__(self, page: Page, programs: Path, folder: Path) -> None:
        self.page = page
        self.folder = folder
        self.printed = ""  # By the last command.
        (folder / "build").mkdir()
        (folder / "build/bin").symlink_to(programs)
        (folder / PACK).mkdir(parents=True)
        for part in ("deploy", "server/packs/salvage/models"):
            shutil.copytree(ROOT / part, folder / part)
        # The developer's own settings, keys and display stay out of it.
        self.environment = {name: value for name, value in os.environ.items()
                            if name.endswith("SAN_OPTIONS") or name == "LD_LIBRARY_PATH"}
        self.environment |= {"PATH": f"{programs}:/usr/bin:/bin", "HOME": str(folder),
                             "PATINA_BIND": "127.0.0.1", "PATINA_PORT": "0"}

    @contextmanager
    def start(self, command: str) -> Iterator[Running]:
        with tempfile.NamedTemporaryFile() as log:
            running = Running(subprocess.Popen(
                ["bash", "-euo", "pipefail", "-c", command], cwd=self.folder, env=self.environment,
                stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True),
                Path(log.name))
            try:
                yield running
            finally:
                running.stop()

    def run(self, command: str) -> str:
        with self.start(command) as running:
            running.address()
            if status := running.stop():
                raise Fault(f"exit code {status} from {command.strip()}\n{running.printed()}")
            return running.printed()

    def follow(self, block: Block) -> None:
        if block.excuse:
            return
        match block.language:
            case "sh":
                self.shell(block.text)
            case "console":
                self.console(block.text)
            case "toml" | "lua" | "text":
                self.file(block)
            case "cpp" | "cmake":
                self.quotation(block)
            case "output":
                self.output(block.text)
            case _:
                raise Fault(f"nothing runs a block in the language '{block.language}'")

    def shell(self, script: str) -> None:
        with ExitStack() as helpers:
            address = None
            for command in commands_in(script):
                calls = calls_in(command)
                for call in calls:
                    if call[0] not in RUNNABLE:
                        raise Fault(f"this test does not run {call[0]}; put "
                                    "<!-- not run: REASON --> on the line above the fence")
                visits = [call for call in calls if call[0] in ("patina-bots", "patina-client")
                          and not {"--print-key", "--help", "--version"} & set(call)]
                if not address and (visits or any({"admin", "health"} & set(c) for c in calls)):
                    server = helpers.enter_context(self.start("patina-server"))
                    if not (address := server.address()):
                        raise Fault(f"no server starts:\n{server.printed()}")
                if visits:
                    command = self.visit(calls, str(address), helpers)
                if calls:
                    command = re.sub(r"(--(?:http-)?port[ =])\d+", r"\g<1>0", command)
                    self.printed = self.run(re.sub(r"(--(?:http-)?bind[ =])\S+",
                                                   r"\g<1>127.0.0.1", command))

    def visit(self, calls: list[list[str]], address: str, helpers: ExitStack) -> str:
        """The command of the bots or the client, aimed at the test's server and made brief."""
        program, *words = calls[0]
        if words[:1] == [USUAL_ADDRESS]:
            del words[0]
        if len(calls) > 1 or (words and not words[0].startswith("-")):
            raise Fault(f"the bots and the client must stand alone, and join {USUAL_ADDRESS}")

        def brief(flag: str, value: str) -> None:
            at = words.index(flag) if flag in words else len(words)
            words[at:at + 2] = [flag, value]

        if program == "patina-bots":
            brief("--seconds", "0.2")
            return shlex.join([program, address, *words])
        brief("--after", "0")
        brief("--screenshot", "screenshot.png")
        xvfb = helpers.enter_context(self.start("Xvfb -displayfd 1 -nolisten tcp -noreset"))
        if not (display := xvfb.wait_for(r"(?m)^(\d+)\n")):
            raise Fault(f"Xvfb does not start:\n{xvfb.printed()}")
        # All that Mesa's driver keeps would count as leaked.
        return (f"DISPLAY=:{display} SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy "
                f"LSAN_OPTIONS=detect_leaks=0 {shlex.join([program, address, *words])}")

    def simulate(self, commands: list[str]) -> list[str]:
        """Gives the answers, from a new world with the page's pack."""
        manifest = self.folder / PACK / "pack.toml"
        if not manifest.exists():
            manifest.write_text('name = "ours"\n')
        with tempfile.TemporaryDirectory() as data:
            done = subprocess.run([*SIM.split(), "--data", data], input="\n".join(commands) + "\n",
                                  cwd=self.folder, env=self.environment, capture_output=True,
                                  encoding="utf-8", timeout=PATIENCE_SECONDS)
        answers = done.stdout.splitlines()
        if (len(answers) != len(commands) or done.returncode not in (0, 1)
                or re.search(r"\[(warning|error)\]", done.stderr)):
            raise Fault(done.stderr)
        return answers

    def console(self, session: str) -> None:
        # An answer stands two spaces after its command, and may go on in indented lines.
        steps = re.findall(r"^([^#\s].*?)(?:  +(\{.*(?:\n +.*)*))?$", session, re.MULTILINE)
        for (command, shown), answer in zip(steps, self.simulate([step[0] for step in steps])):
            parts = squeezed(shown or '{"ok":true…').split("…")
            if not re.fullmatch(".*".join(map(re.escape, parts)), squeezed(answer)):
                raise Fault(f"the answer to '{command}' is {answer}")

    def file(self, block: Block) -> None:
        named = re.match(r"(?:#|--) (\w[\w/]*\.\w+)\n", block.text)
        name = named[1] if named else FILE_UNLESS_NAMED.get(block.language)
        if not name:
            raise Fault("its first line must name a file")
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8") as file:
            file.write(block.text)

        if name == "server.toml":
            settings = tomllib.loads(self.run(f"env -u PATINA_PORT -u PATINA_BIND patina-server "
                                              f"--config {name} --print-config"))
            for key, value in tomllib.loads(block.text).items():
                # Paths are printed whole, so only the other values can be compared.
                if isinstance(value, int) and settings.get(key.replace("_", "-")) != value:
                    raise Fault(f"'{key}' has no effect")
        elif name.startswith(f"{PACK}/"):
            for asset in re.findall(r'(?m)^\w*(?:file|texture) = "(\w[\w/]*\.\w+)"', block.text):
                stand_in = self.folder / PACK / asset
                stand_in.parent.mkdir(parents=True, exist_ok=True)
                if not stand_in.exists():
                    shutil.copy(STAND_INS[stand_in.suffix], stand_in)
            self.simulate(["step 60"])
            self.run(f"patina-server check --pack {PACK}")
        elif not any(later.line > block.line and later.language == "sh" and not later.excuse
                     and name in later.text for later in self.page.blocks):
            raise Fault(f"no later command uses {name}")

    def quotation(self, block: Block) -> None:
        pattern = "*.cpp" if block.language == "cpp" else "CMakeLists.txt"
        if not any(block.text in source.read_text(encoding="utf-8")
                   for top in ("examples", "tests") for source in (ROOT / top).rglob(pattern)):
            raise Fault(f"no {pattern} in examples/ or tests/ has this text")

    def output(self, shown: str) -> None:
        if re.sub(r"\d+", "0", shown.strip()) not in re.sub(r"\d+", "0", self.printed):
            raise Fault(f"the last command printed:\n{self.printed}")


def faults_in_examples(page: Page, programs: Path) -> Iterator[tuple[int, str]]:
    with tempfile.TemporaryDirectory() as folder:
        reader = Reader(page, programs, Path(folder))
        for block in page.blocks:
            try:
                reader.follow(block)
            except Fault as fault:
                yield block.line, str(fault)
