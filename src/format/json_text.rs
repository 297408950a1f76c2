//! JSON values for the readers that turn a binary format into JSON Lines.

use serde::Serialize;

/// Bytes that are not UTF-8 become U+FFFD.
#[inline]
pub(super) fn append_string(text: &[u8], out: &mut Vec<u8>) {
    // With no early exit this is vectorized, and nearly all text is boards.
    let is_plain = |byte: &u8| (b' '..=b'~').contains(byte) & (*byte != b'"') & (*byte != b'\\');
    if text.iter().fold(true, |all, byte| all & is_plain(byte)) {
        out.push(b'"');
        out.extend_from_slice(text);
        out.push(b'"');
    } else {
        append(&String::from_utf8_lossy(text), out);
    }
}

/// In the fewest digits that give the same number. The others are strings, as JSON has none.
pub(super) fn append_float<F: Into<f64> + Serialize + Copy>(number: F, out: &mut Vec<u8>) {
    match number.into() {
        f64::INFINITY => append("Infinity", out),
        f64::NEG_INFINITY => append("-Infinity", out),
        other if other.is_nan() => append("NaN", out),
        _ => append(&number, out),
    }
}

fn append(value: &(impl Serialize + ?Sized), out: &mut Vec<u8>) {
    serde_json::to_writer(out, value).expect("these values serialize, and a Vec takes any write");
}
