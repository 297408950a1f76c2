"""`generate`, and the forms that its options take."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from gridmill import _native
from gridmill._options import (
    LARGEST,
    Box,
    box_name,
    box_sides,
    integer,
    positive,
    seed_or_random,
    thread_count,
)
from gridmill._results import Generated, with_rules

T = TypeVar("T")
Range: TypeAlias = T | str | tuple[T | None, T | None]


class Recipe(NamedTuple):
    """The checked options, as the extension reads them."""

    seed: int
    shape: str
    variant: str | None
    symmetry: str | None
    cuts: list[int] | None
    stop_at: list[int | None] | None
    pattern: str | None
    clues: list[int | None] | None
    rating: list[str | None] | None
    difficulty: str | None
    technique: str | None
    max_attempts: int | None


def generate(
    n: int,
    seed: int | None = None,
    *,
    start: int = 0,
    size: int | None = None,
    box: Box | None = None,
    variant: str | None = None,
    symmetry: str | None = None,
    quads: int | None = None,
    pairs: int | None = None,
    singles: int | None = None,
    stop_at: Range[int] | None = None,
    pattern: str | ArrayLike | None = None,
    clues: Range[int] | None = None,
    rating: Range[float] | None = None,
    difficulty: str | None = None,
    technique: str | None = None,
    grids: bool = False,
    max_attempts: int | None = None,
    threads: int | None = None,
) -> Generated:
    """Puzzles `start` to `start + n - 1` of those that `gridmill generate` makes from `seed`.

    The options are the command's flags. `stop_at`, `clues` and `rating` are one value, text such as
    "24..28", or a pair that includes both ends and has None for an open one. `pattern` is text, or
    a number or boolean for each cell, which is 0 or False where it is empty. `box` is as in
    `solve`. No puzzle comes twice. Options that no puzzle can meet, or fewer than are asked for,
    raise ValueError, and a puzzle that takes more than `max_attempts` raises RuntimeError.
    """
    n = integer("n", n)
    start = integer("start", start, highest=LARGEST - n)
    cuts = {"quads": quads, "pairs": pairs, "singles": singles}
    filters = {"clues": clues, "rating": rating, "difficulty": difficulty, "technique": technique}
    cutting = {"symmetry": symmetry, "stop_at": stop_at}
    _refuse_together(cutting, cuts)
    _refuse_together({"pattern": pattern}, cutting | cuts)
    _refuse_together({"rating": rating}, {"difficulty": difficulty})
    _refuse_together({"grids": grids or None}, {"pattern": pattern, **cutting, **cuts, **filters})
    tries = [integer(name, value or 0, highest=2**32 - 1) for name, value in cuts.items()]
    text = pattern_text(pattern)
    if size is None and box is None and text is not None:
        size = _native.pattern_size(text)
    sides = box_sides(size, box)
    cells = (sides[0] * sides[1]) ** 2
    if (
        cells == 625
        and not variant
        and not (grids or _given({"pattern": pattern, **cutting, **cuts}))
        and (rating, difficulty, technique) == (None, None, None)
    ):
        raise ValueError("a minimal 25x25 puzzle would take many hours; give stop_at=(300, 330)")
    recipe = Recipe(
        seed=seed_or_random(seed),
        shape=box_name(sides),
        variant=variant,
        symmetry=None if symmetry is None else str(symmetry),
        cuts=tries if grids or _given(cuts) else None,
        stop_at=clue_range("stop_at", stop_at),
        pattern=text,
        clues=clue_range("clues", clues),
        rating=ends_of("rating", rating, str),
        difficulty=None if difficulty is None else str(difficulty),
        technique=None if technique is None else str(technique),
        max_attempts=positive("max_attempts", max_attempts),
    )
    puzzles, solutions = np.zeros((n, cells), np.uint8), np.zeros((n, cells), np.uint8)
    threads = thread_count(threads)
    texts = _native.generate(recipe, start, threads, puzzles, solutions)
    return Generated(with_rules(puzzles, texts, sides), solutions, recipe.seed, threads, sides)


def _given(options: dict[str, Any]) -> list[str]:
    return [name for name, value in options.items() if value is not None]


def _refuse_together(these: dict[str, Any], those: dict[str, Any]) -> None:
    if _given(these) and _given(those):
        raise ValueError(f"{_given(these)[0]} cannot be used with {_given(those)[0]}")


def pattern_text(pattern: str | ArrayLike | None) -> str | None:
    if pattern is None or isinstance(pattern, str):
        return pattern
    cells = np.asarray(pattern)
    if cells.dtype.kind not in "biu" or math.sqrt(cells.size) not in _native.SIZES:
        raise ValueError("pattern must be text, or 81 integers or booleans for 9x9")
    return "".join("x" if cell else "." for cell in cells.flat)


def clue_range(name: str, span: object) -> list[int | None] | None:
    def count(end: str | int) -> int:
        if isinstance(end, str) and not end.isdecimal():
            wanted = "a range such as '24..28', or one number"
            raise ValueError(f"{name} must be {wanted}; found {end!r}")
        return integer(name, int(end) if isinstance(end, str) else end)

    return ends_of(name, span, count)


def ends_of(name: str, span: object, convert: Callable[[Any], T]) -> list[T | None] | None:
    if span is None:
        return None
    if isinstance(span, str) and ".." in span:
        span = [end or None for end in span.split("..", 1)]
    ends = span if isinstance(span, tuple | list) else (span, span)
    if len(ends) != 2 or isinstance(span, range):
        raise ValueError(f"{name} must be one value or a pair, not {span!r}")
    return [None if end is None else convert(end) for end in ends]
