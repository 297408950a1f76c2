//! Tells early of a request that would take hours: cutting a 25x25 grid down to few clues.

use std::ops::RangeInclusive;

use anyhow::{Result, anyhow, bail};
use gridmill::batch::Event;
use gridmill::{Shape, Symmetry};

use super::advice::Advised;
use super::command_line;
use super::rare::Method;
use crate::terminal::say_lines;

const TOO_LARGE: usize = 25;

/// With fewer clues, each further cut of such a grid takes much longer than the one before.
const FEWEST_QUICK_CLUES: usize = 290;

const QUICK_CLUES: &str = "300..330";

/// Refuses minimal puzzles, and warns of others with few clues.
pub fn check_cuts(shape: Shape, method: &Method, symmetry: Symmetry) -> Result<()> {
    let is_low = |clues: &RangeInclusive<usize>| *clues.start() < FEWEST_QUICK_CLUES;
    let command =
        || command_line::replacing(&["--stop-at", "--clues"], &["--stop-at", QUICK_CLUES]);
    let advice = || format!("--stop-at ends the cutting while it is still quick:\n  {}", command());
    match method {
        _ if shape.size() < TOO_LARGE => {}
        Method::AllCuts if symmetry == Symmetry::None => {
            let error = anyhow!("a minimal 25x25 puzzle would take many hours, or for ever");
            bail!(Advised { error, advice: advice() });
        }
        Method::StopAt(clues) if !is_low(clues) => {}
        Method::AllCuts | Method::StopAt(_) => say_lines(format_args!(
            "warning: below about {FEWEST_QUICK_CLUES} clues, one 25x25 puzzle can take hours.\n{}",
            advice()
        )),
        Method::CountedCuts | Method::Pattern => {}
    }
    Ok(())
}

/// The warning for `minimize`, once it is known what the input holds.
pub fn warn_of_minimizing(event: Option<&Event<'_>>) -> Option<String> {
    matches!(event, Some(Event::Reading { shape, .. }) if shape.size() >= TOO_LARGE).then(|| {
        format!(
            "warning: minimizing one 25x25 puzzle can take many hours, or for ever. For puzzles \
             with few clues, try:\n  gridmill generate -n 1 --size 25 --stop-at {QUICK_CLUES}"
        )
    })
}
