//! Single values as text, and back again without loss.

use std::fmt::Display;
use std::io::Write;

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};
use half::f16;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type as Physical};
use parquet::schema::types::Type;

use crate::format::json::{self, append_float};

const NANOSECONDS: i128 = 1_000_000_000;
const EPOCH: NaiveDateTime = DateTime::UNIX_EPOCH.naive_utc();

/// What a leaf's stored values mean.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Scalar {
    Boolean,
    Integer {
        bits: u32,
        is_signed: bool,
    },
    Float,
    Float16,
    /// With this many digits after the point.
    Decimal(u32),
    Date,
    /// In ticks of this many nanoseconds.
    Time(i128),
    Timestamp {
        tick: i128,
        is_utc: bool,
    },
    Text,
    /// Bytes that are no text, written in hexadecimal.
    Bytes,
}

/// A value as it is stored.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Stored<B> {
    Integer(i128),
    Float(f32),
    Double(f64),
    Bytes(B),
}

impl Stored<Vec<u8>> {
    pub(super) fn borrowed(&self) -> Stored<&[u8]> {
        match *self {
            Self::Integer(number) => Stored::Integer(number),
            Self::Float(number) => Stored::Float(number),
            Self::Double(number) => Stored::Double(number),
            Self::Bytes(ref bytes) => Stored::Bytes(bytes),
        }
    }
}

impl Scalar {
    pub(super) fn of(leaf: &Type) -> Self {
        use ConvertedType as Old;
        let (info, physical) = (leaf.get_basic_info(), leaf.get_physical_type());
        let tick = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 1_000_000,
            TimeUnit::MICROS => 1_000,
            TimeUnit::NANOS => 1,
        };
        let integer = |bits, is_signed| Self::Integer { bits, is_signed };
        match (info.logical_type_ref(), info.converted_type(), physical) {
            (Some(LogicalType::Timestamp(stamp)), ..) => {
                Self::Timestamp { tick: tick(&stamp.unit), is_utc: stamp.is_adjusted_to_u_t_c }
            }
            (Some(LogicalType::Time(time)), ..) => Self::Time(tick(&time.unit)),
            (Some(LogicalType::Float16), ..) => Self::Float16,
            (_, Old::TIMESTAMP_MILLIS, _) => Self::Timestamp { tick: 1_000_000, is_utc: true },
            (_, Old::TIMESTAMP_MICROS, _) => Self::Timestamp { tick: 1_000, is_utc: true },
            (_, Old::DATE, _) => Self::Date,
            (_, Old::DECIMAL, _) if leaf.get_precision() <= 38 => {
                Self::Decimal(leaf.get_scale().clamp(0, 38) as u32)
            }
            (_, Old::DECIMAL, _) | (.., Physical::FIXED_LEN_BYTE_ARRAY) => Self::Bytes,
            (_, Old::INT_8, _) => integer(8, true),
            (_, Old::INT_16, _) => integer(16, true),
            (_, Old::UINT_8, _) => integer(8, false),
            (_, Old::UINT_16, _) => integer(16, false),
            (_, converted, Physical::INT32) => integer(32, converted != Old::UINT_32),
            (_, converted, Physical::INT64) => integer(64, converted != Old::UINT_64),
            (.., Physical::INT96) => Self::Timestamp { tick: 1, is_utc: false },
            (.., Physical::BOOLEAN) => Self::Boolean,
            (.., Physical::FLOAT | Physical::DOUBLE) => Self::Float,
            (_, Old::UTF8 | Old::ENUM | Old::JSON, _) => Self::Text,
            _ => Self::Bytes,
        }
    }

    #[inline]
    pub(super) fn append_json(self, value: Stored<&[u8]>, out: &mut Vec<u8>) {
        match (self, value) {
            (Self::Text, Stored::Bytes(text)) => json::append(&String::from_utf8_lossy(text), out),
            (Self::Integer { bits, is_signed }, Stored::Integer(number)) => {
                let number = if is_signed { number } else { number & ((1 << bits) - 1) };
                let mut digits = itoa::Buffer::new();
                let digits = match i64::try_from(number) {
                    Ok(small) => digits.format(small),
                    Err(_) => digits.format(number),
                };
                out.extend_from_slice(digits.as_bytes());
            }
            (_, Stored::Float(number)) => append_float(number, out),
            (_, Stored::Double(number)) => append_float(number, out),
            _ => self.append_rare(value, out),
        }
    }

    fn append_rare(self, value: Stored<&[u8]>, out: &mut Vec<u8>) {
        let mut plain = |text: &dyn Display| write!(out, "{text}").expect("a Vec takes any write");
        match (self, value) {
            (Self::Boolean, Stored::Integer(truth)) => plain(&(truth != 0)),
            (Self::Float16, Stored::Bytes(&[low, high])) => {
                append_float(f16::from_le_bytes([low, high]).to_f32(), out)
            }
            (Self::Decimal(scale), Stored::Integer(number)) => plain(&decimal(number, scale)),
            (Self::Decimal(scale), Stored::Bytes(bytes)) => {
                let sign = if bytes.first().is_some_and(|first| *first >= 0x80) { -1 } else { 0 };
                let number =
                    bytes.iter().fold(sign, |number: i128, &byte| number << 8 | i128::from(byte));
                plain(&decimal(number, scale))
            }
            // A date beyond the calendar stays a number.
            (_, Stored::Integer(number)) => match self.moment(number) {
                Some(moment) => plain(&format_args!("\"{moment}\"")),
                None => plain(&number),
            },
            // Old writers store strings as plain bytes, and a board among them must be found.
            (_, Stored::Bytes(bytes)) if is_shown_as_text(bytes) => {
                json::append(&String::from_utf8_lossy(bytes), out)
            }
            (_, Stored::Bytes(bytes)) => {
                let digits: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
                plain(&format_args!("\"0x{digits}\""))
            }
            (_, Stored::Float(_) | Stored::Double(_)) => self.append_json(value, out),
        }
    }

    /// A date or a time as ISO 8601 writes it.
    fn moment(self, number: i128) -> Option<String> {
        let at = |nanoseconds: i128| {
            let seconds = nanoseconds.div_euclid(NANOSECONDS).try_into().ok()?;
            DateTime::from_timestamp(seconds, nanoseconds.rem_euclid(NANOSECONDS) as u32)
        };
        Some(match self {
            Self::Date => at(number * 86_400 * NANOSECONDS)?.date_naive().to_string(),
            Self::Time(tick) if (0..86_400 * NANOSECONDS).contains(&(number * tick)) => {
                at(number * tick)?.time().to_string()
            }
            Self::Timestamp { tick, is_utc } => {
                format!("{:?}{}", at(number * tick)?.naive_utc(), if is_utc { "Z" } else { "" })
            }
            _ => return None,
        })
    }

    /// The value that `text` spells, if it is one of this type. Text is not parsed here.
    pub(super) fn parse(self, text: &str) -> Option<Stored<Vec<u8>>> {
        let ticks = |since: TimeDelta, tick: i128| {
            let nanoseconds =
                i128::from(since.num_seconds()) * NANOSECONDS + i128::from(since.subsec_nanos());
            (nanoseconds % tick == 0).then_some(nanoseconds / tick)
        };
        let whole = text.parse::<i64>().map(i128::from).or_else(|_| text.parse());
        let integer = match (self, whole) {
            (Self::Boolean, _) => text.to_ascii_lowercase().parse::<bool>().ok()?.into(),
            (Self::Integer { bits, is_signed }, number) => {
                let range =
                    if is_signed { -1 << (bits - 1)..1 << (bits - 1) } else { 0..1 << bits };
                number.ok().filter(|number| range.contains(number))?
            }
            (Self::Float, _) => return text.parse().ok().map(Stored::Double),
            (Self::Float16, _) => {
                return Some(Stored::Bytes(f16::from_f32(text.parse().ok()?).to_le_bytes().into()));
            }
            (Self::Text | Self::Bytes, _) => {
                return Some(Stored::Bytes(from_hexadecimal(text).unwrap_or_else(|| text.into())));
            }
            (Self::Decimal(scale), _) => {
                let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
                let scale = Some(scale as usize).filter(|&scale| fraction.len() <= scale)?;
                format!("{whole}{fraction:0<scale$}").parse().ok()?
            }
            (_, Ok(number)) => number,
            (Self::Date, _) => (text.parse::<NaiveDate>().ok()? - EPOCH.date()).num_days().into(),
            (Self::Time(tick), _) => ticks(text.parse::<NaiveTime>().ok()? - NaiveTime::MIN, tick)?,
            (Self::Timestamp { tick, .. }, _) => {
                ticks(text.trim_end_matches('Z').parse::<NaiveDateTime>().ok()? - EPOCH, tick)?
            }
        };
        Some(Stored::Integer(integer))
    }
}

fn decimal(number: i128, scale: u32) -> String {
    let scale = scale as usize;
    let digits = format!("{:01$}", number.unsigned_abs(), scale + 1);
    let (whole, fraction) = digits.split_at(digits.len() - scale);
    let (sign, point) = (if number < 0 { "-" } else { "" }, if scale > 0 { "." } else { "" });
    format!("{sign}{whole}{point}{fraction}")
}

/// Whether bytes are written as text, and not in hexadecimal. Those that start with `0x` never are,
/// so that the two spellings cannot be confused.
fn is_shown_as_text(bytes: &[u8]) -> bool {
    let is_text = |text: &str| !text.contains(|c: char| c.is_control() && !c.is_whitespace());
    !bytes.starts_with(b"0x") && str::from_utf8(bytes).is_ok_and(is_text)
}

fn from_hexadecimal(text: &str) -> Option<Vec<u8>> {
    let (pairs, []) = text.strip_prefix("0x")?.as_bytes().as_chunks::<2>() else { return None };
    pairs.iter().map(|pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok()).collect()
}
