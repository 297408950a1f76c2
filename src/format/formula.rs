//! The `'` that keeps a spreadsheet from running the text of a CSV field as a formula.

/// Whether `text` is written with a `'` before it. One that has such marks already gets another,
/// so that reading can always take one away.
#[inline]
pub(super) fn needs_guard(text: &[u8]) -> bool {
    let text = &text[text.iter().take_while(|&&byte| byte == b'\'').count()..];
    let is_number =
        |text| str::from_utf8(text).is_ok_and(|it| it.parse().is_ok_and(f64::is_finite));
    // Signs alone, such as the dash that marks a gap, are shown as they are.
    let has_operand = |text: &[u8]| !text.iter().all(|byte| b"=+-@ \t\r\n".contains(byte));
    let text = text.trim_ascii_start();
    matches!(text, [b'=' | b'+' | b'-' | b'@', ..]) && has_operand(text) && !is_number(text)
}

#[inline]
pub(super) fn without_guard(field: &[u8]) -> &[u8] {
    field.strip_prefix(b"'").filter(|text| needs_guard(text)).unwrap_or(field)
}
