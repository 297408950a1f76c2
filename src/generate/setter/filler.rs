//! A random full grid that keeps some named rules. Each has a chance, though not an equal one.
//!
//! The cell with the fewest candidates gets a random one. A search that takes long starts over.

use crate::board::{Grid, Groups, Key, Rules, Shape, bits, edges};
use crate::generate::random::Stream;
use crate::shuffle::below;

/// The lengths of a state, up to 9x9 and beyond. A fixed one lets its loops be vectorized.
const SHORT: usize = 88;
const LONG: usize = 256;
/// A cell's key is this many times the number of its candidates, plus its index.
const CANDIDATE: i16 = 256;
const FILLED: i16 = i16::MAX;

pub(super) struct Filler {
    shape: Shape,
    /// For each cell a state's length of masks: all ones for a peer, and otherwise 0.
    peers: Vec<u16>,
    houses: Groups,
    has_regions: bool,
    /// For each cell, those whose digits may not be next to its own.
    sides: Groups,
}

#[derive(Clone, Copy)]
struct Filling<const LEN: usize> {
    /// 0 for a filled cell.
    masks: [u16; LEN],
    keys: [i16; LEN],
}

impl<const LEN: usize> Filling<LEN> {
    fn remove(&mut self, cell: usize, digits: u16) {
        self.keys[cell] -= CANDIDATE * (self.masks[cell] & digits).count_ones() as i16;
        self.masks[cell] &= !digits;
    }
}

impl Filler {
    pub(super) fn new(shape: Shape, rules: &Rules) -> Self {
        let (size, [rows, columns, regions]) = (shape.size(), rules.houses(shape));
        let len = if size <= 9 { SHORT } else { LONG };
        let mut filler = Self {
            shape,
            peers: vec![0; len * size * size],
            houses: Vec::new(),
            has_regions: rules.regions.is_some(),
            sides: Vec::new(),
        };
        let mut differ = |group: &[u8]| {
            for &cell in group {
                let peers = &mut filler.peers[len * usize::from(cell)..][..len];
                group.iter().for_each(|&peer| peers[usize::from(peer)] = u16::MAX);
            }
            filler.houses.extend((group.len() == size).then(|| group.into()));
        };
        [&rows, &columns, &regions].into_iter().flatten().for_each(|house| differ(house));
        rules.each_group(shape, &regions, |_, group| differ(group));
        if rules.of(Key::NonConsecutive).next().is_some() {
            filler.sides = vec![Vec::new(); size * size];
            for [cell, other] in edges(size).flat_map(|[a, b]| [[a, b], [b, a]]) {
                filler.sides[usize::from(cell)].push(other);
            }
        }
        filler
    }

    /// `None` if it has started over so many times.
    pub(super) fn fill(&self, rounds: u32, rng: &mut Stream) -> Option<Grid> {
        let (size, cells) = (self.shape.size(), self.shape.cell_count());
        let mut descent = Descent {
            filler: self,
            rng,
            grid: Grid::empty(self.shape),
            guesses_left: 0,
            is_thorough: false,
        };
        let is_filled = (1..=rounds).any(|round| {
            // Like the marks on a ruler: mostly short, and now and then far longer.
            descent.guesses_left = cells << round.trailing_zeros();
            descent.is_thorough = size > 9 || self.has_regions || round > 2;
            if size <= 9 {
                descent.run::<SHORT>(self.empty())
            } else {
                descent.run::<LONG>(self.empty())
            }
        });
        is_filled.then_some(descent.grid)
    }

    fn empty<const LEN: usize>(&self) -> Filling<LEN> {
        let mut state = Filling { masks: [0; LEN], keys: [FILLED; LEN] };
        for cell in 0..self.shape.cell_count() {
            (state.masks[cell], state.keys[cell]) =
                (self.shape.any_digit() as u16, self.shape.size() as i16 * CANDIDATE + cell as i16);
        }
        state
    }
}

struct Descent<'a> {
    filler: &'a Filler,
    rng: &'a mut Stream,
    /// Right in the cells that the current state has filled.
    grid: Grid,
    guesses_left: usize,
    /// Whether to look for digits with one place, which pays only where filling is hard.
    is_thorough: bool,
}

impl Descent<'_> {
    fn run<const LEN: usize>(&mut self, mut state: Filling<LEN>) -> bool {
        loop {
            let least = state.keys.iter().copied().fold(FILLED, i16::min);
            let (count, cell) = ((least / CANDIDATE) as usize, (least % CANDIDATE) as usize);
            if least == FILLED || count == 0 {
                return least == FILLED;
            }
            let options = state.masks[cell];
            let forced =
                if count == 1 { Some((cell, options)) } else { self.hidden_single(&state) };
            match forced {
                Some((_, 0)) => return false,
                Some((cell, digit)) => self.place(&mut state, cell, digit),
                None if self.guesses_left == 0 => return false,
                None => {
                    self.guesses_left -= 1;
                    let digit = 1 << bits(options.into()).nth(below(self.rng, count)).unwrap_or(0);
                    let mut tried = state;
                    self.place(&mut tried, cell, digit);
                    if self.run(tried) {
                        return true;
                    }
                    state.remove(cell, digit);
                }
            }
        }
    }

    #[inline(always)]
    fn place<const LEN: usize>(&mut self, state: &mut Filling<LEN>, cell: usize, digit: u16) {
        let peers = &self.filler.peers.as_chunks::<LEN>().0[cell];
        for ((mask, key), peers) in state.masks.iter_mut().zip(&mut state.keys).zip(peers) {
            let lost = *mask & peers & digit;
            *mask ^= lost;
            *key -= if lost == digit { CANDIDATE } else { 0 };
        }
        for &side in self.filler.sides.get(cell).into_iter().flatten() {
            state.remove(side.into(), digit << 1 | digit >> 1);
        }
        (state.masks[cell], state.keys[cell]) = (0, FILLED);
        self.grid.cells_mut()[cell] = digit.trailing_zeros() as u8 + 1;
    }

    /// A cell and a digit that has no other place in some house. The digit is 0 if one has no place.
    fn hidden_single<const LEN: usize>(&self, state: &Filling<LEN>) -> Option<(usize, u16)> {
        self.is_thorough.then_some(())?;
        self.filler.houses.iter().find_map(|house| {
            let cells = || house.iter().map(|&cell| usize::from(cell));
            let (mut once, mut twice, mut open) = (0u16, 0, 0);
            for mask in cells().map(|cell| state.masks[cell]) {
                (once, twice, open) =
                    (once | mask, twice | once & mask, open + u32::from(mask != 0));
            }
            let digit = if once.count_ones() < open {
                return Some((0, 0));
            } else {
                1u16.checked_shl((once ^ twice).trailing_zeros())?
            };
            cells().find(|&cell| state.masks[cell] & digit != 0).map(|cell| (cell, digit))
        })
    }
}
