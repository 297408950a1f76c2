//! Text in Helvetica, which every PDF reader has, so that no font is embedded.

use encoding_rs::WINDOWS_1252;
use pdf_writer::Name;

/// The name that pages know a font by, which is also its own.
pub(super) const REGULAR: Name<'_> = Name(b"Helvetica");
pub(super) const BOLD: Name<'_> = Name(b"Helvetica-Bold");

/// The widths of `A` to `P` in the bold font. Its other digits are as wide as the regular ones.
const BOLD_LETTER_WIDTHS: [u16; 16] =
    [722, 722, 722, 722, 667, 611, 778, 722, 278, 556, 722, 611, 833, 722, 778, 667];

/// The width of each character of Windows-1252 in the regular font, from the space on, in
/// thousandths of the font size. It is 0 for a code that stands for nothing to draw.
#[rustfmt::skip]
const WIDTHS: [u16; 224] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278,
    556, 556, 556, 556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556,
    1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833, 722, 778,
    667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556,
    333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556,
    556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584, 0,
    556, 0, 222, 556, 333, 1000, 556, 556, 333, 1000, 667, 333, 1000, 0, 611, 0,
    0, 222, 222, 333, 333, 350, 556, 1000, 333, 1000, 500, 333, 944, 0, 500, 667,
    278, 333, 556, 556, 556, 556, 260, 556, 333, 737, 370, 556, 584, 0, 737, 333,
    400, 584, 333, 333, 333, 556, 537, 278, 333, 333, 365, 556, 834, 834, 834, 611,
    667, 667, 667, 667, 667, 667, 1000, 722, 667, 667, 667, 667, 278, 278, 278, 278,
    722, 722, 778, 778, 778, 778, 778, 584, 778, 722, 722, 722, 722, 667, 667, 611,
    556, 556, 556, 556, 556, 556, 889, 500, 556, 556, 556, 556, 278, 278, 278, 278,
    556, 556, 556, 556, 556, 556, 556, 584, 611, 556, 556, 556, 556, 500, 556, 500,
];

/// Characters in Windows-1252, which PDF calls WinAnsi.
#[derive(Default)]
pub(super) struct Text(pub(super) Vec<u8>);

impl Text {
    /// Fails with the first character that the font lacks.
    pub(super) fn new(text: &str) -> Result<Self, char> {
        let code =
            |character: char| match *WINDOWS_1252.encode(character.encode_utf8(&mut [0; 4])).0 {
                [code] if width_of(code) > 0 => Ok(code),
                _ => Err(character),
            };
        text.chars().map(code).collect::<Result<_, _>>().map(Self)
    }

    pub(super) fn ascii(text: &str) -> Self {
        Self(text.into())
    }

    /// In the regular font, at size 1.
    pub(super) fn width(&self) -> f32 {
        self.0.iter().map(|&code| usize::from(width_of(code))).sum::<usize>() as f32 / 1000.0
    }
}

/// The width of the character for a digit, as a share of the font size.
pub(super) fn digit_width(symbol: u8, is_bold: bool) -> f32 {
    let bold = BOLD_LETTER_WIDTHS.get(usize::from(symbol.wrapping_sub(b'A'))).filter(|_| is_bold);
    f32::from(bold.copied().unwrap_or(width_of(symbol))) / 1000.0
}

fn width_of(code: u8) -> u16 {
    code.checked_sub(b' ').map_or(0, |place| WIDTHS[usize::from(place)])
}
