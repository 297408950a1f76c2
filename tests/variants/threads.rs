//! Which calls take threads that their caller has not given them.

use std::process::Command;

use gridmill::Grid;
use gridmill::logic::{Position, Rating, Worksheet};

const IN_A_PROCESS_OF_ITS_OWN: &str = "GRIDMILL_TEST_IS_ALONE";

/// Other tests start the global pool, so this one runs itself again without them.
#[test]
fn a_question_to_one_puzzle_starts_no_pool() {
    if std::env::var_os(IN_A_PROCESS_OF_ITS_OWN).is_none() {
        let mut alone = Command::new(std::env::current_exe().unwrap());
        alone.arg("a_question_to_one_puzzle_starts_no_pool").env(IN_A_PROCESS_OF_ITS_OWN, "1");
        let output = alone.output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        return assert!(report.contains(" 1 passed"), "{report}");
    }
    // The proof that no grid keeps these rules is long enough to be divided.
    let puzzle: Grid = format!("x,anti-knight,non-consecutive:{:.<81}", "1").parse().unwrap();
    assert!(!puzzle.has_unique_solution() && puzzle.rate().is_err());
    assert!(puzzle.explain(Rating::NESTED).steps.is_empty());
    assert!(puzzle.explain_search().steps.is_empty());
    assert!(puzzle.hint(&Position::from(&puzzle)).is_err());
    assert!(Worksheet::of_grid(&puzzle).board() == &puzzle);
    rayon::ThreadPoolBuilder::new().build_global().expect("nothing has started the global pool");
}
