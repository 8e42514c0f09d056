"""Seals and opens the packets that follow the handshake."""

from dissononce.exceptions.decrypt import DecryptFailedException
from dissononce.processing.impl.cipherstate import CipherState

CONTROL, STATE = 0, 1
WINDOW = 64


class Seals:
    """Both directions of one channel."""

    def __init__(self, channel: int, sending: CipherState, receiving: CipherState) -> None:
        self._channel, self._sending, self._receiving = channel, sending, receiving
        self._sent = self._expected = 0
        self._opened: set[int] = set()

    def seal(self, message: bytes) -> bytes:
        self._sending.set_nonce(self._channel << 56 | self._sent)
        low_bits = (self._sent % 65536).to_bytes(2, "little")
        self._sent += 1
        return low_bits + bytes(self._sending.encrypt_with_ad(b"", message))

    def open(self, packet: bytes) -> bytes | None:
        """Returns None for a replay or a forgery, which must not end the connection."""
        oldest = max(self._expected - WINDOW, 0)
        counter = oldest + (int.from_bytes(packet[:2], "little") - oldest) % 65536
        if len(packet) < 18 or counter in self._opened:
            return None
        self._receiving.set_nonce(self._channel << 56 | counter)
        try:
            message: bytes = self._receiving.decrypt_with_ad(b"", packet[2:])
        except DecryptFailedException:
            return None
        if self._channel == CONTROL and counter != self._expected:
            raise ConnectionError("a control message was destroyed on the way")
        self._expected = max(self._expected, counter + 1)
        self._opened = {n for n in self._opened | {counter} if n >= self._expected - WINDOW}
        return message
