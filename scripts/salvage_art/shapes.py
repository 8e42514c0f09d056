"""The shapes and colours that the models share, and help with their clips."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

from gltf import ZERO, Part, Pose, Shape, Vector


def circle(sides: int) -> list[tuple[float, float]]:
    angles = (math.tau * (side + 0.5) / sides for side in range(sides))
    return [(math.cos(angle) / 2, math.sin(angle) / 2) for angle in angles]


SQUARE = [(0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)]
CHAMFERED = [(0.5, 0.32), (0.32, 0.5), (-0.32, 0.5), (-0.5, 0.32),
             (-0.5, -0.32), (-0.32, -0.5), (0.32, -0.5), (0.5, -0.32)]
BOX = Shape(SQUARE, [(-0.5, 1), (0.5, 1)])
INGOT = Shape(SQUARE, [(-0.5, 1), (0.5, 0.75)])
SOFT = Shape(CHAMFERED, [(-0.5, 0.78), (-0.34, 1), (0.34, 1), (0.5, 0.78)])
FLARED = Shape(CHAMFERED, [(-0.5, 1), (0.5, 0.78)])
TUBE = Shape(circle(8), [(-0.5, 1), (0.5, 1)])
CONE = Shape(circle(7), [(-0.5, 1), (0.5, 0)])
DOME = Shape(circle(8), [(-0.5, 1), (0, 0.92), (0.34, 0.6), (0.5, 0.2)])
BALL = Shape(circle(7), [(-0.5, 0.4), (-0.22, 0.95), (0.22, 0.95), (0.5, 0.4)])
WEDGE = Shape([(0.5, 0), (-0.5, 0.5), (-0.5, -0.5)], [(-0.5, 1), (0.5, 1)])
# Turns that lay a shape's height along x, or along y.
FORWARD: Vector = (0, 90, 0)
ACROSS: Vector = (90, 0, 0)

WOOD, DARK_WOOD, PALE_WOOD = "#9a6a3c", "#5e3f26", "#c79a5e"
STEEL, IRON, BLACK, RUST = "#aeb8c2", "#59626e", "#262a32", "#a4552c"
BRASS, CANVAS, OLIVE, RED, WHITE = "#e0b04a", "#cdbf98", "#66763f", "#c8423a", "#eeeae0"


def mirrored(parts: Iterable[Part]) -> list[Part]:
    """Parts on the left, with their twins on the right."""
    return [side for part in parts for side in (part, replace(
        part, at=(part.at[0], -part.at[1], part.at[2]),
        turn=(-part.turn[0], part.turn[1], -part.turn[2]), joint=part.joint.replace(".l", ".r")))]


def on(joint: str, *parts: Part) -> list[Part]:
    return [replace(part, joint=joint) for part in parts]


def wave(share: float, phase: float = 0) -> float:
    return math.sin(math.tau * (share + phase))


def keyed(*keys: tuple[float, Pose]) -> Callable[[float], Pose]:
    """Eases from each pose to the next. They start at the share 0 and end at 1."""
    def pose_at(share: float) -> Pose:
        (start, one), (end, other) = next(
            pair for pair in zip(keys, keys[1:]) if share <= pair[1][0])
        eased = (1 - math.cos(math.pi * (share - start) / (end - start))) / 2

        def mixed(name: str) -> Vector:
            x, y, z = (first + (second - first) * eased
                       for first, second in zip(one.get(name, ZERO), other.get(name, ZERO)))
            return x, y, z
        return {name: mixed(name) for name in (*one, *other)}
    return pose_at
