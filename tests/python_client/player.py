"""Joins, sends inputs and receipts, and keeps a mirror. It leaves out the map and the assets."""

import time

import catalog_pb2
import wire_pb2
from channel import CONTROL, STATE, Ended, Line
from mirror import Mirror

USE, RELOAD, DROP, INTERACT = 1, 2, 4, 8
MAX_INPUTS_IN_A_MESSAGE = 13


class Player:
    def __init__(self, line: Line, name: str, password: str = "") -> None:
        """Returns once the player is in the game."""
        self._line = line
        self._welcome = wire_pb2.Welcome(tick_rate=30)
        self._catalog = b""
        self._mirror: Mirror | None = None
        self._newest_delta = 0
        self._missed = 0
        self._first_input = 1
        self._inputs: list[wire_pb2.Input] = []
        hello = wire_pb2.Hello(name=name.encode(), password=password.encode())
        line.send(CONTROL, wire_pb2.ClientControl(hello=hello).SerializeToString())
        while self._mirror is None or self.avatar not in self._mirror.entities:
            self.tick()

    @property
    def avatar(self) -> int:
        return int(self._welcome.avatar)

    @property
    def mirror(self) -> Mirror:
        assert self._mirror is not None
        return self._mirror

    def tick(self, intent: wire_pb2.Input | None = None) -> None:
        """Takes one tick of the server's time."""
        time.sleep(1 / self._welcome.tick_rate)
        for channel, message in self._line.receive():
            if channel == CONTROL:
                self._read_control(wire_pb2.ServerControl.FromString(message))
            else:
                self._read_delta(wire_pb2.Delta.FromString(message))
        if intent is not None:
            self._inputs.append(intent)
        if self._mirror is not None:
            inputs = wire_pb2.Inputs(
                newest_delta=self._newest_delta,
                missed=self._missed,
                first_input=self._first_input,
                inputs=self._inputs[:MAX_INPUTS_IN_A_MESSAGE],
            )
            self._line.send(STATE, inputs.SerializeToString())

    def _read_control(self, message: wire_pb2.ServerControl) -> None:
        kind = message.WhichOneof("message")
        if kind == "farewell":
            raise Ended(message.farewell.reason)
        if kind == "new_catalog":
            raise Ended("the server has reloaded, which this client cannot follow")
        if kind == "welcome":
            self._welcome = message.welcome
        elif kind == "catalog_piece":
            self._catalog += message.catalog_piece
            if len(self._catalog) == self._welcome.catalog_bytes:
                self._mirror = Mirror(catalog_pb2.Catalog.FromString(self._catalog))

    def _read_delta(self, delta: wire_pb2.Delta) -> None:
        step = delta.sequence - self._newest_delta
        if step <= 0:
            return
        self.mirror.apply(delta)
        self._missed = (self._missed << step | (1 << step - 1) - 1) % 2**64
        self._newest_delta = delta.sequence
        while self._inputs and self._first_input <= delta.last_input:
            del self._inputs[0]
            self._first_input += 1
