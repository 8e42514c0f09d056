"""Decodes Bundles, which hold an entity's state, and applies one to another."""

from bundle_pb2 import Bundle

Value = bool | int | float | str | list["Values"]
Values = dict[int, Value]


def decode(bundle: Bundle) -> Values:
    words, reals = iter(bundle.words), iter(bundle.reals)
    texts, children = iter(bundle.texts), iter(bundle.children)
    values: Values = {}
    for entry in words:
        key, kind = divmod(entry, 8)
        match kind:
            case Bundle.FALSE | Bundle.TRUE:
                values[key] = kind == Bundle.TRUE
            case Bundle.INTEGER:
                word = next(words)
                values[key] = (word >> 1) ^ -(word & 1)
            case Bundle.ENTITY:
                values[key] = next(words)
            case Bundle.REAL:
                values[key] = next(reals)
            case Bundle.TEXT:
                values[key] = next(texts).decode()
            case Bundle.LIST:
                values[key] = [decode(next(children)) for _ in range(next(words))]
            case _:
                raise ValueError(f"a Bundle has an entry of unknown kind {kind}")
    return values


def apply(values: Values, changes: Bundle) -> Values:
    """A false, zero or empty value removes its key."""
    return {key: value for key, value in (values | decode(changes)).items() if value}
