"""An ENet connection to a server, with the Noise handshake that secures it."""

import hashlib
import hmac

import enet
from argon2.low_level import Type, hash_secret_raw
from dissononce.dh.keypair import KeyPair
from dissononce.extras.meta.protocol.factory import NoiseProtocolFactory

from sealing import CONTROL, STATE, Seals

VERSION = 3
NOISE = NoiseProtocolFactory().get_noise_protocol("Noise_XX_25519_ChaChaPoly_SHA256")


class Dismissed(ConnectionError):
    """The server refused or dropped this client, and said why."""

    def __init__(self, reason: str, may_return: bool) -> None:
        super().__init__(reason)
        self.may_return = may_return


def password_proof(password: str, server_key: bytes, handshake_hash: bytes) -> bytes:
    salt = hashlib.sha256(b"patina password" + server_key).digest()[:16]
    key = hash_secret_raw(password.strip(" \t\r\n").encode(), salt, time_cost=2,
                          memory_cost=64 * 1024, parallelism=1, hash_len=32, type=Type.ID)
    return hmac.digest(key, handshake_hash, "sha256")


class Link:
    """Carries messages once `secure` is true. It makes progress only in `receive`."""

    def __init__(self, address: tuple[str, int], server_key: bytes, identity: KeyPair,
                 password: str = "", version: int = VERSION) -> None:
        self.secure = False
        self._server_key = server_key
        self._password = password
        self._prologue = b"patina" + version.to_bytes(2, "little")
        self._noise = NOISE.create_handshakestate()
        self._noise.initialize(NOISE.pattern, True, self._prologue, s=identity)
        self._seals: list[Seals] = []
        self._host = enet.Host(None, 1, 2, 0, 0)
        self._peer = self._host.connect(enet.Address(address[0].encode(), address[1]), 2)

    def send(self, channel: int, message: bytes) -> None:
        self._transmit(channel, self._seals[channel].seal(message))

    def receive(self, seconds: float) -> tuple[int, bytes] | None:
        """Waits for one event, and returns its channel and message if it has them."""
        event = self._host.service(max(1, round(seconds * 1000)))
        if event.type == enet.EVENT_TYPE_CONNECT:
            first = bytearray(self._prologue)
            self._noise.write_message(b"", first)
            self._transmit(CONTROL, bytes(first))
        elif event.type == enet.EVENT_TYPE_DISCONNECT:
            raise ConnectionError("disconnected without a farewell")
        elif event.type == enet.EVENT_TYPE_RECEIVE:
            if self.secure:
                message = self._seals[event.channelID].open(event.packet.data)
                return None if message is None else (event.channelID, message)
            if event.channelID == CONTROL:
                self._finish_handshake(event.packet.data)
        return None

    def close(self) -> None:
        self._peer.disconnect_now()

    def _finish_handshake(self, answer: bytes) -> None:
        kind, rest = answer[:1], answer[1:]
        if kind in (b"R", b"L"):
            raise Dismissed(rest.decode(errors="replace"), may_return=kind == b"L")
        if kind != b"H" or len(rest) < 97:
            raise ConnectionError("the answer is not a handshake")
        payload = bytearray()
        self._noise.read_message(rest, payload)
        # The next message reveals who the player is, so an impostor must be caught here.
        if self._noise.rs.data != self._server_key:
            raise ConnectionError("the server's key is not the expected one")
        proof = b""
        if payload[0] == 1 and self._password:
            proof = password_proof(self._password, self._server_key,
                                   self._noise.symmetricstate.get_handshake_hash())
        third = bytearray()
        sending, receiving = self._noise.write_message(proof, third)
        self._transmit(CONTROL, bytes(third))
        self._seals = [Seals(channel, sending, receiving) for channel in (CONTROL, STATE)]
        self.secure = True

    def _transmit(self, channel: int, packet: bytes) -> None:
        flags = enet.PACKET_FLAG_RELIABLE if channel == CONTROL else enet.PACKET_FLAG_UNSEQUENCED
        self._peer.send(channel, enet.Packet(packet, flags))
