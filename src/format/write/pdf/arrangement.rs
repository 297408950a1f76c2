//! How many boards go on a page, how large they are, and where each stands.

use super::canvas::Spot;
use super::design::{Area, THINNEST_LINE};
use crate::format::write::drawing::{CELL, Look};

/// The least and the most space between boards, in points.
const LEAST_GAP: f32 = 16.0;
const MOST_GAP: f32 = 48.0;

/// The height of a caption with the space below it, in its font sizes.
const CAPTION_HEIGHT: f32 = 1.5;

/// What the boards of a section ask of an arrangement. The widths of captions are at size 1.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    /// The cells in a row of a board, and the shortest side that a cell may have.
    pub(super) size: usize,
    pub(super) cell: f32,
    pub(super) smallest_text: f32,
    /// The width of a caption with only what it must say, and with all that it can.
    pub(super) short_caption: f32,
    pub(super) full_caption: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Arrangement {
    columns: usize,
    rows: usize,
    /// The side of a board, with its frame.
    pub(super) side: f32,
    pub(super) caption_size: f32,
}

impl Arrangement {
    /// The arrangement of `count` boards that makes them largest. `None` if they are still too small.
    pub(super) fn of(count: usize, area: Area, needs: Needs) -> Option<Self> {
        let with_columns = |columns: usize| {
            let share =
                |length: f32, boards: usize| (length + LEAST_GAP) / boards as f32 - LEAST_GAP;
            let (width, height) = (share(area.width, columns), share(area.height, count / columns));
            let usual = (4.0 + width.min(height) / 36.0).max(needs.smallest_text);
            let side = width.min(height - CAPTION_HEIGHT * usual);
            let caption_size = usual.min(side / needs.full_caption).max(needs.smallest_text);
            Self { columns, rows: count / columns, side, caption_size }
        };
        let arrangements =
            (1..=count).filter(|&columns| count.is_multiple_of(columns)).map(with_columns);
        arrangements.max_by(|a, b| a.side.total_cmp(&b.side)).filter(|arrangement| {
            arrangement.cell(needs.size) >= needs.cell
                && arrangement.side >= needs.short_caption * needs.smallest_text
        })
    }

    pub(super) fn boards(self) -> usize {
        self.columns * self.rows
    }

    /// The width of a board's frame, and of the lines between its boxes.
    pub(super) fn frame(self) -> f32 {
        (self.side / 130.0).max(2.0 * THINNEST_LINE)
    }

    /// The side of a cell, in a board with `size` of them in a row.
    pub(super) fn cell(self, size: usize) -> f32 {
        // The frame is rounded up to the units of a drawing, so it gets twice the room.
        (self.side - 2.0 * self.frame()) / size as f32
    }

    /// The look of such a board, and the points in one unit of its drawing.
    pub(super) fn look(self, size: usize, smallest_text: f32, has_labels: bool) -> (Look, f32) {
        let scale = self.cell(size) / CELL as f32;
        let [thin, thick, smallest_text] =
            [THINNEST_LINE, self.frame(), smallest_text].map(|it| (it / scale).ceil() as i32);
        (Look { thin, thick: thick.max(2 * thin), smallest_text, has_labels }, scale)
    }

    /// The start of the baseline of a board's caption, and the board's top left corner.
    pub(super) fn place(self, board: usize, area: Area) -> (Spot, Spot) {
        let caption = CAPTION_HEIGHT * self.caption_size;
        let left = area.left + offset(board % self.columns, self.columns, self.side, area.width);
        let top =
            area.top + offset(board / self.columns, self.rows, caption + self.side, area.height);
        ((left, top + self.caption_size), (left + self.frame(), top + caption + self.frame()))
    }
}

/// Where one of some items starts, if all have one length and stand in the middle of the room.
fn offset(place: usize, items: usize, item: f32, room: f32) -> f32 {
    let (spare, gaps) = (room - items as f32 * item, items as f32 - 1.0);
    let gap = MOST_GAP.min(spare / gaps.max(1.0));
    (spare - gaps * gap) / 2.0 + place as f32 * (item + gap)
}
