//! The type of an array's rows, and the value of a row.

use half::f16;

use super::header::{Element, ElementKind};
use crate::board::Shape;
use crate::format::json::{self, Json, append_float};
use crate::format::read::Value;

/// What every cell of a missing board holds. Zeros would be an empty board.
pub(super) const NO_BOARD: u8 = 255;

#[derive(Clone, Debug)]
pub(super) struct RowType {
    pub(super) element: Element,
    /// The lengths of a row's axes, leaving out those of length 1.
    pub(super) shape: Vec<usize>,
}

/// The usual shape of a grid whose cells are an array of these `lengths`, such as (81) or (9, 9).
pub(super) fn grid_shape(lengths: &[usize]) -> Option<Shape> {
    match *lengths {
        [cells] => Shape::of_cell_count(cells),
        [rows, columns] if rows == columns => Shape::of_size(rows),
        _ => None,
    }
}

impl RowType {
    /// Whether each row may be a board.
    pub(super) fn is_board(&self) -> bool {
        let is_text = self.element.is_string() && self.bytes() >= 16;
        grid_shape(&self.shape).is_some()
            || is_text
                && matches!(self.shape[..], [] | [_])
                && self.shape.iter().all(|rows| Shape::SIZES.contains(rows))
    }

    /// Whether each row may be a 9x9 board.
    pub(super) fn is_classic_board(&self) -> bool {
        grid_shape(&self.shape) == Some(Shape::CLASSIC)
            || self.element.is_string() && matches!(self.shape[..], [] | [9]) && self.bytes() >= 81
    }

    pub(super) fn is_board_of_bytes(&self) -> bool {
        matches!(self.element.kind, ElementKind::Signed | ElementKind::Unsigned)
            && self.element.bytes == 1
            && grid_shape(&self.shape) == Some(Shape::CLASSIC)
    }

    fn append_nested(&self, shape: &[usize], bytes: &[u8], out: &mut Vec<u8>) {
        let Some((&count, inner)) = shape.split_first() else {
            return self.element.append_json(bytes, out);
        };
        for (index, bytes) in bytes.chunks_exact(bytes.len() / count).enumerate() {
            out.push(if index == 0 { b'[' } else { b',' });
            self.append_nested(inner, bytes, out);
        }
        out.push(b']');
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.element.bytes * self.shape.iter().product::<usize>()
    }

    /// It may be made in `text`. Other programs have zeros for a missing solution, as 0.1.0 had.
    #[inline]
    pub(super) fn value<'a>(
        &self,
        row: &'a [u8],
        is_solution: bool,
        text: &'a mut Vec<u8>,
    ) -> Value<'a> {
        let Element { kind, bytes, .. } = self.element;
        let width = match self.shape[..] {
            _ if !matches!(kind, ElementKind::Signed | ElementKind::Unsigned) => None,
            [cells] if cells >= 16 => Some(0),
            [rows @ 4..=Shape::MAX_SIZE, width] if rows == width => Some(width as u8),
            _ => None,
        };
        text.clear();
        if let Some(width) = width {
            if bytes > 1 {
                text.extend(
                    row.chunks_exact(bytes)
                        .map(|it| self.element.bits(it).min(u8::MAX.into()) as u8),
                );
            }
            // With no early exit this is vectorized.
            match (if bytes > 1 { &text[..] } else { row }).iter().fold(0, |most, &it| it.max(most))
            {
                0 if is_solution => return Value::Null,
                ..128 => return Value::Numbers(if bytes > 1 { text } else { row }, width),
                _ if kind == ElementKind::Unsigned && row.iter().all(|&it| it == NO_BOARD) => {
                    return Value::Null;
                }
                _ => text.clear(),
            }
        }
        self.append_nested(&self.shape, row, text);
        Value::of_json(Json(text))
    }
}

impl Element {
    pub(super) fn is_string(self) -> bool {
        matches!(self.kind, ElementKind::Bytes | ElementKind::Unicode)
    }

    #[inline]
    fn bits(self, value: &[u8]) -> u64 {
        match (<[u8; 8]>::try_from(value), self.is_big_endian) {
            (Ok(word), false) => u64::from_le_bytes(word),
            (_, false) => value.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)),
            (_, true) => value.iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte)),
        }
    }

    fn append_json(self, value: &[u8], out: &mut Vec<u8>) {
        let (bits, mut digits) = (|| self.bits(value), itoa::Buffer::new());
        let mut float = |number: f64| match self.bytes {
            // NumPy has no other way to say that a number is missing.
            _ if number.is_nan() => out.extend_from_slice(b"null"),
            8 => append_float(number, out),
            _ => append_float(number as f32, out),
        };
        let text = match (self.kind, self.bytes) {
            (ElementKind::Unsigned, _) => digits.format(bits()),
            (ElementKind::Signed, size) => {
                digits.format((bits() as i64) << (64 - 8 * size) >> (64 - 8 * size))
            }
            (ElementKind::Boolean, _) => ["false", "true"][usize::from(bits() != 0)],
            (ElementKind::Float, 2) => return float(f16::from_bits(bits() as u16).into()),
            (ElementKind::Float, 4) => return float(f32::from_bits(bits() as u32).into()),
            (ElementKind::Float, _) => return float(f64::from_bits(bits())),
            (ElementKind::Bytes, _) => {
                let end = value.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
                return json::append(&String::from_utf8_lossy(&value[..end]), out);
            }
            (ElementKind::Unicode, _) => {
                let character = |unit| char::from_u32(self.bits(unit) as u32).unwrap_or('\u{fffd}');
                let text: String = value.chunks_exact(4).map(character).collect();
                return json::append(text.trim_end_matches('\0'), out);
            }
        };
        out.extend_from_slice(text.as_bytes());
    }
}
