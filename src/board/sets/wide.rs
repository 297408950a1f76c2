//! Sets of several words.
//!
//! All of this is `#[inline(always)]`, so that it is compiled with the vector instructions of its caller.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub};

use super::index_set::IndexSet;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(align(16))]
pub(crate) struct BitSet<const WORDS: usize>(pub(crate) [u64; WORDS]);

/// The members that a table has, which is enough for twelve words.
const TABLED: usize = 768;

impl<const WORDS: usize> BitSet<WORDS> {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);
    pub(crate) const ALL: Self = Self([!0; WORDS]);

    /// Each number alone. A set that is changed in one word, and then read whole, would stall the processor.
    const ONLY: &[Self; TABLED] = &{
        let (mut table, mut member) = ([Self::EMPTY; TABLED], 0);
        while member < TABLED && member < 64 * WORDS {
            table[member].0[member / 64] = 1 << (member % 64);
            member += 1;
        }
        table
    };

    const BELOW: &[Self; TABLED + 1] = &{
        let (mut table, mut member) = ([Self::EMPTY; TABLED + 1], 0);
        while member < TABLED && member < 64 * WORDS {
            table[member + 1] = table[member];
            table[member + 1].0[member / 64] |= 1 << (member % 64);
            member += 1;
        }
        table
    };

    /// `end` must be at most the number of bits.
    #[inline(always)]
    pub(crate) fn below(end: usize) -> Self {
        if const { 64 * WORDS > TABLED } {
            let word = |word| !u64::MAX.unbounded_shl(end.saturating_sub(64 * word) as u32);
            Self(std::array::from_fn(word))
        } else {
            Self::BELOW[end]
        }
    }

    /// The members. This is quicker than the set's own `next`, which starts from the first word each time.
    #[inline(always)]
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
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
}

impl<const WORDS: usize> Default for BitSet<WORDS> {
    #[inline(always)]
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> IndexSet for BitSet<WORDS> {
    #[inline(always)]
    fn only(member: usize) -> Self {
        if const { 64 * WORDS > TABLED } {
            [member].into_iter().collect()
        } else {
            Self::ONLY[member]
        }
    }

    #[inline(always)]
    fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    fn has_several(&self) -> bool {
        self.iter().nth(1).is_some()
    }

    #[inline(always)]
    fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline(always)]
    fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    #[inline(always)]
    fn toggle(&mut self, member: usize) {
        self.0[member / 64] ^= 1 << (member % 64);
    }
}

impl<const WORDS: usize> Iterator for BitSet<WORDS> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let member = 64 * index + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(member)
    }

    /// The quickest way through, since the words stay in registers.
    #[inline(always)]
    fn fold<B, F: FnMut(B, usize) -> B>(self, mut all: B, mut add: F) -> B {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                all = add(all, 64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
        all
    }

    #[inline(always)]
    fn for_each<F: FnMut(usize)>(self, mut visit: F) {
        self.fold(
            (),
            #[inline(always)]
            |(), member| visit(member),
        );
    }
}

impl<const WORDS: usize> FromIterator<usize> for BitSet<WORDS> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

macro_rules! word_by_word {
    ($operator:ident $method:ident |$a:ident, $b:ident| $word:expr) => {
        impl<const WORDS: usize> $operator for BitSet<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let word = |$a: u64, $b: u64| $word;
                Self(std::array::from_fn(|at| word(self.0[at], other.0[at])))
            }
        }
    };
}

word_by_word!(BitAnd bitand |a, b| a & b);
word_by_word!(BitOr bitor |a, b| a | b);
word_by_word!(BitXor bitxor |a, b| a ^ b);
word_by_word!(Sub sub |a, b| a & !b);

impl<const WORDS: usize> BitOrAssign for BitSet<WORDS> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
