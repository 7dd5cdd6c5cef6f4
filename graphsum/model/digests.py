"""Short stable hashes, for telling whether two things have the same content."""

from hashlib import sha256

import orjson


def digest_bytes(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def digest(*values: object) -> str:
    """A hash of JSON-like values and dataclasses, the same in every process."""
    return digest_bytes(orjson.dumps(values, option=orjson.OPT_SORT_KEYS))
