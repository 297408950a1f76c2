//! An input as text of any kind.

use std::io::Read;
use std::sync::Arc;

use super::Input;
use crate::error::Error;
use crate::format::read::to_utf8;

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
        let text = self.open(&Arc::default())?.into_text(&mut Vec::new());
        let mut text = text.map_err(|error| self.read_error(error))?;
        let mut bytes = Vec::new();
        loop {
            let block = text.by_ref().take(BLOCK_BYTES).read_to_end(&mut bytes);
            let block = block.map_err(|error| self.error(None, error))?;
            if bytes[bytes.len() - block..].contains(&0) {
                return Err(self.error(None, "this is binary data, and only text is supported"));
            } else if bytes.len() > MAX_BYTES {
                return Err(self.error(None, "the text is longer than the limit of 1 GiB"));
            } else if block == 0 {
                return Ok(
                    String::from_utf8(bytes).unwrap_or_else(|not| to_utf8(not.as_bytes()).into())
                );
            }
        }
    }
}
