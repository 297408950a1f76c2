"""The command's PDF and SVG files, as pypdf and Python's XML parser read them."""

import re
from xml.etree import ElementTree

import pypdf
import pytest

from reference import CLASH, EMPTY, PUZZLE, sample, solutions

SVG = "{http://www.w3.org/2000/svg}"
SOLUTION = "".join(map(str, solutions(PUZZLE)[0]))


class Page:
    """The words of a page, and its boards, found by where their digits stand."""

    def __init__(self, page):
        self.words, self.boards, self.size = [], [], page.mediabox.upper_right
        self.corners = []
        page.extract_text(visitor_operand_before=self.visit)

    def visit(self, operator, operands, transform, text_matrix):
        if operator == b"cm":
            scale, _, _, _, left, bottom = map(float, operands)
            self.corners.append((left, bottom, left + 900 * scale, bottom + 900 * scale))
            self.boards.append({"/Helvetica-Bold": ["."] * 81, "/Helvetica": ["."] * 81})
        elif operator == b"Tf":
            self.font = operands[0]
        elif operator == b"Tj":
            text = bytes(operands[0]).decode("cp1252")
            if transform[0] == 1:
                self.words.append(text)
            else:
                column, row = int(text_matrix[4] // 100), 8 - int(text_matrix[5] // 100)
                self.boards[-1][self.font][9 * row + column] = text


def read(path):
    return [Page(page) for page in pypdf.PdfReader(path, strict=True).pages]


def boards(pages, section):
    """Each board's digits in bold, and all its digits."""
    found = []
    for page in pages:
        for board in page.boards if section in page.words else []:
            bold, plain = board.values()
            found.append(("".join(bold), "".join(map(max, bold, plain))))
    return found


def remarks(pages):
    """What stands beside each puzzle's number."""
    found = []
    for page in pages:
        for word in page.words[3:] if "Puzzles" in page.words else []:
            if word.startswith("Puzzle "):
                found.append("")
            else:
                found[-1] = word
    return found


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
@pytest.mark.parametrize(("paper", "size"), [("a4", (595.276, 841.89)), ("letter", (612, 792))])
def test_a_book_holds_its_puzzles_and_their_answers(command, tmp_path, per_page, paper, size):
    puzzles, book = sample("easy.txt")[:13], tmp_path / "book.pdf"
    command("solve", "-o", book, "--per-page", per_page, "--paper", paper, puzzles=puzzles)
    pages = read(book)
    assert boards(pages, "Puzzles") == [(puzzle, puzzle) for puzzle in puzzles]
    answers = ["".join(map(str, solutions(puzzle)[0])) for puzzle in puzzles]
    assert boards(pages, "Answers") == list(zip(puzzles, answers, strict=True))
    assert len(pages[0].boards) == per_page
    captions = [word for page in pages for word in page.words if word.startswith("Puzzle ")]
    assert captions == [f"Puzzle {number}" for number in range(1, 14)] * 2
    for number, page in enumerate(pages, 1):
        assert str(number) in page.words
        assert page.size == pytest.approx(size)
        for at, (left, bottom, right, top) in enumerate(page.corners):
            assert min(left, bottom, size[0] - right, size[1] - top) > 53
            assert all(left > other[2] or top < other[1] for other in page.corners[:at])


def test_extracted_text_has_the_clues_in_order(command, tmp_path):
    book = tmp_path / "book.pdf"
    command("convert", "-o", book, "--title", "Rätsel (für Zoë) \\ €", puzzles=[PUZZLE])
    reader = pypdf.PdfReader(book)
    texts = [page.extract_text() for page in reader.pages]
    assert reader.metadata.title == "Rätsel (für Zoë) \\ €"
    assert all(text.startswith(reader.metadata.title) for text in texts)
    digits = [re.sub(r"\D", "", text.split("Puzzle 1")[1]) for text in texts]
    assert digits == [PUZZLE.replace(".", ""), SOLUTION]


def test_levels_come_from_the_job_or_the_input(command, tmp_path):
    book = tmp_path / "book.pdf"
    command("generate", "-n", 2, "--seed", 1, "--difficulty", "hard", "-o", book)
    assert remarks(read(book)) == ["Hard"] * 2
    rows = [",,7.2", ",,12", ",3,1.2", "gentle,3,1.2", "数,,1.2"]
    table = ["puzzle,Level,difficulty,rating", *(f"{PUZZLE},{row}" for row in rows)]
    command("convert", "-o", book, puzzles=table)
    assert remarks(read(book)) == ["Expert", "", "Level 3", "Gentle", "Easy"]
    command("minimize", "-o", book, puzzles=table)
    assert remarks(read(book)) == [""] * 5


def test_a_book_says_which_puzzles_are_faulty_and_trusts_no_given_solution(command, tmp_path):
    book, wrong = tmp_path / "book.pdf", SOLUTION[::-1]
    rows = [f"{puzzle},{wrong}" for puzzle in (PUZZLE, PUZZLE[:70], CLASH, EMPTY)]
    command("convert", "-o", book, puzzles=["puzzle,solution", *rows])
    pages = read(book)
    assert remarks(pages) == ["", "No solution", "Several solutions"]
    assert boards(pages, "Answers")[:2] == [(PUZZLE, SOLUTION), (CLASH, CLASH)]


def test_answers_can_be_left_out_and_a_book_can_be_empty(command, tmp_path):
    book = tmp_path / "book.pdf"
    command("generate", "-n", 8, "--seed", 1, "--columns", "puzzle", "-o", book)
    assert [len(page.boards) for page in read(book)] == [4, 4]
    command("generate", "-n", 0, "--seed", 1, "-o", book)
    assert [page.boards for page in read(book)] == [[]]


def test_svg_draws_each_board_and_tells_clues_from_answers(command):
    def drawn(*arguments, puzzles=()):
        root = ElementTree.fromstring(
            "".join(command(*arguments, "--format", "svg", puzzles=puzzles))
        )
        found = []
        for board in root.findall(f"{SVG}g"):
            cells = {"clues": ["."] * 81, "answers": ["."] * 81}
            for group in board.findall(f"{SVG}g"):
                for text in group:
                    cell = int(text.get("y")) // 100 * 9 + int(text.get("x")) // 100
                    cells[group.get("class")][cell] = text.text
            everything = "".join(map(max, *cells.values()))
            found.append(("".join(cells["clues"]), everything, board.findtext(f"{SVG}text")))
        return found

    assert drawn("solve", puzzles=[PUZZLE, CLASH]) == [
        (PUZZLE, SOLUTION, None),
        (CLASH, CLASH, "unsolvable"),
    ]
    for options in ([], ["--grids"]):
        job = ["generate", "-n", 7, "--seed", 1, *options]
        assert drawn(*job) == [(puzzle, puzzle, None) for puzzle in command(*job)]
