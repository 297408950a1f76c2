"""What `solve`, `rate`, `minimize`, `generate` and `hunt` return."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridmill import _native
from gridmill._options import box_name, box_sides

Boards: TypeAlias = NDArray[np.uint8]
Rows: TypeAlias = NDArray[np.integer[Any]] | list[object]
# Boards, or a string for each puzzle if some have rules, which a board cannot hold.
BoardsOrTexts: TypeAlias = NDArray[Any]
# Rows, the name of their boxes, and that of their variant.
ShapedRows: TypeAlias = tuple[Rows, str, str | None]

# In the order of the extension's codes.
STATUSES = np.array(["unique", "multiple", "solved", "unsolvable", "invalid"])


def with_rules(boards: Boards, texts: dict[int, str], box: tuple[int, int]) -> BoardsOrTexts:
    """`texts` are those of the rows that have rules."""
    if not texts:
        return boards
    strings = np.array(_strings(boards, box), object)
    strings[list(texts)] = list(texts.values())
    return strings


def _strings(boards: BoardsOrTexts, box: tuple[int, int] = (3, 3)) -> list[str]:
    """As the command writes them, with unusual boxes before each."""
    if boards.dtype == object:
        return list(boards)
    size = box[0] * box[1]
    strings = _native.to_strings((boards.reshape(len(boards), size, size), box_name(box), None))
    if box == box_sides(size, None):
        return strings
    return [f"{box_name(box)}:{string}" for string in strings]


@dataclass(frozen=True, eq=False, repr=False)
class _Statuses:
    _codes: NDArray[np.uint8]
    invalid: dict[int, str]
    """With `errors="coerce"`: why each `invalid` row is no puzzle, by its position."""

    @cached_property
    def status(self) -> NDArray[np.str_]:
        """`unique`, `multiple`, `solved`, `unsolvable` or `invalid`, for each row."""
        return STATUSES.take(self._codes)

    def __len__(self) -> int:
        return len(self._codes)

    def __repr__(self) -> str:
        counts = zip(np.bincount(self._codes), STATUSES, strict=False)
        summary = ", ".join(f"{count} {status}" for count, status in counts if count)
        return f"<{type(self).__name__}: {summary or 'no puzzles'}>"


@dataclass(frozen=True, eq=False, repr=False)
class Solved(_Statuses):
    """The result of `solve`: `solutions` and `status`, with an item for each row."""

    solutions: Boards
    """In the shape of the puzzles. A row with no solution is all 0."""
    box: tuple[int, int] = (3, 3)
    """The rows and columns of a box."""

    def lines(self) -> list[str]:
        """What `gridmill solve` writes, without the line ends."""
        lines = _strings(self.solutions, self.box)
        for row in np.flatnonzero((self.status != "unique") & (self.status != "solved")):
            status = str(self.status[row])
            lines[row] = f"{lines[row]} {status}" if status == "multiple" else status
        return lines


@dataclass(frozen=True, eq=False, repr=False)
class Minimized(_Statuses):
    """The result of `minimize`. It can be passed wherever puzzles can."""

    puzzles: BoardsOrTexts
    """In the input's shape, or strings for variants. Only the `unique` ones have lost clues."""
    solutions: Boards
    """The only solution of each, or all 0."""
    box: tuple[int, int] = (3, 3)
    """The rows and columns of a box."""

    def lines(self) -> list[str]:
        """What `gridmill minimize` writes, without the line ends."""
        lines = _strings(self.puzzles, self.box)
        for row in np.flatnonzero(self.status != "unique"):
            status = str(self.status[row])
            lines[row] = status if status == "invalid" else f"{lines[row]} {status}"
        return lines


@dataclass(frozen=True, eq=False, repr=False)
class Rated(_Statuses):
    """The result of `rate`. Only a puzzle whose `status` is `unique` has a rating."""

    ratings: NDArray[np.float64]
    """On the Sudoku Explainer scale, or NaN. `9.5+` is 9.5 here, so sort by `sort_key`."""
    hardest: NDArray[np.str_]
    """The name of the hardest technique, or an empty string."""
    steps: NDArray[np.int64]
    """The number of deductions, or 0."""
    nested: NDArray[np.bool_]
    """Whether the puzzle needs nested chains. Unless those were asked for, it is rated `9.5+`."""
    pearls: NDArray[np.float64]
    """The rating of the hardest step up to the first placement, in the form of `ratings`."""
    diamonds: NDArray[np.float64]
    """The rating of the first step, in the form of `ratings`."""
    lower_bounds: NDArray[np.bool_]
    """Whether the techniques ran out, so that the rating is only a bound, such as `9.5+`."""

    @cached_property
    def sort_key(self) -> NDArray[np.float64]:
        """`ratings`, with infinity for lower bounds, which puts puzzles in order of difficulty."""
        return np.where(self.lower_bounds, np.inf, self.ratings)

    def lines(self) -> list[str]:
        """What `gridmill rate` writes, without the line ends."""
        rows = zip(self.status.tolist(), self.ratings, self.lower_bounds, self.hardest, strict=True)
        return [
            f"{rating:.1f}{'+' if is_bound else ''} {hardest or 'none'}"
            if status == "unique"
            else status
            for status, rating, is_bound, hardest in rows
        ]


def rated(rows: ShapedRows, coerce: bool, threads: int | None, nested: bool = False) -> Rated:
    columns = _native.rate(rows, nested, coerce, threads)
    return Rated(
        np.frombuffer(columns["codes"], np.uint8),
        columns["invalid"],
        ratings=np.array(columns["ratings"], np.float64),
        hardest=np.array(columns["names"], np.str_)[np.array(columns["hardest"], np.intp)],
        steps=np.array(columns["steps"], np.int64),
        nested=np.array(columns["nested"], np.bool_),
        pearls=np.array(columns["pearls"], np.float64),
        diamonds=np.array(columns["diamonds"], np.float64),
        lower_bounds=np.array(columns["lower_bounds"], np.bool_),
    )


@dataclass(frozen=True, eq=False)
class Generated:
    """The result of `generate`. It can be passed wherever puzzles can."""

    puzzles: BoardsOrTexts
    """Of shape (n, 81), or (n, 36) for 6x6 and so on, with 0 for a blank. Variants are strings."""
    solutions: Boards
    """The only solution of each."""
    seed: int
    """The seed that was given, or drawn."""
    _threads: int | None = field(default=None, repr=False)
    box: tuple[int, int] = (3, 3)
    """The rows and columns of a box."""

    @cached_property
    def rated(self) -> Rated:
        """What `rate` gives for the puzzles. They are rated when this is first read."""
        size = self.box[0] * self.box[1]
        has_rules = self.puzzles.dtype == object
        rows = self.puzzles.tolist() if has_rules else self.puzzles.reshape(len(self), size, size)
        return rated((rows, box_name(self.box), None), False, self._threads)

    @property
    def ratings(self) -> NDArray[np.float64]:
        """The `ratings` of `rated`."""
        return self.rated.ratings

    def __len__(self) -> int:
        return len(self.puzzles)

    def lines(self) -> list[str]:
        """What `gridmill generate` writes, without the line ends."""
        return _strings(self.puzzles, self.box)


@dataclass(frozen=True, eq=False)
class Hunted:
    """The result of `hunt`. It can be passed wherever puzzles can."""

    puzzles: Boards
    """Of shape (n, 81), with 0 for a blank."""
    solutions: Boards
    """The only solution of each."""
    ratings: NDArray[np.float64]
    """The `ratings` that `rate` gives, with `nested=True` if the hunt calls for that."""
    walks: NDArray[np.int64]
    """The walk that found each. The puzzles of one walk are close relatives."""
    seed: int
    """The seed that was given, or drawn."""
    start: str
    """What the walks started from: `random` puzzles, a `tridagon`, or those that were `given`."""

    def __len__(self) -> int:
        return len(self.puzzles)

    def lines(self) -> list[str]:
        """What `gridmill hunt` writes, without the line ends."""
        return _strings(self.puzzles)
