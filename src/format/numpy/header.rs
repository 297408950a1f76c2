//! The start of an `.npy` file: a signature, a length, and a Python dictionary such as
//! `{'descr': '<i8', 'fortran_order': False, 'shape': (1000, 9, 9), }`.

use std::io::{self, Read};

const SIGNATURE: &[u8; 6] = b"\x93NUMPY";

/// The headers that are written all have this size, so that one can replace another.
pub(super) const WRITTEN_BYTES: usize = 128;

/// NumPy itself refuses longer ones.
const MAX_BYTES: u32 = 10_000;

pub(super) struct Header {
    pub(super) element: Element,
    /// Whether the first index varies fastest, and not the last.
    pub(super) is_fortran: bool,
    pub(super) shape: Vec<u64>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Element {
    pub(super) kind: ElementKind,
    pub(super) bytes: usize,
    pub(super) is_big_endian: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum ElementKind {
    Signed,
    Unsigned,
    Float,
    Boolean,
    /// A string with a byte for each character, padded with zeros.
    Bytes,
    /// The same with four bytes.
    Unicode,
}

/// The header of an array of `rows` in C order. `inner` is the rest of its shape, such as ` 81`.
pub(super) fn written(descr: &str, rows: u64, inner: &str) -> Vec<u8> {
    let length = WRITTEN_BYTES - SIGNATURE.len() - 4;
    let fields =
        format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': ({rows},{inner}), }}");
    let text = format!("{fields:<0$}\n", length - 1);
    [SIGNATURE, &[1, 0][..], &(length as u16).to_le_bytes(), text.as_bytes()].concat()
}

impl Header {
    /// The header, and the bytes that it took.
    pub(super) fn read(source: &mut dyn Read) -> io::Result<(Self, u64)> {
        let (mut start, mut length) = ([0; 8], [0; 4]);
        source.read_exact(&mut start)?;
        if !start.starts_with(SIGNATURE) {
            return Err(io::Error::other("this is no NumPy array file"));
        }
        let length_bytes = if start[6] == 1 { 2 } else { 4 };
        source.read_exact(&mut length[..length_bytes])?;
        let length = Some(u32::from_le_bytes(length)).filter(|&length| length <= MAX_BYTES);
        let mut text = vec![0; length.ok_or_else(damaged)? as usize];
        source.read_exact(&mut text)?;
        let size = (start.len() + length_bytes + text.len()) as u64;
        Ok((Self::parse(&String::from_utf8_lossy(&text).replace('"', "'"))?, size))
    }

    fn parse(text: &str) -> io::Result<Self> {
        let after = |key: &str| {
            let rest =
                text.split_once(&format!("'{key}'")).and_then(|(_, rest)| rest.split_once(':'));
            rest.map(|(_, value)| value.trim_start()).ok_or_else(damaged)
        };
        let descr = after("descr")?.strip_prefix('\'').and_then(|rest| rest.split('\'').next());
        let element = descr.and_then(Element::parse).ok_or_else(|| {
            let what = match descr {
                Some("|O") => "Python objects".into(),
                Some(descr) => format!("values of the type {descr:?}"),
                None => "records with named fields".into(),
            };
            io::Error::new(
                io::ErrorKind::Unsupported,
                format!(
                    "the NumPy array holds {what}; save it with an integer type, such as uint8"
                ),
            )
        })?;
        let sizes = after("shape")?.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let sizes =
            sizes.ok_or_else(damaged)?.0.split(',').map(|size| size.trim().trim_end_matches('L'));
        let shape =
            sizes.filter(|size| !size.is_empty()).map(|size| size.parse().map_err(|_| damaged()));
        let is_fortran = after("fortran_order")?.starts_with("True");
        Ok(Self { element, is_fortran, shape: shape.collect::<io::Result<_>>()? })
    }
}

impl Element {
    fn parse(descr: &str) -> Option<Self> {
        let (kind, size) = descr.trim_start_matches(['<', '>', '|', '=']).split_at_checked(1)?;
        let (kind, bytes) = match (kind, size.parse::<u32>().ok()? as usize) {
            ("i", bytes @ (1 | 2 | 4 | 8)) => (ElementKind::Signed, bytes),
            ("u", bytes @ (1 | 2 | 4 | 8)) => (ElementKind::Unsigned, bytes),
            ("f", bytes @ (2 | 4 | 8)) => (ElementKind::Float, bytes),
            ("b", 1) => (ElementKind::Boolean, 1),
            ("S", bytes @ 1..) => (ElementKind::Bytes, bytes),
            ("U", characters @ 1..) => (ElementKind::Unicode, characters.checked_mul(4)?),
            _ => return None,
        };
        Some(Self { kind, bytes, is_big_endian: descr.starts_with('>') })
    }
}

fn damaged() -> io::Error {
    io::Error::other("the header of the NumPy array is damaged")
}
