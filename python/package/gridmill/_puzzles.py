"""Brings every kind of input to one of the two that the extension reads."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Protocol, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridmill import _native
from gridmill._options import Box, box_name, box_sides
from gridmill._results import Boards, Generated, Hunted, Minimized, Rows, ShapedRows


class SupportsArray(Protocol):
    def __array__(self) -> NDArray[Any]: ...


Puzzles: TypeAlias = str | bytes | Iterable[object] | SupportsArray | Generated | Hunted | Minimized


class Batch(NamedTuple):
    rows: Rows
    box: tuple[int, int]
    board_shape: tuple[int, ...]
    variant: str | None = None

    @property
    def size(self) -> int:
        return self.box[0] * self.box[1]

    @property
    def puzzles(self) -> ShapedRows:
        return self.rows, box_name(self.box), self.variant

    def blank_boards(self, copies: int = 1) -> Boards:
        """Room for the output, in the shape of the input."""
        return np.zeros((len(self.rows) * copies, *self.board_shape), np.uint8)


class BoardsWithBox(np.ndarray[Any, np.dtype[np.uint8]]):
    """Boards whose boxes are not the usual ones. Slices, copies and pickles of them know it too."""

    box: tuple[int, int] | None

    def __array_finalize__(self, source: object) -> None:
        self.box = getattr(source, "box", None)

    def __reduce_ex__(self, _protocol: SupportsIndex) -> tuple[Any, ...]:
        return with_box, (np.asarray(self), self.box)


def with_box(boards: Boards, box: tuple[int, int]) -> Boards:
    if box == box_sides(box[0] * box[1], None):
        return boards
    marked = boards.view(BoardsWithBox)
    marked.box = box
    return marked


def as_batch(puzzles: Puzzles, box: Box | None = None, variant: str | None = None) -> Batch:
    return _as_batch(puzzles, box)._replace(variant=variant)


def _as_batch(puzzles: Puzzles, box: Box | None) -> Batch:
    if isinstance(puzzles, Generated | Minimized | BoardsWithBox):
        box = box or puzzles.box
    if isinstance(puzzles, Generated | Hunted | Minimized):
        puzzles = puzzles.puzzles
    rows, board_shape = _rows(puzzles)
    if board_shape:
        return Batch(rows, box_sides(_size_of(board_shape), box), board_shape)
    box = box or _stated_box(rows)
    size = _native.find_size(rows) if box is None and isinstance(rows, list) else None
    sides = box_sides(size, box)
    return Batch(rows, sides, ((sides[0] * sides[1]) ** 2,))


def as_classic_batch(puzzles: Puzzles, call: str) -> Batch:
    batch = as_batch(puzzles)
    if batch.size != 9:
        size = f"{batch.size}x{batch.size}"
        raise ValueError(f"{call} works on 9x9 puzzles only, and these are {size}")
    return batch


def _stated_box(rows: Rows) -> str | None:
    """The boxes that the first puzzle has before its cells, as in `3x2:`."""
    first = rows[0] if len(rows) else None
    prefix = re.match(r"([2-5]x[2-5]):", first) if isinstance(first, str) else None
    return prefix[1] if prefix else None


def _size_of(board_shape: tuple[int, ...]) -> int | None:
    """The size of a board whose cells are an array of this shape."""
    size = math.isqrt(math.prod(board_shape))
    return size if size in _native.SIZES and board_shape in ((size**2,), (size, size)) else None


def _rows(puzzles: Puzzles) -> tuple[Rows, tuple[int, ...]]:
    """The rows, and the shape of each if they are those of an array of boards."""
    if isinstance(puzzles, str | bytes) or (isinstance(puzzles, dict) and "grid" in puzzles):
        return [puzzles], ()
    if isinstance(puzzles, np.ma.MaskedArray) and np.ma.is_masked(puzzles):
        row = np.argwhere(np.atleast_1d(np.ma.getmaskarray(puzzles)))[0][0]
        raise ValueError(f"row {row}: a value is masked; use filled(0) to make such cells blank")
    if hasattr(puzzles, "__array__"):
        return _from_array(np.asarray(puzzles))
    if isinstance(puzzles, Iterable) and not isinstance(puzzles, Mapping):
        return puzzles if type(puzzles) is list else list(puzzles), ()
    raise TypeError(
        f"expected strings, a Series or an array, not {type(puzzles).__name__}; "
        "for a file, use gridmill.read(path)"
    )


def _from_array(array: NDArray[Any]) -> tuple[Rows, tuple[int, ...]]:
    kind, board_shape = array.dtype.kind, array.shape[1:]
    size = _size_of(board_shape)
    if size and kind in "iu":
        # A view, whatever the strides, unless the bytes are swapped or unaligned.
        native = np.require(array, array.dtype.newbyteorder("="), "A")
        return native.reshape(len(array), size, size), board_shape
    if size and (kind == "O" or len(array) == 0):
        return array.tolist(), board_shape
    if size:
        # A missing value is the usual reason for floats, so its row is the one to name.
        row = int(np.isnan(array).argmax()) // size**2 if kind == "f" else 0
        raise ValueError(f"row {row}: expected integers, found {array.dtype}")
    # Large integers are a column of puzzles that was read as numbers.
    if _size_of(array.shape) and kind in "iu" and array.max() < 10**6:
        hint = "; for one puzzle, pass [puzzle]"
    elif array.ndim == 1:
        return array.tolist(), ()
    elif array.shape[1:] == (1,):
        hint = "; of a DataFrame, pass the column itself"
    else:
        hint = ""
    expected = "(n, 81) or (n, 9, 9), or the like for another size"
    raise ValueError(f"row 0: expected shape {expected}, found {array.shape}{hint}")
