"""The tileset, and the textures of walls, as pixel art."""

import math
import random
import struct
import zlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

SIDE = 32
COLUMNS = 8
Pixel = tuple[int, int, int, int]
Tile = list[list[Pixel]]
CLEAR: Pixel = (0, 0, 0, 0)


def shade(color: str, light: float = 1) -> Pixel:
    red, green, blue = (min(round(int(color[at:at + 2], 16) * light), 255) for at in (1, 3, 5))
    return red, green, blue, 255


def painted(pixel: Callable[[int, int], Pixel]) -> Tile:
    return [[pixel(x, y) for x in range(SIDE)] for y in range(SIDE)]


def grain(seed: int, x: int, y: int, strength: float) -> float:
    """Near 1, and always the same for a seed and a place."""
    return 1 + strength * random.Random(f"{seed} {x} {y}").uniform(-1, 1)


def rough(color: str, seed: int, strength: float = 0.04) -> Tile:
    return painted(lambda x, y: shade(
        color, grain(seed, x // 2, y // 2, strength) * grain(seed, x // 8, y // 4, strength / 2)))


def speckled(tile: Tile, colors: Sequence[str], count: int, seed: int,
             size: tuple[int, int]) -> Tile:
    draws = random.Random(seed)
    for _ in range(count):
        left, top = draws.randrange(1, SIDE - size[0]), draws.randrange(1, SIDE - size[1])
        pixel = shade(draws.choice(colors))
        for y in range(top, top + size[1]):
            tile[y][left:left + size[0]] = [pixel] * size[0]
    return tile


def blocks(color: str, width: int, height: int, joint: float, staggered: bool = True) -> Tile:
    """Bricks, planks or slabs, with joints of that brightness."""
    def pixel(x: int, y: int) -> Pixel:
        along = (x + (width // 2 * (y // height) if staggered else 0)) % SIDE
        if along % width == 0 or y % height == height - 1:
            return shade(color, joint)
        edge = 1.08 if y % height == 0 else 1
        return shade(color, edge * grain(1, along // width, y // height, 0.08)
                     * grain(2, x // 3, y, 0.03))
    return painted(pixel)


def cracked(tile: Tile, color: str, seed: int) -> Tile:
    draws = random.Random(seed)
    y = draws.randrange(10, 22)
    for x in range(3, SIDE - 3):
        y = min(max(y + draws.choice((-1, 0, 1)), 2), SIDE - 3)
        tile[y][x] = shade(color)
    return tile


def blot(color: str, seed: int) -> Tile:
    def pixel(x: int, y: int) -> Pixel:
        angle = math.atan2(y - 15.5, x - 15.5)
        radius = 11 + 2.5 * math.sin(3 * angle + seed) + 1.5 * math.sin(5 * angle)
        inside = math.hypot(x - 15.5, y - 15.5) < radius * grain(seed, x // 2, y // 2, 0.15)
        return shade(color, grain(seed, x // 2, y // 2, 0.08)) if inside else CLEAR
    return painted(pixel)


def cross(color: str) -> Tile:
    return painted(lambda x, y: shade(color) if x in (y, SIDE - 1 - y) else CLEAR)


def tileset() -> list[Tile]:
    """tiles.tsx gives some of them a class, by their places here."""
    grass, earth, concrete = "#5f8a48", "#a08458", "#8b8d8a"

    def lawn(seed: int) -> Tile:
        return speckled(rough(grass, seed), ("#6f9c52", "#527a3e"), 22, seed, (1, 3))

    def clear() -> Tile:
        return painted(lambda x, y: CLEAR)

    return [
        lawn(1), lawn(2), speckled(lawn(3), ("#f0e8a0", "#e8e8f0", "#d890c0"), 4, 9, (2, 2)),
        speckled(rough(earth, 4), ("#8a7048", "#b4986a"), 9, 4, (2, 1)),
        speckled(rough(earth, 5), ("#8c8c84", "#8a7048"), 5, 5, (3, 2)),
        # Grass that grows over the top edge of a path.
        painted(partial(lawn_edge, grass)),
        blocks("#9a7448", 32, 8, 0.6),
        blot("#4a6a3c", 1),

        blocks(concrete, 32, 32, 0.78),
        cracked(blocks(concrete, 32, 32, 0.78), "#55585a", 2),
        speckled(blocks(concrete, 32, 32, 0.78), ("#777a78", "#6e6a60"), 12, 3, (3, 2)),
        painted(lambda x, y: shade("#b8b4a4" if (x // 16 + y // 16) % 2 else "#6c7c80",
                                   0.75 if x % 16 == 0 or y % 16 == 0
                                   else grain(6, x // 2, y // 2, 0.03))),
        painted(lambda x, y: shade("#76808a", 0.4 if x % 8 > 2 and y % 4 > 1 else 1)),
        painted(lambda x, y: shade("#e0b830" if (x + y) // 8 % 2 else "#34363c",
                                   grain(7, x // 2, y // 2, 0.06))),
        speckled(rough("#27606c", 8, 0.03), ("#3f8490", "#215460"), 9, 8, (6, 1)),
        blot("#4c5a60", 2),

        blocks("#96604a", 16, 8, 0.62),
        speckled(clear(), ("#d8d2bc", "#bcb6a0"), 3, 12, (7, 5)),
        # Pictures for Tiled of the kinds that the game shows as models: pine, bush, boulder, fence,
        # barrel, and two that are only in the way.
        blot("#24503a", 3), blot("#6aa050", 4), blot("#9a9c98", 5),
        painted(lambda x, y: shade("#7a5230") if 12 < y < 19 else CLEAR), blot("#4a6a80", 0),
        cross("#e04040"),

        cross("#24503a"), *(clear() for _ in range(COLUMNS - 1))]


def lawn_edge(color: str, x: int, y: int) -> Pixel:
    is_grown = y < 4.5 * grain(11, x // 2, 0, 0.7)
    return shade(color, grain(12, x // 2, y // 2, 0.05)) if is_grown else CLEAR


def save_png(path: Path, rows: Sequence[Sequence[Pixel]]) -> None:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(f">I4s{len(body)}sI", len(body), kind, body, zlib.crc32(kind + body))

    lines = b"".join(bytes([0, *(part for pixel in row for part in pixel)]) for row in rows)
    path.write_bytes(b"\x89PNG\r\n\x1a\n"
                     + chunk(b"IHDR", struct.pack(">II5B", len(rows[0]), len(rows), 8, 6, 0, 0, 0))
                     + chunk(b"IDAT", zlib.compress(lines, 9)) + chunk(b"IEND", b""))


def save(folder: Path) -> None:
    tiles = tileset()
    save_png(folder / "tiles.png", [[pixel for tile in tiles[first:first + COLUMNS]
                                     for pixel in tile[y]]
                                    for first in range(0, len(tiles), COLUMNS)
                                    for y in range(SIDE)])
    save_png(folder / "wall_side.png", blocks("#96604a", 16, 8, 0.62))
    save_png(folder / "wall_top.png", blocks("#5c5650", 16, 16, 0.75, staggered=False))
