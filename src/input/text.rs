//! An input as text of any kind.

use std::io::Read;
use std::str::Utf8Chunk;

use super::Input;
use crate::error::Error;
use crate::format::read::Meter;

const MAX_BYTES: usize = 1 << 30;
const BLOCK_BYTES: u64 = 1 << 20;

impl Input {
    /// The whole text, of 1 GiB at most, whatever its compression. Each line end becomes LF, and
    /// a byte that is not UTF-8 is written like `\xe9`, so that different words stay different.
    ///
    /// ```
    /// let input = gridmill::batch::Input::bytes("example", "café\r\n");
    /// assert_eq!(input.read_text()?, "café\n");
    /// # Ok::<(), gridmill::batch::Error>(())
    /// ```
    pub fn read_text(&self) -> Result<String, Error> {
        self.stamp()?;
        let text = self.open(&Meter::default())?.into_text();
        let mut text = text.map_err(|error| error.of_input(&self.name))?;
        let mut bytes = Vec::new();
        loop {
            let block = text.by_ref().take(BLOCK_BYTES).read_to_end(&mut bytes);
            let block = block.map_err(|error| self.error(None, error))?;
            if bytes[bytes.len() - block..].contains(&0) {
                return Err(self.error(None, "this is binary data, and only text is supported"));
            } else if bytes.len() > MAX_BYTES {
                return Err(self.error(None, "the text is longer than the limit of 1 GiB"));
            } else if block == 0 {
                let part =
                    |it: Utf8Chunk<'_>| format!("{}{}", it.valid(), it.invalid().escape_ascii());
                let text = String::from_utf8(bytes)
                    .unwrap_or_else(|not| not.as_bytes().utf8_chunks().map(part).collect());
                return Ok(if text.contains('\r') {
                    text.replace("\r\n", "\n").replace('\r', "\n")
                } else {
                    text
                });
            }
        }
    }
}
