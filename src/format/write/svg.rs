//! One picture of all the boards, in rows of three.

use std::io::{self, BufRead, BufReader, Seek, Write};

use tempfile::SpooledTempFile;

use super::cell::Plain;
use super::drawing::{self, Ink, Look, Numeral};
use super::encoder::{Encoder, Setup, View, Writer, held_back};
use super::figures::{DASHES, Figure, Pen, Picture, Point};
use super::row::Row;
use crate::board::{Key, Rules};

pub(crate) const WRITER: Writer = Writer {
    joins_shards: false,
    has_one_size: true,
    why_not_resumable: Some("the picture starts with its size, which is known only at the end"),
    ..Writer::appending(View::Plain, new)
};

const BOARDS_IN_A_ROW: u64 = 3;

/// In the units of a drawing: the space around the picture, and that beside and below each board.
const MARGIN: u64 = 10;
const GAP: u64 = 100;
const UNITS_IN_A_PIXEL: f64 = 2.5;

/// The start of the words below a board.
const CAPTION: &str = r#"<text class="status""#;

/// A row is one line of elements. The lines wait until their number gives the picture its size.
struct Svg {
    /// The elements of a classic grid.
    grid: String,
    /// The length of its side.
    side: i32,
    held: SpooledTempFile,
    boards: u64,
    has_captions: bool,
}

fn new(setup: &Setup<'_>) -> Result<Box<dyn Encoder>, String> {
    if !setup.schema.has_plain_boards {
        return Err("that draws boards alone".into());
    }
    let classic = Picture::of(setup.shape, &Rules::NONE, Look::SCREEN)?;
    Ok(Box::new(Svg {
        grid: classic.figures.iter().map(element).collect(),
        side: drawing::side(setup.shape),
        held: held_back(),
        boards: 0,
        has_captions: false,
    }))
}

impl Encoder for Svg {
    fn row(&self, row: &Row<'_>, piece: &mut Vec<u8>) {
        let (board, status) = match row.plain() {
            Plain::Answer(board, status) => (board, status),
            Plain::Pair(puzzle, _) => (Some(puzzle), None),
            _ => (None, None),
        };
        // A task that reads nothing has blank records, which are no puzzles.
        let read = row.record.clues();
        let read = read
            .as_ref()
            .filter(|read| read.clue_count() > 0 || read.has_rules() || status.is_some());
        let ruled =
            [board, read].into_iter().flatten().find_map(|it| Some((it.shape(), it.rules()?)));
        let picture = ruled.map(|(shape, rules)| Picture::of(shape, rules, Look::SCREEN));
        let (mut elements, mut words) = match picture {
            None => (self.grid.clone(), Vec::new()),
            Some(Ok(picture)) => (picture.figures.iter().map(element).collect(), picture.words),
            Some(Err(rule)) => return row.refuse_rule(rule),
        };
        words.extend(status.as_deref());
        if let Some(board) = board.or(read) {
            let clues = read.filter(|read| board.solves(read)).unwrap_or(board);
            let has_cages = ruled.is_some_and(|(_, rules)| rules.of(Key::Cage).next().is_some());
            let marks = drawing::marks(&drawing::masks(clues), board, Look::SCREEN, has_cages);
            elements += &digits(&marks);
        }
        if !words.is_empty() {
            let (x, y, words) =
                (self.side / 2, self.side + 65, quick_xml::escape::escape(words.join(", ")));
            let size = (2 * self.side / words.len() as i32).min(50);
            elements += &format!(r#"{CAPTION} x="{x}" y="{y}" font-size="{size}">{words}</text>"#);
        }
        piece.extend_from_slice(elements.as_bytes());
        piece.push(b'\n');
    }

    fn append(&mut self, piece: &[u8], _: &mut dyn Write) -> io::Result<()> {
        self.boards += memchr::memchr_iter(b'\n', piece).count() as u64;
        self.has_captions |= memchr::memmem::find(piece, CAPTION.as_bytes()).is_some();
        self.held.write_all(piece)
    }

    fn end(&mut self, file: &mut dyn Write) -> io::Result<()> {
        let step = self.side as u64 + GAP;
        let length = |boards: u64| (boards * step).saturating_sub(GAP) + 2 * MARGIN;
        let width = length(self.boards.min(BOARDS_IN_A_ROW));
        let height =
            length(self.boards.div_ceil(BOARDS_IN_A_ROW)) + if self.has_captions { GAP } else { 0 };
        let [across, down] = [width, height].map(|units| units as f64 / UNITS_IN_A_PIXEL);
        let mut file = io::BufWriter::new(file);
        writeln!(
            file,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">"#
        )?;
        writeln!(file, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
        self.held.rewind()?;
        for (place, elements) in (0..).zip(BufReader::new(&mut self.held).lines()) {
            let [x, y] =
                [place % BOARDS_IN_A_ROW, place / BOARDS_IN_A_ROW].map(|at| MARGIN + at * step);
            writeln!(file, r#"<g class="board" transform="translate({x} {y})">{}</g>"#, elements?)?;
        }
        writeln!(file, "</svg>")?;
        file.flush()
    }
}

fn element(figure: &Figure) -> String {
    match figure {
        Figure::Stroke { lines, width, gray, style } => {
            let path = |line: &Vec<Point>| {
                let points = Vec::from_iter(line.iter().map(|(x, y)| format!("{x} {y}")));
                // A line of no length is not drawn by every viewer.
                format!("M{}{}", points.join("L"), if line.len() == 1 { "h.1" } else { "" })
            };
            let [dash, gap] = DASHES.map(|widths| widths * width);
            let style = match style {
                Pen::Square => r#"stroke-linecap="square""#,
                Pen::Round => r#"stroke-linecap="round" stroke-linejoin="round""#,
                Pen::Dashed => &format!(r#"stroke-dasharray="{dash} {gap}""#),
            };
            let (lines, stroke) = (String::from_iter(lines.iter().map(path)), color(*gray));
            format!(
                r#"<path d="{lines}" fill="none" stroke="{stroke}" stroke-width="{width}" {style}/>"#
            )
        }
        Figure::Label { text, at: (x, y), size, gray } => {
            let fill = color(*gray);
            format!(
                r#"<text class="label" x="{x}" y="{y}" font-size="{size}" text-anchor="start" fill="{fill}">{text}</text>"#
            )
        }
    }
}

/// A group for each run of marks in one ink, which keeps the digits in reading order.
fn digits(marks: &[Numeral]) -> String {
    let text = |Numeral { symbol, x, y, .. }: &Numeral| {
        format!(r#"<text x="{x}" y="{y}">{}</text>"#, char::from(*symbol))
    };
    let groups = marks.chunk_by(|one, next| one.ink == next.ink).map(|run| {
        let Ink { name, size, is_bold, gray } = run[0].ink;
        let (weight, fill) = (if is_bold { "bold" } else { "normal" }, color(gray));
        let texts: String = run.iter().map(text).collect();
        format!(r#"<g class="{name}" font-size="{size}" font-weight="{weight}" fill="{fill}">{texts}</g>"#)
    });
    groups.collect()
}

fn color(gray: u8) -> String {
    format!("#{gray:02x}{gray:02x}{gray:02x}")
}
