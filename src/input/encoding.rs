//! The encoding of a text.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// An encoding of text, parsed from one of its [WHATWG labels](https://encoding.spec.whatwg.org).
///
/// ```
/// use gridmill::batch::Input;
///
/// let input = Input::bytes("example", b"caf\xe9").encoding("windows-1252".parse()?);
/// assert_eq!(input.read_text()?, "café");
/// # Ok::<(), gridmill::batch::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self);
        known.ok_or_else(|| {
            Error::unworkable(format!(
                "{label:?} is no encoding, such as windows-1252, shift_jis or utf-16le"
            ))
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}
