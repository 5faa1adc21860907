"""About how many bytes a compiled schema keeps alive.

Most of them are the validator's, where Python cannot see them, so the weights come from measuring the
resident memory of many copies of one schema.
"""

from .reader import Reader

PER_SCHEMA = 2000
PER_BYTE = 4
PER_OBJECT = 1700
PER_MEMBER = 220
PER_NODE = 400
PER_FACT = 700
PER_STEP = 16


def footprint(reader: Reader, fallback: bytes, facts: int, steps: int) -> int:
    """`facts` is how many things the search remembered; a long search remembers large ones."""
    encoded = reader.encoded
    return (
        PER_SCHEMA
        + PER_BYTE * (len(encoded) + len(fallback))
        + PER_OBJECT * encoded.count(b"{")
        + PER_MEMBER * (encoded.count(b",") + encoded.count(b"["))
        + sum([PER_NODE + len(node.path) for node in reader.nodes])
        + sum([pattern.memory for pattern in reader.patterns.values()])
        + max(PER_FACT * facts, PER_STEP * steps)
    )
