//! The `sudoku` crate behind the same input and output as gridmill's `lines` format.
//!
//! `sudoku-peer solve` and `sudoku-peer count LIMIT` read puzzles from standard input.
//! `sudoku-peer generate N SYMMETRY` writes N minimal puzzles, with the symmetry `none` or `rotate180`.

use std::error::Error;
use std::io::{self, BufRead, BufReader, BufWriter, Write};

use sudoku::{Sudoku, Symmetry};

const USAGE: &str = "usage: sudoku-peer solve | count LIMIT | generate N none|rotate180";

fn main() -> Result<(), Box<dyn Error>> {
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["solve"] => solve(&mut output)?,
        ["count", limit] => count(limit.parse()?, &mut output)?,
        ["generate", count, "none"] => generate(count.parse()?, Symmetry::None, &mut output)?,
        ["generate", count, "rotate180"] => {
            generate(count.parse()?, Symmetry::HalfRotation, &mut output)?
        }
        _ => return Err(USAGE.into()),
    }
    Ok(output.flush()?)
}

fn solve(output: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let mut input = BufReader::with_capacity(1 << 16, io::stdin().lock());
    let mut line = String::new();
    let mut solutions = [[0; 81]; 2];
    while input.read_line(&mut line)? > 0 {
        let count =
            Sudoku::from_str_line(line.trim_end())?.solutions_up_to_buffer(&mut solutions, 2);
        if count > 0 {
            output.write_all(&solutions[0].map(|digit| b'0' + digit))?;
        }
        output.write_all([&b"unsolvable\n"[..], b"\n", b" multiple\n"][count])?;
        line.clear();
    }
    Ok(())
}

fn count(limit: usize, output: &mut impl Write) -> Result<(), Box<dyn Error>> {
    for line in BufReader::with_capacity(1 << 16, io::stdin().lock()).lines() {
        let count = Sudoku::from_str_line(line?.trim_end())?.solutions_count_up_to(limit);
        writeln!(output, "{count}{}", if count == limit { "+" } else { "" })?;
    }
    Ok(())
}

fn generate(count: u64, symmetry: Symmetry, output: &mut impl Write) -> io::Result<()> {
    (0..count).try_for_each(|_| {
        writeln!(output, "{}", Sudoku::generate_with_symmetry(symmetry).to_str_line())
    })
}
