"""`generate`, and the forms that its options take."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from gridmill import _native
from gridmill._options import LARGEST, integer, positive, seed_or_random, thread_count
from gridmill._results import Generated

T = TypeVar("T")
Range: TypeAlias = T | str | tuple[T | None, T | None]


class Recipe(NamedTuple):
    """The checked options, as the extension reads them."""

    seed: int
    symmetry: str | None
    cuts: list[int] | None
    clues: list[int | None] | None
    rating: list[str | None] | None
    difficulty: str | None
    max_attempts: int | None


def generate(
    n: int,
    seed: int | None = None,
    *,
    start: int = 0,
    symmetry: str | None = None,
    quads: int | None = None,
    pairs: int | None = None,
    singles: int | None = None,
    clues: Range[int] | None = None,
    rating: Range[float] | None = None,
    difficulty: str | None = None,
    grids: bool = False,
    max_attempts: int | None = None,
    threads: int | None = None,
) -> Generated:
    """Puzzles `start` to `start + n - 1` of those that `gridmill generate` makes from `seed`.

    The options are the command's flags. `clues` and `rating` are one value, text such as "24..28",
    or a pair that includes both ends and has None for an open one. Options that no puzzle can meet
    raise ValueError, and a puzzle that takes more than `max_attempts` raises RuntimeError.
    """
    n = integer("n", n)
    start = integer("start", start, highest=LARGEST - n)
    cuts = {"quads": quads, "pairs": pairs, "singles": singles}
    filters = {"clues": clues, "rating": rating, "difficulty": difficulty}
    _refuse_together({"symmetry": symmetry}, cuts)
    _refuse_together({"rating": rating}, {"difficulty": difficulty})
    _refuse_together({"grids": grids or None}, {"symmetry": symmetry, **cuts, **filters})
    tries = [integer(name, value or 0, highest=2**32 - 1) for name, value in cuts.items()]
    recipe = Recipe(
        seed=seed_or_random(seed),
        symmetry=None if symmetry is None else str(symmetry),
        cuts=tries if grids or _given(cuts) else None,
        clues=_ends("clues", clues, _clue_count),
        rating=_ends("rating", rating, str),
        difficulty=None if difficulty is None else str(difficulty),
        max_attempts=positive("max_attempts", max_attempts),
    )
    puzzles, solutions = np.zeros((n, 81), np.uint8), np.zeros((n, 81), np.uint8)
    threads = thread_count(threads)
    _native.generate(recipe, start, threads, puzzles, solutions)
    return Generated(puzzles, solutions, recipe.seed, threads)


def _given(options: dict[str, Any]) -> list[str]:
    return [name for name, value in options.items() if value is not None]


def _refuse_together(these: dict[str, Any], those: dict[str, Any]) -> None:
    if _given(these) and _given(those):
        raise ValueError(f"{_given(these)[0]} cannot be used with {_given(those)[0]}")


def _clue_count(end: str | int) -> int:
    if isinstance(end, str) and not end.isdecimal():
        raise ValueError(f"clues must be a range such as '24..28', or one number; found {end!r}")
    return integer("clues", int(end) if isinstance(end, str) else end)


def _ends(name: str, span: object, convert: Callable[[Any], T]) -> list[T | None] | None:
    if span is None:
        return None
    if isinstance(span, str) and ".." in span:
        span = [end or None for end in span.split("..", 1)]
    ends = span if isinstance(span, tuple | list) else (span, span)
    if len(ends) != 2 or isinstance(span, range):
        raise ValueError(f"{name} must be one value or a pair, not {span!r}")
    return [None if end is None else convert(end) for end in ends]
