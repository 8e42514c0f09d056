"""Writes low-poly models as binary glTF. Lengths are metres; +x is forward, +y left and +z up."""

import json
import math
import struct
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

Vector = tuple[float, float, float]
Ring = tuple[float, float]  # A height and a width, as shares of a part's size.
# "own" is the colour that a pack may replace for each player.
Finish = Literal["plain", "own", "glow"]
# For a joint, degrees about x, y and z. For its name and ".at", metres from its rest.
Pose = Mapping[str, Vector]
ZERO: Vector = (0, 0, 0)
KEYS_IN_A_CLIP = 17


@dataclass(frozen=True)
class Shape:
    outline: Sequence[tuple[float, float]]  # Anticlockwise, within a square of side 1.
    rings: Sequence[Ring]


@dataclass(frozen=True)
class Part:
    shape: Shape
    at: Vector
    size: Vector
    color: str
    turn: Vector = ZERO
    joint: str = ""
    finish: Finish = "plain"


@dataclass(frozen=True)
class Joint:
    name: str
    parent: str
    at: Vector  # From the model's origin.


@dataclass(frozen=True)
class Clip:
    name: str
    seconds: float
    pose: Callable[[float], Pose]  # At a share of its length.


def to_gltf(vector: Sequence[float]) -> Vector:
    return vector[1], vector[2], vector[0]


def minus(one: Sequence[float], other: Sequence[float]) -> Vector:
    return one[0] - other[0], one[1] - other[1], one[2] - other[2]


def linear(color: str) -> list[float]:
    shares = (int(color[at:at + 2], 16) / 255 for at in (1, 3, 5))
    return [share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4
            for share in shares]


def turned(point: Vector, degrees: Vector) -> Vector:
    axes = list(point)
    for axis, angle in enumerate(map(math.radians, degrees)):
        one, other = (axis + 1) % 3, (axis + 2) % 3
        plane = complex(axes[one], axes[other]) * complex(math.cos(angle), math.sin(angle))
        axes[one], axes[other] = plane.real, plane.imag
    return axes[0], axes[1], axes[2]


def quaternion(degrees: Vector) -> tuple[float, ...]:
    (sx, cx), (sy, cy), (sz, cz) = ((math.sin(half), math.cos(half))
                                    for half in (math.radians(angle) / 2 for angle in degrees))
    axis = (sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz, cx * cy * sz - sx * sy * cz)
    return *to_gltf(axis), cx * cy * cz + sx * sy * sz


def faces(part: Part) -> Iterator[list[Vector]]:
    """Flat polygons, anticlockwise from outside."""
    def corner(x: float, y: float, ring: Ring) -> Vector:
        local = (x * ring[1] * part.size[0], y * ring[1] * part.size[1], ring[0] * part.size[2])
        return minus(part.at, minus(ZERO, turned(local, part.turn)))

    rings = [[corner(x, y, ring) for x, y in part.shape.outline] for ring in part.shape.rings]
    for polygon in (rings[0][::-1], rings[-1],
                    *([low[at - 1], low[at], high[at], high[at - 1]]
                      for low, high in zip(rings, rings[1:]) for at in range(len(low)))):
        corners = list(dict.fromkeys(polygon))
        if len(corners) >= 3:
            yield corners


def normal_of(polygon: Sequence[Vector]) -> Vector:
    one, other = minus(polygon[1], polygon[0]), minus(polygon[2], polygon[0])
    cross = [one[at - 2] * other[at - 1] - one[at - 1] * other[at - 2] for at in range(3)]
    length = math.hypot(*cross)
    return cross[0] / length, cross[1] / length, cross[2] / length


@dataclass
class File:
    tables: dict[str, list[object]] = field(default_factory=dict)
    roots: list[int] = field(default_factory=list)
    data: bytearray = field(default_factory=bytearray)

    def add(self, table: str, entry: object) -> int:
        entries = self.tables.setdefault(table, [])
        if table == "materials" and entry in entries:
            return entries.index(entry)
        entries.append(entry)
        return len(entries) - 1

    def accessor(self, rows: Sequence[Sequence[float]], code: str = "f",
                 normalized: bool = False) -> int:
        width = len(rows[0])
        packed = b"".join(struct.pack(f"<{width}{code}", *row) for row in rows)
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data),
                                        "byteLength": len(packed)})
        self.data += packed + bytes(-len(packed) % 4)
        columns = list(zip(*struct.iter_unpack(f"<{width}{code}", packed)))
        return self.add("accessors", {
            "bufferView": view, "count": len(rows), "normalized": normalized,
            "componentType": {"B": 5121, "H": 5123, "f": 5126}[code],
            "type": {1: "SCALAR", 16: "MAT4"}.get(width, f"VEC{width}"),
            "min": [min(column) for column in columns], "max": [max(column) for column in columns]})

    def material(self, finish: Finish, color: str) -> int:
        base = {"plain": [1.0] * 3, "own": linear(color), "glow": [0.0] * 3}[finish]
        return self.add("materials", {
            "name": finish, "emissiveFactor": linear(color) if finish == "glow" else [0, 0, 0],
            "pbrMetallicRoughness": {"baseColorFactor": [*base, 1], "metallicFactor": 0}})

    def primitive(self, material: int, parts: Sequence[Part], joints: Sequence[str]) -> object:
        vertices: list[tuple[Vector, Vector, Part]] = []
        corners: list[tuple[int]] = []
        for part in parts:
            for polygon in faces(part):
                first = len(vertices)
                corners += [(first + corner,) for at in range(1, len(polygon) - 1)
                            for corner in (0, at, at + 1)]
                vertices += [(point, normal_of(polygon), part) for point in polygon]
        attributes = {"POSITION": self.accessor([to_gltf(vertex[0]) for vertex in vertices]),
                      "NORMAL": self.accessor([to_gltf(vertex[1]) for vertex in vertices])}
        if parts[0].finish == "plain":
            attributes["COLOR_0"] = self.accessor(
                [[round(65535 * share) for share in (*linear(part.color), 1)]
                 for _, _, part in vertices], "H", True)
        if joints:
            attributes["JOINTS_0"] = self.accessor(
                [(joints.index(part.joint), 0, 0, 0) for _, _, part in vertices], "B")
            attributes["WEIGHTS_0"] = self.accessor([(255, 0, 0, 0)] * len(vertices), "B", True)
        return {"attributes": attributes, "indices": self.accessor(corners, "H"),
                "material": material}

    def add_object(self, name: str, parts: Sequence[Part], joints: Sequence[str] = ()) -> None:
        by_material: dict[int, list[Part]] = {}
        for part in parts:
            by_material.setdefault(self.material(part.finish, part.color), []).append(part)
        mesh = self.add("meshes", {"name": name, "primitives": [
            self.primitive(material, group, joints) for material, group in by_material.items()]})
        self.roots.append(self.add("nodes", {"name": name, "mesh": mesh}
                                   | ({"skin": 0} if joints else {})))

    def add_clip(self, clip: Clip, rests: Mapping[str, Vector]) -> None:
        shares = [key / (KEYS_IN_A_CLIP - 1) for key in range(KEYS_IN_A_CLIP)]
        poses = [clip.pose(share) for share in shares]
        times = self.accessor([(share * clip.seconds,) for share in shares])
        samplers, channels = [], []
        for name in sorted({name for pose in poses for name in pose}):
            joint = name.removesuffix(".at")
            values = [pose.get(name, ZERO) for pose in poses]
            rows = [quaternion(value) if name == joint
                    else to_gltf(minus(rests[joint], minus(ZERO, value))) for value in values]
            samplers.append({"input": times, "output": self.accessor(rows)})
            channels.append({"sampler": len(samplers) - 1, "target": {
                "node": list(rests).index(joint),
                "path": "rotation" if name == joint else "translation"}})
        self.add("animations", {"name": clip.name, "samplers": samplers, "channels": channels})

    def save(self, path: Path) -> None:
        text = json.dumps({"asset": {"version": "2.0"}, "scene": 0,
                           "scenes": [{"nodes": self.roots}],
                           "buffers": [{"byteLength": len(self.data)}], **self.tables},
                          separators=(",", ":")).encode()
        chunks = b"".join(struct.pack("<I4s", len(chunk), kind) + chunk for kind, chunk in (
            (b"JSON", text + b" " * (-len(text) % 4)), (b"BIN", bytes(self.data))))
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def save_kit(path: Path, objects: Mapping[str, Sequence[Part]]) -> None:
    """Each object is a node of that name, at the origin."""
    file = File()
    for name, parts in objects.items():
        file.add_object(name, parts)
    file.save(path)


def save_rigged(path: Path, joints: Sequence[Joint], parts: Sequence[Part],
                clips: Sequence[Clip]) -> None:
    """The first joint is the root."""
    file = File(roots=[0])
    places = {"": ZERO} | {joint.name: joint.at for joint in joints}
    rests = {joint.name: minus(joint.at, places[joint.parent]) for joint in joints}
    for name, rest in rests.items():
        children = [number for number, joint in enumerate(joints) if joint.parent == name]
        file.add("nodes", {"name": name, "translation": to_gltf(rest)}
                 | ({"children": children} if children else {}))
    file.add("skins", {"joints": list(range(len(joints))), "inverseBindMatrices": file.accessor(
        [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *to_gltf(minus(ZERO, joint.at)), 1)
         for joint in joints])})
    file.add_object(path.stem, parts, list(rests))
    for clip in clips:
        file.add_clip(clip, rests)
    file.save(path)
