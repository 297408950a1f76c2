//! Reading the puzzles of a file, in any format that the command reads.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::{Arc, mpsc};
use std::thread;

use gridmill::Shape;
use gridmill::batch::{Column, Error, Input, Remedy};
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::cells::ByRow;
use crate::items::parse_shape;
use crate::puzzles::named_variant;
use crate::workers::{Stop, listen, no_thread};

#[derive(FromPyObject)]
pub enum Choice {
    Name(String),
    Number(NonZeroUsize),
}

impl From<Choice> for Column {
    fn from(choice: Choice) -> Self {
        match choice {
            Choice::Name(name) => Self::Name(name),
            Choice::Number(number) => Self::Number(number),
        }
    }
}

/// What the caller says of the file.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    column: Option<Choice>,
    solution_column: Option<Choice>,
    input_format: Option<String>,
    member: Option<String>,
    symbols: Option<String>,
    encoding: Option<String>,
    size: Option<usize>,
    shape: Option<String>,
    variant: Option<String>,
}

impl Settings {
    fn apply(self, input: Input) -> Result<Input, Error> {
        let format = self.input_format.map(|name| name.parse()).transpose()?;
        let symbols = self.symbols.map(|text| text.parse()).transpose()?;
        let encoding = self.encoding.map(|label| label.parse()).transpose()?;
        let input = encoding.into_iter().fold(input, Input::encoding);
        let input = self.column.into_iter().map(Column::from).fold(input, Input::column);
        let input =
            self.solution_column.into_iter().map(Column::from).fold(input, Input::solution_column);
        let input = self.member.into_iter().fold(input, Input::member);
        let input = format.into_iter().fold(input, Input::format);
        Ok(symbols.into_iter().fold(input, Input::symbols))
    }
}

/// Rows, then columns.
type BoxSides = (usize, usize);

/// The cells of all the puzzles, end to end, their boxes, and the text of each that has rules.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    path: PathBuf,
    settings: Settings,
    skip: bool,
) -> PyResult<(Bound<'_, PyArray1<u8>>, BoxSides, ByRow)> {
    let shape = settings.shape.as_deref().map(parse_shape).transpose()?;
    let asked = shape.or(settings.size.and_then(Shape::of_any_size));
    let variant = Some(named_variant(&settings.variant)?).filter(|_| settings.variant.is_some());
    let input = variant.into_iter().fold(Input::file(path), Input::variant);
    let input = settings.size.into_iter().fold(input, Input::size);
    let input = settings
        .apply(shape.into_iter().fold(input, Input::shape))
        .map_err(|error| PyValueError::new_err(error.to_string()))?;
    let (stop, (sender, receiver)) = (Stop::default(), mpsc::channel());
    let flag = Arc::clone(&stop);
    // Never joined, since Ctrl-C must also end the wait for a silent pipe.
    thread::Builder::new()
        .spawn(move || sender.send(collect(&input, skip, &flag)).ok())
        .map_err(no_thread)?;
    let result = py.detach(move || listen(&receiver));
    stop.store(true, Ordering::Relaxed);
    let (cells, found, texts) = result?
        .ok_or_else(|| PyRuntimeError::new_err("the reading thread died"))?
        .map_err(PyValueError::new_err)?;
    let shape = found.or(asked).unwrap_or_default();
    Ok((cells.into_pyarray(py), (shape.box_rows(), shape.box_columns()), texts))
}

fn with_advice(error: &Error) -> String {
    let Error::Input { remedy: Some(remedy), .. } = error else { return error.to_string() };
    let advice = match remedy {
        Remedy::ChooseColumn => "choose one with column=",
        Remedy::ChooseFirstCell => "give the first of them with column=",
        Remedy::ChooseMember => "choose one with member=",
        Remedy::ChooseSymbols => "give the digits in order with symbols=",
        Remedy::ChooseSize => "choose one with size=",
        Remedy::ChooseBoxes => "say which are meant with box=",
        Remedy::StateRules => {
            "name them with variant=, or give the puzzle as an f-puzzles object or a link; \
             if a title or a prompt only mentions a variant, give variant='classic'"
        }
        Remedy::ChooseEncoding => "say which it is with encoding=",
        _ => return error.to_string(),
    };
    format!("{error}; {advice}")
}

fn collect(
    input: &Input,
    skip: bool,
    stop: &Stop,
) -> Result<(Vec<u8>, Option<Shape>, ByRow), String> {
    let (mut all, mut shape, mut failure) = (Vec::new(), None, None);
    let mut texts = ByRow::new();
    let read = input.read(|entry| {
        match entry.puzzle {
            Ok(puzzle) if shape.is_some_and(|first| first != puzzle.shape()) => {
                let (name, line, own) = (input.name(), entry.line, puzzle.shape());
                failure = Some(format!(
                    "{name}:{line}: an array holds one shape only, and this puzzle is {0}x{0} with boxes of {own}; \
                     choose one with size= or box=, and errors=\"skip\"",
                    own.size()
                ));
            }
            Ok(puzzle) => {
                if puzzle.has_rules() { texts.insert(all.len() / puzzle.cells().len(), puzzle.to_string()); }
all.extend_from_slice(puzzle.cells());
                shape = Some(puzzle.shape());
            }
            Err(error) => failure = Some(with_advice(&error)).filter(|_| !skip),
        }
        let is_over = failure.is_some() || stop.load(Ordering::Relaxed);
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    read.map_err(|error| with_advice(&error))?;
    failure.map_or(Ok((all, shape, texts)), Err)
}
