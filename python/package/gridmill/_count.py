"""`count`: numbers of solutions, exact or estimated."""

from dataclasses import dataclass
from typing import Literal, overload

import numpy as np
from numpy.typing import NDArray

from gridmill import _native
from gridmill._options import Box, integer, positive, thread_count
from gridmill._puzzles import Puzzles, as_batch

# In the order of the extension's codes.
STATUSES = np.array(["counted", "estimated", "rough"])


@dataclass(frozen=True, eq=False)
class Estimated:
    """The result of `count` with `estimate=True`, with an item for each puzzle."""

    estimate: NDArray[np.float64]
    low: NDArray[np.float64]
    """The low end of the 95% interval."""
    high: NDArray[np.float64]
    """Its high end."""
    status: NDArray[np.str_]
    """`counted` if the count is exact, `estimated`, or `rough` if the precision was not reached."""


@overload
def count(
    puzzles: Puzzles,
    *,
    limit: int | None = None,
    estimate: Literal[False] = False,
    box: Box | None = None,
    variant: str | None = None,
    threads: int | None = None,
) -> NDArray[np.int64]: ...
@overload
def count(
    puzzles: Puzzles,
    *,
    estimate: Literal[True],
    precision: float = 0.05,
    seed: int = 1,
    box: Box | None = None,
    variant: str | None = None,
    threads: int | None = None,
) -> Estimated: ...
def count(
    puzzles: Puzzles,
    *,
    limit: int | None = None,
    estimate: bool = False,
    precision: float = 0.05,
    seed: int = 1,
    box: Box | None = None,
    variant: str | None = None,
    threads: int | None = None,
) -> NDArray[np.int64] | Estimated:
    """The number of solutions of each puzzle. A count equal to `limit` means that many or more.

    With `estimate`, a large count is estimated from a `seed`, to within the share `precision`.
    """
    if estimate and limit is not None:
        raise ValueError("an estimate takes no limit")
    batch, threads = as_batch(puzzles, box, variant), thread_count(threads)
    if estimate:
        figures, codes = np.zeros((len(batch.rows), 3)), np.zeros(len(batch.rows), np.uint8)
        seed = integer("seed", seed)
        _native.estimate(batch.puzzles, seed, precision, threads, figures.reshape(-1), codes)
        return Estimated(figures[:, 0], figures[:, 1], figures[:, 2], STATUSES[codes])
    counts = np.zeros(len(batch.rows), np.int64)
    _native.count(batch.puzzles, positive("limit", limit), threads, counts)
    return counts
