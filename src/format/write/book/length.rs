//! A length on paper.

use std::str::FromStr;

use crate::error::Error;

/// Lengths are counted in steps of this size, which divide every unit.
const STEPS_IN_A_POINT: f64 = 12_700.0;
const UNITS: [(&str, f64); 4] =
    [("in", 914_400.0), ("mm", 36_000.0), ("cm", 360_000.0), ("pt", STEPS_IN_A_POINT)];

/// The longest side that a page of a PDF may have.
const MOST_POINTS: f64 = 14_400.0;

/// A length of up to 200 inches. It is parsed from a number and one of the units `in`, `mm`, `cm`
/// and `pt`, as in `0.5in`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Length(u32);

impl Length {
    pub(crate) fn points(self) -> f32 {
        (f64::from(self.0) / STEPS_IN_A_POINT) as f32
    }

    pub(super) fn millimetres(self) -> f64 {
        f64::from(self.0) / UNITS[1].1
    }
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim().to_ascii_lowercase();
        let in_steps = |(unit, steps): (&str, f64)| {
            Some(text.strip_suffix(unit)?.trim_end().parse::<f64>().ok()? * steps)
        };
        match UNITS.into_iter().find_map(in_steps) {
            Some(steps) if steps > MOST_POINTS * STEPS_IN_A_POINT => {
                Err(Error::unworkable("a length in a PDF is at most 200in, which is 5080mm"))
            }
            Some(steps) if steps >= 0.0 => Ok(Self(steps.round() as u32)),
            _ => Err(Error::unworkable(
                "a length is a number, 0 or more, and then in, mm, cm or pt, as in 0.5in",
            )),
        }
    }
}
