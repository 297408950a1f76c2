//! The `dlx` crate behind the same input and output as `gridmill cover --count`.

use std::error::Error;

use dlx::choose::{mrv_chooser, no_tiebreak, prefer_any};
use dlx::{OptOrder, Solve, Solver, Spec};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: dlx-peer FILE")?;
    let spec = Spec::new(&std::fs::read_to_string(path)?, false)?;
    // The crate's solver without colors is the faster one, where it will do.
    let covers = if spec.opts.iter().flatten().any(|entry| entry.contains(':')) {
        count(dlx::c::Problem::from_spec(&spec)?)
    } else {
        count(dlx::x::Problem::from_spec(&spec, OptOrder::Seq)?)
    };
    println!("{covers}");
    Ok(())
}

fn count(mut problem: impl Solve) -> usize {
    let mut chooser = mrv_chooser(prefer_any(), no_tiebreak());
    let mut solver = Solver::new(&mut problem);
    std::iter::from_fn(|| solver.next_solution(&mut chooser).then_some(())).count()
}
