"""A player's session: joins, sends inputs and receipts, and feeds deltas to the mirror.

It ignores the map, the globals, cues and assets, and cannot follow a reload.
"""

import time

from catalog_pb2 import Catalog
from wire_pb2 import ClientControl, Delta, Hello, Input, Inputs, ServerControl, Welcome

from link import Dismissed, Link
from mirror import Mirror
from sealing import CONTROL, STATE

USE, RELOAD, DROP, INTERACT = 1, 2, 4, 8
MAX_INPUTS = 13
ALL_MISSED = 2**64 - 1


class Client:
    """Call `tick` again and again: the server drops a client that falls silent."""

    def __init__(self, link: Link, name: str) -> None:
        self.welcome = Welcome(tick_rate=30)  # Paces the handshake, until the real one is here.
        self.mirror = Mirror(Catalog())
        self.unapplied: list[Input] = []
        self._link = link
        self._hello = Hello(name=name.encode())
        self._catalog = b""
        self._greeted = self._has_catalog = False
        self._first_input, self._newest_delta, self._missed = 1, 0, 0

    @property
    def in_game(self) -> bool:
        return self.welcome.avatar in self.mirror.entities

    def tick(self, action: Input | None = None) -> None:
        """Sends at most one new input, then listens for the length of a tick."""
        if action is not None:
            self.unapplied.append(action)
        if self._has_catalog:
            self._send_inputs()
        end = time.monotonic() + 1 / self.welcome.tick_rate
        while (left := end - time.monotonic()) > 0:
            received = self._link.receive(left)
            if self._link.secure and not self._greeted:
                self._link.send(CONTROL, ClientControl(hello=self._hello).SerializeToString())
                self._greeted = True
            if received and received[0] == CONTROL:
                self._on_control(ServerControl.FromString(received[1]))
            elif received:
                self._on_delta(Delta.FromString(received[1]))

    def _send_inputs(self) -> None:
        # With no inputs, one message still goes out as the receipt.
        for start in range(0, max(len(self.unapplied), 1), MAX_INPUTS):
            message = Inputs(newest_delta=self._newest_delta, missed=self._missed,
                             first_input=self._first_input + start,
                             inputs=self.unapplied[start:start + MAX_INPUTS])
            self._link.send(STATE, message.SerializeToString())

    def _on_control(self, control: ServerControl) -> None:
        match control.WhichOneof("message"):
            case "farewell":
                raise Dismissed(control.farewell.reason, control.farewell.may_return)
            case "welcome":
                self.welcome = control.welcome
            case "catalog_piece":
                self._catalog += control.catalog_piece
                if len(self._catalog) == self.welcome.catalog_bytes:
                    self.mirror = Mirror(Catalog.FromString(self._catalog))
                    self._has_catalog = True
            case "new_catalog":
                raise ConnectionError("the server reloaded its content: join again")

    def _on_delta(self, delta: Delta) -> None:
        step = delta.sequence - self._newest_delta
        if step <= 0:
            return
        self.mirror.apply(delta)
        shift = min(step, 65)
        skipped = (1 << (shift - 1)) - 1
        self._missed = (self._missed << shift | skipped) & ALL_MISSED
        self._newest_delta = delta.sequence
        applied = max(delta.last_input + 1 - self._first_input, 0)
        del self.unapplied[:applied]
        self._first_input += applied
