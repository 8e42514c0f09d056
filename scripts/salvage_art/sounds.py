"""The music and the ambient sound, as loops in Ogg Vorbis."""

import math
import random
import struct
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

RATE = 22050


class Loop:
    """What runs over its end goes on at its start."""

    def __init__(self, seconds: float) -> None:
        self.samples = [0.0] * round(seconds * RATE)

    def add(self, start: float, volume: float, samples: Iterable[float]) -> None:
        for at, sample in enumerate(samples, round(start * RATE)):
            self.samples[at % len(self.samples)] += volume * sample

    def echo(self, seconds: float, volume: float) -> None:
        self.add(seconds, volume, list(self.samples))

    def save(self, path: Path, peak: float) -> None:
        scale = peak * 32767 / max(abs(sample) for sample in self.samples)
        raw = struct.pack(f"<{len(self.samples)}h", *(round(one * scale) for one in self.samples))
        subprocess.run(["oggenc", "--quiet", "--raw", "--raw-chan=1", f"--raw-rate={RATE}",
                        "--quality=2", "--serial=1", f"--output={path}", "-"],
                       input=raw, check=True)


def hertz(note: int) -> float:
    """Of a MIDI note."""
    return 440 * math.pow(2, (note - 69) / 12)


def tone(start: float, end: float, seconds: float, overtones: int = 1) -> Iterator[float]:
    """It is struck, and dies away, the overtones first."""
    phase, count = 0.0, round(seconds * RATE)
    for at in range(count):
        phase += math.tau * (start + (end - start) * at / count) / RATE
        yield min(at / 60, 1) * sum(math.sin(phase * number) * (1 - at / count) ** (2 + 2 * number)
                                    / number for number in range(1, overtones + 1))


def pluck(note: int, seconds: float) -> Iterator[float]:
    return tone(hertz(note), hertz(note), seconds, 4)


def swell(note: int, seconds: float) -> Iterator[float]:
    count, step = round(seconds * RATE), math.tau * hertz(note) / RATE
    for at in range(count):
        yield math.sin(math.pi * at / count) ** 2 * (
            math.sin(step * at) + math.sin(step * 1.004 * at) + 0.3 * math.sin(step * 2.002 * at))


def wind(seconds: float, smoothing: float, draws: random.Random) -> Iterator[float]:
    level, count = 0.0, round(seconds * RATE)
    for at in range(count):
        level += (draws.uniform(-1, 1) - level) * smoothing
        yield level * math.sin(math.pi * at / count)


def camp_music() -> Loop:
    beat = 0.45
    chords = [(45, 52, 57, 60), (41, 48, 57, 60), (48, 55, 60, 64), (43, 50, 55, 59),
              (45, 52, 57, 60), (41, 48, 53, 57), (38, 50, 53, 57), (40, 52, 56, 59)]
    tune = [(76, 72), (69, 72), (67, 76), (74, 71), (72, 76), (77, 72), (74, 69), (71, 68)]
    loop = Loop(len(chords) * 8 * beat)
    for bar, (chord, notes) in enumerate(zip(chords, tune)):
        for step, string in enumerate((0, 1, 2, 3, 1, 2, 3, 2)):
            loop.add((8 * bar + step) * beat, 0.5 if step else 0.8, pluck(chord[string], 2.2))
        for step, note in zip((0, 5), notes):
            loop.add((8 * bar + step) * beat, 0.55, pluck(note, 3))
    loop.echo(1.5 * beat, 0.2)
    return loop


def ruin_music() -> Loop:
    loop = Loop(32)
    for bar, chord in enumerate(((38, 45, 53), (39, 46, 55), (38, 45, 50), (37, 44, 52))):
        for note in chord:
            loop.add(8 * bar, 0.2, swell(note, 14))
    for start, note in ((3, 74), (7.5, 75), (14, 69), (19, 77), (20.5, 76), (27, 73)):
        loop.add(start, 0.22, pluck(note, 4))
    loop.echo(0.9, 0.35)
    return loop


def camp_ambience() -> Loop:
    loop, draws = Loop(10), random.Random(1)
    for start in (0, 3, 6.5):
        loop.add(start, 1, wind(7, 0.03, draws))
    for _ in range(14):
        start, pitch = draws.uniform(0, 10), draws.choice((3900, 4300))
        for chirp in range(3):
            loop.add(start + 0.06 * chirp, 0.04, tone(pitch, pitch, 0.06))
    return loop


def ruin_ambience() -> Loop:
    loop, draws = Loop(12), random.Random(2)
    for start in (0, 4, 8):
        loop.add(start, 2, wind(8, 0.006, draws))
    for _ in range(7):
        pitch = draws.uniform(700, 1300)
        loop.add(draws.uniform(0, 12), draws.uniform(0.1, 0.3), tone(pitch, 2.2 * pitch, 0.12))
    loop.echo(0.31, 0.4)
    return loop


def save(folder: Path) -> None:
    for make, peak in ((camp_music, 0.6), (ruin_music, 0.6), (camp_ambience, 0.25),
                       (ruin_ambience, 0.35)):
        make().save(folder / f"{make.__name__}.ogg", peak)
