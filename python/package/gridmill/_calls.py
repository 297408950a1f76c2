"""The calls that take puzzles, and `read`, which gives them."""

import errno
import os
import stat
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gridmill import _native
from gridmill._options import (
    LARGEST,
    Errors,
    integer,
    positive,
    seed_or_random,
    thread_count,
    tolerates,
)
from gridmill._puzzles import Puzzles, as_batch
from gridmill._results import Boards, Minimized, Rated, Solved, rated


def solve(
    puzzles: Puzzles, *, first: bool = False, errors: Errors = "raise", threads: int | None = None
) -> Solved:
    """Solves each puzzle and proves whether its solution is unique, unless `first` is set.

    A row that is no puzzle raises ValueError, or with `errors="coerce"` has the status `invalid`.
    Here and in every other call, `threads` is all cores by default, and never changes the result.
    """
    coerce, threads = tolerates(errors), thread_count(threads)
    batch = as_batch(puzzles)
    solutions, codes = batch.blank_boards(), np.zeros(len(batch.rows), np.uint8)
    invalid = _native.solve(batch.rows, bool(first), coerce, threads, solutions, codes)
    return Solved(codes, invalid, solutions)


def count(
    puzzles: Puzzles, *, limit: int | None = None, threads: int | None = None
) -> NDArray[np.int64]:
    """The number of solutions of each puzzle. A count equal to `limit` means that many or more."""
    rows = as_batch(puzzles).rows
    counts = np.zeros(len(rows), np.int64)
    _native.count(rows, positive("limit", limit), thread_count(threads), counts)
    return counts


def rate(
    puzzles: Puzzles, *, nested: bool = False, errors: Errors = "raise", threads: int | None = None
) -> Rated:
    """Rates each puzzle on the scale of Sudoku Explainer 1.2.1. `errors` is as in `solve`.

    With `nested`, the hardest puzzles get a number in place of `9.5+`, in up to a second each.
    """
    return rated(as_batch(puzzles).rows, tolerates(errors), thread_count(threads), bool(nested))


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
    rows = as_batch(puzzles).rows
    values = np.zeros(len(rows), np.int64)
    _native.measure(rows, name, thread_count(threads), values)
    return values


def minimize(
    puzzles: Puzzles,
    *,
    seed: int = 0,
    symmetry: str | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Minimized:
    """Removes clues from each puzzle until none can go, as `gridmill minimize` does.

    `seed` decides the order in which clues are tried. With a `symmetry`, a clue goes only together
    with its images. A puzzle that is not unique comes back unchanged. `errors` is as in `solve`.
    """
    name = None if symmetry is None else str(symmetry)
    options = (integer("seed", seed), name, tolerates(errors))
    batch, threads = as_batch(puzzles), thread_count(threads)
    minimal, solutions = batch.blank_boards(), batch.blank_boards()
    codes = np.zeros(len(batch.rows), np.uint8)
    invalid = _native.minimize(batch.rows, options, threads, minimal, solutions, codes)
    return Minimized(codes, invalid, minimal, solutions)


def canon(puzzles: Puzzles, *, threads: int | None = None) -> Boards:
    """The canonical form of each puzzle. Two are equal exactly if the puzzles are equivalent."""
    batch = as_batch(puzzles)
    forms = batch.blank_boards()
    _native.canon(batch.rows, thread_count(threads), forms)
    return forms


def augment(
    puzzles: Puzzles,
    copies: int = 1,
    *,
    seed: int | None = None,
    start: int = 0,
    threads: int | None = None,
) -> Boards:
    """Random equivalents of each puzzle: `copies` of the first, then of the second, and so on.

    The disguise depends on `seed`, the row's number and the copy's number alone, so the same call
    on the solutions gives the solutions of the copies. Rows are numbered from `start`.
    """
    batch, copies = as_batch(puzzles), integer("copies", copies, 1)
    start = integer("start", start, highest=LARGEST - len(batch.rows))
    seed, threads = seed_or_random(seed), thread_count(threads)
    images = batch.blank_boards(copies)
    _native.augment(batch.rows, copies, seed, start, threads, images)
    return images


def read(
    path: str | os.PathLike[str],
    *,
    column: str | int | None = None,
    solution_column: str | int | None = None,
    input_format: str | None = None,
    member: str | None = None,
    symbols: str | None = None,
    errors: Literal["raise", "skip"] = "raise",
) -> Boards:
    """The puzzles of a file in any format that the command reads, in shape (n, 81).

    `column` is a name, or a position from 1; by default the puzzle's column is recognized.
    `solution_column` names a column that is not the puzzle, though it may have blanks.
    `input_format`, such as "csv", skips the guessing. `member` is the file to read from a zip
    archive. `symbols` gives the digits in order if they are not 1 to 9: "012345678", or "2..10".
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
    settings.update(input_format=input_format, member=member, symbols=symbols)
    return _native.read(name, settings, tolerates(errors, "skip")).reshape(-1, 81)


def to_strings(boards: Puzzles) -> list[str]:
    """Each board as 81 characters, with `.` for a blank."""
    return _native.to_strings(as_batch(boards).rows)
