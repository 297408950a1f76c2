//! Parsers of the values of flags.

use std::error::Error;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::Arg;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridmill::Symmetry;
use gridmill::logic::Rating;

/// Parses one of the `NonZero` types.
pub fn positive<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "expected a whole number, 1 or more")
}

pub fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse()
        .ok()
        .filter(|threads: &NonZeroUsize| threads.get() <= 4096)
        .ok_or("expected a number from 1 to 4096")
}

/// `A..B` or one value. An end that is left out is that of `widest`.
pub fn range<T: FromStr + Copy>(
    text: &str,
    widest: RangeInclusive<T>,
) -> Result<RangeInclusive<T>, T::Err> {
    let Some((lowest, highest)) = text.split_once("..") else {
        return text.parse().map(|only| only..=only);
    };
    let end = |text: &str, default: &T| if text.is_empty() { Ok(*default) } else { text.parse() };
    Ok(end(lowest, widest.start())?..=end(highest, widest.end())?)
}

/// Parses a value of the library by one of its `names`, which help and completion then list.
pub fn named<T>(
    names: impl IntoIterator<Item = impl Into<PossibleValue>>,
) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

pub fn symmetries() -> impl TypedValueParser<Value = Symmetry> {
    named(Symmetry::ALL.iter().map(|symmetry| symmetry.name()))
}

/// Leaves shared flags out of a command's help. The job still refuses them, with the reason.
pub fn hide(flags: &[&str]) -> impl FnMut(Arg) -> Arg {
    |arg| if flags.contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg }
}

/// Ends a range of clues whose end was left out, until the size is known.
pub const OPEN_END: usize = usize::MAX;

pub fn clue_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    range(text, 0..=OPEN_END).map_err(|_| "expected a range such as 24..28, or one number")
}

pub fn rating_range(text: &str) -> Result<RangeInclusive<Rating>, String> {
    range(text, Rating::ZERO..=Rating::NESTED)
        .map_err(|error| format!("at each end of A..B, {error}"))
}

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let seconds =
        |(unit, scale): (&str, f64)| Some(text.strip_suffix(unit)?.parse::<f64>().ok()? * scale);
    (units.into_iter().find_map(seconds))
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds, such as 2.5, or a time such as 500ms, 10m or 1h")
}
