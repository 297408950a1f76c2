//! Digits that differ. A single's digit leaves its peers at once. This file has what follows in a *house*,
//! such as a row, which must have each digit.

use fearless_simd::Simd;

use super::bits::{is_single, up_to};
use super::domains::Domains;

/// Puts each digit that has one place in a house there. The `houses` stand end to end. Fails with one
/// that has no room for all its digits.
#[inline(always)]
pub(super) fn place_hidden<'a>(
    houses: &'a [u8],
    size: usize,
    domains: &mut Domains,
) -> Result<(), &'a [u8]> {
    // A single's digit is in the high half too.
    let wide = &mut domains.wide;
    for (wide, masks) in
        wide.as_chunks_mut::<16>().0.iter_mut().zip(&domains.masks.0[..domains.vectors])
    {
        for (wide, &mask) in wide.iter_mut().zip(masks) {
            *wide = u32::from(mask) | if is_single(mask) { u32::from(mask) << 16 } else { 0 };
        }
    }
    for house in houses.chunks_exact(size) {
        let (mut once, mut twice) = (0, 0);
        for &cell in house {
            (once, twice) =
                (once | wide[usize::from(cell)], twice | once & wide[usize::from(cell)]);
        }
        let (missing, hidden) =
            (up_to(size as i32) ^ once as u16, (once & !twice & !(once >> 16)) as u16);
        if missing | hidden != 0 {
            let mut is_broken = missing != 0;
            for &cell in house {
                let own = wide[usize::from(cell)] as u16 & hidden;
                domains.masks.cells()[usize::from(cell)] &=
                    std::hint::select_unpredictable(own == 0, u16::MAX, own);
                is_broken |= !is_single(own);
            }
            domains.has_news = true;
            if is_broken {
                return Err(house);
            }
        }
    }
    Ok(())
}

/// [Points](Domains::point) with the digits that have two or three places in a house.
#[inline(always)]
pub(super) fn point_in_house(simd: impl Simd, cells: &[u8], domains: &mut Domains) {
    let (mut seen, mut open, mut count) = ([0; 4], [0; 17], 0);
    for &cell in cells {
        let mask = domains.get(cell);
        seen = [
            seen[0] | mask,
            seen[1] | seen[0] & mask,
            seen[2] | seen[1] & mask,
            seen[3] | seen[2] & mask,
        ];
    }
    let few = seen[1] & !seen[3];
    if few != 0 {
        for &cell in cells {
            open[count] = cell;
            count += usize::from(domains.get(cell) & few != 0);
        }
        domains.point(simd, &open[..count], few);
    }
}
