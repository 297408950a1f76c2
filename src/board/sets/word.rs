//! Sets that fit in one integer.

/// Each set of one member, since shifting 128 bits takes eight instructions.
pub(crate) static ONLY: [u128; 128] = {
    let (mut table, mut member) = ([0; 128], 0);
    while member < table.len() {
        table[member] = 1 << member;
        member += 1;
    }
    table
};

/// Declares an [`IndexSet`](super::IndexSet) in which bit `i` of a `$word` stands for `i`. Each has a
/// type of its own, so that cells are not taken for units.
macro_rules! word_set {
    ($(#[$doc:meta])* $name:ident($word:ty) $(, $quicker:item)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
        pub(crate) struct $name(pub(crate) $word);

        impl $crate::board::IndexSet for $name {
            #[inline]
            fn only(member: usize) -> Self {
                match <$word>::BITS {
                    128 => Self($crate::board::ONLY[member % 128] as $word),
                    _ => Self(1 << member),
                }
            }

            #[inline]
            fn contains(&self, member: usize) -> bool {
                self.meets(Self::only(member))
            }

            #[inline]
            fn is_empty(&self) -> bool {
                self.0 == 0
            }

            #[inline]
            fn len(&self) -> usize {
                self.0.count_ones() as usize
            }

            #[inline]
            fn has_several(&self) -> bool {
                self.0 & self.0.wrapping_sub(1) != 0
            }

            $($quicker)?
        }

        impl Iterator for $name {
            type Item = usize;

            #[inline]
            fn next(&mut self) -> Option<usize> {
                let member = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
                self.0 &= self.0.wrapping_sub(1);
                member
            }
        }

        impl FromIterator<usize> for $name {
            #[inline]
            fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
                members.into_iter().map($crate::board::IndexSet::only).fold(Self(0), |a, b: Self| a | b)
            }
        }

        $crate::board::word_set!($name: BitAnd bitand |a, b| a & b);
        $crate::board::word_set!($name: BitOr bitor |a, b| a | b);
        $crate::board::word_set!($name: BitXor bitxor |a, b| a ^ b);
        $crate::board::word_set!($name: Sub sub |a, b| a & !b);
    };
    ($name:ident: $operator:ident $method:ident |$a:ident, $b:ident| $word:expr) => {
        impl std::ops::$operator for $name {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let (Self($a), Self($b)) = (self, other);
                Self($word)
            }
        }
    };
}
pub(crate) use word_set;
