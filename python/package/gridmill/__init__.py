"""Solves, generates and rates Sudoku puzzles by the million.

Puzzles go in as strings, a pandas Series, or an integer array of shape (n, 81) or (n, 9, 9),
and likewise for the other sizes from 4x4 to 25x25. Boards come out as uint8 arrays, with 0 for a
blank. Each call releases the GIL, stops at Ctrl-C and is safe in a forked process.
`gridmill.dask` does the same work on a cluster.
"""

from gridmill._augment import Augmented, augment
from gridmill._calls import (
    automorphisms,
    backdoor,
    canon,
    depth,
    givens,
    minimize,
    rate,
    read,
    solve,
    to_strings,
)
from gridmill._count import Estimated, count
from gridmill._generate import generate
from gridmill._hunt import hunt
from gridmill._native import VERSION as _VERSION
from gridmill._results import Generated, Hunted, Minimized, Rated, Solved
from gridmill._score import Scored, reward, score
from gridmill._steps import Explanation, Hint, explain, hint

__version__: str = _VERSION

__all__ = [
    "Augmented",
    "Estimated",
    "Explanation",
    "Generated",
    "Hint",
    "Hunted",
    "Minimized",
    "Rated",
    "Scored",
    "Solved",
    "augment",
    "automorphisms",
    "backdoor",
    "canon",
    "count",
    "depth",
    "explain",
    "generate",
    "givens",
    "hint",
    "hunt",
    "minimize",
    "rate",
    "read",
    "reward",
    "score",
    "solve",
    "to_strings",
]
