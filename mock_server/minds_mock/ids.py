"""Ids that are derived from text, so that they repeat from run to run."""

from hashlib import blake2b


def digest(text: str) -> str:
    """Returns 32 hex digits."""
    return blake2b(text.encode(), digest_size=16).hexdigest()


def as_uuid(digits: str) -> str:
    """Writes 32 hex digits as a UUID of version 4."""
    return f"{digits[:8]}-{digits[8:12]}-4{digits[13:16]}-a{digits[17:20]}-{digits[20:]}"
