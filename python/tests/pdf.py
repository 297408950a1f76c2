"""Reads back what a PDF shows: each text and each stroke, with its place and its size in points."""

import re
from dataclasses import dataclass

import pypdf


@dataclass
class Text:
    text: str
    font: str
    size: float
    left: float
    right: float
    baseline: float


@dataclass
class Stroke:
    points: list
    width: float
    gray: float
    is_dashed: bool

    def box(self):
        """Left, bottom, right and top."""
        (xs, ys), half = zip(*self.points, strict=True), self.width / 2
        return min(xs) - half, min(ys) - half, max(xs) + half, max(ys) + half


class Font:
    def __init__(self, font):
        self.name = font["/BaseFont"].split("+")[1]
        pairs = font["/ToUnicode"].get_data().decode().split("endcodespacerange")[1]
        self.characters = {
            int(code, 16): bytes.fromhex(text).decode("utf-16-be")
            for code, text in re.findall(r"<(\w+)> <(\w+)>", pairs)
        }
        glyphs = font["/DescendantFonts"][0].get_object()
        first, widths = glyphs["/W"]
        self.widths = dict(enumerate(widths, first))
        described = glyphs["/FontDescriptor"]
        self.file = (described.get("/FontFile2") or described["/FontFile3"]).get_object().get_data()


class Board:
    """A grid, found by its thin gray lines, with its caption and its digits."""

    def __init__(self, lines, page):
        self.size = len(lines.points) // 4 + 1
        xs, ys = zip(*lines.points, strict=True)
        self.left, self.bottom, self.right, self.top = min(xs), min(ys), max(xs), max(ys)
        cell = (self.right - self.left) / self.size
        near = [it for it in page.texts if self.left - 9 < it.left < self.right]
        above = [it for it in near if it.baseline > self.top]
        line = min(it.baseline for it in above)
        self.caption = [it.text for it in above if it.baseline == line]
        self.strokes = [it for it in page.strokes if all(map(self.holds, it.points))]
        clues, digits, self.labels = ["."] * self.size**2, ["."] * self.size**2, []
        for it in (it for it in near if self.holds((it.left, it.baseline))):
            column, part = divmod(((it.left + it.right) / 2 - self.left) / cell, 1)
            if abs(part - 0.5) > 0.02:
                self.labels.append(it.text)
                continue
            place = int((self.top - it.baseline) / cell) * self.size + int(column)
            digits[place] = it.text
            clues[place] = it.text if "Bold" in it.font else "."
        self.clues, self.digits = "".join(clues), "".join(digits)

    def holds(self, point):
        x, y = point
        return self.left - 1 < x < self.right + 1 and self.bottom - 1 < y < self.top + 1


class Page:
    def __init__(self, page, number, fonts):
        self.number, self.texts, self.strokes = number, [], []
        self.width, self.height = map(float, page.mediabox.upper_right)
        self.read(page.get_contents().operations, fonts)
        self.words = [it.text for it in self.texts]
        grids = [it for it in self.strokes if it.gray == 0.47]
        self.boards = [Board(lines, self) for lines in grids]

    def read(self, operations, fonts):
        scale, left, bottom, font, size, saved = 1, 0, 0, None, 0, []
        for operands, operator in operations:
            match operator:
                case b"q":
                    stroke = Stroke([], 1, 0, False)
                    saved.append((scale, left, bottom, font, size))
                case b"Q":
                    scale, left, bottom, font, size = saved.pop()
                case b"cm":
                    assert scale == 1
                    assert operands[:4] == [operands[0], 0, 0, operands[0]]
                    scale, left, bottom = map(float, operands[3:])
                case b"w":
                    stroke.width = float(operands[0]) * scale
                case b"G":
                    stroke.gray = float(operands[0])
                case b"d":
                    stroke.is_dashed = True
                case b"m" | b"l":
                    right, up = map(float, operands)
                    stroke.points.append((left + right * scale, bottom + up * scale))
                case b"S":
                    self.strokes.append(stroke)
                case b"Tf":
                    font, size = fonts[operands[0]], float(operands[1])
                case b"BT":
                    start, y = left, bottom
                case b"Td":
                    x = start = start + float(operands[0]) * scale
                    y += float(operands[1]) * scale
                case b"Tj":
                    data = operands[0].original_bytes
                    codes = [data[at] * 256 + data[at + 1] for at in range(0, len(data), 2)]
                    text = "".join(font.characters[code] for code in codes)
                    end = x + sum(font.widths[code] for code in codes) * size * scale / 1000
                    self.texts.append(Text(text, font.name, size * scale, x, end, y))
                    x = end
                case _:
                    # Anything else, such as a text matrix, would make these sizes wrong.
                    assert operator in (b"J", b"j", b"g", b"ET")

    def margins(self):
        """The free space at the left, at the bottom, at the right and at the top."""
        boxes = [stroke.box() for stroke in self.strokes] + [
            (it.left, it.baseline - it.size / 4, it.right, it.baseline + it.size * 3 / 4)
            for it in self.texts
        ]
        left, bottom, right, top = zip(*boxes, strict=True)
        return min(left), min(bottom), self.width - max(right), self.height - max(top)


class Book:
    def __init__(self, path):
        self.reader = reader = pypdf.PdfReader(path, strict=True)
        fonts = reader.pages[0]["/Resources"]["/Font"]
        self.fonts = {name: Font(font.get_object()) for name, font in fonts.items()}
        self.bookmarks = [
            (it.title, reader.get_destination_page_number(it) + 1) for it in reader.outline
        ]

    def __len__(self):
        return len(self.reader.pages)

    def page(self, number):
        return Page(self.reader.pages[number - 1], number, self.fonts)

    def pages(self):
        return [self.page(number) for number in range(1, len(self) + 1)]
