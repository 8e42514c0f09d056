"""The encrypted connection: ENet, the handshake and sealing, as docs/protocol.md gives them."""

from collections.abc import Callable, Iterator

import enet
from dissononce.cipher.chachapoly import ChaChaPolyCipher
from dissononce.dh.x25519.private import PrivateKey
from dissononce.dh.x25519.x25519 import X25519DH
from dissononce.exceptions.decrypt import DecryptFailedException
from dissononce.hash.sha256 import SHA256Hash
from dissononce.processing.handshakepatterns.interactive.XX import XXHandshakePattern
from dissononce.processing.impl.cipherstate import CipherState
from dissononce.processing.impl.handshakestate import HandshakeState
from dissononce.processing.impl.symmetricstate import SymmetricState

VERSION = 1
CONTROL = 0
STATE = 1
WINDOW = 64
SEAL_BYTES = 18
HANDSHAKE_TIMEOUT_MS = 30_000


class Ended(Exception):
    """The connection is over. The argument says why."""


class Seal:
    """One channel's counters."""

    def __init__(self, channel: int, sending: CipherState, receiving: CipherState) -> None:
        self._channel = channel
        self._sending = sending
        self._receiving = receiving
        self._sent = 0
        self._expected = 0
        self._opened: set[int] = set()

    def seal(self, message: bytes) -> bytes:
        counter = self._sent
        self._sent += 1
        self._sending.set_nonce(self._channel << 56 | counter)
        cipher: bytes = self._sending.encrypt_with_ad(b"", message)
        return (counter % 65536).to_bytes(2, "little") + cipher

    def open(self, packet: bytes) -> bytes | None:
        """Gives None for a packet that is to be ignored."""
        oldest = max(self._expected - WINDOW, 0)
        counter = oldest + (int.from_bytes(packet[:2], "little") - oldest) % 65536
        if len(packet) < SEAL_BYTES or counter in self._opened:
            return None
        self._receiving.set_nonce(self._channel << 56 | counter)
        try:
            message: bytes = self._receiving.decrypt_with_ad(b"", packet[2:])
        except DecryptFailedException:
            return None
        if self._channel == CONTROL and counter != self._expected:
            raise Ended("a control message was destroyed")
        self._expected = max(self._expected, counter + 1)
        self._opened = {seen for seen in self._opened if seen >= oldest} | {counter}
        return message


class Line:
    """A connection whose handshake is done. `trust` is given the server's key."""

    def __init__(
        self, address: str, secret: bytes, trust: Callable[[bytes], bool], version: int = VERSION
    ) -> None:
        host, port = address.split(":")
        self._host = enet.Host(None, 1, 2, 0, 0)
        self._peer = self._host.connect(enet.Address(host.encode(), int(port)), 2)
        self._await(enet.EVENT_TYPE_CONNECT)

        curve = X25519DH()
        noise = HandshakeState(SymmetricState(CipherState(ChaChaPolyCipher()), SHA256Hash()), curve)
        key = curve.generate_keypair(PrivateKey(secret))
        self.public_key: bytes = key.public.data
        prologue = b"patina" + version.to_bytes(2, "little")
        noise.initialize(XXHandshakePattern(), True, prologue, s=key)

        first = bytearray()
        noise.write_message(b"", first)
        self._send(CONTROL, prologue + first)
        second = self._await(enet.EVENT_TYPE_RECEIVE)
        if second[:1] != b"H":
            raise Ended(second[1:].decode(errors="replace"))
        noise.read_message(second[1:], bytearray())
        if not trust(noise.rs.data):
            self.close()
            raise Ended("the server's key is not trusted")
        third = bytearray()
        sending, receiving = noise.write_message(b"", third)
        self._send(CONTROL, bytes(third))
        self._seals = [Seal(channel, sending, receiving) for channel in (CONTROL, STATE)]

    def send(self, channel: int, message: bytes) -> None:
        self._send(channel, self._seals[channel].seal(message))

    def receive(self) -> Iterator[tuple[int, bytes]]:
        """Gives the channel and the bytes of each message that has arrived, without waiting."""
        while (event := self._host.service(0)).type != enet.EVENT_TYPE_NONE:
            if event.type == enet.EVENT_TYPE_DISCONNECT:
                raise Ended("connection lost")
            message = self._seals[event.channelID].open(event.packet.data)
            if message is not None:
                yield event.channelID, message

    def close(self) -> None:
        self._peer.disconnect()
        self._host.flush()

    def _send(self, channel: int, packet: bytes) -> None:
        flags = enet.PACKET_FLAG_RELIABLE if channel == CONTROL else enet.PACKET_FLAG_UNSEQUENCED
        self._peer.send(channel, enet.Packet(packet, flags))
        self._host.flush()

    def _await(self, kind: int) -> bytes:
        event = self._host.service(HANDSHAKE_TIMEOUT_MS)
        if event.type != kind:
            raise Ended("no answer from the server")
        return bytes(event.packet.data) if kind == enet.EVENT_TYPE_RECEIVE else b""
