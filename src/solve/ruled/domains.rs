//! The candidates of every cell, and which constraints have yet to look at their changes.

use super::bits::{Bits, is_single};

/// A cell has lost its last candidate, or a constraint cannot be met.
pub(super) struct DeadEnd;

pub(super) type Filtered = Result<(), DeadEnd>;

pub(super) fn require(holds: bool) -> Filtered {
    if holds { Ok(()) } else { Err(DeadEnd) }
}

pub(super) struct Domains {
    pub(super) masks: [u16; 256],
    /// For each cell, those that must have another digit.
    pub(super) peers: Box<[Bits; 256]>,
    /// For each cell its constraints. Bit `i` stands for those whose number is `i` modulo 256.
    pub(super) watchers: Box<[Bits; 256]>,
    pub(super) awake: Bits,
    /// The bit of the constraint that is being filtered, unless it shares that with another.
    pub(super) current: Bits,
    /// The cells that have become single, and whose peers may still have their digit.
    pub(super) singles: Vec<u8>,
}

impl Domains {
    pub(super) fn new(any_digit: u16) -> Self {
        let none = || Box::new([Bits::default(); 256]);
        Self {
            masks: [any_digit; 256],
            peers: none(),
            watchers: none(),
            awake: Bits::default(),
            current: Bits::default(),
            singles: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, cell: u8) -> u16 {
        self.masks[usize::from(cell)]
    }

    #[inline(always)]
    pub(super) fn peers(&self, cell: u8) -> Bits {
        self.peers[usize::from(cell)]
    }

    #[inline(always)]
    pub(super) fn are_peers(&self, a: u8, b: u8) -> bool {
        self.peers[usize::from(a)].has(b)
    }

    /// Takes away the cell's candidates that are not `allowed`.
    #[inline(always)]
    pub(super) fn keep(&mut self, cell: u8, allowed: u16) -> Filtered {
        if self.get(cell) & !allowed == 0 {
            return Ok(());
        }
        self.masks[usize::from(cell)] &= allowed;
        self.note_change(cell)
    }

    /// For a filter that has left only digits that meet its constraint: its own changes need not wake it.
    #[inline(always)]
    pub(super) fn settle(&mut self) -> Filtered {
        self.awake = self.awake - self.current;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn note_change(&mut self, cell: u8) -> Filtered {
        self.awake = self.awake | self.watchers[usize::from(cell)];
        if is_single(self.get(cell)) {
            require(self.get(cell) != 0)?;
            self.singles.push(cell);
        }
        Ok(())
    }
}
