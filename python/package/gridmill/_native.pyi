"""The extension module. It fills zeroed, contiguous arrays that the caller has allocated."""

from typing import TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray

from gridmill._generate import Recipe
from gridmill._hunt import HuntOptions
from gridmill._results import Boards, ShapedRows

__all__ = [
    "SIZES",
    "VERSION",
    "Grades",
    "augment",
    "box_sides",
    "canon",
    "check_variant",
    "count",
    "estimate",
    "explain",
    "find_size",
    "generate",
    "givens",
    "hint",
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
    lower_bounds: list[bool]
    hardest: list[int]
    names: list[str]
    steps: list[int]
    invalid: dict[int, str]

@final
class Grades:
    def statuses(self) -> list[str]: ...
    def counts(self, name: str) -> NDArray[np.int64]: ...
    def predictions(self) -> list[bytes]: ...
    def rewards(self, partial: bool) -> list[float]: ...
    def accuracies(self) -> tuple[float, float]: ...
    def json(self) -> str: ...
    def table(self) -> str: ...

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
def estimate(
    puzzles: ShapedRows,
    seed: int,
    precision: float,
    workers: int | None,
    figures: NDArray[np.float64],
    codes: NDArray[np.uint8],
) -> None: ...
def measure(
    puzzles: ShapedRows, name: str, workers: int | None, values: NDArray[np.int64]
) -> None: ...
def rate(puzzles: ShapedRows, nested: bool, coerce: bool, workers: int | None) -> _Columns: ...
def explain(
    puzzles: ShapedRows, max_rating: str | None, nested: bool, search: bool, workers: int | None
) -> list[tuple[str, float | None, str, str]]: ...
def hint(
    puzzles: ShapedRows, positions: list[str], workers: int | None
) -> list[tuple[str, str | None, str]]: ...
def canon(puzzles: ShapedRows, workers: int | None, forms: Boards) -> None: ...
def augment(
    puzzles: ShapedRows, copies: int, seed: int, start: int, workers: int | None, images: Boards
) -> None: ...
def generate(
    recipe: Recipe, start: int, workers: int | None, puzzles: Boards, solutions: Boards
) -> dict[int, str]: ...
def hunt(
    options: HuntOptions, starts: ShapedRows, workers: int | None
) -> tuple[bytes, bytes, list[float], list[int], str]: ...
def minimize(
    puzzles: ShapedRows,
    options: tuple[int, str | None, bool],
    workers: int | None,
    minimal: Boards,
    solutions: Boards,
    codes: NDArray[np.uint8],
) -> tuple[dict[int, str], dict[int, str]]: ...
def read(
    path: str, settings: dict[str, str | int | None], skip: bool
) -> tuple[NDArray[np.uint8], tuple[int, int], dict[int, str]]: ...
def score(
    puzzles: list[object],
    replies: list[object],
    solutions: list[object] | None,
    groups: list[str] | None,
    box: str | None,
    variants: list[str] | None,
    workers: int | None,
) -> Grades: ...
def check_variant(names: str) -> str: ...
def givens(puzzles: ShapedRows, boards: Boards) -> None: ...
def to_strings(boards: ShapedRows) -> list[str]: ...
def box_sides(size: int | None, name: str | None) -> tuple[int, int]: ...
def find_size(items: list[object]) -> int: ...
def pattern_size(text: str) -> int | None: ...
