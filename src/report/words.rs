//! Numbers for people to read.

/// A number and a noun that agrees with it.
pub(crate) fn plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// With commas between thousands.
pub(crate) fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

/// Only none is `0.0%` and only all is `100.0%`: one bad puzzle in a million must show.
pub(crate) fn percent(part: u64, whole: u64) -> String {
    match 100.0 * part as f64 / whole.max(1) as f64 {
        ..0.1 if part > 0 => "<0.1%".into(),
        99.9.. if part < whole => "99.9%".into(),
        share => format!("{share:.1}%"),
    }
}

/// A bar of a histogram whose `tallest` takes `width` characters.
pub(crate) fn bar(count: u64, tallest: u64, width: u64) -> String {
    "#".repeat(count.saturating_mul(width).div_ceil(tallest) as usize)
}
