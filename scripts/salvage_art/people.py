"""The scavenger, the foreman, the trader and the warden, on one skeleton."""

from pathlib import Path

from gltf import Clip, Joint, Part, Pose, save_rigged
from shapes import (BALL, BLACK, BOX, BRASS, CANVAS, CONE, DARK_WOOD, DOME, FLARED, FORWARD, IRON,
                    RED, RUST, SOFT, TUBE, WHITE, keyed, mirrored, on, wave)

COAT = "#3f8fc9"


def skeleton(shoulder: float) -> list[Joint]:
    joints = [Joint("hips", "", (0, 0, 0.7)), Joint("spine", "hips", (0, 0, 0.76)),
              Joint("head", "spine", (0, 0, 1.2)), Joint("back", "spine", (-0.17, 0, 0.98)),
              Joint("belt", "hips", (0.1, 0.27, 0.66))]
    for side, sign in (("l", 1), ("r", -1)):
        joints += [Joint(f"arm.{side}", "spine", (0, sign * shoulder, 1.12)),
                   Joint(f"forearm.{side}", f"arm.{side}", (0, sign * shoulder, 0.9)),
                   Joint(f"hand.{side}", f"forearm.{side}", (0, sign * shoulder, 0.66)),
                   Joint(f"thigh.{side}", "hips", (0, sign * 0.12, 0.66)),
                   Joint(f"shin.{side}", f"thigh.{side}", (0, sign * 0.12, 0.36))]
    return joints


def person(coat: Part, skin: str, trousers: str) -> list[Part]:
    """`coat` is the torso, whose colour and finish the sleeves take."""
    color, finish = coat.color, coat.finish
    return [
        *on("spine", coat),
        *on("hips", Part(FLARED, (0, 0, 0.64), (0.38, 0.5, 0.24), color, finish=finish),
            Part(SOFT, (0, 0, 0.76), (0.36, 0.47, 0.08), DARK_WOOD)),
        *on("head", Part(SOFT, (0.01, 0, 1.38), (0.36, 0.37, 0.36), skin),
            Part(BOX, (0.2, 0, 1.34), (0.05, 0.06, 0.07), skin)),
        *mirrored([
            *on("head", Part(BOX, (0.19, 0.085, 1.39), (0.02, 0.05, 0.07), BLACK)),
            *on("arm.l", Part(SOFT, (0, 0.29, 1.02), (0.17, 0.16, 0.33), color, finish=finish)),
            *on("forearm.l", Part(SOFT, (0, 0.29, 0.81), (0.15, 0.14, 0.24), color, finish=finish)),
            *on("hand.l", Part(SOFT, (0, 0.29, 0.66), (0.14, 0.13, 0.14), skin)),
            *on("thigh.l", Part(SOFT, (0, 0.12, 0.5), (0.2, 0.19, 0.36), trousers)),
            *on("shin.l", Part(SOFT, (0, 0.12, 0.24), (0.17, 0.17, 0.3), trousers),
                Part(SOFT, (0.04, 0.12, 0.07), (0.3, 0.19, 0.14), DARK_WOOD))])]


def scavenger() -> list[Part]:
    coat = Part(SOFT, (0, 0, 0.98), (0.34, 0.48, 0.46), COAT, finish="own")
    return [*person(coat, "#e9b992", "#3b4252"),
            *on("spine", Part(SOFT, (0.02, 0, 1.2), (0.38, 0.4, 0.11), CANVAS),
                Part(BOX, (0.18, 0.08, 1.07), (0.04, 0.1, 0.22), CANVAS)),
            *on("head", Part(DOME, (-0.01, 0, 1.55), (0.44, 0.44, 0.18), COAT, finish="own"),
                Part(SOFT, (-0.1, 0, 1.4), (0.22, 0.39, 0.26), "#4a3222"),
                Part(SOFT, (0, 0, 1.48), (0.41, 0.42, 0.06), BLACK)),
            *mirrored(on("head", Part(TUBE, (0.2, 0.085, 1.5), (0.13, 0.13, 0.08), BRASS, FORWARD),
                         Part(TUBE, (0.23, 0.085, 1.5), (0.09, 0.09, 0.04), "#bfe8f0", FORWARD)))]


def foreman() -> list[Part]:
    coat = Part(SOFT, (0, 0, 0.98), (0.38, 0.52, 0.46), "#d9772e")
    return [*person(coat, "#b9805a", "#4b4a44"),
            *on("spine", Part(SOFT, (0, 0, 0.98), (0.39, 0.53, 0.07), WHITE)),
            *on("head", Part(DOME, (0, 0, 1.59), (0.44, 0.44, 0.22), "#f2cf3a"),
                Part(TUBE, (0.05, 0, 1.49), (0.54, 0.48, 0.03), "#f2cf3a"),
                Part(SOFT, (0.12, 0, 1.24), (0.2, 0.3, 0.17), "#d8d8d8"))]


def trader() -> list[Part]:
    coat = Part(SOFT, (0, 0, 0.98), (0.34, 0.46, 0.46), "#7a4a8c")
    return [*person(coat, "#f0c8a8", "#33303c"),
            *on("hips", Part(BOX, (0.19, 0, 0.66), (0.04, 0.34, 0.5), CANVAS)),
            *on("head", Part(SOFT, (-0.12, 0, 1.32), (0.22, 0.42, 0.42), "#a8452a"),
                Part(TUBE, (0, 0, 1.54), (0.62, 0.62, 0.03), BLACK),
                Part(FLARED, (0, 0, 1.64), (0.34, 0.34, 0.2), BLACK),
                Part(CONE, (-0.08, 0.19, 1.72), (0.05, 0.1, 0.3), RED, (-20, -20, 0)))]


def warden() -> list[Part]:
    fire = "#ff8a2a"
    return [
        *on("spine", Part(SOFT, (0, 0, 1.02), (0.56, 0.7, 0.56), RUST),
            Part(TUBE, (0.27, 0, 1.0), (0.34, 0.34, 0.06), BLACK, FORWARD),
            *(Part(BOX, (0.3, y, 1.0), (0.02, 0.045, 0.22), fire, finish="glow")
              for y in (-0.08, 0, 0.08))),
        *on("hips", Part(SOFT, (0, 0, 0.68), (0.4, 0.48, 0.24), IRON)),
        *on("head", Part(BALL, (0.1, 0, 1.38), (0.38, 0.38, 0.34), BRASS),
            Part(BOX, (0.27, 0, 1.4), (0.04, 0.22, 0.06), fire, finish="glow")),
        *mirrored([
            *on("spine", Part(TUBE, (-0.3, 0.16, 1.26), (0.14, 0.14, 0.6), BLACK),
                Part(TUBE, (-0.3, 0.16, 1.565), (0.09, 0.09, 0.02), fire, finish="glow")),
            *on("arm.l", Part(BALL, (0, 0.45, 1.2), (0.38, 0.34, 0.3), IRON),
                Part(TUBE, (0, 0.45, 0.98), (0.17, 0.17, 0.3), BLACK)),
            *on("forearm.l", Part(FLARED, (0, 0.45, 0.76), (0.27, 0.26, 0.3), RUST)),
            *on("hand.l", Part(SOFT, (0, 0.45, 0.54), (0.3, 0.28, 0.24), IRON)),
            *on("thigh.l", Part(TUBE, (0, 0.17, 0.5), (0.2, 0.2, 0.34), BLACK)),
            *on("shin.l", Part(FLARED, (0, 0.18, 0.24), (0.3, 0.27, 0.28), RUST),
                Part(SOFT, (0.05, 0.18, 0.06), (0.42, 0.3, 0.12), IRON))])]


READY: Pose = {"arm.l": (7, 0, 0), "arm.r": (-7, 0, 0),
               "forearm.l": (0, -18, 0), "forearm.r": (0, -40, 0)}
AIMING: Pose = {"spine": (0, 3, 18), "head": (0, 0, -18), "arm.r": (0, -82, -6),
                "forearm.r": (0, -8, 0), "hand.r": (-12, 87, 0),
                "arm.l": (0, -55, -55), "forearm.l": (0, -35, 0)}


def idle(share: float) -> Pose:
    return {**READY, "spine": (0, 2 + 1.5 * wave(share), 0), "head": (0, 0, 9 * wave(share, 0.3)),
            "hips.at": (0, 0, 0.008 * (wave(share) - 1))}


def stepping(share: float, swing: float, lean: float) -> Pose:
    pose = {"hips.at": (0.0, 0.0, swing / 900 * (wave(2 * share, 0.25) - 1)),
            "spine": (0.0, lean, swing / 6 * wave(share)),
            "head": (0.0, -lean / 2, -swing / 6 * wave(share))}
    for side, phase, out in (("l", 0, 8), ("r", 0.5, -8)):
        pose[f"thigh.{side}"] = (0, -swing * wave(share, phase) - lean, 0)
        pose[f"shin.{side}"] = (0, 8 + 1.3 * swing * max(wave(share, phase + 0.3), 0), 0)
        pose[f"arm.{side}"] = (out, 0.8 * swing * wave(share, phase), 0)
        pose[f"forearm.{side}"] = (0, -30 - 2.5 * lean, 0)
    return pose


FALLEN: Pose = {"hips": (0, -88, 0), "hips.at": (-0.3, 0, -0.5), "head": (0, 0, 40),
                "arm.l": (70, 0, 0), "arm.r": (-50, 0, 0), "thigh.l": (12, 0, 0),
                "thigh.r": (-8, -25, 0), "shin.r": (0, 50, 0)}
SHARED_CLIPS = [
    Clip("Idle", 3, idle),
    Clip("Flinch", 0.3, keyed((0, READY), (0.3, {**READY, "spine": (0, -16, 8),
                                                 "head": (0, -18, 0)}), (1, READY))),
    Clip("Die", 0.9, keyed(
        (0, READY),
        (0.3, {"hips": (0, -18, 0), "hips.at": (-0.08, 0, -0.08), "arm.l": (30, -60, 0),
               "arm.r": (-30, -60, 0), "shin.l": (0, 35, 0), "shin.r": (0, 35, 0)}),
        (0.7, FALLEN), (0.82, {**FALLEN, "hips.at": (-0.3, 0, -0.45)}), (1, FALLEN)))]
SCAVENGER_CLIPS = [
    Clip("Walk", 0.62, lambda share: stepping(share, 38, 5)),
    Clip("Run", 0.5, lambda share: stepping(share, 54, 14)),
    Clip("Aim", 1, lambda share: AIMING),
    Clip("Shoot", 0.25, keyed((0, AIMING), (0.2, {**AIMING, "forearm.r": (0, -35, 0)}),
                              (1, AIMING))),
    Clip("Reload", 1.2, keyed(
        (0, AIMING),
        (0.25, {"arm.r": (0, -35, 20), "forearm.r": (0, -70, 0), "hand.r": (0, 50, 0),
                "arm.l": (0, -20, -30), "forearm.l": (0, -60, 0), "head": (0, 15, 0)}),
        (0.7, {"arm.r": (0, -35, 20), "forearm.r": (0, -70, 0), "hand.r": (0, 50, 0),
               "arm.l": (0, -45, -45), "forearm.l": (0, -75, 0), "head": (0, 15, 0)}),
        (1, AIMING))),
    Clip("Swing", 0.45, keyed(
        (0, {"spine": (0, -6, -40), "arm.r": (-30, -140, 0), "forearm.r": (0, -40, 0)}),
        (0.12, {"spine": (0, -8, -45), "arm.r": (-30, -150, 0), "forearm.r": (0, -45, 0)}),
        (0.4, {"spine": (0, 18, 40), "arm.r": (0, -60, 10), "hand.r": (0, 65, 0),
               "arm.l": (15, 35, 0)}), (1, READY))),
    Clip("Punch", 0.3, keyed(
        (0, READY), (0.3, {**READY, "spine": (0, 8, 30), "arm.r": (0, -88, -15),
                           "forearm.r": (0, 0, 0)}), (1, READY))),
    Clip("Tend", 0.7, keyed(
        (0, READY), (0.4, {"head": (0, 25, 0), "arm.r": (0, -35, 35), "forearm.r": (0, -75, 0),
                           "arm.l": (0, -35, -35), "forearm.l": (0, -60, 0)}), (1, READY)))]
WARDEN_CLIPS = [
    Clip("Walk", 1.1, lambda share: {**stepping(share, 28, 6), "hips": (6 * wave(share), 0, 0)}),
    Clip("Slam", 0.9, keyed(
        (0, {"spine": (0, -15, 0), "arm.l": (0, -165, 0), "arm.r": (0, -165, 0)}),
        (0.2, {"spine": (0, 38, 0), "hips.at": (0.1, 0, -0.08), "arm.l": (0, -75, -20),
               "arm.r": (0, -75, 20)}),
        (0.5, {"spine": (0, 34, 0), "hips.at": (0.1, 0, -0.08), "arm.l": (0, -70, -20),
               "arm.r": (0, -70, 20)}), (1, READY)))]


def save(folder: Path) -> None:
    save_rigged(folder / "scavenger.glb", skeleton(0.29), scavenger(),
                SHARED_CLIPS + SCAVENGER_CLIPS)
    save_rigged(folder / "foreman.glb", skeleton(0.29), foreman(), SHARED_CLIPS[:1])
    save_rigged(folder / "trader.glb", skeleton(0.29), trader(), SHARED_CLIPS[:1])
    save_rigged(folder / "warden.glb", skeleton(0.45), warden(), SHARED_CLIPS + WARDEN_CLIPS)
