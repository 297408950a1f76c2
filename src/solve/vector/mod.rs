//! The vector abstraction that the kernel and the search of variants are written over.

mod lane;
#[cfg(target_arch = "x86_64")]
mod x86;

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x16, u16x32, u32x4, u32x8};

pub(crate) use lane::union;
pub(super) use lane::{Lane, look_up};

/// No vector has more lanes.
pub(in crate::solve) const MAX_LANES: usize = 32;

/// A candidate mask in each of `LEN` lanes.
///
/// Everything that touches a vector must be `#[inline(always)]`: only code inlined into
/// the backend's entry point is compiled with its instructions.
pub(in crate::solve) trait Vector: SimdInt<Self::Isa, Element: Lane> {
    type Isa: Simd;

    /// The width of a lane.
    const BITS: u32 = 8 * size_of::<Self::Element>() as u32;

    /// Eight cells of each lane, as a vector for each cell. `row` gives those of a lane.
    #[inline(always)]
    fn from_rows<'a>(simd: Self::Isa, row: impl Fn(usize) -> &'a [Self::Element]) -> [Self; 8] {
        let mut cells = [Self::zero(simd); 8];
        for lane in 0..Self::LEN {
            for (cell, &mask) in cells.iter_mut().zip(&row(lane)[..8]) {
                cell[lane] = mask;
            }
        }
        cells
    }

    /// The reverse: calls `put` with each lane and its eight cells.
    #[inline(always)]
    fn to_rows(cells: &[Self; 8], mut put: impl FnMut(usize, [Self::Element; 8])) {
        for lane in 0..Self::LEN {
            put(lane, cells.each_ref().map(|cell| cell[lane]));
        }
    }

    /// Zero in the lanes where `mask` has no candidate, and unchanged in the others. Only the low
    /// `bits` of a mask can be set.
    #[inline(always)]
    fn zero_unless(self, mask: Self, _bits: usize) -> Self {
        mask.simd_eq(self.filled(0)).select(self.filled(0), self)
    }

    #[inline(always)]
    fn zero(simd: Self::Isa) -> Self {
        Self::splat(simd, Self::Element::default())
    }

    /// The same value in every lane.
    #[inline(always)]
    fn filled(self, value: u32) -> Self {
        Self::splat(self.token(), Lane::truncating(value))
    }

    /// The value in one lane.
    #[inline(always)]
    fn lane(&self, lane: usize) -> u32 {
        self[lane].into()
    }

    /// A bit for each lane that equals `value`.
    #[inline(always)]
    fn lanes_equal(self, value: u32) -> u64 {
        self.simd_eq(self.filled(value)).to_bitmask()
    }

    /// All ones in the lanes that are zero, and zero in the others.
    #[inline(always)]
    fn ones_if_zero(self) -> Self {
        self.simd_eq(self.filled(0)).select(self.filled(!0), self.filled(0))
    }

    /// The mask where it has one bit, and zero where it has more.
    #[inline(always)]
    fn if_single(self) -> Self {
        if Self::BITS > 16 {
            // x86 has no saturating subtraction for these lanes.
            return self & self.without_lowest_bit().ones_if_zero();
        }
        // With `b` the lowest bit, the left side is 2b - 1. The right side is b - 1 for a
        // single and at least 3b - 1 otherwise.
        let below = self - self.filled(1);
        (self ^ below).saturating_sub(below)
    }

    #[inline(always)]
    fn without_lowest_bit(self) -> Self {
        self & (self - self.filled(1))
    }
}

/// A vector of 16-bit lanes, as a run of 128-bit blocks.
///
/// Shuffles within a block are the cheap ones, so each block transposes an 8x8 square of its own:
///
/// ```text
///              block 0                block 1
/// vector 0     lane 0, cells 0..8     lane  8, cells 0..8          cell 0, lanes 0..16
/// vector 1     lane 1, cells 0..8     lane  9, cells 0..8    <=>   cell 1, lanes 0..16
/// ...
/// vector 7     lane 7, cells 0..8     lane 15, cells 0..8          cell 7, lanes 0..16
/// ```
trait Blocks: Vector<Element = u16> {
    /// Builds a vector from its 128-bit blocks, which `block` gives by number.
    fn from_blocks(block: impl Fn(usize) -> u16x8<Self::Isa>) -> Self;

    fn block(self, number: usize) -> u16x8<Self::Isa>;

    /// Interleaves the low halves, and the high halves, of each pair of blocks.
    /// A whole-vector `interleave` would cross blocks and take twice the instructions.
    fn interleave_blocks(self, other: Self) -> (Self, Self);

    /// Three perfect shuffles of the eight rows transpose each block.
    #[inline(always)]
    fn transpose(mut rows: [Self; 8]) -> [Self; 8] {
        for _ in 0..3 {
            let before = rows;
            for pair in 0..4 {
                (rows[2 * pair], rows[2 * pair + 1]) =
                    before[pair].interleave_blocks(before[pair + 4]);
            }
        }
        rows
    }
}

impl<S: Simd> Blocks for u16x8<S> {
    #[inline(always)]
    fn from_blocks(block: impl Fn(usize) -> Self) -> Self {
        block(0)
    }

    #[inline(always)]
    fn block(self, _: usize) -> Self {
        self
    }

    #[inline(always)]
    fn interleave_blocks(self, other: Self) -> (Self, Self) {
        self.interleave(other)
    }
}

/// The methods that a vector gets from its two halves. `$interleave` is the instruction that does
/// both halves at once, on the backend that `$proof` gives.
macro_rules! from_halves {
    ($half:ident, $proof:ident, $interleave:ident) => {
        #[inline(always)]
        fn from_blocks(block: impl Fn(usize) -> u16x8<S>) -> Self {
            $half::from_blocks(&block).combine($half::from_blocks(
                #[inline(always)]
                |number| block(Self::LEN / 16 + number),
            ))
        }

        #[inline(always)]
        fn block(self, number: usize) -> u16x8<S> {
            let (low, high) = self.split();
            match number.checked_sub(Self::LEN / 16) {
                None => low.block(number),
                Some(number) => high.block(number),
            }
        }

        #[inline(always)]
        fn interleave_blocks(self, other: Self) -> (Self, Self) {
            #[cfg(target_arch = "x86_64")]
            if let Some(proof) = self.token().level().$proof() {
                let [low, high] = x86::$interleave(proof, self.into(), other.into());
                return (low.simd_into(self.token()), high.simd_into(self.token()));
            }
            let (ours, theirs) = (self.split(), other.split());
            let (low, high) =
                (ours.0.interleave_blocks(theirs.0), ours.1.interleave_blocks(theirs.1));
            (low.0.combine(high.0), low.1.combine(high.1))
        }
    };
}

impl<S: Simd> Blocks for u16x16<S> {
    from_halves!(u16x8, as_avx2, interleave_256);
}

impl<S: Simd> Blocks for u16x32<S> {
    from_halves!(u16x16, as_avx512, interleave_512);
}

/// The methods that a vector gets from its [`Blocks`].
macro_rules! by_blocks {
    () => {
        #[inline(always)]
        fn from_rows<'a>(simd: S, row: impl Fn(usize) -> &'a [u16]) -> [Self; 8] {
            let mut rows = [Self::zero(simd); 8];
            for (lane, vector) in rows.iter_mut().enumerate() {
                *vector = Self::from_blocks(
                    #[inline(always)]
                    |block| u16x8::from_slice(simd, &row(block * 8 + lane)[..8]),
                );
            }
            Self::transpose(rows)
        }

        #[inline(always)]
        fn to_rows(cells: &[Self; 8], mut put: impl FnMut(usize, [u16; 8])) {
            for (lane, vector) in Self::transpose(*cells).iter().enumerate() {
                for block in 0..Self::LEN / 8 {
                    put(block * 8 + lane, vector.block(block).into());
                }
            }
        }
    };
}

/// [`Vector::zero_unless`] as one instruction, where x86 has it.
macro_rules! by_sign {
    ($proof:ident, $times_sign:ident) => {
        #[inline(always)]
        fn zero_unless(self, mask: Self, _bits: usize) -> Self {
            // A mask with its top bit set would count as negative.
            #[cfg(target_arch = "x86_64")]
            if let Some(proof) = self.token().level().$proof()
                && _bits < 16
            {
                return x86::$times_sign(proof, self.into(), mask.into()).simd_into(self.token());
            }
            self & !mask.ones_if_zero()
        }
    };
}

impl<S: Simd> Vector for u16x8<S> {
    type Isa = S;

    by_blocks!();
    by_sign!(as_sse4_2, times_sign_128);
}

impl<S: Simd> Vector for u16x16<S> {
    type Isa = S;

    by_blocks!();
    by_sign!(as_avx2, times_sign_256);
}

impl<S: Simd> Vector for u16x32<S> {
    type Isa = S;

    by_blocks!();
}

impl<S: Simd> Vector for u32x4<S> {
    type Isa = S;
}

impl<S: Simd> Vector for u32x8<S> {
    type Isa = S;
}
