//! The candidates of every cell, and which constraints have yet to look at their changes.
//!
//! Sixteen cells make a vector. Work on whole vectors keeps no account of its changes: [`wake`](Domains::wake)
//! finds them afterwards.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::bits::{Bits, is_single};
use crate::board::IndexSet;
use crate::solve::vector::Vector;

/// A cell has lost its last candidate, or a constraint cannot be met.
pub(super) struct DeadEnd;

pub(super) type Filtered = Result<(), DeadEnd>;

#[inline(always)]
pub(super) fn require(holds: bool) -> Filtered {
    if holds { Ok(()) } else { Err(DeadEnd) }
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct CellMasks(pub(super) [[u16; 16]; 16]);

impl CellMasks {
    #[inline(always)]
    pub(super) fn cells(&mut self) -> &mut [u16] {
        self.0.as_flattened_mut()
    }
}

pub(super) struct Domains {
    /// Those past the last cell are 1.
    pub(super) masks: CellMasks,
    /// As they were when their constraints were last woken.
    pub(super) seen: CellMasks,
    /// Room for a copy, and for the masks in the form that houses add up. It is kept so that it need not be cleared.
    before: CellMasks,
    pub(super) wide: [u32; 256],
    pub(super) vectors: usize,
    /// The cells that have several candidates, or whose one digit has yet to leave their peers.
    pub(super) open: Bits,
    /// Whether there may be such a digit, or a change that has woken nothing.
    pub(super) has_news: bool,
    /// For each cell, those that must have another digit.
    pub(super) peers: Box<[Bits; 256]>,
    /// The same as vectors for each cell, with all ones where a cell is no peer.
    strangers: Vec<[u16; 16]>,
    /// For each cell its constraints, and then none. Bit `i` stands for those whose number is `i` modulo 256.
    pub(super) watchers: Box<[Bits; 257]>,
    pub(super) awake: Bits,
    /// The bit of the constraint that is being filtered, unless it shares that with another.
    pub(super) current: Bits,
}

impl Domains {
    pub(super) fn new(cells: usize) -> Self {
        let (masks, none) = (CellMasks([[1; 16]; 16]), Bits::EMPTY);
        let (peers, watchers, strangers) = (Box::new([none; _]), Box::new([none; _]), Vec::new());
        Self {
            masks,
            seen: masks,
            before: masks,
            wide: [0; _],
            vectors: cells.div_ceil(16),
            open: none,
            has_news: false,
            peers,
            strangers,
            watchers,
            awake: none,
            current: none,
        }
    }

    /// Once all peers are known.
    pub(super) fn expand_peers(&mut self, cells: usize) {
        let bits: [u16; 16] = std::array::from_fn(|lane| 1 << lane);
        self.strangers = vec![[0; 16]; cells * self.vectors];
        for (strangers, peers) in self.strangers.chunks_mut(self.vectors).zip(&*self.peers) {
            for (vector, strangers) in strangers.iter_mut().enumerate() {
                let part = (peers.0[vector / 4 % 4] >> (vector % 4 * 16)) as u16;
                strangers
                    .iter_mut()
                    .zip(bits)
                    .for_each(|(lane, bit)| *lane = if part & bit == 0 { u16::MAX } else { 0 });
            }
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, cell: u8) -> u16 {
        self.masks.0.as_flattened()[usize::from(cell)]
    }

    #[inline(always)]
    pub(super) fn peers(&self, cell: u8) -> Bits {
        self.peers[usize::from(cell)]
    }

    #[inline(always)]
    pub(super) fn are_peers(&self, a: u8, b: u8) -> bool {
        self.peers[usize::from(a)].contains(b.into())
    }

    /// Takes away the cell's candidates that are not `allowed`. Whether there are any is hard to predict,
    /// so nothing branches on that.
    #[inline(always)]
    pub(super) fn keep(&mut self, cell: u8, allowed: u16) -> Filtered {
        let (mask, cell) = (self.get(cell) & allowed, usize::from(cell));
        let has_changed = mask != self.seen.cells()[cell];
        (self.masks.cells()[cell], self.seen.cells()[cell]) = (mask, mask);
        self.awake |= self.watchers[std::hint::select_unpredictable(has_changed, cell, 256)];
        self.has_news |= has_changed & is_single(mask);
        require(mask != 0)
    }

    /// For a filter that has left only digits that meet its constraint: its own changes need not wake it.
    #[inline(always)]
    pub(super) fn settle(&mut self) -> Filtered {
        self.awake = self.awake - self.current;
        Ok(())
    }

    /// A digit that `cells` must have cannot be in a cell that is a peer of all its places.
    #[inline(always)]
    pub(super) fn point<S: Simd>(&mut self, simd: S, cells: &[u8], required: u16) {
        let allowed = &mut self.before.0[..self.vectors];
        allowed.fill([!required; 16]);
        for &cell in cells {
            let strangers = &self.strangers[usize::from(cell) * self.vectors..][..self.vectors];
            let mask = u16x16::splat(simd, self.masks.cells()[usize::from(cell)]);
            for (allowed, strangers) in allowed.iter_mut().zip(strangers) {
                (u16x16::load_array_ref(simd, allowed)
                    | mask & u16x16::load_array_ref(simd, strangers))
                .store_array(allowed);
            }
        }
        for (masks, allowed) in self.masks.0[..self.vectors].iter_mut().zip(allowed) {
            (u16x16::load_array_ref(simd, masks) & u16x16::load_array_ref(simd, allowed))
                .store_array(masks);
        }
        self.has_news = true;
    }

    /// Takes the digit of each single from its peers, until no new one comes. Fails with an empty cell.
    #[inline(always)]
    pub(super) fn place_singles<S: Simd>(&mut self, simd: S) -> Result<(), u8> {
        loop {
            let (mut singles, mut least) = (Bits::EMPTY, u16x16::splat(simd, 1));

            for (vector, masks) in self.masks.0[..self.vectors].iter().enumerate() {
                let masks = u16x16::load_array_ref(simd, masks);
                singles.0[vector / 4] |=
                    masks.without_lowest_bit().lanes_equal(0) << (vector % 4 * 16);
                least = least.min(masks);
                masks.store_array(&mut self.before.0[vector]);
            }
            if least.lanes_equal(0) != 0 {
                return Err(
                    self.masks.cells().iter().position(|&mask| mask == 0).unwrap_or(0) as u8
                );
            }
            let mut has_placed = false;
            for word in 0..self.vectors.div_ceil(4).min(4) {
                let mut new = singles.0[word] & self.open.0[word];
                (self.open.0[word], has_placed) =
                    (self.open.0[word] ^ new, has_placed | (new != 0));
                while new != 0 {
                    let cell = 64 * word + new.trailing_zeros() as usize;
                    let others = !u16x16::splat(simd, self.before.cells()[cell]);
                    for (masks, strangers) in self
                        .masks
                        .0
                        .iter_mut()
                        .zip(&self.strangers[cell * self.vectors..][..self.vectors])
                    {
                        (u16x16::load_array_ref(simd, masks)
                            & (others | u16x16::load_array_ref(simd, strangers)))
                        .store_array(masks);
                    }
                    new &= new - 1;
                }
            }
            if !has_placed {
                self.has_news = false;
                return Ok(());
            }
        }
    }

    /// Wakes the constraints of the cells that work on whole vectors has changed.
    #[inline(always)]
    pub(super) fn wake<S: Simd>(&mut self, simd: S) {
        let (mut changed, mut awake) = (Bits::EMPTY, self.awake);
        for (vector, (masks, seen)) in
            self.masks.0[..self.vectors].iter().zip(&mut self.seen.0).enumerate()
        {
            let masks = u16x16::load_array_ref(simd, masks);
            let same = (masks ^ u16x16::load_array_ref(simd, seen)).lanes_equal(0);
            changed.0[vector / 4] |= (same ^ 0xffff) << (vector % 4 * 16);
            masks.store_array(seen);
        }
        changed.for_each(
            #[inline(always)]
            |cell| awake |= self.watchers[cell],
        );
        self.awake = awake;
    }
}
