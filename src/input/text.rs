//! An input as text of any kind.

use std::io::Read;

use super::Input;
use crate::error::Error;
use crate::format::read::{ReadError, to_text};

const MAX_BYTES: usize = 1 << 30;
const BLOCK_BYTES: u64 = 1 << 20;

impl Input {
    /// The whole text, of 1 GiB at most, whatever its compression, encoding and line ends.
    ///
    /// ```
    /// let input = gridmill::batch::Input::bytes("example", b"caf\xe9\r\n");
    /// assert_eq!(input.read_text()?, "café\n");
    /// # Ok::<(), gridmill::batch::Error>(())
    /// ```
    pub fn read_text(&self) -> Result<String, Error> {
        self.stamp()?;
        let failed = |error: ReadError| self.error(None, error);
        let mut text = to_text(self.open()?, &mut Vec::new()).map_err(failed)?;
        let mut bytes = Vec::new();
        loop {
            let block = text.by_ref().take(BLOCK_BYTES).read_to_end(&mut bytes);
            let block = block.map_err(|error| failed(error.into()))?;
            if bytes[bytes.len() - block..].contains(&0) {
                return Err(self.error(None, "this is binary data, and only text is supported"));
            } else if bytes.len() > MAX_BYTES {
                return Err(self.error(None, "the text is longer than the limit of 1 GiB"));
            } else if block == 0 {
                // As Latin-1, names that differ in any other encoding still differ.
                let as_latin1 = |bytes: &[u8]| bytes.iter().copied().map(char::from).collect();
                return Ok(String::from_utf8(bytes).unwrap_or_else(|not| as_latin1(not.as_bytes())));
            }
        }
    }
}
