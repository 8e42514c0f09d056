"""The entities in view, kept up from deltas."""

from dataclasses import dataclass, field, replace
from typing import Union

import bundle_pb2
import catalog_pb2
import wire_pb2

Value = Union[bool, int, float, str, list["Bundle"]]
Bundle = dict[int, Value]


def decode_bundle(message: bundle_pb2.Bundle) -> Bundle:
    kinds = bundle_pb2.Bundle
    words, reals = iter(message.words), iter(message.reals)
    texts, children = iter(message.texts), iter(message.children)
    bundle: Bundle = {}
    for head in words:
        key, kind = divmod(head, 8)
        if kind in (kinds.FALSE, kinds.TRUE):
            bundle[key] = kind == kinds.TRUE
        elif kind == kinds.INTEGER:
            word = next(words)
            bundle[key] = (word >> 1) ^ -(word & 1)
        elif kind == kinds.ENTITY:
            bundle[key] = next(words)
        elif kind == kinds.REAL:
            bundle[key] = next(reals)
        elif kind == kinds.TEXT:
            bundle[key] = next(texts)
        else:
            bundle[key] = [decode_bundle(next(children)) for _ in range(next(words))]
    return bundle


@dataclass(frozen=True)
class Ground:
    x: int  # In 64ths of a metre.
    y: int
    floor: int
    facing: int

    @staticmethod
    def of(message: wire_pb2.Ground) -> "Ground":
        return Ground(message.x, message.y, message.floor, message.facing)


@dataclass(frozen=True)
class Held:
    holder: int
    slot: int
    equipped: bool


@dataclass
class Entity:
    type: int = 0
    location: Ground | Held | None = None
    state: Bundle = field(default_factory=dict)


def nudged(old: int, byte: int) -> int:
    return old + (byte - old + 128) % 256 - 128


class Mirror:
    def __init__(self, catalog: catalog_pb2.Catalog) -> None:
        self.catalog = catalog
        self.entities: dict[int, Entity] = {}
        self._keys = {entry.name: entry.key for entry in catalog.keys}
        self._tracks: dict[int, int] = {}

    def value(self, entity: int, name: str) -> Value | None:
        return self.entities[entity].state.get(self._keys[name])

    def color(self, entity: int) -> int | None:
        """The tint that it is drawn in, if it has one."""
        seen = self.entities[entity]
        tints = [*self.catalog.types[seen.type].tints, *self.catalog.tints]
        return next((tint.color for tint in tints if tint.key in seen.state), None)

    def apply(self, delta: wire_pb2.Delta) -> None:
        for removed in delta.removed:
            self.entities.pop(removed, None)
        for record in delta.records:
            self._apply_record(record)
        for placement in delta.placements:
            self._tracks[placement.track] = placement.id
            entity = self.entities.get(placement.id)
            if entity and isinstance(entity.location, Ground):
                entity.location = Ground.of(placement.ground)
        for index, track in enumerate(delta.nudged_tracks):
            x, y, facing = delta.nudges[3 * index:3 * index + 3]
            entity = self.entities.get(self._tracks[track])
            if entity and isinstance(old := entity.location, Ground):
                entity.location = replace(
                    old, x=nudged(old.x, x), y=nudged(old.y, y), facing=facing
                )

    def _apply_record(self, record: wire_pb2.Record) -> None:
        entity = self.entities.setdefault(record.id, Entity())
        if record.HasField("type"):
            entity.type = record.type
            entity.state = decode_bundle(self.catalog.types[record.type].initial)
        changed = entity.state | decode_bundle(record.changes)
        entity.state = {key: value for key, value in changed.items() if value}
        where = record.WhichOneof("location")
        if where == "ground":
            entity.location = Ground.of(record.ground)
        elif where is not None:
            held = getattr(record, where)
            entity.location = Held(held.holder, held.slot, where == "equipped")
