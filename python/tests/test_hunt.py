"""`hunt` gives the command's puzzles, alone and under Dask."""

import numpy as np
import pytest

import gridmill
import gridmill.dask
from reference import PUZZLE


def table(found, first=0):
    solutions, clues = gridmill.to_strings(found.solutions), np.count_nonzero(found.puzzles, axis=1)
    rows = zip(found.lines(), solutions, clues, found.ratings, found.walks, strict=True)
    return [",".join(map(str, (index, *row, found.start))) for index, row in enumerate(rows, first)]


def test_the_finds_are_the_commands(command):
    found = gridmill.hunt(6, seed=1, clues=(None, 21), rating="2..", per_walk=2, threads=2)
    flags = "-n 6 --seed 1 --clues ..21 --rating 2.. --per-walk 2 --format csv"
    assert table(found) == command("hunt", *flags.split())[1:]
    assert (gridmill.solve(found).solutions == found.solutions).all()

    found = gridmill.hunt(5, seed=2, pattern=PUZZLE, starts=[PUZZLE], shard=(2, 2))
    flags = f"{PUZZLE} -n 5 --seed 2 --pattern {PUZZLE} --shard 2/2 --format csv"
    assert table(found, first=2) == command("hunt", *flags.split())


def test_a_time_limit_ends_a_hopeless_hunt():
    assert gridmill.hunt(1, seed=1, clues=40, time_limit=0.05).puzzles.shape == (0, 81)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({}, "needs a goal"),
        ({"clues": 16}, "from 17 to 81"),
        ({"clues": 20, "starts": ["." * 81]}, "several solutions"),
        ({"clues": 20, "starts": [PUZZLE, "x"]}, "row 1"),
        ({"clues": 20, "starts": []}, "no puzzle"),
        ({"clues": 20, "shard": (3, 2)}, "at most 2"),
        ({"clues": 20, "time_limit": -1}, "time_limit"),
    ],
)
def test_bad_options_are_refused(options, reason):
    with pytest.raises(ValueError, match=reason):
        gridmill.hunt(1, seed=1, **options)


def test_dask_joins_the_shards():
    frame = gridmill.dask.hunt(7, seed=3, parts=3, clues=21, per_walk=1).compute()
    shards = [gridmill.hunt(7, 3, clues=21, per_walk=1, shard=(part, 3)) for part in (1, 2, 3)]
    assert frame.puzzle.tolist() == [line for shard in shards for line in shard.lines()]
    assert frame["index"].tolist() == list(range(7))
    assert frame.columns.tolist() == [
        "index",
        "puzzle",
        "solution",
        "clues",
        "rating",
        "walk",
        "start",
    ]


def test_dask_drops_what_an_earlier_task_has_found(monkeypatch):
    def same_classes(n, shard, **_):
        made = gridmill.augment(gridmill.generate(n // 2, seed=1))
        # The second task finds other puzzles of the same solutions.
        puzzles = gridmill.minimize(made.solutions, seed=shard[0]).puzzles
        walks = np.full(n // 2, shard[0] - 1)
        return gridmill.Hunted(puzzles, made.solutions, made.ratings, walks, 1, "random")

    monkeypatch.setattr(gridmill, "hunt", same_classes)
    frame = gridmill.dask.hunt(6, seed=1, parts=2, clues=20).compute(scheduler="synchronous")
    assert frame.walk.tolist() == [0, 0, 0]
