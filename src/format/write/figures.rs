//! The picture of a board's lines and of a variant's rules, in the units of a [drawing](super::drawing).

use super::drawing::{CELL, DIGIT_HEIGHT, Look, measures};
use crate::board::{Key, Rule, Rules, Shape, edges};

pub(super) type Point = (i32, i32);

/// Grays are from 0 for black to 255 for white.
pub(super) enum Figure {
    /// Each line is the points that it goes through.
    Stroke { lines: Vec<Vec<Point>>, width: i32, gray: u8, style: Pen },
    /// Small text, by the start of its baseline.
    Label { text: String, at: Point, size: i32, gray: u8 },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pen {
    Square,
    /// A line of one point is then a disc.
    Round,
    Dashed,
}

/// The lengths of a dash and of the gap after it, in widths of their line.
pub(super) const DASHES: [i32; 2] = [3, 2];

const LABEL_SIZE: i32 = 24;
const WHITE: u8 = 255;
/// How far an area's outline is from the sides of its cells, unless the lines are heavy.
const INSET: i32 = 9;

/// What lies under the digits, in the order to draw in, and words for the rules that have no picture.
pub(super) struct Picture {
    pub(super) figures: Vec<Figure>,
    pub(super) words: Vec<&'static str>,
    size: i32,
    look: Look,
}

impl Picture {
    /// Fails with the name of a rule that it cannot show.
    pub(super) fn of(shape: Shape, rules: &Rules, look: Look) -> Result<Self, &'static str> {
        let mut picture =
            Self { figures: Vec::new(), words: Vec::new(), size: shape.size() as i32, look };
        for key in [Key::Cage, Key::ExtraRegion] {
            picture
                .are_plain(rules.of(key).map(|rule| &rule.cells[..]), key)
                .then_some(())
                .ok_or(key.name())?;
        }
        rules.of(Key::ExtraRegion).for_each(|region| picture.shade(&region.cells));
        for rule in &rules.list {
            picture.beneath(rule, rules).ok_or(rule.key.name())?;
        }
        picture.grid(shape, rules).ok_or("region")?;
        rules.list.iter().for_each(|rule| picture.above(rule));
        Ok(picture)
    }

    fn stroke(&mut self, lines: Vec<Vec<Point>>, width: i32, gray: u8, style: Pen) {
        self.figures.push(Figure::Stroke { lines, width: width.max(self.look.thin), gray, style });
    }

    fn centre(&self, cell: u8) -> Point {
        let cell = i32::from(cell);
        (cell % self.size * CELL + CELL / 2, cell / self.size * CELL + CELL / 2)
    }

    fn centres(&self, cells: &[u8]) -> Vec<Point> {
        cells.iter().map(|&cell| self.centre(cell)).collect()
    }

    /// The steps between two cells, across and down.
    fn distance(&self, a: u8, b: u8) -> [i32; 2] {
        let (a, b) = (self.centre(a), self.centre(b));
        [(a.0 - b.0).abs() / CELL, (a.1 - b.1).abs() / CELL]
    }

    fn share_a_side(&self, a: u8, b: u8) -> bool {
        self.distance(a, b).iter().sum::<i32>() == 1
    }

    fn is_connected(&self, area: &[u8]) -> bool {
        let mut reached = area[..1].to_vec();
        while let Some(&next) = area.iter().find(|it| {
            !reached.contains(it) && reached.iter().any(|&own| self.share_a_side(own, **it))
        }) {
            reached.push(next);
        }
        reached.len() == area.len()
    }

    /// Whether outlines would show which cells belong together. One extra region needs none.
    fn are_plain<'a>(&self, areas: impl Iterator<Item = &'a [u8]> + Clone, key: Key) -> bool {
        let mut cells = Vec::from_iter(areas.clone().flatten());
        cells.sort_unstable();
        key == Key::ExtraRegion && areas.clone().count() == 1
            || cells.windows(2).all(|it| it[0] != it[1]) && { areas }
                .all(|area| self.is_connected(area))
    }

    fn shade(&mut self, area: &[u8]) {
        let cells = self.centres(area).into_iter().map(|centre| vec![centre]);
        self.stroke(cells.collect(), CELL, 228, Pen::Square);
        self.stroke(self.outline(area), 3, 170, Pen::Square);
    }

    /// What goes under the lines of the grid. `None` if the rule cannot be shown.
    fn beneath(&mut self, Rule { key, cells, others, .. }: &Rule, rules: &Rules) -> Option<()> {
        let (side, line) = (self.size * CELL, self.centres(cells));
        let has_all_dots = [Key::NonConsecutive, Key::NoOtherRatio]
            .iter()
            .all(|&it| rules.of(it).next().is_some());
        match key {
            Key::FallingDiagonal => {
                self.stroke(vec![vec![(0, 0), (side, side)]], 4, 165, Pen::Round)
            }
            Key::RisingDiagonal => {
                self.stroke(vec![vec![(0, side), (side, 0)]], 4, 165, Pen::Round)
            }
            Key::AntiKnight => self.words.push("anti-knight"),
            Key::AntiKing => self.words.push("anti-king"),
            Key::Disjoint => self.words.push("disjoint groups"),
            Key::NonConsecutive => {
                self.words.push(if has_all_dots { "all dots are given" } else { "non-consecutive" })
            }
            Key::NoOtherRatio => {
                self.words.extend((!has_all_dots).then_some("all black dots are given"))
            }
            Key::Thermometer => {
                self.stroke(vec![vec![line[0]]], 76, 205, Pen::Round);
                self.stroke(vec![line], 28, 205, Pen::Round);
            }
            Key::Arrow => self.arrow(line, self.centres(others)),
            Key::Difference | Key::Ratio => self.share_a_side(cells[0], cells[1]).then_some(())?,
            Key::Cage | Key::ExtraRegion => {}
            _ => return None,
        }
        Some(())
    }

    fn arrow(&mut self, mut line: Vec<Point>, bulb: Vec<Point>) {
        let [before, last] = [line[line.len() - 2], line[line.len() - 1]];
        let (x, y) = ((last.0 - before.0).signum(), (last.1 - before.1).signum());
        let length = if x * y == 0 { 14 } else { 10 };
        let (x, y, tip) = (x * length, y * length, (last.0 + x * length, last.1 + y * length));
        let head = vec![(tip.0 - x - y, tip.1 - y + x), tip, (tip.0 - x + y, tip.1 - y - x)];
        line.push(tip);
        self.stroke(vec![line, head], 5, 160, Pen::Round);
        self.stroke(vec![bulb.clone()], 80, 160, Pen::Round);
        self.stroke(vec![bulb], 80 - 2 * self.look.thin.max(5), WHITE, Pen::Round);
    }

    /// Thin lines between all cells, and thick ones between regions. `None` if a region is in pieces.
    fn grid(&mut self, shape: Shape, rules: &Rules) -> Option<()> {
        let ([size, box_rows, box_columns], side) = (measures(shape), self.size * CELL);
        let across = |row: i32| vec![(0, row * CELL), (side, row * CELL)];
        let down = |column: i32| vec![(column * CELL, 0), (column * CELL, side)];
        let lines = (1..size).flat_map(|at| [across(at), down(at)]);
        self.stroke(lines.collect(), self.look.thin, 119, Pen::Square);
        let mut walls = vec![across(0), across(size), down(0), down(size)];
        if rules.regions.is_some() {
            let [.., regions] = rules.houses(shape);
            self.are_plain(regions.iter().map(Vec::as_slice), Key::Cage).then_some(())?;
            let region_of = rules.region_of_each_cell(shape);
            for [a, b] in edges(shape.size())
                .filter(|&[a, b]| region_of[usize::from(a)] != region_of[usize::from(b)])
            {
                let ((x, y), is_beside) = (self.centre(b), a + 1 == b);
                let corner = (x - CELL / 2, y - CELL / 2);
                walls.push(vec![
                    corner,
                    if is_beside {
                        (corner.0, corner.1 + CELL)
                    } else {
                        (corner.0 + CELL, corner.1)
                    },
                ]);
            }
        } else if box_rows > 1 {
            // The boxes of a prime size are its rows, which need no walls.
            walls.extend((1..box_columns).map(|band| across(band * box_rows)));
            walls.extend((1..box_rows).map(|stack| down(stack * box_columns)));
        }
        self.stroke(walls, self.look.thick, 0, Pen::Square);
        Some(())
    }

    /// What goes over them.
    fn above(&mut self, Rule { key, cells, value, .. }: &Rule) {
        let (text, size) = (value.to_string(), LABEL_SIZE.max(self.look.smallest_text));
        let (width, height) = (text.len() as i32 * size * 4 / 7, size * DIGIT_HEIGHT / 100);
        match key {
            Key::Cage => {
                self.stroke(self.outline(cells), 2, 0, Pen::Dashed);
                if *value > 0 && self.look.has_labels {
                    // The sum stands on a white patch, which hides the corner of the outline.
                    let ((x, y), patch) = (self.centre(cells[0]), height + 6);
                    let corner = self.look.thick / 2 + 2 - CELL / 2;
                    let (left, y) = (x + corner, y + corner + patch / 2);
                    let ends =
                        [left + patch / 2, left + (width + 4 - patch / 2).max(patch / 2 + 1)];
                    self.stroke(vec![ends.map(|x| (x, y)).into()], patch, WHITE, Pen::Square);
                    let at = (left + 1, y + height / 2);
                    self.figures.push(Figure::Label { text, at, size, gray: 0 });
                }
            }
            Key::Difference | Key::Ratio => {
                let (a, b, is_white) =
                    (self.centre(cells[0]), self.centre(cells[1]), *key == Key::Difference);
                let (x, y) = ((a.0 + b.0) / 2, (a.1 + b.1) / 2);
                let is_usual = has_usual_value(*key, *value);
                // Without its number, it would be taken for a usual dot.
                if !is_usual && !self.look.has_labels {
                    return;
                }
                let across = if is_usual { 26 } else { width + 20 };
                self.stroke(vec![vec![(x, y)]], across, 0, Pen::Round);
                if is_white {
                    let inside = across - 2 * self.look.thin.max(3);
                    self.stroke(vec![vec![(x, y)]], inside, WHITE, Pen::Round);
                }
                let (at, gray) =
                    ((x - width / 2, y + height / 2), if is_white { 0 } else { WHITE });
                self.figures.extend((!is_usual).then_some(Figure::Label { text, at, size, gray }));
            }
            _ => {}
        }
    }

    /// A line for each side of a cell that faces out of the area, a little inside it.
    fn outline(&self, area: &[u8]) -> Vec<Vec<Point>> {
        let inset = INSET.max((self.look.thick + 3 * self.look.thin) / 2 + 1);
        let centres = self.centres(area);
        let mut lines = Vec::new();
        for &(x, y) in &centres {
            let has =
                |across: i32, down: i32| centres.contains(&(x + across * CELL, y + down * CELL));
            for (across, down) in
                [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().filter(|&(a, d)| !has(a, d))
            {
                // Each end turns inwards, goes straight on or turns outwards.
                let end = |(right, below): Point| {
                    let turn = i32::from(has(right, below))
                        * (1 + i32::from(has(right + across, below + down)))
                        - 1;
                    let (along, out) = (CELL / 2 + turn * inset, CELL / 2 - inset);
                    (x + across * out + right * along, y + down * out + below * along)
                };
                lines.push(vec![end((down, across)), end((-down, -across))]);
            }
        }
        lines
    }
}

/// Whether a dot means a difference of 1 or a ratio of 2, and so needs no number.
pub(super) fn has_usual_value(dot: Key, value: u16) -> bool {
    value == if dot == Key::Difference { 1 } else { 2 }
}
