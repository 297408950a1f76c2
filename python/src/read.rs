//! Reading the puzzles of a file, in any format that the command reads.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::{Arc, mpsc};
use std::thread;

use gridmill::batch::{Column, Error, Input, Remedy};
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::cells;
use crate::workers::{Stop, listen, no_thread};

#[derive(FromPyObject)]
pub enum Choice {
    Name(String),
    Number(NonZeroUsize),
}

/// The cells of all the puzzles, end to end.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    path: PathBuf,
    column: Option<Choice>,
    skip: bool,
) -> PyResult<Bound<'_, PyArray1<u8>>> {
    let input = match column {
        Some(Choice::Name(name)) => Input::file(path).column(Column::Name(name)),
        Some(Choice::Number(number)) => Input::file(path).column(Column::Number(number)),
        None => Input::file(path),
    };
    let (stop, (sender, receiver)) = (Stop::default(), mpsc::channel());
    let flag = Arc::clone(&stop);
    // Never joined, since Ctrl-C must also end the wait for a silent pipe.
    thread::Builder::new()
        .spawn(move || sender.send(collect(&input, skip, &flag)).ok())
        .map_err(no_thread)?;
    let result = py.detach(move || listen(&receiver));
    stop.store(true, Ordering::Relaxed);
    let cells = result?
        .ok_or_else(|| PyRuntimeError::new_err("the reading thread died"))?
        .map_err(|error| PyValueError::new_err(with_advice(&error)))?;
    Ok(cells.into_pyarray(py))
}

fn with_advice(error: &Error) -> String {
    let Error::Input { remedy: Some(remedy), .. } = error else { return error.to_string() };
    let advice = match remedy {
        Remedy::ChooseColumn => "choose one with column=",
        Remedy::ChooseFirstCell => "give the first of them with column=",
        Remedy::ChooseMember => "choose one with member=",
        Remedy::ChooseSymbols => "give the digits in order with symbols=",
        _ => return error.to_string(),
    };
    format!("{error}; {advice}")
}

fn collect(input: &Input, skip: bool, stop: &Stop) -> Result<Vec<u8>, Error> {
    let (mut all, mut failure) = (Vec::new(), None);
    input.read(|entry| {
        match entry.puzzle {
            Ok(puzzle) => all.extend(cells::from_board(&puzzle)),
            Err(error) => failure = Some(error).filter(|_| !skip),
        }
        let is_over = failure.is_some() || stop.load(Ordering::Relaxed);
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    failure.map_or(Ok(all), Err)
}
