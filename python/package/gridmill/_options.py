"""Checks options, so that a message names the option at fault."""

import operator
import secrets
from typing import Literal, SupportsIndex, TypeAlias

from gridmill import _native

LARGEST = 2**64 - 1

Errors: TypeAlias = Literal["raise", "coerce"]
Box: TypeAlias = str | tuple[int, int]


def integer(name: str, value: SupportsIndex, lowest: int = 0, highest: int = LARGEST) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if number < lowest:
        raise ValueError(f"{name} must be at least {lowest}, not {number}")
    if number > highest:
        raise ValueError(f"{name} must be at most {highest}, not {number}")
    return number


def positive(name: str, value: int | None) -> int | None:
    return None if value is None else integer(name, value, 1)


def thread_count(threads: int | None) -> int | None:
    # The command's limit. Far more threads than cores can take minutes just to start.
    return None if threads is None else integer("threads", threads, 1, 4096)


def seed_or_random(seed: int | None) -> int:
    # From the system, or forked workers would all draw the same one.
    return secrets.randbits(64) if seed is None else integer("seed", seed)


def tolerates(errors: str, tolerant: str = "coerce") -> bool:
    """Whether `errors` asks to go on after a bad row."""
    if errors not in ("raise", tolerant):
        raise ValueError(f"errors must be 'raise' or {tolerant!r}, not {errors!r}")
    return errors == tolerant


def box_sides(size: int | None, box: Box | None) -> tuple[int, int]:
    """The rows and columns of a box: those of `box`, or else the usual ones for `size`."""
    name = "x".join(map(str, box)) if isinstance(box, tuple | list) else box
    return _native.box_sides(positive("size", size), None if name is None else str(name))


def box_name(sides: tuple[int, int]) -> str:
    return f"{sides[0]}x{sides[1]}"
