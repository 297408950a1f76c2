"""`score` and `reward`, which grade a model's answers."""

import json
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridmill import _native
from gridmill._options import Box, box_name, box_sides, thread_count
from gridmill._puzzles import Batch, Puzzles, SupportsArray, as_batch
from gridmill._results import Boards

Items: TypeAlias = Iterable[object] | SupportsArray


class Scored:
    """The result of `score`. It prints as the table of `gridmill score`.

    Its arrays have an item for each answer. They are made when they are first read, so that grading
    one reply stays cheap. A count is -1 where the command leaves it empty.
    """

    def __init__(self, grades: _native.Grades) -> None:
        self._grades = grades

    @cached_property
    def status(self) -> NDArray[np.str_]:
        """`correct`, `incorrect` or `malformed`, or `unsolvable` if the puzzle is."""
        return np.array(self._grades.statuses())

    @cached_property
    def row(self) -> NDArray[np.int64]:
        """The position of each answer's puzzle, which repeats for a list of replies."""
        return self._grades.counts("row")

    @cached_property
    def prediction(self) -> Boards | list[Boards]:
        """The final answers, in shape (n, cells), or as a list if their sizes differ.

        One that is `malformed` is all 0.
        """
        boards = self._grades.predictions()
        if len(set(map(len, boards))) > 1:
            return [np.frombuffer(bytearray(cells), np.uint8) for cells in boards]
        return np.frombuffer(bytearray().join(boards), np.uint8).reshape(len(boards), -1)

    @cached_property
    def blanks(self) -> NDArray[np.int64]:
        """The blank cells of the puzzle."""
        return self._grades.counts("blanks")

    @cached_property
    def correct_blanks(self) -> NDArray[np.int64]:
        """How many of them the answer has right. None are, if it changes a clue."""
        return self._grades.counts("correct_blanks")

    @cached_property
    def changed_clues(self) -> NDArray[np.int64]:
        """The clues that the answer replaces or leaves out."""
        return self._grades.counts("changed_clues")

    @cached_property
    def clashes(self) -> NDArray[np.int64]:
        """The pairs of equal digits that share a row, a column or a box."""
        return self._grades.counts("clashes")

    @cached_property
    def empty_cells(self) -> NDArray[np.int64]:
        """The cells that the answer leaves empty."""
        return self._grades.counts("empty_cells")

    @cached_property
    def accuracy(self) -> float:
        """The share of answers that are correct, or NaN if there are none."""
        return self._grades.accuracies()[0]

    @cached_property
    def cell_accuracy(self) -> float:
        """The share of blank cells that are right, or NaN if there are none."""
        return self._grades.accuracies()[1]

    @cached_property
    def stats(self) -> dict[str, Any]:
        """The totals, confidence intervals and `groups`, as `gridmill score --stats` has them."""
        stats: dict[str, Any] = json.loads(self._grades.json())
        stats["unsolvable"] = int((self.status == "unsolvable").sum())
        stats["records"] += stats["unsolvable"]
        return stats

    @cached_property
    def _table(self) -> str:
        return self._grades.table().rstrip()

    def __len__(self) -> int:
        return len(self.status)

    def __repr__(self) -> str:
        return self._table

    def __getstate__(self) -> dict[str, Any]:
        """The extension's object cannot be pickled, so all that it gives is."""
        names = [name for name, it in vars(Scored).items() if isinstance(it, cached_property)]
        return {name: getattr(self, name) for name in names}


def score(
    puzzles: Puzzles,
    predictions: Items,
    *,
    solutions: Items | None = None,
    groups: Iterable[object] | None = None,
    box: Box | None = None,
    variant: str | None = None,
    threads: int | None = None,
) -> Scored:
    """Grades the final answer to each puzzle, as `gridmill score` does. Sizes may be mixed.

    `predictions` is an integer array of boards, or has an item for each puzzle: a board, a text, a
    chat, None, or a list of several. An answer that is no grid is `malformed`, and raises nothing.
    `solutions` decide for puzzles whose clues are far too few to fix one.
    `groups` has a label for each puzzle, and gives each label figures of its own. `variant` is as
    in `solve`.
    """
    names = None if variant is None else [_native.check_variant(variant)]
    return _score(puzzles, predictions, solutions, groups, box, names, threads)


def _score(
    puzzles: Puzzles,
    predictions: Items,
    solutions: Items | None,
    groups: Iterable[object] | None = None,
    box: Box | None = None,
    variants: list[str] | None = None,
    threads: int | None = None,
) -> Scored:
    """`variants` has one item for all puzzles, or one for each."""
    if isinstance(puzzles, str | Mapping):
        rows: list[object] = [puzzles]
        predictions = _one_row(predictions)
    elif type(puzzles) is list:
        rows = puzzles
    else:
        batch = as_batch(puzzles, box)
        rows, box = _rows(batch), batch.box
    if not rows:
        raise ValueError("there are no puzzles to score")
    labels = None if groups is None else list(map(str, _column("group", groups, rows)))
    return Scored(
        _native.score(
            rows,
            _column("prediction", predictions, rows),
            None if solutions is None else _column("solution", solutions, rows),
            labels,
            None if box is None else box_name(box_sides(None, box)),
            variants * len(rows) if variants and len(variants) == 1 else variants,
            thread_count(threads),
        )
    )


def reward(
    completions: Items,
    puzzle: Puzzles,
    *,
    partial: bool = False,
    solution: Items | None = None,
    variant: Items | None = None,
    fpuzzles: Items | None = None,
    **other_columns: object,
) -> list[float]:
    """1.0 for each completion whose final answer is correct, and 0.0 for the others.

    A completion is a text or a chat. `puzzle` has the puzzle of each, or is one text for all.
    With `partial`, the reward is the share of the blanks that are right. `solution` is as
    `solutions` in `score`. `variant` and `fpuzzles` are the columns that the command writes for
    other rules. Other keywords are ignored, so TRL's `GRPOTrainer` takes this as it is.
    """
    replies = _items(completions)
    puzzles = [puzzle] * len(replies) if isinstance(puzzle, str) else puzzle
    solutions = [solution] * len(replies) if isinstance(solution, str) else solution
    if not replies:
        return []
    if fpuzzles is not None:
        wholes = zip(_column("fpuzzle", fpuzzles, replies), _rows(as_batch(puzzles)), strict=True)
        puzzles = [it if it and isinstance(it, str | Mapping) else givens for it, givens in wholes]
    names = None if variant is None else list(map(str, _items(variant)))
    rewards = _score(puzzles, replies, solutions, variants=names)._grades.rewards(bool(partial))
    if len(rewards) != len(replies):
        raise ValueError("each completion must be one text or one chat, not a list of replies")
    return rewards


def _rows(batch: Batch) -> list[object]:
    return batch.rows if isinstance(batch.rows, list) else [*_native.to_strings(batch.puzzles)]


def _one_row(predictions: Items) -> Items:
    """Beside a single puzzle, a list of several items is its replies, or its board."""
    items = _items(predictions)
    return items if len(items) == 1 else [items]


def _column(name: str, values: Items, puzzles: list[object]) -> list[object]:
    items = _items(values)
    if len(items) != len(puzzles):
        raise ValueError(f"there are {len(items)} {name}s for {len(puzzles)} puzzles")
    return items


def _items(values: Items) -> list[object]:
    if type(values) is list:
        return values
    if isinstance(values, str | bytes | Mapping):
        return [values]
    if isinstance(values, Iterable) and not hasattr(values, "__array__"):
        return list(values)
    return list(np.asarray(values).tolist())
