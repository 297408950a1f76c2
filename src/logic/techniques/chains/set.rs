//! Sets of candidates, numbered from 0 without gaps so that a few words hold them.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// No chains are looked for among more candidates.
pub(in crate::logic) const MOST_CANDIDATES: usize = 2048;

/// The members that a table has, which is enough for twelve words.
const MOST: usize = 768;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(align(16))]
pub(super) struct Set<const WORDS: usize>([u64; WORDS]);

/// Calls a function that is generic over the number of words in a `Set`. It picks the smallest size
/// that holds the candidates of `marks`. Each size makes the build longer, so a grid has only two.
macro_rules! with_fitting_sets {
    ($function:ident($marks:expr $(, $more:expr)*)) => {
        match $marks.candidate_count() {
            count if const { L::IS_BOARD } && count <= 128 => $function::<L, 2>($marks $(, $more)*),
            ..=256 => $function::<L, 4>($marks $(, $more)*),
            _ if const { L::IS_BOARD } => $function::<L, 12>($marks $(, $more)*),
            _ => $function::<L, 32>($marks $(, $more)*),
        }
    };
}
pub(super) use with_fitting_sets;

/// Runs `work` with AVX2 if the CPU has it. Four words then fit one register, and an instruction
/// counts their members. Only what is inlined into `work` gains by it.
#[inline(always)]
pub(super) fn with_wide_registers<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}

impl<const WORDS: usize> Set<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);
    pub(super) const ALL: Self = Self([!0; WORDS]);

    /// For each number, two sets: that number alone, and all the numbers below it.
    const TABLE: &[[Self; 2]; MOST + 1] = &{
        let mut table = [[Self::EMPTY; 2]; MOST + 1];
        let mut member = 0;
        while member < MOST && member < 64 * WORDS {
            table[member][0].0[member / 64] = 1 << (member % 64);
            table[member + 1][1] = table[member][1];
            table[member + 1][1].0[member / 64] |= 1 << (member % 64);
            member += 1;
        }
        table
    };

    #[inline]
    pub(super) fn only(member: usize) -> Self {
        if const { 64 * WORDS > MOST } {
            let mut set = Self::EMPTY;
            set.0[member / 64] = 1 << (member % 64);
            set
        } else {
            Self::TABLE[member][0]
        }
    }

    #[inline]
    pub(super) fn below(end: usize) -> Self {
        if const { 64 * WORDS > MOST } {
            Self(std::array::from_fn(|word| {
                !u64::MAX.unbounded_shl(end.saturating_sub(64 * word) as u32)
            }))
        } else {
            Self::TABLE[end][1]
        }
    }

    #[inline]
    pub(super) fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The members, lowest first.
    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        let (mut word, mut rest) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while rest == 0 {
                word += 1;
                rest = *self.0.get(word)?;
            }
            let member = word * 64 + rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(member)
        })
    }

    /// Quicker than [`iter`](Self::iter), since the words stay in registers.
    #[inline(always)]
    pub(super) fn for_each(self, mut visit: impl FnMut(usize)) {
        for (word, mut rest) in self.0.into_iter().enumerate() {
            while rest != 0 {
                visit(word * 64 + rest.trailing_zeros() as usize);
                rest &= rest - 1;
            }
        }
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl<const WORDS: usize> BitOr for Set<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const WORDS: usize> BitOrAssign for Set<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> BitAnd for Set<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const WORDS: usize> Sub for Set<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}
