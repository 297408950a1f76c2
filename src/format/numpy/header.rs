//! The start of an `.npy` file: a signature, a length, and a Python dictionary such as
//! `{'descr': '<i8', 'fortran_order': False, 'shape': (1000, 9, 9), }`.

use std::io::{self, Read};

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, TypeStr};

const SIGNATURE: &[u8; 6] = b"\x93NUMPY";

/// The headers that are written all have this size, so that one can replace another.
pub(super) const WRITTEN_BYTES: usize = 128;

/// NumPy itself refuses longer ones.
const MAX_BYTES: u64 = 10_000;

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
        let mut text = vec![0; 12];
        source.read_exact(&mut text)?;
        let length = match text.strip_prefix(SIGNATURE) {
            Some(&[1, _, low, high, _, _]) => 10 + u64::from(u16::from_le_bytes([low, high])),
            Some(&[_, _, a, b, c, d]) => 12 + u64::from(u32::from_le_bytes([a, b, c, d])),
            _ => return Err(io::Error::other("this is no NumPy array file")),
        };
        text.resize(
            Some(length).filter(|it| (12..=MAX_BYTES).contains(it)).ok_or_else(damaged)? as usize,
            0,
        );
        source.read_exact(&mut text[12..])?;
        // The crate's time doubles with each level of brackets.
        let is_plain = text[10..].iter().filter(|sign| b"([{".contains(sign)).count() <= 4;
        let header = is_plain
            .then(|| NpyHeader::from_reader(&text[..]).map_err(|_| damaged()))
            .transpose()?;
        let (what, is_single) = match header.as_ref().map(|header| (header.dtype(), header)) {
            Some((DType::Plain(own), header)) => match Element::of(&own) {
                Some(element) => {
                    let (is_fortran, shape) =
                        (header.order() == Order::Fortran, header.shape().into());
                    return Ok((Self { element, is_fortran, shape }, length));
                }
                None if own.uses_pickled_array() => ("Python objects".into(), header.len() <= 1),
                None => (format!("values of the type \"{own}\""), header.len() <= 1),
            },
            _ => ("records with named fields".into(), false),
        };
        let reason =
            format!("the NumPy array holds {what}; save it with an integer type, such as uint8");
        Err(io::Error::new(
            if is_single { io::ErrorKind::Unsupported } else { io::ErrorKind::Other },
            reason,
        ))
    }
}

impl Element {
    fn of(descr: &TypeStr) -> Option<Self> {
        let (kind, bytes) = match (descr.type_char(), descr.num_bytes()?) {
            (TypeChar::Int, bytes) => (ElementKind::Signed, bytes),
            (TypeChar::Uint, bytes) => (ElementKind::Unsigned, bytes),
            (TypeChar::Float, bytes @ ..=8) => (ElementKind::Float, bytes),
            (TypeChar::Bool, bytes) => (ElementKind::Boolean, bytes),
            (TypeChar::ByteStr, bytes @ 1..) => (ElementKind::Bytes, bytes),
            (TypeChar::UnicodeStr, bytes @ 1..) => (ElementKind::Unicode, bytes),
            _ => return None,
        };
        Some(Self { kind, bytes, is_big_endian: descr.endianness() == Endianness::Big })
    }
}

fn damaged() -> io::Error {
    io::Error::other("the header of the NumPy array is damaged")
}
