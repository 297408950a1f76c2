"""The extension module. It fills zeroed, contiguous arrays that the caller has allocated."""

from typing import TypedDict, type_check_only

import numpy as np
from numpy.typing import NDArray

from gridmill._generate import Recipe
from gridmill._hunt import HuntOptions
from gridmill._results import Boards, ShapedRows

__all__ = [
    "SIZES",
    "VERSION",
    "augment",
    "box_sides",
    "canon",
    "count",
    "find_size",
    "generate",
    "hunt",
    "measure",
    "minimize",
    "pattern_size",
    "rate",
    "read",
    "score",
    "solve",
    "to_strings",
]

SIZES: list[int]
VERSION: str

@type_check_only
class _Columns(TypedDict):
    codes: bytes
    ratings: list[float]
    pearls: list[float]
    diamonds: list[float]
    nested: list[bool]
    hardest: list[int]
    names: list[str]
    steps: list[int]
    invalid: dict[int, str]

def solve(
    puzzles: ShapedRows,
    first: bool,
    coerce: bool,
    workers: int | None,
    solutions: Boards,
    codes: NDArray[np.uint8],
) -> dict[int, str]: ...
def count(
    puzzles: ShapedRows, limit: int | None, workers: int | None, counts: NDArray[np.int64]
) -> None: ...
def measure(
    puzzles: ShapedRows, name: str, workers: int | None, values: NDArray[np.int64]
) -> None: ...
def rate(puzzles: ShapedRows, nested: bool, coerce: bool, workers: int | None) -> _Columns: ...
def canon(puzzles: ShapedRows, workers: int | None, forms: Boards) -> None: ...
def augment(
    puzzles: ShapedRows, copies: int, seed: int, start: int, workers: int | None, images: Boards
) -> None: ...
def generate(
    recipe: Recipe, start: int, workers: int | None, puzzles: Boards, solutions: Boards
) -> None: ...
def hunt(
    options: HuntOptions, starts: ShapedRows, workers: int | None
) -> tuple[bytes, bytes, list[float], list[int]]: ...
def minimize(
    puzzles: ShapedRows,
    options: tuple[int, str | None, bool],
    workers: int | None,
    minimal: Boards,
    solutions: Boards,
    codes: NDArray[np.uint8],
) -> dict[int, str]: ...
def read(
    path: str, settings: dict[str, str | int | None], skip: bool
) -> tuple[NDArray[np.uint8], int]: ...
def score(
    records: bytes, shape: str, grouped: bool, workers: int | None
) -> tuple[bytes, str, str]: ...
def to_strings(boards: ShapedRows) -> list[str]: ...
def box_sides(size: int | None, name: str | None) -> tuple[int, int]: ...
def find_size(items: list[object]) -> int: ...
def pattern_size(text: str) -> int | None: ...
