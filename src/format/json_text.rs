//! JSON values for the readers that turn a binary format into JSON Lines.

use serde::Serialize;

/// Bytes that are not UTF-8 become U+FFFD.
#[inline]
pub(super) fn append_string(text: &[u8], out: &mut Vec<u8>) {
    if is_plain(text) {
        out.push(b'"');
        out.extend_from_slice(text);
        out.push(b'"');
    } else {
        append(&String::from_utf8_lossy(text), out);
    }
}

/// Whether the text is printable ASCII that needs no escape.
#[inline]
fn is_plain(text: &[u8]) -> bool {
    let is_plain = |byte: &u8| (b' '..=b'~').contains(byte) & (*byte != b'"') & (*byte != b'\\');
    // With no early exit, a run takes a few vector instructions. The last overlaps the one before.
    let is_plain_run = |run: &[u8; 16]| run.iter().fold(true, |all, byte| all & is_plain(byte));
    match text.last_chunk() {
        Some(last) => text.as_chunks().0.iter().all(is_plain_run) && is_plain_run(last),
        None => text.iter().all(is_plain),
    }
}

/// Writes the fewest digits that read back as the same number. JSON has numbers only for finite
/// values, so infinities and NaN become strings.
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
