//! An estimated count, and its text.

use std::fmt;

/// The empty 25x25 grid has more solutions than an `f64` can hold, so weights count in this unit.
pub(super) const UNIT: f64 = 1e100;
const UNIT_POWER: i32 = 100;

/// How many solutions a puzzle has, as an [`Estimator`](super::Estimator) found. It displays as `6` if
/// it is exact, and else as `6.67e21 (6.41e21 to 6.94e21)`.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Estimate(Figures);

#[derive(Clone, Copy, PartialEq, Debug)]
enum Figures {
    Exact(u64),
    /// In [`UNIT`]s. `high` is infinite if nothing is known of it.
    Sampled {
        middle: f64,
        low: f64,
        high: f64,
        is_precise: bool,
    },
}

impl Estimate {
    pub(crate) fn exact(count: u64) -> Self {
        Self(Figures::Exact(count))
    }

    /// From figures in [`UNIT`]s, for a count that is known to be at least `fewest`.
    pub(super) fn sampled(mean: f64, [low, high]: [f64; 2], fewest: u64, is_precise: bool) -> Self {
        let [middle, low, high] = [mean, low, high].map(|it| it.max(fewest as f64 / UNIT));
        Self(Figures::Sampled { middle, low, high, is_precise })
    }

    /// The estimate, and the low and the high end of its 95% interval. They are infinite above
    /// 1.8e308, which only nearly empty 25x25 grids reach.
    pub fn figures(&self) -> [f64; 3] {
        match self.0 {
            Figures::Exact(count) => [count as f64; 3],
            Figures::Sampled { middle, low, high, .. } => [middle, low, high].map(|it| it * UNIT),
        }
    }

    /// Whether every solution was counted.
    pub fn is_exact(&self) -> bool {
        matches!(self.0, Figures::Exact(_))
    }

    /// False if the estimator gave up before it had the precision that was asked for. The interval is then
    /// wider, and may have no high end.
    pub fn is_precise(&self) -> bool {
        !matches!(self.0, Figures::Sampled { is_precise: false, .. })
    }

    /// The [figures](Self::figures) as decimal numbers, with the digits that the interval bears out.
    pub(crate) fn texts(&self) -> [Option<String>; 3] {
        match self.0 {
            Figures::Exact(count) => [count; 3].map(|count| Some(count.to_string())),
            Figures::Sampled { middle, low, high, .. } => {
                let decimals = (1.0 - (high / low - 1.0).log10()).clamp(2.0, 6.0) as usize;
                [middle, low, high].map(|units| {
                    let text = format!("{units:.decimals$e}");
                    let (digits, power) = text.split_once('e')?;
                    Some(format!("{digits}e{}", power.parse::<i32>().ok()? + UNIT_POWER))
                })
            }
        }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.texts().map(Option::unwrap_or_default) {
            [count, ..] if self.is_exact() => f.write_str(&count),
            [middle, low, high] if high.is_empty() => write!(f, "{middle} (at least {low})"),
            [middle, low, high] => write!(f, "{middle} ({low} to {high})"),
        }
    }
}
