"""All that does not move: the items in one file, and the props in another."""

import math
from pathlib import Path

from gltf import Part, save_kit
from shapes import (ACROSS, BALL, BLACK, BOX, BRASS, CANVAS, CONE, DARK_WOOD, DOME, FLARED, FORWARD,
                    INGOT, IRON, OLIVE, PALE_WOOD, RED, RUST, SOFT, STEEL, TUBE, WEDGE, WHITE, WOOD,
                    mirrored)

COPPER, STONE, LAMP = "#d07a3e", "#8a8c88", "#ffe2a0"


def around(count: int, radius: float) -> list[tuple[float, float, float]]:
    """x, y and degrees."""
    return [(radius * math.cos(angle), radius * math.sin(angle), math.degrees(angle))
            for angle in (math.tau * step / count for step in range(count))]


def key(color: str) -> list[Part]:
    return [Part(TUBE, (-0.13, 0, 0.02), (0.18, 0.18, 0.04), color),
            Part(TUBE, (-0.13, 0, 0.022), (0.08, 0.08, 0.042), BLACK),
            Part(BOX, (0.07, 0, 0.02), (0.28, 0.045, 0.04), color),
            *(Part(BOX, (x, -0.05, 0.02), (0.04, 0.08, 0.04), color) for x in (0.11, 0.18))]


def pack(color: str, height: float) -> list[Part]:
    """It hangs behind its origin."""
    return [Part(SOFT, (-0.12, 0, 0), (0.26, 0.42, height), color),
            Part(SOFT, (-0.27, 0, -0.08), (0.1, 0.28, 0.2), CANVAS),
            Part(TUBE, (-0.13, 0, height / 2 + 0.04), (0.15, 0.15, 0.5), RUST, ACROSS),
            *mirrored([Part(BOX, (-0.25, 0.12, 0.1), (0.02, 0.04, 0.22), DARK_WOOD)])]


# What is held has its grip at the origin, and what is worn has its joint there.
ITEMS = {
    "coins": [Part(TUBE, (x, y, z / 2), (0.17, 0.17, z), BRASS)
              for x, y, z in ((0.06, 0.07, 0.12), (-0.09, 0.02, 0.07), (0.04, -0.11, 0.03))],
    "scrap": [Part(BOX, (0, 0.04, 0.04), (0.36, 0.16, 0.03), RUST, (12, 0, 25)),
              Part(BOX, (0.02, -0.04, 0.08), (0.32, 0.1, 0.03), STEEL, (0, 14, -35)),
              Part(TUBE, (-0.1, -0.1, 0.04), (0.14, 0.14, 0.07), IRON)],
    "wire": [*(Part(TUBE, (0, 0, z), (0.3, 0.3, 0.03), PALE_WOOD) for z in (0.015, 0.2)),
             Part(TUBE, (0, 0, 0.11), (0.25, 0.25, 0.17), COPPER)],
    "cloth": [Part(SOFT, (0, 0, 0.03), (0.32, 0.28, 0.06), "#8fa8c0"),
              Part(SOFT, (0, 0, 0.08), (0.27, 0.22, 0.05), WHITE, (0, 0, 18))],
    "battery": [Part(BOX, (0, 0, 0.1), (0.42, 0.22, 0.2), "#3c6f58"),
                Part(BOX, (0, 0, 0.21), (0.44, 0.24, 0.04), IRON),
                *(Part(TUBE, (x, 0, 0.25), (0.09, 0.09, 0.06), color)
                  for x, color in ((0.13, RED), (-0.13, STEEL)))],
    "radio": [Part(SOFT, (0, 0, 0.1), (0.46, 0.34, 0.2), WOOD),
              Part(TUBE, (-0.09, 0, 0.2), (0.22, 0.22, 0.02), CANVAS),
              Part(BOX, (0.12, 0.05, 0.2), (0.12, 0.07, 0.02), LAMP, finish="glow"),
              Part(TUBE, (0.12, -0.06, 0.21), (0.07, 0.07, 0.04), BLACK)],
    "cup": [Part(CONE, (0, 0, 0.07), (0.18, 0.18, 0.14), "#dde4ec"),
            Part(TUBE, (0, 0, 0.14), (0.05, 0.05, 0.12), "#dde4ec"),
            Part(DOME, (0, 0, 0.27), (0.24, 0.24, 0.17), "#dde4ec", (180, 0, 0))],
    "gold": [Part(INGOT, (0, 0, 0.06), (0.44, 0.2, 0.12), "#f5c531")],
    "valve": [*(Part(BOX, (x, y, 0.2), (0.06, 0.19, 0.06), RED, (0, 0, turn))
                for x, y, turn in around(8, 0.2)),
              *(Part(BOX, (0, 0, 0.2), (0.4, 0.04, 0.04), RED, (0, 0, turn)) for turn in (0, 90)),
              Part(TUBE, (0, 0, 0.12), (0.14, 0.14, 0.24), BRASS)],
    "brass_key": key(BRASS),
    "vault_key": key("#e8503c"),
    "bandage": [Part(TUBE, (0, 0, 0.06), (0.24, 0.24, 0.12), WHITE),
                *(Part(BOX, (0, 0, 0.12), (0.15, 0.05, 0.01), RED, (0, 0, turn))
                  for turn in (0, 90))],
    "glow_stick": [Part(TUBE, (0.08, 0, 0.03), (0.06, 0.06, 0.3), "#6cf0d0", FORWARD,
                        finish="glow"),
                   Part(TUBE, (-0.09, 0, 0.03), (0.07, 0.07, 0.05), WHITE, FORWARD)],
    "rounds": [Part(BOX, (0, 0, 0.05), (0.28, 0.2, 0.1), OLIVE),
               *(Part(DOME, (x, y, 0.13), (0.06, 0.06, 0.08), BRASS)
                 for x in (-0.08, 0, 0.08) for y in (-0.045, 0.045))],
    "crowbar": [Part(TUBE, (0.24, 0, 0), (0.055, 0.055, 0.72), RED, FORWARD),
                Part(BOX, (0.63, 0, -0.04), (0.15, 0.05, 0.05), RED, (0, 50, 0)),
                Part(BOX, (0.65, 0, -0.14), (0.12, 0.06, 0.03), STEEL, (0, 115, 0))],
    "machete": [Part(SOFT, (0, 0, 0), (0.2, 0.06, 0.07), DARK_WOOD),
                Part(BOX, (0.11, 0, 0), (0.03, 0.07, 0.15), BRASS),
                Part(BOX, (0.34, 0, 0), (0.44, 0.025, 0.12), STEEL),
                Part(WEDGE, (0.63, 0, 0), (0.14, 0.12, 0.025), STEEL, ACROSS)],
    "pistol": [Part(BOX, (0, 0, 0), (0.09, 0.06, 0.18), WOOD, (0, 15, 0)),
               Part(BOX, (0.13, 0, 0.11), (0.36, 0.07, 0.08), STEEL),
               Part(TUBE, (0.1, 0, 0.1), (0.12, 0.11, 0.11), IRON, FORWARD)],
    "bolt_caster": [Part(BOX, (0, 0, 0), (0.09, 0.06, 0.16), BLACK),
                    Part(SOFT, (0.12, 0, 0.11), (0.42, 0.13, 0.13), IRON),
                    *(Part(TUBE, (x, 0, 0.11), (0.17, 0.17, 0.03), COPPER, FORWARD)
                      for x in (0.16, 0.23, 0.3)),
                    Part(CONE, (0.4, 0, 0.11), (0.08, 0.08, 0.14), "#ff5a48", FORWARD,
                         finish="glow")],
    "lantern": [Part(TUBE, (0, 0, -0.11), (0.18, 0.18, 0.04), BRASS),
                Part(TUBE, (0, 0, -0.02), (0.14, 0.14, 0.15), LAMP, finish="glow"),
                Part(CONE, (0, 0, 0.1), (0.2, 0.2, 0.1), BRASS),
                *(Part(BOX, (x, y, -0.02), (0.02, 0.02, 0.16), BLACK)
                  for x, y, _ in around(4, 0.075))],
    "helmet": [Part(DOME, (0, 0, 0.41), (0.52, 0.52, 0.24), OLIVE),
               Part(TUBE, (0.02, 0, 0.3), (0.6, 0.56, 0.03), "#4c5a2e")],
    "vest": [Part(SOFT, (0, 0, 0.2), (0.41, 0.5, 0.36), IRON),
             *(Part(BOX, (0.21, 0, z), (0.03, 0.32, 0.12), STEEL) for z in (0.13, 0.27)),
             *mirrored([Part(BOX, (0, 0.17, 0.42), (0.36, 0.1, 0.08), DARK_WOOD)])],
    "backpack": pack("#8a6238", 0.42),
    "frame_pack": pack(OLIVE, 0.62),
}

PROPS = {
    "pine": [Part(TUBE, (0, 0, 0.25), (0.2, 0.2, 0.5), DARK_WOOD),
             *(Part(CONE, (0, 0, z), (width, width, 1), color, (0, 0, 40 * z))
               for z, width, color in ((0.9, 1.5, "#2c5a3c"), (1.4, 1.2, "#356a44"),
                                       (1.9, 0.85, "#3f7a4c")))],
    "bush": [Part(BALL, (x, y, size / 3), (size, size, size * 0.8), color)
             for x, y, size, color in ((0.12, 0.1, 0.8, "#3f7040"), (-0.22, -0.1, 0.6, "#4d8048"),
                                       (0.2, -0.25, 0.5, "#5a8c4c"))],
    "boulder": [Part(BALL, (0, 0, 0.25), (1, 0.85, 0.7), STONE, (10, 8, 20)),
                Part(BALL, (0.3, -0.3, 0.1), (0.45, 0.4, 0.35), "#767a78")],
    "rubble": [Part(BOX, (x, y, 0.03), (size, size * 0.6, 0.1), color, (8, 10, turn * 1.7))
               for (x, y, turn), size, color in zip(around(5, 0.26), (0.3, 0.2, 0.26, 0.14, 0.2),
                                                    (STONE, "#8c5a44") * 3)],
    "barrel": [Part(TUBE, (0, 0, 0.4), (0.76, 0.76, 0.8), "#4a6a80"),
               *(Part(TUBE, (0, 0, z), (0.8, 0.8, 0.05), RUST) for z in (0.2, 0.55, 0.79))],
    "fence": [*(Part(BOX, (x, 0, 0.36), (0.12, 0.12, 0.72), DARK_WOOD) for x in (-0.44, 0.44)),
              *(Part(BOX, (0, 0, z), (1, 0.06, 0.11), WOOD) for z in (0.28, 0.56))],
    "log": [Part(TUBE, (0, 0, 0.16), (0.34, 0.34, 1.1), DARK_WOOD, FORWARD),
            Part(TUBE, (0, 0, 0.16), (0.26, 0.26, 1.12), PALE_WOOD, FORWARD)],
    "tent": [Part(WEDGE, (0, 0, 0.75), (1.5, 2, 1.9), CANVAS, (0, -90, 0)),
             Part(WEDGE, (0.01, 0, 0.55), (1.1, 0.9, 1.9), BLACK, (0, -90, 0)),
             Part(BOX, (0, 0, 1.5), (2.15, 0.07, 0.07), DARK_WOOD)],
    "campfire": [*(Part(BALL, (x, y, 0.07), (0.26, 0.22, 0.2), STONE, (0, 0, turn))
                   for x, y, turn in around(9, 0.42)),
                 *(Part(BOX, (0, 0, 0.1), (0.6, 0.1, 0.1), BLACK, (0, 0, turn))
                   for turn in (20, 80, 140)),
                 *(Part(CONE, (x, y, 0.3), (0.26, 0.26, 0.42), "#ff7a24", finish="glow")
                   for x, y, _ in around(3, 0.11)),
                 Part(CONE, (0, 0, 0.44), (0.26, 0.26, 0.66), "#ffd050", finish="glow")],
    "lamp_post": [Part(BOX, (0, 0, 0.85), (0.1, 0.1, 1.7), DARK_WOOD),
                  Part(BOX, (0.17, 0, 1.66), (0.44, 0.07, 0.07), DARK_WOOD),
                  Part(TUBE, (0.33, 0, 1.42), (0.17, 0.17, 0.2), LAMP, finish="glow"),
                  Part(CONE, (0.33, 0, 1.57), (0.24, 0.24, 0.12), BLACK)],
    "work_lamp": [Part(CONE, (0, 0, 0.15), (0.3, 0.3, 0.3), IRON),
                  Part(TUBE, (0, 0, 0.45), (0.05, 0.05, 0.5), IRON),
                  Part(BALL, (0, 0, 0.76), (0.2, 0.2, 0.2), "#ffc070", finish="glow")],
    "mushrooms": [part for x, y, size in ((0, 0, 0.26), (0.2, 0.14, 0.18), (-0.1, 0.22, 0.14))
                  for part in (Part(TUBE, (x, y, size / 2), (0.05, 0.05, size), WHITE),
                               Part(DOME, (x, y, size), (size, size, size / 2), "#5ac8f0",
                                    finish="glow"))],
    "stall": [Part(BOX, (0, 0, 0.3), (0.7, 1.9, 0.6), DARK_WOOD),
              *(Part(BOX, (0, y * 0.4, 0.62), (0.8, 0.4, 0.06), WHITE if y % 2 else RED)
                for y in range(-2, 3)),
              *(Part(BOX, (0.4, y * 0.4, 0.5), (0.02, 0.4, 0.26), WHITE if y % 2 else RED)
                for y in range(-2, 3))],
    "bench": [Part(BOX, (0, 0, 0.66), (0.8, 1.8, 0.1), PALE_WOOD),
              Part(BOX, (-0.37, 0, 0.95), (0.06, 1.8, 0.5), WOOD),
              Part(SOFT, (0.15, 0.6, 0.8), (0.3, 0.2, 0.2), "#4a6a80"),
              *(Part(BOX, (-0.33, y, 0.98), (0.03, 0.06, 0.3), STEEL, (turn, 0, 0))
                for y, turn in ((-0.6, 0), (-0.35, 15), (0, -10), (0.3, 0))),
              *mirrored(Part(BOX, (x, 0.78, 0.3), (0.1, 0.1, 0.62), DARK_WOOD)
                        for x in (-0.3, 0.3))],
    "locker": [Part(BOX, (0, 0, 0.7), (0.56, 0.96, 1.4), "#3e6484"),
               *mirrored([Part(BOX, (0.28, 0.23, 0.72), (0.03, 0.42, 1.26), "#5484a8"),
                          Part(BOX, (0.3, 0.08, 0.7), (0.04, 0.04, 0.18), BRASS),
                          *(Part(BOX, (0.3, 0.23, z), (0.01, 0.26, 0.03), BLACK)
                            for z in (1.1, 1.18, 1.26))])],
    "desk": [Part(BOX, (0, 0, 0.62), (0.7, 1.3, 0.07), WOOD),
             Part(BOX, (0.05, -0.2, 0.66), (0.3, 0.24, 0.02), WHITE, (0, 0, 14)),
             *mirrored([Part(BOX, (0, 0.42, 0.3), (0.62, 0.4, 0.6), DARK_WOOD),
                        Part(BOX, (0.32, 0.42, 0.45), (0.03, 0.14, 0.04), BRASS)])],
    "pump": [Part(BOX, (0, 0, 0.1), (0.96, 1.5, 0.2), IRON),
             Part(TUBE, (0, 0, 0.58), (0.8, 0.8, 1.3), "#3f7a78", ACROSS),
             Part(TUBE, (0, 0, 1.1), (0.24, 0.24, 0.4), BRASS),
             Part(TUBE, (0.38, 0, 0.7), (0.24, 0.24, 0.06), "#9ff0d8", FORWARD, finish="glow"),
             *mirrored([Part(TUBE, (0, 0.5, 0.58), (0.88, 0.88, 0.1), RUST, ACROSS)])],
    "shaft": [Part(FLARED, (0, 0, 0.15), (1.9, 1.9, 0.3), STONE),
              Part(BOX, (0, 0, 0.3), (1.1, 1.1, 0.02), "#07080c"),
              Part(BOX, (0, 0, 1.6), (0.14, 1.9, 0.14), DARK_WOOD),
              Part(TUBE, (0, 0, 1.6), (0.5, 0.5, 0.1), RUST, ACROSS),
              Part(BOX, (0.24, 0, 0.95), (0.03, 0.03, 1.3), CANVAS),
              *mirrored([Part(BOX, (0, 0.78, 0.9), (0.16, 0.16, 1.5), WOOD)])],
    "rope": [Part(BOX, (0, 0, 1.1), (0.04, 0.04, 2.2), CANVAS),
             *(Part(TUBE, (0, 0, z), (size, size, 0.05), CANVAS)
               for z, size in ((0.03, 0.45), (0.08, 0.34)))],
    "lift": [part for x, y, _ in around(4, 1.98)
             for part in (Part(BOX, (x, y, 0.45), (0.12, 0.12, 0.9), IRON, (0, 0, 45)),
                          Part(BALL, (x, y, 0.96), (0.18, 0.18, 0.18), "#6cff8a", finish="glow"))],
}


def save(folder: Path) -> None:
    save_kit(folder / "items.glb", ITEMS)
    save_kit(folder / "props.glb", PROPS)
