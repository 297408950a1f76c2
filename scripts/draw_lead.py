#!/usr/bin/env python3
"""Draws docs/lead.svg, the README's chart, from the solving table of docs/performance.md."""

from timing import ROOT

SERIES = {"tdoku": "#9aa5b1", "`sudoku`": "#616e7c", "gridmill": "#1f77d0"}
WIDTH, LEFT, LONGEST, BAR, TOP = 720, 110, 500, 11, 58


def read_table() -> list[dict[str, str]]:
    section = (ROOT / "docs/performance.md").read_text().split("## Solving")[1].split("\n## ")[0]
    lines = next(part for part in section.split("\n\n") if part.startswith("|")).splitlines()
    titles, _, *rows = ([cell.strip() for cell in line.strip("|").split("|")] for line in lines)
    return [dict(zip(titles, row, strict=True)) for row in rows]


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{style}>{words}</text>'


def box(x: float, y: float, width: float, color: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{BAR - 1}" fill="{color}"/>'


def main() -> None:
    rows = read_table()
    title = "Puzzles solved in a given time, relative to the faster peer"
    shapes = [text(12, 22, title, ' font-size="15" font-weight="bold"')]
    for index, (name, color) in enumerate(SERIES.items()):
        left, label = LEFT + 120 * index, name.replace("`sudoku`", "sudoku crate")
        shapes += [box(left, 34, BAR, color), text(left + 16, 43, label)]
    scale = LONGEST / max(float(row["Lead"].rstrip("x")) for row in rows)
    for index, row in enumerate(rows):
        top = TOP + index * 4 * BAR
        peer = min(float(row[name]) for name in list(SERIES)[:2])
        shapes.append(text(LEFT - 8, top + 2 * BAR - 2, row["Set"], ' text-anchor="end"'))
        for place, (name, color) in enumerate(SERIES.items()):
            shapes.append(box(LEFT, top + place * BAR, scale * peer / float(row[name]), color))
        end = LEFT + scale * peer / float(row["gridmill"])
        shapes.append(text(end + 6, top + 3 * BAR - 2, row["Lead"], ' font-weight="bold"'))
    height = TOP + len(rows) * 4 * BAR
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'font-family="sans-serif" font-size="12" fill="#1f2933" role="img"><title>{title}</title>'
        '<rect width="100%" height="100%" fill="white"/>'
    )
    (ROOT / "docs/lead.svg").write_text("\n".join([opening, *shapes, "</svg>\n"]))


if __name__ == "__main__":
    main()
