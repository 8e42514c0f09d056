"""The client's copy of the entities in view, kept up to date by deltas."""

from dataclasses import dataclass

from catalog_pb2 import Catalog
from wire_pb2 import Delta, Ground, Held, Record

import bundles


@dataclass
class Entity:
    """Exactly one of `ground`, `stored` and `equipped` is set."""

    type: int
    values: bundles.Values
    ground: Ground | None = None
    stored: Held | None = None
    equipped: Held | None = None


class Mirror:
    """Entities by id, and the catalog that gives their numbers a meaning."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.entities: dict[int, Entity] = {}
        self._keys = {key.name: key.key for key in catalog.keys}
        self._tracks: dict[int, int] = {}

    def value(self, entity_id: int, name: str) -> bundles.Value:
        return self.entities[entity_id].values.get(self._keys[name], False)

    def tint(self, entity_id: int) -> int | None:
        entity = self.entities[entity_id]
        tints = [*self.catalog.types[entity.type].tints, *self.catalog.tints]
        return next((tint.color for tint in tints if tint.key in entity.values), None)

    def position(self, entity_id: int) -> tuple[float, float] | None:
        """In metres, if the entity is known and on the ground."""
        ground = self._ground(entity_id)
        return None if ground is None else (ground.x / 64, ground.y / 64)

    def apply(self, delta: Delta) -> None:
        for entity_id in delta.removed:
            self.entities.pop(entity_id, None)
        for record in delta.records:
            self._apply_record(record)
        for placement in delta.placements:
            self._tracks[placement.track] = placement.id
            if (ground := self._ground(placement.id)) is not None:
                ground.CopyFrom(placement.ground)
        for i, track in enumerate(delta.nudged_tracks):
            if (ground := self._ground(self._tracks.get(track, 0))) is not None:
                x, y, ground.facing = delta.nudges[3 * i:3 * i + 3]
                ground.x += (x - ground.x + 128) % 256 - 128
                ground.y += (y - ground.y + 128) % 256 - 128

    def _apply_record(self, record: Record) -> None:
        if record.HasField("type"):
            initial = bundles.apply({}, self.catalog.types[record.type].initial)
            self.entities[record.id] = Entity(record.type, initial)
        entity = self.entities[record.id]
        entity.values = bundles.apply(entity.values, record.changes)
        if location := record.WhichOneof("location"):
            entity.ground = record.ground if location == "ground" else None
            entity.stored = record.stored if location == "stored" else None
            entity.equipped = record.equipped if location == "equipped" else None

    def _ground(self, entity_id: int) -> Ground | None:
        entity = self.entities.get(entity_id)
        return entity.ground if entity else None
