//! The steps from an input's bytes to its chunks.

use encoding_rs::Encoding;

use super::bytes::{self, Content, Unpacked};
use super::chunk::Sink;
use super::error::ReadError;
use super::findings::Findings;
use super::options::Options;
use super::read_as::ReadAs;
use super::stream::Stream;
use super::text::{self, Source, Syntax};
use super::{document, scan, xml};
use crate::format::table::{self, InputFormat};

/// An input's bytes, and what the caller says of them.
pub(crate) struct Opened<'a> {
    pub(crate) content: Content<'a>,
    /// The file to read, if the input is an archive of several.
    pub(crate) member: Option<&'a str>,
    pub(crate) format: Option<InputFormat>,
    pub(crate) encoding: Option<&'static Encoding>,
}

impl<'a> Opened<'a> {
    /// Sends all its records to `sink`.
    pub(crate) fn read(
        self,
        options: &Options,
        sink: &mut dyn Sink,
        findings: &mut Findings,
    ) -> Result<(), ReadError> {
        options.symbols.iter().try_for_each(|symbols| symbols.check(options.size))?;
        let unpacked = bytes::unpack(self.content, self.member, &mut findings.wrappers)?;
        let kind = self.format.map_or(table::kind_of(&unpacked.head), InputFormat::kind);
        let mut stream = Stream::new(options, sink, findings);
        if let Some(ReadAs::Binary(open)) = kind {
            let (name, types, mut table) = open(unpacked.content, options)?;
            (stream.findings.format, stream.types) = (name.into(), types);
            return stream.send_table(&mut *table);
        }
        let mut source = text_of(unpacked, self.encoding, &mut stream.findings.wrappers)?;
        let (name, result) = match text::choose(&mut source, kind, options)? {
            Syntax::Lines(outset) => return outset.send(source, &mut stream),
            Syntax::Json => ("JSON", document::read(source, &mut stream)),
            Syntax::Xml => ("OpenSudoku XML", xml::read(source, &mut stream)),
            Syntax::Free { is_code: true } => ("source code", scan::read(source, &mut stream)),
            Syntax::Free { is_code: false } => ("grids", scan::read(source, &mut stream)),
        };
        stream.findings.format = name.into();
        stream.finish(result)
    }

    /// Its text, with the line ends that it has.
    pub(crate) fn into_text(self) -> Result<impl std::io::Read + 'a, ReadError> {
        let unpacked = bytes::unpack(self.content, self.member, &mut Vec::new())?;
        text_of(unpacked, self.encoding, &mut Vec::new())
    }
}

fn text_of<'a>(
    unpacked: Unpacked<'a>,
    encoding: Option<&'static Encoding>,
    wrappers: &mut Vec<&'static str>,
) -> Result<Source<'a>, ReadError> {
    match table::why_not_text(&unpacked.head) {
        Some(reason) => Err(ReadError::whole(reason)),
        None => Source::new(unpacked, encoding, wrappers),
    }
}
