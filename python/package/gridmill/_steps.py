"""`explain` and `hint`, which give steps of reasoning."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from gridmill import _native
from gridmill._json import to_json
from gridmill._options import Box, thread_count
from gridmill._puzzles import Puzzles, as_batch

# With the keys of a step in the command's JSON.
Step: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Explanation:
    """What `explain` gives for one puzzle."""

    status: str
    """`solved`, `too_hard` or `no_solution`."""
    rating: float | None
    """That of the hardest step, if the steps solve the puzzle and are no search."""
    steps: list[Step]
    """Each with `technique`, `rating`, `text`, `placements`, `eliminations` and more."""
    board: str
    """The cells after the last step."""


@dataclass(frozen=True)
class Hint:
    """What `hint` gives for one game."""

    status: str
    """`hint`, `mistake`, `solved`, or `unsolvable` if the puzzle itself has no solution."""
    step: Step | None
    """The next step. For a mistake, its `cells` has the cell."""
    text: str
    """The same in words."""


def explain(
    puzzles: Puzzles,
    *,
    max_rating: float | None = None,
    nested: bool = False,
    search: bool = False,
    box: Box | None = None,
    variant: str | None = None,
    threads: int | None = None,
) -> list[Explanation]:
    """Solves each puzzle step by step, as `gridmill explain` does with the flags of these names."""
    if search and (nested or max_rating is not None):
        raise ValueError("a search has no ratings, so max_rating and nested do not go with it")
    rows = _native.explain(
        as_batch(puzzles, box, variant).puzzles,
        None if max_rating is None else str(max_rating),
        bool(nested),
        bool(search),
        thread_count(threads),
    )
    return [
        Explanation(status, rating, json.loads(steps), board)
        for status, rating, steps, board in rows
    ]


def hint(
    puzzles: Puzzles,
    positions: str | Iterable[object] | None = None,
    *,
    box: Box | None = None,
    variant: str | None = None,
    threads: int | None = None,
) -> list[Hint]:
    """Names the first mistake in each game, or else gives its easiest next step.

    `positions` has what each player has written: text as for `gridmill hint`, or a list or an array
    of cells or of rows. A cell is a digit, 0, or a list of pencilmarks. None is a new game.
    """
    batch = as_batch(puzzles, box, variant)
    if positions is None:
        positions = [None] * len(batch.rows)
    texts = [_text(it) for it in ([positions] if isinstance(positions, str) else positions)]
    if len(texts) != len(batch.rows):
        raise ValueError(f"there are {len(texts)} positions for {len(batch.rows)} puzzles")
    rows = _native.hint(batch.puzzles, texts, thread_count(threads))
    return [Hint(status, json.loads(step) if step else None, text) for status, step, text in rows]


def _text(position: object) -> str:
    # pandas has NaN for a missing value.
    if position is None or (isinstance(position, float) and np.isnan(position)):
        return ""
    return position if isinstance(position, str) else to_json(position)
