"""Brings every kind of input to one of the two that the extension reads."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridmill._results import Boards, Generated, Minimized, Rows


class SupportsArray(Protocol):
    def __array__(self) -> NDArray[Any]: ...


Puzzles: TypeAlias = str | bytes | Iterable[object] | SupportsArray | Generated | Minimized


class Batch(NamedTuple):
    rows: Rows
    board_shape: tuple[int, ...] = (81,)

    def blank_boards(self, copies: int = 1) -> Boards:
        """Room for the output, in the shape of the input."""
        return np.zeros((len(self.rows) * copies, *self.board_shape), np.uint8)


def as_batch(puzzles: Puzzles) -> Batch:
    if isinstance(puzzles, Generated | Minimized):
        return _from_array(puzzles.puzzles)
    if isinstance(puzzles, str | bytes):
        return Batch([puzzles])
    if isinstance(puzzles, np.ma.MaskedArray) and np.ma.is_masked(puzzles):
        row = np.argwhere(np.atleast_1d(np.ma.getmaskarray(puzzles)))[0][0]
        raise ValueError(f"row {row}: a value is masked; use filled(0) to make such cells blank")
    if hasattr(puzzles, "__array__"):
        return _from_array(np.asarray(puzzles))
    if isinstance(puzzles, Iterable) and not isinstance(puzzles, Mapping):
        return Batch(puzzles if type(puzzles) is list else list(puzzles))
    raise TypeError(
        f"expected strings, a Series or an array, not {type(puzzles).__name__}; "
        "for a file, use gridmill.read(path)"
    )


def _from_array(array: NDArray[Any]) -> Batch:
    kind, board_shape = array.dtype.kind, array.shape[1:]
    is_board = board_shape in ((81,), (9, 9))
    if is_board and kind in "iu":
        # A view, whatever the strides, unless the bytes are swapped or unaligned.
        native = np.require(array, array.dtype.newbyteorder("="), "A")
        return Batch(native.reshape(len(array), 9, 9), board_shape)
    if is_board and (kind == "O" or len(array) == 0):
        return Batch(array.tolist(), board_shape)
    if is_board:
        # A missing value is the usual reason for floats, so its row is the one to name.
        row = int(np.isnan(array).argmax()) // 81 if kind == "f" else 0
        raise ValueError(f"row {row}: expected integers, found {array.dtype}")
    if array.shape in ((81,), (9, 9)) and kind in "iu":
        hint = "; for one puzzle, pass [puzzle]"
    elif array.ndim == 1:
        return Batch(array.tolist())
    elif array.shape[1:] == (1,):
        hint = "; of a DataFrame, pass the column itself"
    else:
        hint = ""
    raise ValueError(f"row 0: expected shape (n, 81) or (n, 9, 9), found {array.shape}{hint}")
