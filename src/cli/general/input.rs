//! The whole text of one input, whatever its compression and encoding.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use gridmill::batch::Input;

use crate::cli::files;
use crate::cli::report::say;

const MAX_BYTES: usize = 1 << 30;
const BLOCK_BYTES: u64 = 1 << 20;

/// Warnings past this many are not shown.
const MAX_WARNINGS: usize = 20;

/// A file, or standard input.
pub struct Source<'a>(Option<&'a Path>);

impl<'a> Source<'a> {
    pub fn new(argument: Option<&'a Path>) -> Self {
        Self(argument.filter(|path| !files::is_standard(path)))
    }

    pub fn input(&self) -> Input {
        self.0.map_or_else(Input::stdin, Input::file)
    }

    pub fn read(&self) -> Result<String> {
        let text = match self.0 {
            Some(path) => File::open(path).map_err(Into::into).and_then(decode),
            None => decode(io::stdin()),
        };
        text.with_context(|| self.name())
    }

    pub fn error(&self, line: usize, reason: &str) -> anyhow::Error {
        anyhow!("{}:{line}: {reason}", self.name())
    }

    /// Shows the warnings of a reader.
    pub fn warner(&self) -> impl FnMut(usize, &str) {
        let mut count = 0;
        move |line, warning| {
            count += 1;
            if count <= MAX_WARNINGS {
                say(format_args!("warning: {}:{line}: {warning}", self.name()));
            } else if count == MAX_WARNINGS + 1 {
                say(format_args!("warning: {}: more warnings are not shown", self.name()));
            }
        }
    }

    fn name(&self) -> String {
        self.0.map_or_else(|| "<stdin>".into(), |path| path.display().to_string())
    }
}

fn decode(mut source: impl Read) -> Result<String> {
    let mut head = Vec::new();
    source.by_ref().take(4).read_to_end(&mut head)?;
    let whole = Cursor::new(&head).chain(source);
    let unpacked: Box<dyn Read> = match head[..] {
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(whole)),
        [0x28, 0xb5, 0x2f, 0xfd] => Box::new(zstd::Decoder::new(whole)?),
        _ => Box::new(whole),
    };
    let mut decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(unpacked);
    let (mut bytes, mut checked) = (Vec::new(), 0);
    while decoded.by_ref().take(BLOCK_BYTES).read_to_end(&mut bytes)? > 0 {
        ensure!(!bytes[checked..].contains(&0), "this is binary data, and only text is supported");
        ensure!(bytes.len() <= MAX_BYTES, "the text is longer than the limit of 1 GiB");
        checked = bytes.len();
    }
    // As Latin-1, names that differ in any other encoding still differ.
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect());
    let has_lone_returns = text.matches('\r').count() > text.matches("\r\n").count();
    Ok(if has_lone_returns { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}
