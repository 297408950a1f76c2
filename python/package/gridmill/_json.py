"""JSON for the replies and the f-puzzles objects that the extension reads as text."""

import json

import numpy as np


def _plain(value: object) -> object:
    """A value that JSON has no form for, such as an array, as one that it has."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return np.asarray(value).tolist() if hasattr(value, "__array__") else None


_encode = json.JSONEncoder(default=_plain, ensure_ascii=False, allow_nan=False).encode


def to_json(item: object) -> str:
    try:
        return _encode(item)
    except ValueError:
        # pandas has NaN for a missing reply or cell, which JSON lacks.
        return _encode(json.loads(json.dumps(item, default=_plain), parse_constant=lambda _: None))
