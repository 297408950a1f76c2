"""The command's PDF and SVG files, as pypdf and Python's XML parser read them."""

import io
import json
import re
from xml.etree import ElementTree

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont

from pdf import Book
from reference import CLASH, EMPTY, PUZZLE, sample, solutions

SVG = "{http://www.w3.org/2000/svg}"
SOLUTION = "".join(map(str, solutions(PUZZLE)[0]))
INCH = 72
PAPERS = {
    "a4": (595.276, 841.89),
    "letter": (612, 792),
    "6x9in": (432, 648),
    "148x210mm": (419.528, 595.276),
    "11x8.5in": (792, 612),
}
# A variant, the heading of its section, and a word of its rules.
VARIANTS = [
    ("x", "Diagonal", "diagonal"),
    ("windoku", "Windoku", "window"),
    ("anti-knight", "Anti-knight", "knight"),
    ("anti-king", "Anti-king", "corner"),
    ("disjoint", "Disjoint groups", "place"),
    ("non-consecutive", "Non-consecutive", "differ by 1"),
    ("jigsaw", "Jigsaw", "region"),
    ("killer", "Killer", "sum"),
    ("thermo", "Thermo", "bulb"),
    ("arrow", "Arrow", "circle"),
    ("kropki", "Kropki", "dot"),
]


@pytest.fixture
def book(command, tmp_path):
    """Runs a command that writes a PDF, and reads that back."""

    def make(*arguments, puzzles=()):
        command(*arguments, "-o", tmp_path / "book.pdf", puzzles=puzzles)
        return Book(tmp_path / "book.pdf")

    return make


@pytest.fixture(scope="module")
def mixed(command):
    """Rows of JSON: two puzzles of each of three sizes, and then of each variant."""
    kinds = [["--size", 4], ["--box", "3x2"], ["--size", 12, "--stop-at", 90]]
    kinds += [["--variant", name, "--stop-at", 30] for name, *_ in VARIANTS]
    job = ["generate", "-n", 2, "--seed", 1, "--format", "jsonl"]
    return [row for kind in kinds for row in command(*job, *kind)]


def boards(book):
    """The boards of the puzzles and those of the answers, each with its page's number."""
    found = [(board, page.number) for page in book.pages() for board in page.boards]
    return found[: len(found) // 2], found[len(found) // 2 :]


def remarks(book):
    """What stands between each puzzle's number and the page of its answer."""
    return ["".join(board.caption[1:-1]) for board, _ in boards(book)[0]]


def with_levels(*levels):
    return ["puzzle,level", *(f"{PUZZLE},{level}" for level in levels)]


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
@pytest.mark.parametrize("paper", ["a4", "6x9in"])
def test_each_puzzle_leads_to_its_answer_and_back(book, per_page, paper):
    given = sample("easy.txt")[:13]
    made = book("solve", "--per-page", per_page, "--paper", paper, puzzles=given)
    assert len(made.page(3).boards) == per_page
    assert len(made) % 2 == 0
    pairs = zip(given, *boards(made), strict=True)
    for number, (line, (puzzle, front), (answer, back)) in enumerate(pairs, 1):
        assert puzzle.digits == puzzle.clues == answer.clues == line
        assert answer.digits == "".join(map(str, solutions(line)[0]))
        assert puzzle.caption == [f"Puzzle {number}", f"Answers p. {back}"]
        assert answer.caption == [f"Puzzle {number}", f"p. {front}"]


@pytest.mark.parametrize(
    ("paper", "flags", "smallest"),
    [
        *((paper, [], 7) for paper in PAPERS),
        ("6x9in", ["--per-page", 6], 7),
        ("letter", ["--large-print"], 16),
        ("6x9in", ["--large-print"], 16),
    ],
)
def test_every_page_is_fit_to_print(book, mixed, paper, flags, smallest):
    title = "A Title That Is Far Too Long For Any One Line " * 3
    pages = book("convert", "--paper", paper, "--title", title, *flags, puzzles=mixed).pages()
    assert sum(len(page.boards) for page in pages) == 2 * len(mixed)
    for page in pages if pages[-1].texts else pages[:-1]:
        assert (page.width, page.height) == pytest.approx(PAPERS[paper], abs=0.01)
        assert min(text.size for text in page.texts) >= smallest
        assert all(stroke.width >= 0.75 for stroke in page.strokes)
        left, bottom, right, top = page.margins()
        inner, outer = (left, right) if page.number % 2 else (right, left)
        assert inner > 0.624 * INCH
        assert min(outer, bottom, top) > 0.499 * INCH
        assert page.number == 1 or str(page.number) in page.words
        for at, one in enumerate(page.boards):
            assert all(one.left > it.right or one.top < it.bottom for it in page.boards[:at])


@pytest.mark.parametrize(
    ("pages", "least"),
    [(150, 0.375), (152, 0.5), (300, 0.5), (302, 0.625), (502, 0.75), (700, 0.75), (702, 0.875)],
)
def test_the_gutter_grows_with_the_pages_and_is_mirrored(book, pages, least):
    job = ["--columns", "puzzle", "--per-page", 1, "--paper", "6x9in"]
    made = book("convert", *job, puzzles=[PUZZLE] * (pages - 2))
    assert len(made) == pages
    gutter, outer = (least + 0.25) * INCH, 0.5 * INCH
    assert made.page(3).margins()[::2] == pytest.approx((gutter, outer), abs=0.1)
    assert made.page(pages).margins()[::2] == pytest.approx((outer, gutter), abs=0.1)


def test_a_chosen_gutter_is_kept(book):
    made = book("convert", "--gutter", "25.4mm", puzzles=[PUZZLE] * 9)
    assert (made.page(3).margins()[0], made.page(4).margins()[2]) == pytest.approx(
        (72, 72), abs=0.1
    )


def test_each_level_has_a_new_page_a_bookmark_and_a_line_of_the_contents(book):
    levels = ["Łatwe"] * 5 + ["Μέτριο"] * 2 + ["Трудно"]
    made = book("convert", "--title", "Tytuł", "--subtitle", "Tom 1", puzzles=with_levels(*levels))
    starts = [("Łatwe", 3), ("Μέτριο", 5), ("Трудно", 6), ("Answers", 7)]
    assert made.page(1).words == ["Tytuł", "Tom 1"]
    assert made.bookmarks == [("Contents", 2), *starts]
    assert made.page(2).words[1:9] == [str(part) for start in starts for part in start]
    assert all(made.page(page).words[0] == name for name, page in starts)
    assert remarks(made) == levels
    assert (len(made), made.page(8).words) == (8, [])


def test_the_contents_go_on_over_pages(book):
    made = book("convert", "--paper", "6x9in", puzzles=with_levels(*range(1, 41)))
    listed = made.page(2).words[1:-2] + made.page(3).words[1:-2]
    assert listed == [str(part) for bookmark in made.bookmarks[1:] for part in bookmark]
    assert made.bookmarks[1] == ("Level 1", 4)


def test_unsorted_levels_keep_their_order_and_share_their_pages(book):
    levels = ["Hard", "Easy", "Hard", "Medium"] * 2
    made = book("convert", puzzles=with_levels(*levels))
    assert made.bookmarks == [("Contents", 2), ("Sudoku", 3), ("Answers", 5)]
    assert remarks(made) == levels


def test_a_book_holds_several_sizes_and_every_variant(book, mixed):
    made, rows = book("convert", puzzles=mixed), [json.loads(row) for row in mixed]
    puzzles, answers = boards(made)
    assert [board.clues for board, _ in puzzles] == [row["puzzle"] for row in rows]
    assert [board.digits for board, _ in answers] == [row["solution"] for row in rows]
    sections = [("4×4", "1–4"), ("6×6", "1–6"), ("12×12", "1–9, A–C")]  # noqa: RUF001
    sections += [(name, word) for _, name, word in VARIANTS]
    for (name, word), bookmark in zip(sections, made.bookmarks[1:-1], strict=True):
        heading, rules, *_ = made.page(bookmark[1]).words
        assert heading == bookmark[0] == name
        assert word in rules
    for (board, _), row in zip(puzzles, rows, strict=True):
        cages = row.get("fpuzzles", {}).get("killercage", [])
        assert sorted(board.labels) == sorted(cage["value"] for cage in cages)
        assert sum(stroke.is_dashed for stroke in board.strokes) == len(cages)


@pytest.mark.parametrize("variant", [name for name, *_ in VARIANTS])
def test_pdf_and_svg_draw_the_same_lines(book, command, variant):
    job = ["generate", "-n", 1, "--seed", 1, "--variant", variant, "--stop-at", 30]
    board = book(*job, "--per-page", 1).page(1).boards[0]
    paths = ElementTree.fromstring("".join(command(*job, "--format", "svg"))).iter(f"{SVG}path")
    for stroke, path in zip(board.strokes, paths, strict=True):
        (x, y), scale = stroke.points[0], 900 / (board.right - board.left)
        start = tuple(map(int, re.match(r"M(\d+) (\d+)", path.get("d")).groups()))
        assert ((x - board.left) * scale, (board.top - y) * scale) == pytest.approx(start, abs=1.5)
        assert stroke.gray == pytest.approx(int(path.get("stroke")[-2:], 16) / 255, abs=0.01)


def test_a_single_sheet_stays_one(book):
    title = "Rätsel (für Zoë) \\ €"
    made = book("convert", "--title", title, "--subtitle", "Mai", puzzles=with_levels(*"abcd"))
    assert (len(made), made.bookmarks, made.reader.metadata.title) == (2, [], title)
    assert made.page(1).words[:2] == [title, "Mai"]
    assert remarks(made) == list("ABCD")
    assert len(book("generate", "-n", 4, "--seed", 1, "--columns", "puzzle")) == 1
    unanswered = book("convert", "--no-answers", puzzles=with_levels(*"abcd"))
    assert len(unanswered) == 1
    assert set("ABCD") <= set(unanswered.page(1).words)


def test_extracted_text_has_the_clues_in_order(book):
    texts = [page.extract_text() for page in book("convert", puzzles=[PUZZLE]).reader.pages]
    digits = [re.sub(r"\D", "", re.split(r"p\. \d", text)[1]) for text in texts]
    assert digits == [PUZZLE.replace(".", "") + "1", SOLUTION + "2"]


def test_words_are_translated(book):
    # The accent is a character of its own, as some systems write it.
    words = "puzzle=Ra\u0308tsel,answers=Lösungen,contents=Inhalt,page=S.,easy=Leicht"
    rules = "rules=Jede Zeile, Spalte und Box hat {digits}."
    made = book("convert", "--words", words, "--words", rules, puzzles=with_levels(*["easy"] * 5))
    assert made.bookmarks == [("Inhalt", 2), ("Leicht", 3), ("Lösungen", 5)]
    assert made.page(3).words[1] == "Jede Zeile, Spalte und Box hat 1\u20139."
    assert made.page(3).boards[0].caption == ["Rätsel 1", "Leicht", "Lösungen S. 5"]


def test_the_fonts_are_embedded_with_only_the_glyphs_in_use(book):
    fonts = book("convert", puzzles=[PUZZLE]).fonts.values()
    assert [font.name for font in fonts] == ["NotoSans-Regular", "NotoSans-Bold"]
    for font in fonts:
        # Glyph 0 is always there, and a few glyphs are made of others.
        assert 1 <= TTFont(io.BytesIO(font.file))["maxp"].numGlyphs - len(font.characters) < 5


def font_of_triangles(is_truetype):
    """A font that has nothing but two Japanese characters."""
    names, builder = [".notdef", "first", "second"], FontBuilder(1000, isTTF=is_truetype)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord("数"): "first", ord("独"): "second"})
    pen = TTGlyphPen(None) if is_truetype else T2CharStringPen(900, None)
    pen.moveTo((0, 0))
    pen.lineTo((400, 700))
    pen.lineTo((800, 0))
    pen.closePath()
    if is_truetype:
        builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    else:
        builder.setupCFF("Triangles", {}, dict.fromkeys(names, pen.getCharString()), {})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (900, 0)))
    builder.setupHorizontalHeader()
    builder.setupNameTable({"psName": "Triangles"})
    builder.setupPost()
    return builder.font


@pytest.mark.parametrize("extension", ["ttf", "otf", "ttc"])
def test_another_font_brings_its_characters(book, tmp_path, extension):
    path, font = tmp_path / f"font.{extension}", font_of_triangles(extension != "otf")
    collection = TTCollection()
    collection.fonts.append(font)
    (collection if extension == "ttc" else font).save(path)
    made = book("convert", "--font", path, "--title", "数独 1", puzzles=[PUZZLE])
    title, rest = made.page(1).texts[:2]
    assert (title.text, title.font, rest.text) == ("数独", "Triangles", " 1")
    assert title.right - title.left == pytest.approx(2 * 0.9 * title.size)


def test_levels_come_from_the_job_or_the_input(book):
    assert remarks(book("generate", "-n", 2, "--seed", 1, "--difficulty", "hard")) == ["Hard"] * 2
    rows = [",,7.2", ",,12", ",3,1.2", "gentle,3,1.2", ",,1.2"]
    table = ["puzzle,Level,difficulty,rating", *(f"{PUZZLE},{row}" for row in rows)]
    assert remarks(book("convert", puzzles=table)) == ["Expert", "", "Level 3", "Gentle", "Easy"]
    assert remarks(book("minimize", puzzles=table)) == [""] * 5


def test_a_book_says_which_puzzles_are_faulty_and_trusts_no_given_solution(book):
    rows = [f"{puzzle},{SOLUTION[::-1]}" for puzzle in (PUZZLE, PUZZLE[:70], CLASH, EMPTY)]
    made = book("convert", puzzles=["puzzle,solution", *rows])
    assert remarks(made) == ["", "No solution", "Several solutions"]
    assert [board.digits for board, _ in boards(made)[1][:2]] == [SOLUTION, CLASH]


def test_pencilmarks_are_printed_large_enough(book):
    marks = "".join("12345678." if cell == "." else "123456789" for cell in PUZZLE)
    page = book("solve", "--paper", "6x9in", "--per-page", 6, puzzles=[marks]).page(1)
    assert sum(len(word) == 1 for word in page.words) > 8 * PUZZLE.count(".")
    assert min(text.size for text in page.texts) >= 7


def test_answers_can_be_left_out_and_a_book_can_be_empty(book):
    made = book("generate", "-n", 8, "--seed", 1, "--columns", "puzzle")
    assert [len(page.boards) for page in made.pages()] == [4, 4]
    assert made.page(1).boards[0].caption == ["Puzzle 1"]
    assert [page.boards for page in book("generate", "-n", 0, "--seed", 1).pages()] == [[]]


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
