"""`hunt`."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gridmill import _native
from gridmill._generate import Range, clue_range, ends_of, pattern_text
from gridmill._options import LARGEST, integer, seed_or_random, thread_count
from gridmill._puzzles import Puzzles, as_classic_batch
from gridmill._results import Hunted


class HuntOptions(NamedTuple):
    """The checked options, as the extension reads them."""

    n: int
    seed: int
    clues: list[int | None] | None
    rating: list[str | None] | None
    pattern: str | None
    nested: bool
    per_walk: int
    first_walk: int
    walk_step: int
    time_limit: float | None


def hunt(
    n: int,
    seed: int | None = None,
    *,
    clues: Range[int] | None = None,
    rating: Range[float] | None = None,
    pattern: str | ArrayLike | None = None,
    nested: bool = False,
    per_walk: int | Literal["all"] = 1,
    starts: Puzzles | None = None,
    time_limit: float | None = None,
    shard: tuple[int, int] = (1, 1),
    threads: int | None = None,
) -> Hunted:
    """The `n` puzzles that `gridmill hunt` finds from `seed`, or fewer if `time_limit` comes first.

    The options are the command's flags, in the forms that `generate` takes. It needs `clues`,
    `rating` or `pattern`. `starts` are puzzles to start from, in place of random ones. No
    two finds are relatives, unless `per_walk` is more than 1, or "all".
    `time_limit` is in seconds, and `shard=(2, 8)` is `--shard 2/8`. Options that no puzzle can meet
    raise ValueError. A later release may find other puzzles for the same seed.
    """
    n, parts = integer("n", n), integer("the number of shards", shard[1], 1)
    part = integer("shard", shard[0], 1, parts)
    if parts > 1 and seed is None:
        raise ValueError("shard needs a seed, so that the parts belong to one hunt")
    if time_limit is not None and not time_limit >= 0:
        raise ValueError(f"time_limit must be at least 0, not {time_limit}")
    batch = as_classic_batch([] if starts is None else starts, "hunt")
    if starts is not None and len(batch.rows) == 0:
        raise ValueError("starts holds no puzzle to start from")
    options = HuntOptions(
        n=n * part // parts - n * (part - 1) // parts,
        seed=seed_or_random(seed),
        clues=clue_range("clues", clues),
        rating=ends_of("rating", rating, str),
        pattern=pattern_text(pattern),
        nested=nested,
        per_walk=LARGEST if per_walk == "all" else integer("per_walk", per_walk, 1),
        first_walk=part - 1,
        walk_step=parts,
        time_limit=time_limit,
    )
    found = _native.hunt(options, batch.puzzles, thread_count(threads))
    puzzles, solutions, ratings, walks, start = found
    return Hunted(
        puzzles=np.frombuffer(puzzles, np.uint8).reshape(-1, 81).copy(),
        solutions=np.frombuffer(solutions, np.uint8).reshape(-1, 81).copy(),
        ratings=np.array(ratings, np.float64),
        walks=np.array(walks, np.int64),
        seed=options.seed,
        start=start,
    )
