"""Each call agrees with a plain backtracker, or with the real command."""

import gzip
import pickle
import zipfile

import numpy as np
import pytest

import gridmill
from reference import CLASH, EMPTY, MIXED, NESTED, PUZZLE, ROOT, digits, mixed, sample, solutions


def test_solve_and_count_agree_with_a_backtracker():
    puzzles = mixed(sample("easy.txt"))
    expected = [solutions(puzzle) for puzzle in puzzles]
    solved = gridmill.solve(puzzles)
    statuses = [["unsolvable", "unique", "multiple"][min(len(every), 2)] for every in expected]
    assert len(set(statuses)) == 3
    assert solved.status.tolist() == statuses
    assert solved.solutions.dtype == np.uint8
    for found, every in zip(solved.solutions.tolist(), expected, strict=True):
        assert found in (every or [[0] * 81])
    assert gridmill.count(puzzles).tolist() == [len(every) for every in expected]


@pytest.mark.parametrize("threads", [None, 1, 5])
@pytest.mark.parametrize("size", [1, 33, 2048, 2049, 7000])
def test_solve_writes_the_lines_of_the_command(command, size, threads):
    puzzles = (MIXED * 40)[-size:]
    assert gridmill.solve(puzzles, threads=threads).lines() == command("solve", puzzles=puzzles)


def test_first_proves_nothing(command):
    solved = gridmill.solve(MIXED, first=True)
    assert set(solved.status) == {"solved", "unsolvable"}
    assert solved.lines() == command("solve", "--first", puzzles=MIXED)


@pytest.mark.parametrize("name", ["solve", "rate", "minimize"])
def test_coerced_rows_are_invalid(command, name):
    puzzles = [*MIXED, PUZZLE[:80], *[CLASH] * 2500, "z" + PUZZLE[1:], PUZZLE]
    result = getattr(gridmill, name)(puzzles, errors="coerce")
    assert result.lines() == command(name, puzzles=puzzles)
    assert list(result.invalid) == [len(MIXED), len(puzzles) - 2]
    assert result.invalid[len(MIXED)] == "expected 81 cells, found 80"


def test_count_stops_at_the_limit():
    assert gridmill.count([EMPTY, PUZZLE, CLASH], limit=50_000).tolist() == [50_000, 1, 0]


def test_count_estimates_what_is_too_large_to_count():
    found = gridmill.count([EMPTY, PUZZLE, CLASH], estimate=True, precision=0.1, seed=3)
    assert found.status.tolist() == ["estimated", "counted", "counted"]
    assert found.estimate == pytest.approx([6.6709e21, 1, 0], rel=0.2)
    assert found.low[0] < found.estimate[0] < found.high[0] <= 1.1 * found.estimate[0]
    for wrong in [{"precision": 5}, {"limit": 5}]:
        with pytest.raises(ValueError, match=r"precision|limit"):
            gridmill.count(EMPTY, estimate=True, **wrong)


def test_count_keeps_the_order_of_many_rows():
    puzzles = np.tile(digits([PUZZLE, CLASH, CLASH]), (90_000, 1))
    assert gridmill.count(puzzles).tolist() == [1, 0, 0] * 90_000


def test_rate_gives_the_ratings_of_the_command(command):
    puzzles = [*MIXED, NESTED, gridmill.solve(PUZZLE).lines()[0]]
    rated = gridmill.rate(puzzles)
    assert rated.lines() == command("rate", puzzles=puzzles)
    assert rated.lines()[-2:] == ["9.5+ nested chains", "0.0 none"]
    assert (np.isnan(rated.ratings) == (rated.status != "unique")).all()
    steps = command("rate", "--columns", "status,steps", puzzles=puzzles)[1:]
    assert rated.steps.tolist() == [int(line.split(",")[1] or 0) for line in steps]


def test_nested_ratings_and_measures_are_those_of_the_command(command):
    puzzles = [NESTED, PUZZLE, "." * 81]
    rated = gridmill.rate(puzzles, nested=True)
    assert rated.lines() == command("rate", "--nested", puzzles=puzzles)
    assert (rated.nested.tolist(), rated.sort_key[0]) == ([True, False, False], 10.7)
    columns = {"pearl": rated.pearls, "diamond": rated.diamonds}
    for name in ("depth", "backdoor", "automorphisms"):
        columns[name] = getattr(gridmill, name)(puzzles)
        assert columns[name][2] == -1
    rows = command("rate", "--nested", "--columns", ",".join(columns), puzzles=puzzles[:2])[1:]
    expected = [[float(cell) for cell in row.split(",")] for row in rows]
    assert np.column_stack(list(columns.values()))[:2].tolist() == expected


def test_the_hardest_puzzles_sort_last():
    rated = gridmill.rate([NESTED, PUZZLE, "." * 81])
    assert rated.nested.tolist() == [True, False, False]
    assert rated.ratings[0] == 9.5
    assert rated.sort_key[0] > 11.9
    assert rated.sort_key[1] == rated.ratings[1]
    assert np.isnan(rated.sort_key[2])


def test_generate_gives_its_ratings(command):
    flags = ["-n", "20", "--seed", "3", "--difficulty", "hard", "--columns", "rating"]
    made = gridmill.generate(20, 3, difficulty="hard")
    assert made.ratings.tolist() == [float(line) for line in command("generate", *flags)[1:]]


@pytest.mark.parametrize("limit", [None, 1, 63, 64, 65])
def test_one_puzzle_gets_the_count_of_a_batch(limit):
    puzzles = [PUZZLE.replace(digit, ".") for digit in "0157"]
    counts = gridmill.count(puzzles, limit=limit).tolist()
    assert [gridmill.count(puzzle, limit=limit)[0] for puzzle in puzzles] == counts


@pytest.mark.parametrize("symmetry", ["none", "rotate180"])
def test_minimize_gives_the_puzzles_of_the_command(command, symmetry):
    puzzles = mixed(sample("easy.txt"))
    expected = command("minimize", "--seed", 4, "--symmetry", symmetry, puzzles=puzzles)
    boards = digits(puzzles).reshape(-1, 9, 9)
    minimal = gridmill.minimize(boards, seed=4, symmetry=symmetry, threads=3)
    assert minimal.lines() == expected
    assert minimal.puzzles.shape == boards.shape
    unique = minimal.status == "unique"
    assert (minimal.solutions[unique] == gridmill.solve(minimal).solutions[unique]).all()
    assert not minimal.solutions[~unique].any()


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"stop_at": "many"}, "stop_at must be a range"),
        ({"stop_at": 30, "singles": 3}, "cannot be used with"),
        ({"pattern": [1] * 80}, "81 integers"),
        ({"pattern": CLASH}, "has 2 clues"),
        ({"technique": "y-wing"}, "xy-wing"),
    ],
)
def test_generate_refuses_an_impossible_order(options, why):
    with pytest.raises(ValueError, match=why):
        gridmill.generate(1, **options)


def test_canon_gives_the_forms_of_the_command(command):
    puzzles = MIXED * 3
    assert gridmill.to_strings(gridmill.canon(puzzles)) == command("canon", puzzles=puzzles)


def test_augment_gives_the_copies_of_the_command(command):
    expected = command("augment", "--copies", 3, "--seed", 7, puzzles=MIXED)
    assert gridmill.to_strings(gridmill.augment(MIXED, 3, seed=7)) == expected
    assert (
        gridmill.to_strings(gridmill.augment(MIXED[190:], 3, seed=7, start=190)) == expected[570:]
    )


def test_augment_keeps_solutions_with_no_seed():
    made = gridmill.generate(20, seed=1, box="3x2")
    pair = gridmill.augment(made.lines(), 3, solutions=made.solutions, box="3x2")
    for copies in (pair, gridmill.augment(made, 3), gridmill.augment(gridmill.minimize(made), 3)):
        assert len(copies.puzzles) == 60
        assert (gridmill.solve(copies.puzzles, box="3x2").solutions == copies.solutions).all()
    with pytest.raises(ValueError, match="19 solutions for 20 puzzles"):
        gridmill.augment(made, solutions=made.solutions[1:])
    with pytest.raises(ValueError, match="row 0: the solution does not fit"):
        gridmill.augment(made, solutions=made.solutions[::-1])
    with pytest.warns(UserWarning, match="solutions=solutions"):
        gridmill.augment(made.solutions)


def test_augment_disguises_solutions_alike():
    made = gridmill.generate(50, seed=1)
    solved = gridmill.solve(gridmill.augment(made.puzzles, 4, seed=2))
    assert (solved.solutions == gridmill.augment(made.solutions, 4, seed=2)).all()


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"symmetry": "rotate180"}, "--symmetry rotate180"),
        ({"quads": 5, "singles": 9}, "--quads 5 --singles 9"),
        ({"pairs": 0}, "--pairs 0"),
        ({"grids": True}, "--grids"),
        ({"clues": 23}, "--clues 23"),
        ({"clues": (None, 23)}, "--clues ..23"),
        ({"clues": "26.."}, "--clues 26.."),
        ({"rating": (2, 4.2)}, "--rating 2..4.2"),
        ({"rating": "7.1..9.5+"}, "--rating 7.1..9.5+"),
        ({"difficulty": "hard"}, "--difficulty hard"),
        ({"stop_at": (36, 45), "symmetry": "quad"}, "--stop-at 36..45 --symmetry quad"),
        ({"technique": "Naked single"}, "--technique naked-single"),
        ({"pattern": PUZZLE}, f"--pattern {PUZZLE}"),
        ({"pattern": digits([PUZZLE]).reshape(9, 9) > 0}, f"--pattern {PUZZLE}"),
    ],
)
def test_generate_gives_the_puzzles_of_the_command(command, options, flags):
    expected = command("generate", "-n", 60, "--seed", 5, *flags.split())
    assert gridmill.generate(60, 5, **options).lines() == expected
    assert gridmill.generate(23, 5, start=37, threads=3, **options).lines() == expected[37:]


def test_generate_starts_anywhere(command):
    expected = command("generate", "-n", 3 * 10**12, "--shard", f"{10**9}/{10**9}", "--seed", 1)
    made = gridmill.generate(3000, 1, start=3 * 10**12 - 3000)
    assert made.lines() == expected
    assert (gridmill.solve(made).solutions == made.solutions).all()


def test_a_drawn_seed_repeats_the_puzzles():
    made = gridmill.generate(3)
    assert made.lines() == gridmill.generate(3, made.seed).lines() != gridmill.generate(3).lines()


def test_generate_names_the_first_puzzle_that_is_too_rare():
    with pytest.raises(RuntimeError, match="puzzle 7 was not found in 50 attempts"):
        gridmill.generate(40, 1, start=7, clues=17, max_attempts=50, threads=4)


@pytest.mark.parametrize("name", ["typical.txt", "symmetric.csv", "printable.grid"])
def test_read_takes_the_formats_of_the_command(command, name):
    path = ROOT / "datasets" / name
    assert np.array_equal(gridmill.read(path), digits(command("convert", path)))


def test_read_takes_a_column_of_an_archive(tmp_path):
    solution = solutions(PUZZLE)[0]
    path = tmp_path / "set.csv.gz"
    text = f"id,quiz,answer\n1,{PUZZLE},{''.join(map(str, solution))}\n"
    path.write_bytes(gzip.compress(text.encode()))
    assert gridmill.to_strings(gridmill.read(str(path))) == [PUZZLE]
    assert gridmill.read(path, column="answer").tolist() == [solution]
    assert gridmill.read(path, column=3).tolist() == [solution]


def test_read_takes_the_settings_of_the_command(tmp_path):
    letters = PUZZLE.translate(str.maketrans("123456789", "ABCDEFGHI"))
    path = tmp_path / "set.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("guesses.csv", f"{CLASH},{PUZZLE}\n")
        archive.writestr("letters.jsonl", f'"{letters}"\n')
    with pytest.raises(ValueError, match=r"letters\.jsonl.*member="):
        gridmill.read(path)
    guessed = gridmill.read(path, member="guesses.csv", solution_column=1)
    spelled = gridmill.read(path, member="letters.jsonl", input_format="jsonl", symbols="ABCDEFGHI")
    assert gridmill.to_strings(guessed) == gridmill.to_strings(spelled) == [PUZZLE]
    with pytest.raises(ValueError, match="the input formats are"):
        gridmill.read(path, input_format="sheet")


def test_read_says_what_is_wrong(tmp_path):
    path = tmp_path / "set.txt"
    with pytest.raises(FileNotFoundError):
        gridmill.read(path)
    with pytest.raises(IsADirectoryError):
        gridmill.read(tmp_path)
    path.write_text(f"{PUZZLE}\n{PUZZLE[:80]}\n{CLASH}\n")
    with pytest.raises(ValueError, match=r"set\.txt:2: expected 81 cells, found 80"):
        gridmill.read(path)
    assert gridmill.to_strings(gridmill.read(path, errors="skip")) == [PUZZLE, CLASH]


def test_a_result_shows_its_statuses():
    assert repr(gridmill.solve([PUZZLE, CLASH, PUZZLE])) == "<Solved: 2 unique, 1 unsolvable>"
    assert repr(gridmill.rate([])) == "<Rated: no puzzles>"


def test_results_can_be_pickled():
    for result in gridmill.solve(MIXED), gridmill.rate(PUZZLE), gridmill.generate(2):
        assert pickle.loads(pickle.dumps(result)).lines() == result.lines()
