//! Instructions of x86 that `fearless_simd` has no method for, and that the compiler does not find.

use std::arch::x86_64::{
    __m128i, __m256i, __m512i, _mm_sign_epi16, _mm256_sign_epi16, _mm256_unpackhi_epi16,
    _mm256_unpacklo_epi16, _mm512_unpackhi_epi16, _mm512_unpacklo_epi16,
};

use fearless_simd::kernel;

kernel!(
    #[inline(always)]
    pub(in crate::solve) fn interleave_256(avx2: Avx2, a: __m256i, b: __m256i) -> [__m256i; 2] {
        [_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)]
    }
);

kernel!(
    #[inline(always)]
    pub(in crate::solve) fn interleave_512(avx512: Avx512, a: __m512i, b: __m512i) -> [__m512i; 2] {
        [_mm512_unpacklo_epi16(a, b), _mm512_unpackhi_epi16(a, b)]
    }
);

kernel!(
    /// Multiplies each lane of `a` by the sign of that of `b`.
    #[inline(always)]
    pub(in crate::solve) fn times_sign_256(avx2: Avx2, a: __m256i, b: __m256i) -> __m256i {
        _mm256_sign_epi16(a, b)
    }
);

kernel!(
    #[inline(always)]
    pub(in crate::solve) fn times_sign_128(sse: Sse4_2, a: __m128i, b: __m128i) -> __m128i {
        _mm_sign_epi16(a, b)
    }
);
