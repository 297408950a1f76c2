"""Puzzles of other sizes than 9x9 give the command's answers, in arrays of their own shape."""

import pickle

import numpy as np
import pytest

import gridmill

FOUR = "31.22....21..32."
FOUR_SOLVED = "3142243142131324"


@pytest.mark.parametrize(
    ("box", "stop_at"), [("2x2", None), ("2x3", None), ("3x2", None), ("4x3", 90), ("5x5", 500)]
)
def test_every_call_and_form(box, stop_at, command, tmp_path):
    made = gridmill.generate(3, 1, box=box, stop_at=stop_at)
    size, lines = made.box[0] * made.box[1], made.lines()
    flags = ["--box", box, *(["--stop-at", str(stop_at)] if stop_at else [])]
    assert lines == command("generate", "-n", "3", "--seed", "1", *flags)
    squares = made.puzzles.reshape(3, size, size)
    forms = [lines, made.puzzles.tolist(), squares.tolist(), np.asfortranarray(squares, np.int64)]
    for form in forms:
        assert np.array_equal(gridmill.solve(form, box=box).solutions.ravel(), made.solutions.flat)
        assert gridmill.to_strings(form) == [line.split(":")[-1] for line in lines]
    assert gridmill.solve(lines).lines() == command("solve", *lines)
    assert gridmill.solve(squares, box=made.box).solutions.shape == (3, size, size)
    assert gridmill.count(made).tolist() == [1, 1, 1]

    path = tmp_path / "puzzles.txt"
    path.write_text("\n".join(lines))
    assert np.array_equal(gridmill.read(path), made.puzzles)
    copies = command("augment", "--copies", "2", "--seed", "5", "--box", box, path)
    assert gridmill.augment(made, 2, seed=5).lines() == copies


def test_published_counts_and_small_forms():
    assert gridmill.count("." * 16).tolist() == [288]
    assert gridmill.solve(FOUR.replace(".", "_")).lines() == [FOUR_SOLVED]
    grids = gridmill.generate(200, 1, size=4, grids=True)
    assert len(set(gridmill.to_strings(gridmill.canon(grids)))) == 2
    lean = gridmill.minimize([FOUR])
    assert 4 <= np.count_nonzero(lean.puzzles) <= 6
    assert gridmill.solve(lean).lines() == [FOUR_SOLVED]
    alike = gridmill.generate(2, 1, pattern=lean.puzzles[0])
    assert ((alike.puzzles > 0) == (lean.puzzles > 0)).all()


def test_doubts_and_limits_are_named():
    tall = gridmill.generate(1, 1, box="3x2", grids=True)
    with pytest.warns(UserWarning, match="box='3x2'"):
        assert gridmill.solve(tall.puzzles).lines() == ["unsolvable"]
    for call, why in [
        (lambda: gridmill.solve([FOUR, "." * 36]), "row 1: .*this is a 6x6 puzzle"),
        (lambda: gridmill.solve(np.full((1, 16), 5)), "row 0: r1c1 holds 5, but a cell is 1 to 4"),
        (lambda: gridmill.solve(np.zeros((1, 16), int), box="2x3"), "make a 6x6 grid"),
        (lambda: gridmill.solve("20.11....10..21.", box="2x2"), "start at 0"),
        (lambda: gridmill.depth(FOUR), "depth works on 9x9 puzzles only"),
        (lambda: gridmill.canon("." * 256), "canon works on 4x4, 6x6 and 9x9"),
        (lambda: gridmill.generate(1, size=7), "cannot be 7x7"),
        (
            lambda: gridmill.generate(1, size=4, difficulty="hard"),
            "only difficulty at that size is easy",
        ),
        (lambda: gridmill.generate(1, size=25), "stop_at"),
    ]:
        with pytest.raises(ValueError, match=why):
            call()


def test_read_keeps_the_boxes_of_its_file(tmp_path):
    made, path = gridmill.generate(20, seed=1, box="3x2"), tmp_path / "tall.txt"
    path.write_text("\n".join(gridmill.to_strings(made.puzzles)))
    puzzles = gridmill.read(path)
    for boards in puzzles, pickle.loads(pickle.dumps(puzzles)):
        assert np.array_equal(gridmill.solve(boards[:10]).solutions, made.solutions[:10])
    assert type(gridmill.read(path, box="2x3")) is np.ndarray


def test_read_takes_one_size_of_a_mixed_file(tmp_path):
    path = tmp_path / "mixed.txt"
    path.write_text(f"31.22....21..32.\n{'1'.ljust(81, '.')}\n")
    with pytest.raises(ValueError, match=r"mixed\.txt:2: .* size="):
        gridmill.read(path)
    assert gridmill.read(path, size=4, errors="skip").shape == (1, 16)
