"""The calls that take puzzles, and `read`, which gives them."""

import errno
import os
import stat
import warnings
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gridmill import _native
from gridmill._count import count
from gridmill._options import (
    Box,
    Errors,
    box_name,
    box_sides,
    integer,
    positive,
    thread_count,
    tolerates,
)
from gridmill._puzzles import Batch, Puzzles, as_batch, as_classic_batch, with_box
from gridmill._results import Boards, BoardsOrTexts, Minimized, Rated, Solved, rated, with_rules


def solve(
    puzzles: Puzzles,
    *,
    first: bool = False,
    box: Box | None = None,
    variant: str | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Solved:
    """Solves each puzzle and proves whether its solution is unique, unless `first` is set.

    A row that is no puzzle raises ValueError, or with `errors="coerce"` has the status `invalid`.
    Here and in every other call, `threads` is all cores by default, and never changes the result.
    The puzzles may have any one size. `box` gives the rows and columns of a box, as "3x2" or
    (3, 2), if they are not the usual ones: as square as can be, and wider than tall.

    A puzzle with other rules is text or an f-puzzles object. `variant`, such as "x", names rules
    that all puzzles have.
    """
    coerce, threads = tolerates(errors), thread_count(threads)
    batch = as_batch(puzzles, box, variant)
    solutions, codes = batch.blank_boards(), np.zeros(len(batch.rows), np.uint8)
    invalid = _native.solve(batch.puzzles, bool(first), coerce, threads, solutions, codes)
    solved = Solved(codes, invalid, solutions, batch.box)
    if box is None and variant is None and batch.size in (6, 8, 10, 12):
        _warn_if_boxes_are_turned(batch, solved)
    return solved


def _warn_if_boxes_are_turned(batch: Batch, solved: Solved) -> None:
    own, turned = box_name(batch.box), box_name((batch.box[1], batch.box[0]))
    unsolvable = np.flatnonzero(solved.status == "unsolvable")[:16]
    if (
        len(unsolvable)
        and count([batch.rows[row] for row in unsolvable], limit=1, box=turned).all()
    ):
        message = f"puzzles have no solution with boxes of {own}, but do with box={turned!r}"
        warnings.warn(message, stacklevel=3)


def rate(
    puzzles: Puzzles,
    *,
    nested: bool = False,
    box: Box | None = None,
    variant: str | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Rated:
    """Rates each puzzle on the scale of Sudoku Explainer 1.2.1. Other options are as in `solve`.

    With `nested`, the hardest puzzles get a number in place of `9.5+`, in up to a second each.
    """
    rows = as_batch(puzzles, box, variant).puzzles
    return rated(rows, tolerates(errors), thread_count(threads), bool(nested))


def depth(puzzles: Puzzles, *, threads: int | None = None) -> NDArray[np.int64]:
    """The depth of trial and error that each puzzle needs beside singles, or -1 if not unique."""
    return _measure("depth", puzzles, threads)


def backdoor(puzzles: Puzzles, *, threads: int | None = None) -> NDArray[np.int64]:
    """The fewest further clues that let singles solve each puzzle, or -1 if it is not unique."""
    return _measure("backdoor", puzzles, threads)


def automorphisms(puzzles: Puzzles, *, threads: int | None = None) -> NDArray[np.int64]:
    """The number of transforms that map each puzzle to itself, or -1 if it is not unique."""
    return _measure("automorphisms", puzzles, threads)


def _measure(name: str, puzzles: Puzzles, threads: int | None) -> NDArray[np.int64]:
    batch = as_classic_batch(puzzles, name)
    values = np.zeros(len(batch.rows), np.int64)
    _native.measure(batch.puzzles, name, thread_count(threads), values)
    return values


def minimize(
    puzzles: Puzzles,
    *,
    seed: int = 0,
    symmetry: str | None = None,
    box: Box | None = None,
    variant: str | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Minimized:
    """Removes clues from each puzzle until none can go, as `gridmill minimize` does.

    `seed` decides the order in which clues are tried. With a `symmetry`, a clue goes only together
    with its images. A puzzle that is not unique comes back unchanged. `errors` is as in `solve`.
    """
    name = None if symmetry is None else str(symmetry)
    options = (integer("seed", seed), name, tolerates(errors))
    batch, threads = as_batch(puzzles, box, variant), thread_count(threads)
    if batch.size == 25:
        message = "minimizing a 25x25 puzzle can take many hours; generate has stop_at=(300, 330)"
        warnings.warn(message, stacklevel=2)
    minimal, solutions = batch.blank_boards(), batch.blank_boards()
    codes = np.zeros(len(batch.rows), np.uint8)
    invalid, texts = _native.minimize(batch.puzzles, options, threads, minimal, solutions, codes)
    return Minimized(codes, invalid, with_rules(minimal, texts, batch.box), solutions, batch.box)


def canon(puzzles: Puzzles, *, box: Box | None = None, threads: int | None = None) -> Boards:
    """The canonical form of each 4x4, 6x6 or 9x9 puzzle, which only its equivalents share."""
    batch = as_batch(puzzles, box)
    forms = batch.blank_boards()
    _native.canon(batch.puzzles, thread_count(threads), forms)
    return forms


def read(
    path: str | os.PathLike[str],
    *,
    column: str | int | None = None,
    solution_column: str | int | None = None,
    input_format: str | None = None,
    member: str | None = None,
    symbols: str | None = None,
    encoding: str | None = None,
    size: int | None = None,
    box: Box | None = None,
    variant: str | None = None,
    errors: Literal["raise", "skip"] = "raise",
) -> BoardsOrTexts:
    """The puzzles of a file in any format that the command reads, in shape (n, cells).

    `column` is a name, or a position from 1; by default the puzzle's column is recognized.
    `solution_column` names a column that is not the puzzle, though it may have blanks.
    `input_format`, such as "csv", skips the guessing. `member` is the file to read from a zip
    archive. `symbols` gives the digits in order if they are not 1 to 9: "012345678", or "2..10".
    `encoding`, such as "windows-1252", is for text that is not UTF-8. `size`, such as 6, makes the
    records of other sizes bad ones, and `box` says how the boxes lie. If the file has unusual
    boxes, the array carries them as its `box`, so that the other calls need not be told. `variant`
    names rules that all puzzles have. If any puzzle has rules, the array has a string for each.
    A bad record raises ValueError with its line, or with `errors="skip"` is left out.
    """
    name = os.fsdecode(path)
    if stat.S_ISDIR(os.stat(name).st_mode):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), name)
    if not os.access(name, os.R_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), name)
    columns = {"column": column, "solution_column": solution_column}
    settings: dict[str, str | int | None] = {
        key: choice if isinstance(choice, str) else positive(key, choice)
        for key, choice in columns.items()
    }
    shape = box_name(box_sides(size, box))
    settings.update(input_format=input_format, member=member, symbols=symbols, encoding=encoding)
    settings.update(size=size, shape=None if box is None else shape, variant=variant)
    cells, sides, texts = _native.read(name, settings, tolerates(errors, "skip"))
    boards = cells.reshape(-1, (sides[0] * sides[1]) ** 2)
    return with_rules(boards, texts, sides) if texts else with_box(boards, sides)


def givens(puzzles: Puzzles) -> Boards:
    """The digits of each puzzle as a board, without the rules of a variant."""
    batch = as_batch(puzzles)
    boards = batch.blank_boards()
    _native.givens(batch.puzzles, boards)
    return boards


def to_strings(boards: Puzzles) -> list[str]:
    """Each board as a character for each cell, with `.` for a blank and `A` for 10."""
    return _native.to_strings(as_batch(boards).puzzles)
