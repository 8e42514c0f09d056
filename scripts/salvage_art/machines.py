"""The crawler and the watcher, and the furniture that moves."""

from pathlib import Path

from gltf import ZERO, Clip, Joint, Part, Pose, Vector, save_rigged
from shapes import (BALL, BLACK, BOX, BRASS, CONE, DARK_WOOD, DOME, FORWARD, IRON, PALE_WOOD, RUST,
                    SOFT, STEEL, TUBE, WOOD, keyed, mirrored, on, wave)

LEGS = {"front": (0.16, -35), "middle": (0, 0), "hind": (-0.16, 35)}


def scuttle(share: float, swing: float) -> Pose:
    pose: dict[str, Vector] = {"body.at": (0, 0, 0.012 * wave(2 * share))}
    for number, name in enumerate(LEGS):
        for side, sign in (("l", 1), ("r", -1)):
            phase = (number + (sign < 0)) % 2 / 2
            pose[f"{name}.{side}"] = (sign * swing * max(wave(share, phase + 0.25), 0), 0,
                                      -sign * swing * wave(share, phase))
    return {**pose, "jaw.l": (0, 0, 12 * wave(share)), "jaw.r": (0, 0, -12 * wave(share))}


def save_crawler(folder: Path) -> None:
    shell, joints = "#7d9a4a", [Joint("body", "", (0, 0, 0.3))]
    left = [*on("body", Part(BALL, (0.42, 0.08, 0.38), (0.08, 0.08, 0.08), "#c8ff5a",
                             finish="glow")),
            *on("jaw.l", Part(CONE, (0.54, 0.08, 0.24), (0.07, 0.07, 0.24), "#e8e0c0",
                              (0, 95, -15)))]
    for name, (x, splay) in LEGS.items():
        left += on(f"{name}.l",
                   Part(BOX, (x * 1.5, 0.27, 0.36), (0.06, 0.3, 0.06), BLACK, (25, 0, splay)),
                   Part(CONE, (x * 2.2, 0.44, 0.22), (0.08, 0.08, 0.46), shell, (195, 0, splay)))
    for side, sign in (("l", 1), ("r", -1)):
        joints += [Joint(f"{name}.{side}", "body", (x, sign * 0.14, 0.3))
                   for name, (x, _) in LEGS.items()]
        joints.append(Joint(f"jaw.{side}", "body", (0.42, sign * 0.1, 0.24)))
    body = on("body", Part(BALL, (-0.3, 0, 0.38), (0.52, 0.44, 0.38), shell),
              Part(BALL, (0.06, 0, 0.32), (0.42, 0.36, 0.28), "#4d6334"),
              Part(BALL, (0.32, 0, 0.31), (0.28, 0.28, 0.22), shell),
              *(Part(CONE, (x, 0, 0.6), (0.1, 0.08, 0.18), RUST, (0, -25, 0))
                for x in (-0.2, -0.33, -0.46)))
    lunge: Pose = {"body": (0, -18, 0), "body.at": (0.35, 0, 0.12),
                   "jaw.l": (0, 0, 45), "jaw.r": (0, 0, -45)}
    dead: Pose = {"body": (180, 0, 0), "body.at": (0, 0, -0.04)} | {
        f"{name}.{side}": (-45 * sign, 0, 0) for name in LEGS
        for side, sign in (("l", 1), ("r", -1))}
    save_rigged(folder / "crawler.glb", joints, body + mirrored(left), [
        Clip("Idle", 1.6, lambda share: scuttle(share, 2)),
        Clip("Walk", 0.3, lambda share: scuttle(share, 26)),
        Clip("Bite", 0.35, keyed((0, {}), (0.3, lunge), (1, {}))),
        Clip("Die", 0.5, keyed((0, {}), (0.5, {"body": (90, 0, 0), "body.at": (0, 0, 0.35)}),
                               (1, dead)))])


def hover(share: float, lean: float) -> Pose:
    return {"hull": (3 * wave(share, 0.25), lean, 0), "hull.at": (0, 0, 0.06 * wave(share)),
            "rotor": (0, 0, 1440 * share)}


def save_watcher(folder: Path) -> None:
    joints = [Joint("hull", "", (0, 0, 1.15)), Joint("rotor", "hull", (0, 0, 1.5)),
              Joint("mount", "hull", (0.05, 0, 0.8))]
    parts = [*on("hull", Part(BALL, (0, 0, 1.15), (0.6, 0.6, 0.5), STEEL),
                 Part(TUBE, (0, 0, 1.15), (0.66, 0.66, 0.09), BLACK),
                 Part(TUBE, (0.26, 0, 1.18), (0.3, 0.3, 0.14), BLACK, FORWARD),
                 Part(DOME, (0.36, 0, 1.18), (0.22, 0.22, 0.08), "#ff3a30", FORWARD, finish="glow"),
                 Part(TUBE, (0, 0, 1.44), (0.08, 0.08, 0.16), IRON)),
             *mirrored(on("hull", Part(BOX, (-0.3, 0.2, 1.15), (0.3, 0.03, 0.22), RUST,
                                       (0, 0, -25)))),
             *on("rotor", *(Part(BOX, (0, 0, 1.52), (0.95, 0.08, 0.02), IRON, (0, 0, turn))
                            for turn in (0, 90)))]
    wreck: Pose = {"hull": (55, 25, 200), "hull.at": (0, 0, -0.88)}
    save_rigged(folder / "watcher.glb", joints, parts, [
        Clip("Idle", 1.6, lambda share: hover(share, 0)),
        Clip("Fly", 1.2, lambda share: hover(share, 14)),
        Clip("Recoil", 0.3, keyed((0, {}), (0.2, {"hull": (0, -16, 0), "hull.at": (-0.12, 0, 0)}),
                                  (1, {}))),
        Clip("Die", 0.7, keyed((0, {}), (0.25, {"hull": (10, -20, 60), "hull.at": (0, 0, 0.1)}),
                               (1, wreck)))])


def save_hinged(path: Path, fixed: list[Part], moving: list[Part], hinge: Vector,
                opened: Vector) -> None:
    save_rigged(path, [Joint("frame", "", ZERO), Joint("hinge", "frame", hinge)],
                on("frame", *fixed) + on("hinge", *moving),
                [Clip("Open", 0.3, keyed((0, {}), (1, {"hinge": opened})))])


def save_chest(path: Path, color: str, lid: str, bands: str) -> None:
    save_hinged(
        path,
        [Part(BOX, (0, 0, 0.25), (0.66, 0.86, 0.5), color),
         Part(BOX, (0, 0, 0.5), (0.56, 0.76, 0.01), BLACK),
         *mirrored([Part(BOX, (0, 0.36, 0.245), (0.7, 0.1, 0.49), bands)])],
        [Part(BOX, (0, 0, 0.56), (0.7, 0.9, 0.1), lid),
         Part(BOX, (0.36, 0, 0.5), (0.03, 0.12, 0.16), BRASS),
         *mirrored([Part(BOX, (0, 0.36, 0.57), (0.72, 0.1, 0.11), bands)])],
        (-0.34, 0, 0.51), (0, -105, 0))


def save_door(path: Path, color: str, trim: str) -> None:
    save_hinged(
        path, [Part(BOX, (x, 0, 0.5), (0.08, 0.26, 1), BLACK) for x in (-0.47, 0.47)],
        [Part(BOX, (0, 0, 0.48), (0.86, 0.12, 0.96), color),
         *(Part(BOX, (0, 0, z), (0.86, 0.15, 0.09), trim) for z in (0.2, 0.93)),
         Part(SOFT, (0.26, 0, 0.55), (0.16, 0.22, 0.2), trim)],
        (-0.43, 0, 0), (0, 0, 95))


def save(folder: Path) -> None:
    save_crawler(folder)
    save_watcher(folder)
    save_chest(folder / "crate.glb", WOOD, PALE_WOOD, DARK_WOOD)
    save_chest(folder / "footlocker.glb", "#4f6b52", "#668a68", IRON)
    save_chest(folder / "strongbox.glb", "#3a4660", "#4c5c80", BRASS)
    save_door(folder / "door.glb", WOOD, DARK_WOOD)
    save_door(folder / "brass_door.glb", IRON, BRASS)
    save_door(folder / "vault_door.glb", STEEL, "#d8402e")
