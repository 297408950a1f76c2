//! A part of a tree, with all that decides how it is searched.

use super::bits::Bits;

/// Each dead end counts for this much more than the one before it.
const RECENCY: f32 = 1.002;

/// The blame of each cell of the constraint that fails, where that of the last guess is 1.
const CONSTRAINT_BLAME: f32 = 2.0;

/// The cell that has changed since a state was propagated and the cells that were open then, unless
/// it never was.
pub(super) type Change = Option<(u8, Bits)>;

/// The states that wait, oldest first. Any thread that goes on with them makes the same guesses.
pub(super) struct Strand {
    /// Their masks, end to end.
    pub(super) stack: Vec<u16>,
    pub(super) changes: Vec<Change>,
    pub(super) blame: Blame,
}

impl Strand {
    pub(super) fn new(cells: usize) -> Self {
        let (stack, changes) = (Vec::with_capacity(16 * cells), Vec::with_capacity(16));
        Self { stack, changes, blame: Blame::NONE }
    }

    /// Makes a strand of the oldest state, which is likely the largest, if another remains.
    pub(super) fn split(&mut self) -> Option<Self> {
        (self.changes.len() > 1).then(|| Self {
            stack: self.stack.drain(..self.stack.len() / self.changes.len()).collect(),
            changes: vec![self.changes.remove(0)],
            blame: self.blame.clone(),
        })
    }
}

/// For each cell, its part in the dead ends so far.
#[derive(Clone)]
pub(super) struct Blame {
    pub(super) cells: [f32; 256],
    bump: f32,
    /// Whether old dead ends count for less than new ones.
    pub(super) fades: bool,
}

impl Blame {
    pub(super) const NONE: Self = Self { cells: [1.0; 256], bump: 1.0, fades: true };

    #[inline(always)]
    pub(super) fn note_dead_end(&mut self, culprits: &[u8], change: Change) {
        for &cell in culprits {
            self.cells[usize::from(cell)] += CONSTRAINT_BLAME * self.bump;
        }
        change.into_iter().for_each(|(cell, _)| self.cells[usize::from(cell)] += self.bump);
        self.bump *= if self.fades { RECENCY } else { 1.0 };
        if self.bump > 1e9 {
            self.cells
                .iter_mut()
                .chain([&mut self.bump])
                .for_each(|it| *it = (*it / 1e9).max(1e-9));
        }
    }
}
