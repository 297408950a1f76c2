//! Digits that differ. A single's digit leaves its peers at once. This file has what follows where
//! some digits *must* be among such cells, as all must in a row.

use super::bits::{Bits, digits, is_single, only};
use super::domains::{Domains, Filtered, require};

/// Each digit of `required` needs a place. With only one, it goes there.
#[inline(always)]
pub(super) fn place_required(cells: &[u8], required: u16, domains: &mut Domains) -> Filtered {
    let (mut once, mut twice, mut placed) = (0, 0, 0);
    for mask in cells.iter().map(|&cell| domains.get(cell)) {
        (once, twice) = (once | mask, twice | once & mask);
        placed |= if is_single(mask) { mask } else { 0 };
    }
    require(required & !once == 0)?;
    let hidden = required & !twice & !placed;
    for &cell in cells.iter().filter(|_| hidden != 0) {
        let own = domains.get(cell) & hidden;
        if own != 0 {
            require(is_single(own))?;
            domains.keep(cell, own)?;
        }
    }
    Ok(())
}

/// A digit of `required` cannot be in a cell that is a peer of all its places.
pub(super) fn point(cells: &[u8], required: u16, domains: &mut Domains) -> Filtered {
    if required == 0 {
        return Ok(());
    }
    let passed_over = Bits::of(cells);
    for digit in digits(required).map(only) {
        let seeing = |&cell: &u8| {
            if domains.get(cell) & digit != 0 { domains.peers(cell) } else { Bits::ALL }
        };
        let seeing_all = cells.iter().map(seeing).fold(Bits::ALL, |all, peers| all & peers);
        require(seeing_all != Bits::ALL)?;
        (seeing_all - passed_over).try_each(|cell| domains.keep(cell, !digit))?;
    }
    Ok(())
}

/// The same for the digits that have two or three places in a house.
pub(super) fn point_in_house(cells: &[u8], domains: &mut Domains) -> Filtered {
    let mut seen = [0; 4];
    for mask in cells.iter().map(|&cell| domains.get(cell)) {
        seen = [
            seen[0] | mask,
            seen[1] | seen[0] & mask,
            seen[2] | seen[1] & mask,
            seen[3] | seen[2] & mask,
        ];
    }
    point(cells, seen[1] & !seen[3], domains)
}
