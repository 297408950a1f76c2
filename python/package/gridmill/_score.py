"""`score`, which grades a model's answers."""

import io
import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridmill import _native
from gridmill._options import Box, box_name, thread_count
from gridmill._puzzles import Puzzles, SupportsArray, as_batch

# The keys of the command's summary that tell of the run, and not of the answers.
ABOUT_THE_RUN = {
    *("command", "inputs", "histograms", "lines_passed_over", "resumed_records", "invalid"),
    *("seconds", "puzzles_per_second", "threads", "backend", "size", "box"),
}


@dataclass(frozen=True, eq=False, repr=False)
class Scored:
    """The result of `score`. It prints as the table of `gridmill score`."""

    status: NDArray[np.str_]
    """`correct`, `incorrect` or `malformed` for each row, or `unsolvable` if its puzzle is."""
    blanks: NDArray[np.integer[Any]]
    """The blank cells of each puzzle."""
    correct_blanks: NDArray[np.integer[Any]]
    """How many of them the answer has right."""
    stats: dict[str, Any]
    """The totals, confidence intervals and `groups`, as `gridmill score --stats` writes them."""
    _table: str

    @property
    def accuracy(self) -> float:
        """The share of answers that are correct, or NaN if there are none."""
        return self._share("accuracy")

    @property
    def cell_accuracy(self) -> float:
        """The share of blank cells that are right, or NaN if there are none."""
        return self._share("cell_accuracy")

    def _share(self, key: str) -> float:
        return float("nan" if self.stats[key] is None else self.stats[key])

    def __len__(self) -> int:
        return len(self.status)

    def __repr__(self) -> str:
        return self._table.rstrip()


def score(
    puzzles: Puzzles,
    predictions: Iterable[object] | SupportsArray,
    *,
    groups: Iterable[object] | None = None,
    box: Box | None = None,
    threads: int | None = None,
) -> Scored:
    """Grades the answer to each puzzle, as `gridmill score` does.

    `predictions` is an integer array of boards, or has an item for each puzzle: a board, a text
    whose last grid is the answer, or None. An answer that is no grid is `malformed`, and raises
    nothing. `groups` has a label for each puzzle, and gives each label figures of its own.
    """
    batch = as_batch(puzzles, box)
    columns: dict[str, list[Any]] = {
        "puzzle": list(_native.to_strings(batch.puzzles)),
        "prediction": _items(predictions),
    }
    if groups is not None:
        columns["group"] = [str(label) for label in _items(groups)]
    for name, items in columns.items():
        if len(items) != len(batch.rows):
            raise ValueError(f"there are {len(items)} {name}s for {len(batch.rows)} puzzles")
    if len(batch.rows) == 0:
        raise ValueError("there are no puzzles to score")

    encode = json.JSONEncoder(default=_plain, separators=(",", ":")).encode
    rows = zip(*columns.values(), strict=True)
    records = "\n".join(encode(dict(zip(columns, row, strict=True))) for row in rows)
    marks, summary, table = _native.score(
        records.encode(), box_name(batch.box), groups is not None, thread_count(threads)
    )
    stats = {key: value for key, value in json.loads(summary).items() if key not in ABOUT_THE_RUN}
    with np.load(io.BytesIO(marks)) as arrays:
        return Scored(arrays["status"], arrays["blanks"], arrays["correct_blanks"], stats, table)


def _items(values: Iterable[object] | SupportsArray) -> list[Any]:
    if isinstance(values, str | bytes):
        return [values]
    if isinstance(values, Iterable) and not hasattr(values, "__array__"):
        return list(values)
    return list(np.asarray(values).tolist())


def _plain(value: object) -> object:
    """A value that JSON has no form for, such as an array, as one that it has."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return np.asarray(value).tolist() if hasattr(value, "__array__") else None
