//! Finds the size of an input's grids, and the symbols for their digits.
//!
//! No format has rules of its own for this. The start of the input is read as 9x9, then as each
//! other size, and the reading that explains most of the text wins.

mod sample;
mod trial;

use super::error::ReadError;
use super::findings::Findings;
use super::grid;
use super::lines::LineReader;
use super::options::Options;
use super::symbols::Symbols;
use crate::board::Shape;
use crate::error::Remedy;
use sample::{Ending, Sample, Samples};
use trial::{ReadText, Trial};

/// A longer sample is tried with the usual digits alone, to bound the time on a file of no use.
const MOST_BYTES_FOR_SYMBOLS: usize = 1 << 16;

/// The shape that follows from what the caller has said, if any does.
pub(super) fn known_shape(
    shape: Option<Shape>,
    symbols: Option<&Symbols>,
) -> Result<Option<Shape>, ReadError> {
    let Some(count) = symbols.map(Symbols::count) else { return Ok(shape) };
    let reason = match shape.or(Shape::of_size(count)) {
        Some(shape) if shape.size() == count => return Ok(Some(shape)),
        Some(shape) => format!("a {0}x{0} puzzle has {0}", shape.size()),
        None => format!("a puzzle has one of {:?}", Shape::SIZES),
    };
    Err(ReadError::whole(format!("there are {count} symbols for the digits, but {reason}")))
}

/// Adds the shape and the symbols to `findings`. It takes nothing from `lines`.
pub(super) fn find(
    lines: &mut LineReader<'_>,
    known: Option<Shape>,
    read: ReadText<'_>,
    options: &Options,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    findings.shape = known.unwrap_or_default();
    if known == Some(Shape::CLASSIC) {
        return Ok(());
    }
    let mut samples = Samples::new(lines.is_live);
    while let Some(sample) = samples.next(lines)? {
        let Some(best) = best_reading(&sample, known, read, options) else { continue };
        let drawn = drawn_shape(sample.text, best.shape.size());
        if let Some((known, drawn)) = known.zip(drawn).filter(|(known, drawn)| known != drawn) {
            let reason = format!("its grids are drawn with boxes of {drawn}, not of {known}");
            return Err(ReadError::Refused {
                line: None,
                reason,
                remedy: Some(Remedy::ChooseBoxes),
            });
        }
        findings.shape = known.or(drawn).unwrap_or(best.shape);
        findings.fitting_shape = best.shape_in_place_of(findings.shape);
        findings.symbols = best.symbols.filter(|_| options.symbols.is_none());
        break;
    }
    Ok(())
}

/// `None` if it takes more of the input to tell.
fn best_reading(
    sample: &Sample<'_>,
    known: Option<Shape>,
    read: ReadText<'_>,
    options: &Options,
) -> Option<Trial> {
    let run = |shape, symbols| Trial::run(sample, shape, symbols, read, options);
    let mut best = run(known.unwrap_or_default(), options.symbols.clone());
    if best.is_convincing() {
        return Some(best);
    }
    let (named, is_answer_due) = (best.large_size_named(), best.has_whole_damaged_record());
    let shapes = known.map_or_else(|| likeliest_shapes(sample.text), |shape| vec![shape]);
    let tries_symbols = options.symbols.is_none() && sample.text.len() <= MOST_BYTES_FOR_SYMBOLS;
    for shape in shapes {
        let others = if tries_symbols { Symbols::common(shape) } else { Vec::new() };
        let usual = known.is_none().then_some(None);
        for symbols in usual.into_iter().chain(others.into_iter().map(Some)) {
            let trial = run(shape, symbols);
            if trial.is_convincing() {
                return Some(trial);
            } else if trial.merit() > best.merit() {
                best = trial;
            }
        }
    }
    match (sample.ending, named) {
        (Ending::Early, _) => None,
        _ if best.has_merit() => Some(best),
        // Its flaws are then told in terms of its own size.
        (_, Some(shape)) if known.is_none() => Some(run(shape, None)),
        // The writer may be waiting to hear that its record is invalid.
        (Ending::Pause, _) if is_answer_due => Some(best),
        _ => None,
    }
}

/// The shapes other than 9x9. To save time, that of the longest word which could be a grid is first.
/// The others go from large to small, since a large grid's rows may pass for small grids.
fn likeliest_shapes(text: &[u8]) -> Vec<Shape> {
    let words = text.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'.');
    let hint = words
        .map(<[u8]>::len)
        .filter(|&length| length >= 16)
        .filter_map(Shape::of_cell_count)
        .max();
    let mut shapes: Vec<Shape> =
        Shape::SIZES.iter().rev().filter_map(|&size| Shape::of_size(size)).collect();
    shapes.retain(|&shape| shape != Shape::CLASSIC);
    shapes.sort_by_key(|&shape| Some(shape) != hint);
    shapes
}

/// The shape whose boxes the first row with bars sets apart.
fn drawn_shape(text: &[u8], size: usize) -> Option<Shape> {
    let usual = Shape::of_size(size)?;
    String::from_utf8_lossy(text).lines().find_map(|line| grid::drawn_shape(line, usual))
}
