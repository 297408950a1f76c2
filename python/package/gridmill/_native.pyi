"""The extension module. It fills zeroed, contiguous arrays that the caller has allocated."""

from typing import TypedDict, type_check_only

import numpy as np
from numpy.typing import NDArray

from gridmill._generate import Recipe
from gridmill._results import Boards, Rows

__all__ = [
    "VERSION",
    "augment",
    "canon",
    "count",
    "generate",
    "measure",
    "minimize",
    "rate",
    "read",
    "solve",
    "to_strings",
]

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
    puzzles: Rows,
    first: bool,
    coerce: bool,
    workers: int | None,
    solutions: Boards,
    codes: NDArray[np.uint8],
) -> dict[int, str]: ...
def count(
    puzzles: Rows, limit: int | None, workers: int | None, counts: NDArray[np.int64]
) -> None: ...
def measure(puzzles: Rows, name: str, workers: int | None, values: NDArray[np.int64]) -> None: ...
def rate(puzzles: Rows, nested: bool, coerce: bool, workers: int | None) -> _Columns: ...
def canon(puzzles: Rows, workers: int | None, forms: Boards) -> None: ...
def augment(
    puzzles: Rows, copies: int, seed: int, start: int, workers: int | None, images: Boards
) -> None: ...
def generate(
    recipe: Recipe, start: int, workers: int | None, puzzles: Boards, solutions: Boards
) -> None: ...
def minimize(
    puzzles: Rows,
    options: tuple[int, str | None, bool],
    workers: int | None,
    minimal: Boards,
    solutions: Boards,
    codes: NDArray[np.uint8],
) -> dict[int, str]: ...
def read(path: str, settings: dict[str, str | int | None], skip: bool) -> NDArray[np.uint8]: ...
def to_strings(boards: Rows) -> list[str]: ...
