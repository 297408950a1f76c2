"""Solves, rates and generates Dask DataFrames, on one machine or a cluster.

All but `write` only describe work. It runs when the frame is computed or given to `write`.
Each task depends on its arguments alone, so Dask may run it anywhere, and again.
"""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import chain, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

import gridmill
from gridmill._options import LARGEST, Box, Errors, box_sides, integer

try:
    import dask.dataframe as dd
    import pandas as pd
    from dask.delayed import delayed

    from gridmill._parts import write
except ImportError as error:
    raise ImportError("gridmill.dask needs the extra: pip install 'gridmill[dask]'") from error

__all__ = ["generate", "hunt", "rate", "solve", "write"]

_TEXT = pd.StringDtype("pyarrow")
_SMALL_BOXES = [(2, 2), (2, 3), (3, 2)]


def solve(
    frame: dd.DataFrame | dd.Series,
    column: Hashable = "puzzle",
    *,
    first: bool = False,
    box: Box | None = None,
    errors: Errors = "raise",
    threads: int | None = 1,
) -> dd.DataFrame:
    """The frame with the columns `solution` and `status`.

    A column of the frame that has such a name is kept as `input_solution` or `input_status`.
    With `errors="coerce"` there is also `detail`, which says why a row is `invalid`. `threads` is
    for each task; Dask already runs one task on each core. Each partition finds its own size,
    unless `box` is given.
    """
    return _extend(
        frame, column, partial(_solved, first=first, box=box, errors=errors, threads=threads)
    )


def rate(
    frame: dd.DataFrame | dd.Series,
    column: Hashable = "puzzle",
    *,
    nested: bool = False,
    errors: Errors = "raise",
    threads: int | None = 1,
) -> dd.DataFrame:
    """Like `solve`, with the columns `status`, `rating`, `technique` and `steps`."""
    return _extend(frame, column, partial(_rated, nested=nested, errors=errors, threads=threads))


def generate(
    n: int,
    seed: int,
    *,
    start: int = 0,
    part_size: int = 250_000,
    threads: int | None = 1,
    **options: Any,  # noqa: ANN401
) -> dd.DataFrame:
    """The puzzles of `gridmill.generate`, with its options, in partitions of `part_size`.

    The columns are the command's: `index`, `puzzle`, `solution`, `clues`, and `rating` and
    `technique` if they are filtered. Give rare puzzles a small `part_size`, so that every core has
    some to find. At 4x4 and 6x6 one task makes all, since it must rule out repeats.
    """
    n, part_size = integer("n", n), integer("part_size", part_size, 1)
    start = integer("start", start, highest=LARGEST - n)
    end = start + n
    index_type = "int64" if end <= 2**63 else "uint64"
    options |= {"seed": integer("seed", seed), "threads": threads}
    make = partial(_generated, index_type=index_type, options=options)
    firsts = range(start, end, part_size) or [start]
    parts = [(first, min(part_size, end - first)) for first in firsts]
    meta = make((start, 0))
    frame: dd.DataFrame
    if len(parts) > 1 and box_sides(options.get("size"), options.get("box")) in _SMALL_BOXES:
        whole = delayed(make, pure=True)((start, n))
        rows = [whole.iloc[first - start : first - start + count] for first, count in parts]
        frame = dd.from_delayed([part.reset_index(drop=True) for part in rows], meta=meta)
    else:
        frame = dd.from_map(make, parts, meta=meta, label="gridmill-generate")
    return frame


def hunt(
    n: int,
    seed: int,
    *,
    parts: int = 16,
    threads: int | None = 1,
    **options: Any,  # noqa: ANN401
) -> dd.DataFrame:
    """The puzzles of `gridmill.hunt`, with its options, from `parts` tasks that are its shards.

    The columns are the command's: `index`, `puzzle`, `solution`, `clues`, `rating`, `walk` and
    `start`. If two tasks find relatives, the later is dropped, and the frame has fewer than `n`
    rows. If `per_walk` asks for relatives, only equivalent puzzles are dropped.
    """
    n, parts = integer("n", n), integer("parts", parts, 1)
    options |= {"seed": integer("seed", seed), "threads": threads}
    make = partial(_hunted, parts=parts, options=options)
    # With no puzzles to find, which also checks the options before any task runs.
    meta, numbers = make(1, n=0), range(1, parts + 1)
    frame = dd.from_map(partial(make, n=n), numbers, meta=meta, label="gridmill-hunt")
    keep = partial(_distinct, unrelated=options.get("per_walk", 1) == 1)
    distinct: dd.DataFrame = frame.repartition(npartitions=1).map_partitions(keep, meta=meta)
    return distinct


def _extend(
    frame: dd.DataFrame | dd.Series,
    column: Hashable,
    results: Callable[["pd.Series[Any]"], dict[str, Any]],
) -> dd.DataFrame:
    if isinstance(frame, dd.Series):
        column = column if frame.name is None else frame.name
        frame = frame.to_frame(column)
    if not isinstance(frame, dd.DataFrame):
        raise TypeError(f"expected a Dask DataFrame or Series, not {type(frame).__name__}")
    if column not in frame.columns:
        raise ValueError(f"there is no column {column!r} among {list(frame.columns)}")
    if pd.api.types.is_numeric_dtype(frame.dtypes[column]):
        raise ValueError(f"column {column!r} was read as numbers; read it as text, with dtype=str")
    # On no rows, which also checks the options before any task runs.
    meta = _extend_partition(frame._meta, column, results)
    extended: dd.DataFrame = frame.map_partitions(_extend_partition, column, results, meta=meta)
    return extended


def _extend_partition(
    part: pd.DataFrame,
    column: Hashable,
    results: Callable[["pd.Series[Any]"], dict[str, Any]],
    partition_info: dict[str, Any] | None = None,
) -> pd.DataFrame:
    try:
        added = results(part[column])
    except ValueError as error:
        where = f"partition {partition_info['number']}, " if partition_info else ""
        raise ValueError(f"{where}{error}") from None
    return part.rename(columns=_free_names(list(part.columns), list(added))).assign(**added)


def _free_names(own: list[str], added: list[str]) -> dict[str, str]:
    """As in the command: `input_name`, or that with the column's number or a later one after it."""
    taken, names = {*own, *added}, {}
    for name in (name for name in added if name in own):
        numbered = (f"input_{name}_{number}" for number in count(own.index(name) + 1))
        names[name] = next(it for it in chain([f"input_{name}"], numbered) if it not in taken)
    return names


def _solved(
    puzzles: "pd.Series[Any]", first: bool, box: Box | None, errors: Errors, threads: int | None
) -> dict[str, Any]:
    solved = gridmill.solve(puzzles, first=first, box=box, errors=errors, threads=threads)
    solutions = pd.array(gridmill.to_strings(solved.solutions), _TEXT)
    solutions[solved.solutions[:, 0] == 0] = pd.NA
    return {"solution": solutions, "status": _text(solved.status), **_detail(solved, errors)}


def _rated(
    puzzles: "pd.Series[Any]", nested: bool, errors: Errors, threads: int | None
) -> dict[str, Any]:
    rated = gridmill.rate(puzzles, nested=nested, errors=errors, threads=threads)
    return {
        "status": _text(rated.status),
        "rating": rated.ratings,
        "technique": _text(rated.hardest),
        "steps": pd.arrays.IntegerArray(rated.steps, mask=np.isnan(rated.ratings)),
        **_detail(rated, errors),
    }


def _detail(result: gridmill.Solved | gridmill.Rated, errors: Errors) -> dict[str, Any]:
    if errors == "raise":
        return {}
    return {"detail": pd.array([result.invalid.get(row) for row in range(len(result))], _TEXT)}


def _text(words: NDArray[np.str_]) -> object:
    """An empty word is a missing one, as it is when read from CSV."""
    return pd.array([word or None for word in words.tolist()], _TEXT)


def _generated(part: tuple[int, int], index_type: str, options: dict[str, Any]) -> pd.DataFrame:
    start, n = part
    made = gridmill.generate(n, start=start, **options)
    columns = {
        "index": (np.arange(n, dtype=np.uint64) + np.uint64(start)).astype(index_type),
        "puzzle": pd.array(made.lines(), _TEXT),
        "solution": pd.array(gridmill.to_strings(made.solutions), _TEXT),
        "clues": np.count_nonzero(gridmill.givens(made), axis=1),
    }
    if any(options.get(name) is not None for name in ("rating", "difficulty", "technique")):
        columns["rating"] = made.ratings
    if options.get("technique") is not None:
        columns["technique"] = pd.array(made.rated.hardest.tolist(), _TEXT)
    return pd.DataFrame(columns)


def _hunted(part: int, n: int, parts: int, options: dict[str, Any]) -> pd.DataFrame:
    found = gridmill.hunt(n, shard=(part, parts), **options)
    columns = {
        "index": np.arange(len(found)) + n * (part - 1) // parts,
        "puzzle": pd.array(found.lines(), _TEXT),
        "solution": pd.array(gridmill.to_strings(found.solutions), _TEXT),
        "clues": np.count_nonzero(found.puzzles, axis=1),
        "rating": found.ratings,
        "walk": found.walks,
        "start": pd.array([found.start] * len(found), _TEXT),
    }
    return pd.DataFrame(columns)


def _distinct(found: pd.DataFrame, unrelated: bool) -> pd.DataFrame:
    seen: set[str] = set()
    kept = []
    for puzzle, solution in zip(found["puzzle"], found["solution"], strict=True):
        less_one = [f"{puzzle[:at]}.{puzzle[at + 1 :]}" for at in range(81) if puzzle[at] != "."]
        boards = [solution, *less_one] if unrelated else [puzzle]
        forms = gridmill.to_strings(gridmill.canon(boards, threads=1))
        kept.append(seen.isdisjoint(forms))
        seen.update(forms if kept[-1] else [])
    return found[np.array(kept, bool)].reset_index(drop=True)
