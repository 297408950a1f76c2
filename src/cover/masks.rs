//! Bitmasks, for a matrix whose primary items fit in a few words.
//!
//! A *sheet* is a table of masks. There is a mask for each item, and for each color of an item.
//! Each mask has a bit for each option:
//!
//! ```text
//!              option 0: p x:A    option 1: p q    option 2: q x:B
//!   p                 1                 1                 0
//!   q                 0                 1                 1
//!   x                 1                 0                 1
//!   x:A               1                 0                 0
//! ```
//!
//! A node of the search is a mask of the options that are left. Choosing an option clears the bits
//! of the options that clash with it. Counting an item's options is a population count, and
//! backtracking has nothing to undo.
//!
//! Most nodes are deep in the tree, with few options left. So a subtree gets a narrower sheet, of
//! only those options, once that is worth the cost of making it.

use std::array;
use std::collections::HashMap;
use std::sync::Arc;

use super::matrix::Table;
use super::walk::{Remainder, Standing};

/// Masks are a whole number of blocks wide.
type Block = [u64; 4];
const BLOCK_BITS: usize = 256;

/// Masks are faster than links up to this many primary items, or up to `MAX_ITEMS` if the matrix is
/// dense.
const FEW_ITEMS: usize = 256;
const MAX_ITEMS: usize = 1024;

/// Limits on the size of a sheet. Making one clears every mask, and each thread has its own.
const MAX_MASKS: usize = 1 << 13;
const MAX_SHEET_BITS: usize = 1 << 28;

/// A new sheet is made when it would be this many times narrower.
const NARROWING: usize = 2;

#[derive(Clone)]
pub(super) struct OptionMasks {
    options: Arc<Options>,
    /// The first `depth + 1` are in use. The rest are kept for their memory.
    sheets: Vec<Sheet>,
    depth: usize,
    /// The mask of every node from the root down.
    left: Vec<Block>,
    /// The uncovered primary items of every node from the root down, a bit each.
    uncovered: Vec<u64>,
}

/// The options, with each item and color replaced by the number of its mask. The primary items are
/// numbered first, and then the secondary items and their colors.
struct Options {
    /// How many words it takes to have a bit for each primary item.
    item_words: usize,
    masks: usize,
    /// The item's mask, and the color's if there is one.
    entries: Vec<(u32, Option<u32>)>,
    bounds: Vec<u32>,
    /// The primary items of each option.
    item_bits: Vec<u64>,
}

#[derive(Clone, Default)]
struct Sheet {
    /// In blocks.
    width: usize,
    masks: Vec<Block>,
    /// The option that each bit stands for.
    options: Vec<u32>,
    /// The length of `OptionMasks::uncovered` at the node that this was made for.
    level: usize,
}

impl Options {
    fn new(table: &Table) -> Self {
        let mut numbers = HashMap::new();
        let mut number = |item: usize, color: Option<u32>| {
            let next = numbers.len() as u32;
            *numbers.entry((item, color)).or_insert(next)
        };
        table.primary_items().for_each(|item| _ = number(item, None));
        let entries: Vec<_> = (table.entries.iter())
            .map(|entry| (entry.item.index(), entry.color))
            .map(|(item, color)| (number(item, None), color.map(|_| number(item, color))))
            .collect();
        let items = table.primary_items().count();
        let item_words = items.div_ceil(64);
        let mut item_bits = vec![0; item_words * table.options().len()];
        for (option, ends) in table.bounds.windows(2).enumerate() {
            let held =
                entries[ends[0] as usize..ends[1] as usize].iter().map(|entry| entry.0 as usize);
            for item in held.filter(|&item| item < items) {
                item_bits[option * item_words + item / 64] |= 1 << (item % 64);
            }
        }
        Self { item_words, masks: numbers.len(), entries, bounds: table.bounds.clone(), item_bits }
    }

    #[inline(always)]
    fn item_bits(&self, option: u32) -> &[u64] {
        &self.item_bits[option as usize * self.item_words..][..self.item_words]
    }

    #[inline(always)]
    fn entries(&self, option: u32) -> &[(u32, Option<u32>)] {
        let option = option as usize;
        &self.entries[self.bounds[option] as usize..self.bounds[option + 1] as usize]
    }
}

impl Sheet {
    /// Fills in the masks for `self.options`, and appends a mask of all those options to `left`.
    fn draw(&mut self, options: &Options, left: &mut Vec<Block>) {
        self.width = self.options.len().div_ceil(BLOCK_BITS).max(1);
        self.masks.clear();
        self.masks.resize(options.masks * self.width, [0; 4]);
        let (words, stride) = (self.masks.as_flattened_mut(), 4 * self.width);
        for (bit, &option) in self.options.iter().enumerate() {
            let mut mark = |mask: u32| words[mask as usize * stride + bit / 64] |= 1 << (bit % 64);
            for &(item, color) in options.entries(option) {
                mark(item);
                color.into_iter().for_each(&mut mark);
            }
        }
        let word = |index| word_of_first(self.options.len(), index);
        left.extend((0..self.width).map(|block| array::from_fn(|index| word(4 * block + index))));
    }

    #[inline(always)]
    fn mask(&self, number: usize, width: usize) -> &[Block] {
        &self.masks[number * width..][..width]
    }
}

impl OptionMasks {
    /// `None` if dancing links would be faster, or the masks too large.
    pub(super) fn new(table: &Table) -> Option<Self> {
        let (items, all) = (table.primary_items().count(), 0..table.options().len() as u32);
        let is_small = items <= FEW_ITEMS || items <= MAX_ITEMS && is_dense(table);
        let options = is_small.then(|| Options::new(table))?;
        if options.masks > MAX_MASKS || options.masks.saturating_mul(all.len()) > MAX_SHEET_BITS {
            return None;
        }
        let (mut sheet, mut left) =
            (Sheet { options: all.collect(), ..Sheet::default() }, Vec::new());
        sheet.draw(&options, &mut left);
        let uncovered = (0..options.item_words).map(|index| word_of_first(items, index)).collect();
        Some(Self { options: Arc::new(options), sheets: vec![sheet], depth: 0, left, uncovered })
    }

    #[inline(always)]
    fn branch_at_width(&mut self, options: &mut Vec<u32>, width: usize) -> Standing {
        let (sheet, left) = (&self.sheets[self.depth], &self.left[self.left.len() - width..]);
        // This is `size * MAX_ITEMS + item`, so its minimum is the first item with the fewest
        // options.
        let mut scarcest = usize::MAX;
        let uncovered = &self.uncovered[self.uncovered.len() - self.options.item_words..];
        for (index, mut word) in uncovered.iter().copied().enumerate() {
            while word != 0 {
                let item = 64 * index + word.trailing_zeros() as usize;
                word &= word - 1;
                let size = count_shared(left, sheet.mask(item, width));
                if size == 0 {
                    return Standing::Dead;
                }
                scarcest = scarcest.min(size * MAX_ITEMS + item);
            }
        }
        if scarcest == usize::MAX {
            return Standing::Solved;
        }
        for_each_shared(left, sheet.mask(scarcest % MAX_ITEMS, width), |bit| {
            options.push(sheet.options[bit]);
        });
        if width > 1 && count_shared(left, left).div_ceil(BLOCK_BITS) * NARROWING <= width {
            self.narrow();
        }
        Standing::Open
    }

    /// Starts a sheet of the options that are left.
    fn narrow(&mut self) {
        self.depth += 1;
        self.sheets.resize_with(self.sheets.len().max(self.depth + 1), Sheet::default);
        let (wider, narrower) = self.sheets.split_at_mut(self.depth);
        let (wide, narrow) = (&wider[self.depth - 1], &mut narrower[0]);
        let left = &self.left[self.left.len() - wide.width..];
        narrow.level = self.uncovered.len();
        narrow.options.clear();
        for_each_shared(left, left, |bit| narrow.options.push(wide.options[bit]));
        narrow.draw(&self.options, &mut self.left);
    }

    #[inline(always)]
    fn choose_at_width(&mut self, option: u32, width: usize) {
        let (sheet, parent) = (&self.sheets[self.depth], self.left.len() - width);
        for block in 0..width {
            let mut left = self.left[parent + block];
            let mask = |number: u32| sheet.masks[number as usize * width + block];
            for &(item, color) in self.options.entries(option) {
                left = without(left, without(mask(item), color.map_or([0; 4], mask)));
            }
            self.left.push(left);
        }
        for &covered in self.options.item_bits(option) {
            self.uncovered
                .push(self.uncovered[self.uncovered.len() - self.options.item_words] & !covered);
        }
    }
}

/// The narrowest sheet, where most nodes are, gets a copy of the code with no loop over blocks.
impl Remainder for OptionMasks {
    #[inline(always)]
    fn branch(&mut self, options: &mut Vec<u32>) -> Standing {
        match self.sheets[self.depth].width {
            1 => self.branch_at_width(options, 1),
            width => self.branch_at_width(options, width),
        }
    }

    #[inline(always)]
    fn unbranch(&mut self) {
        let sheet = &self.sheets[self.depth];
        if sheet.level == self.uncovered.len() {
            self.left.truncate(self.left.len() - sheet.width);
            self.depth -= 1;
        }
    }

    #[inline(always)]
    fn choose(&mut self, option: u32) {
        match self.sheets[self.depth].width {
            1 => self.choose_at_width(option, 1),
            width => self.choose_at_width(option, width),
        }
    }

    #[inline(always)]
    fn unchoose(&mut self, _: u32) {
        self.left.truncate(self.left.len() - self.sheets[self.depth].width);
        self.uncovered.truncate(self.uncovered.len() - self.options.item_words);
    }
}

/// Whether a typical choice rules out a large share of the options, which favors masks. With links,
/// a node costs a few steps for each option that is removed. With masks, it costs a step for each
/// item and each word of remaining options.
fn is_dense(table: &Table) -> bool {
    let mut sizes = vec![0_u64; table.is_primary.len()];
    table.entries.iter().for_each(|entry| sizes[entry.item.index()] += 1);
    let clashes: u64 = table.primary_items().map(|item| sizes[item].pow(2)).sum();
    16 * clashes >= (table.options().len() as u64).pow(2)
}

/// Word number `index` of a bit set in which the first `count` bits are set.
fn word_of_first(count: usize, index: usize) -> u64 {
    match count.saturating_sub(64 * index) {
        bits @ 0..64 => (1 << bits) - 1,
        _ => u64::MAX,
    }
}

#[inline(always)]
fn without(a: Block, b: Block) -> Block {
    [a[0] & !b[0], a[1] & !b[1], a[2] & !b[2], a[3] & !b[3]]
}

#[inline(always)]
fn count_shared(a: &[Block], b: &[Block]) -> usize {
    let mut count = 0;
    for (a, b) in a.as_flattened().iter().zip(b.as_flattened()) {
        count += (a & b).count_ones() as usize;
    }
    count
}

#[inline(always)]
fn for_each_shared(a: &[Block], b: &[Block], mut visit: impl FnMut(usize)) {
    for (index, (a, b)) in a.as_flattened().iter().zip(b.as_flattened()).enumerate() {
        let mut word = a & b;
        while word != 0 {
            visit(64 * index + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}
