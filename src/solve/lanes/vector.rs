//! The vector abstraction that the kernel is written over.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x16, u16x32};

#[cfg(target_arch = "x86_64")]
use super::x86;

/// No vector has more lanes.
pub(super) const MAX_LANES: usize = 32;

/// A 16-bit candidate mask in each of `LEN` lanes.
///
/// Everything that touches a vector must be `#[inline(always)]`: only code inlined into
/// the backend's entry point is compiled with its instructions.
pub(super) trait Vector: SimdInt<Self::Isa, Element = u16> {
    type Isa: Simd;

    /// Builds a vector from its 128-bit blocks, which `block` gives by number.
    fn from_blocks(block: impl Fn(usize) -> u16x8<Self::Isa>) -> Self;

    fn block(self, number: usize) -> u16x8<Self::Isa>;

    /// Interleaves the low halves, and the high halves, of each pair of blocks.
    /// A whole-vector `interleave` would cross blocks and take twice the instructions.
    fn interleave_blocks(self, other: Self) -> (Self, Self);

    /// Zero in the lanes where `mask` has no candidate, and unchanged in the others.
    #[inline(always)]
    fn zero_unless(self, mask: Self) -> Self {
        mask.simd_eq(0).select(self.filled(0), self)
    }

    /// The same value in every lane.
    #[inline(always)]
    fn filled(self, value: u16) -> Self {
        Self::splat(self.token(), value)
    }

    /// A bit for each lane that equals `value`.
    #[inline(always)]
    fn lanes_equal(self, value: u16) -> u64 {
        self.simd_eq(value).to_bitmask()
    }

    /// All ones in the lanes that are zero, and zero in the others.
    #[inline(always)]
    fn ones_if_zero(self) -> Self {
        self.simd_eq(0).select(self.filled(!0), self.filled(0))
    }

    /// The mask where it has one bit, and zero where it has more.
    #[inline(always)]
    fn if_single(self) -> Self {
        // With `b` the lowest bit, the left side is 2b - 1. The right side is b - 1 for a
        // single and at least 3b - 1 otherwise.
        let below = self - 1;
        (self ^ below).saturating_sub(below)
    }

    #[inline(always)]
    fn without_lowest_bit(self) -> Self {
        self & (self - 1)
    }
}

impl<S: Simd> Vector for u16x8<S> {
    type Isa = S;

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

impl<S: Simd> Vector for u16x16<S> {
    type Isa = S;

    from_halves!(u16x8, as_avx2, interleave_256);

    #[inline(always)]
    fn zero_unless(self, mask: Self) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.token().level().as_avx2() {
            return x86::times_sign_256(avx2, self.into(), mask.into()).simd_into(self.token());
        }
        self & !mask.ones_if_zero()
    }
}

impl<S: Simd> Vector for u16x32<S> {
    type Isa = S;

    from_halves!(u16x16, as_avx512, interleave_512);
}
