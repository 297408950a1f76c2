"""`augment`, which disguises puzzles and their solutions alike."""

import dataclasses
import warnings
from typing import Any, NamedTuple, TypeVar, overload

import numpy as np

from gridmill import _native
from gridmill._options import LARGEST, Box, integer, seed_or_random, thread_count
from gridmill._puzzles import Batch, Puzzles, as_batch
from gridmill._results import Boards, Generated, Hunted, Minimized

WithSolutions = TypeVar("WithSolutions", Generated, Hunted, Minimized)


class Augmented(NamedTuple):
    """The result of `augment` for puzzles and their solutions."""

    puzzles: Boards
    solutions: Boards


@overload
def augment(  # type: ignore[overload-overlap]
    puzzles: WithSolutions,
    copies: int = 1,
    *,
    seed: int | None = None,
    start: int = 0,
    threads: int | None = None,
) -> WithSolutions: ...
@overload
def augment(
    puzzles: Puzzles,
    copies: int = 1,
    *,
    solutions: Puzzles,
    seed: int | None = None,
    start: int = 0,
    box: Box | None = None,
    threads: int | None = None,
) -> Augmented: ...
@overload
def augment(
    puzzles: Puzzles,
    copies: int = 1,
    *,
    seed: int | None = None,
    start: int = 0,
    box: Box | None = None,
    threads: int | None = None,
) -> Boards: ...
def augment(
    puzzles: Puzzles,
    copies: int = 1,
    *,
    solutions: Puzzles | None = None,
    seed: int | None = None,
    start: int = 0,
    box: Box | None = None,
    threads: int | None = None,
) -> Boards | Augmented | Generated | Hunted | Minimized:
    """Random equivalents of each puzzle: `copies` of the first, then of the second, and so on.

    With `solutions`, it returns the copies of the puzzles and those of the solutions, which fit
    them. The result of `generate`, `hunt` or `minimize` gives one of its kind, with its solutions.
    The disguise depends on `seed`, the row's number and the copy's number alone. Rows are numbered
    from `start`.
    """
    batch, copies = as_batch(puzzles, box), integer("copies", copies, 1)
    start = integer("start", start, highest=LARGEST - len(batch.rows))
    options = (copies, seed_or_random(seed), start, thread_count(threads))

    def disguised(boards: Batch) -> Boards:
        if len(boards.rows) != len(batch.rows):
            raise ValueError(
                f"there are {len(boards.rows)} solutions for {len(batch.rows)} puzzles"
            )
        images = boards.blank_boards(copies)
        _native.augment(boards.puzzles, *options, images)
        return images

    images = disguised(batch)
    if solutions is not None:
        labels = disguised(as_batch(solutions, batch.box))
        clues, digits = images.ravel(), labels.ravel()
        if len(misfits := np.flatnonzero((clues != digits) & (clues > 0) & (digits > 0))):
            row = misfits[0] // (copies * batch.size**2)
            raise ValueError(f"row {row}: the solution does not fit its puzzle")
        return Augmented(images, labels)
    if isinstance(puzzles, Generated | Hunted | Minimized):
        boards = {"puzzles": images, "solutions": disguised(as_batch(puzzles.solutions, batch.box))}
        changes: dict[str, Any] = {**_repeated(puzzles, copies), **boards}
        return dataclasses.replace(puzzles, **changes)
    if seed is None and images.size and images.all():
        message = "these copies of solutions fit no other call's puzzles; pass both, as "
        warnings.warn(message + "augment(puzzles, solutions=solutions)", stacklevel=2)
    return images


def _repeated(result: Generated | Hunted | Minimized, copies: int) -> dict[str, Any]:
    """What a result holds for each puzzle beside its boards, for each copy."""
    values = {field.name: getattr(result, field.name) for field in dataclasses.fields(result)}
    repeated: dict[str, Any] = {
        name: np.repeat(value, copies)
        for name, value in values.items()
        if isinstance(value, np.ndarray) and value.ndim == 1
    }
    if isinstance(result, Minimized):
        reasons = result.invalid.items()
        repeated["invalid"] = {row * copies + n: why for row, why in reasons for n in range(copies)}
    return repeated
