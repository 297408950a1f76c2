//! The integers that hold a candidate mask: 16 bits wide, or 32 for a grid of any size.

use fearless_simd::prelude::*;
use fearless_simd::{SimdIntElement, u8x16, u16x16, u64x2};

pub(in crate::solve) trait Lane: SimdIntElement + Into<u32> {
    fn truncating(value: u32) -> Self;

    /// Writes the digit of each of some masks that are all single.
    #[inline(always)]
    fn write_digits(_: impl Simd, masks: &[Self], digits: &mut [u8]) {
        write_digits_one_by_one(masks, digits);
    }
}

#[inline(always)]
fn write_digits_one_by_one(masks: &[impl Lane], digits: &mut [u8]) {
    for (digit, &mask) in digits.iter_mut().zip(masks) {
        *digit = mask.into().trailing_zeros() as u8 + 1;
    }
}

impl Lane for u32 {
    #[inline(always)]
    fn truncating(value: u32) -> Self {
        value
    }
}

/// A mask with one bit, multiplied by this de Bruijn number, has top four bits unique to that bit.
const SPREAD: u16 = 0x09af;

/// The digit of the single, for each such nibble.
const DIGITS: [u8; 16] = {
    let mut digits = [0; 16];
    let mut digit = 1;
    while digit <= 16 {
        digits[(SPREAD << (digit - 1)) as usize >> 12] = digit;
        digit += 1;
    }
    digits
};

impl Lane for u16 {
    #[inline(always)]
    fn truncating(value: u32) -> Self {
        value as Self
    }

    #[inline(always)]
    fn write_digits(simd: impl Simd, masks: &[Self], digits: &mut [u8]) {
        let (runs, rest) = masks.as_chunks::<16>();
        let (digit_runs, other_digits) = digits[..masks.len()].as_chunks_mut::<16>();
        for (run, digits) in runs.iter().zip(digit_runs) {
            let (front, back) = ((u16x16::from_slice(simd, run) * SPREAD) >> 12).split();
            look_up(DIGITS, front.relaxed_narrow(back)).store_slice(digits);
        }
        write_digits_one_by_one(rest, other_digits);
    }
}

#[inline(always)]
pub(in crate::solve) fn look_up<S: Simd>(table: [u8; 16], indices: u8x16<S>) -> u8x16<S> {
    u8x16::load_array(indices.token(), table).swizzle_dyn_within_blocks(indices)
}

/// The bits that any lane has.
#[inline(always)]
pub(crate) fn union<S: Simd>(masks: u16x16<S>) -> u16 {
    let (low, high) = masks.split();
    let [low, high] = (low | high).bitcast::<u64x2<S>>().into();
    let four: u64 = low | high;
    let two = four | four >> 32;
    (two | two >> 16) as u16
}
