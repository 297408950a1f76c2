//! What PDF and SVG output refuse, and that they repeat. The Python tests read their contents.

use crate::support::command::Sandbox;

#[test]
fn what_cannot_be_printed_is_refused_and_leaves_no_file() {
    let long_title = "W".repeat(60);
    for (arguments, why) in [
        ("-o b.pdf --title 数独", "'数' (U+6570)"),
        ("-o b.pdf --title Łódź", "'Ł'"),
        (&format!("-o b.pdf --title {long_title}"), "too long"),
        ("-o b.pdf --per-page 3", "1, 2, 4, 6"),
        ("-o b.pdf --paper a5", "a4, letter"),
        ("-o b.pdf --columns index", "needs a column called puzzle"),
        ("-o b.pdf --resume", "cannot be resumed"),
        ("-o b.svg --resume", "cannot be resumed"),
        ("-o b.pdf.gz", "with nothing after it"),
        ("-o b.csv --title Mine", "only pdf has a title"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("generate -n 3 --seed 1 {arguments}")).expect(2, &[why]);
        assert_eq!(sandbox.files(), [""; 0], "{arguments}");
    }
    Sandbox::new().feed("count --format svg", ".".repeat(81)).expect(2, &["boards alone"]);
}

#[test]
fn a_drawing_does_not_depend_on_the_threads() {
    let sandbox = Sandbox::new();
    for format in ["pdf", "svg"] {
        let [one, four] = [1, 4].map(|threads| {
            let job = format!("generate -n 150 --seed 1 --stop-at 50 -j{threads} -o out.{format}");
            sandbox.run(&job).expect(0, &[]);
            sandbox.read(&format!("out.{format}"))
        });
        assert!(one.len() > 10_000 && one == four, "{format}");
    }
}

#[test]
fn a_puzzle_that_is_not_unique_is_warned_of() {
    let puzzles = format!("{}\n{:.<81}\n{:.<81}\n", super::puzzles::UNIQUE, "11", "1");
    let run = Sandbox::new().feed("convert -o book.pdf", puzzles);
    run.expect(0, &["puzzle 2 of the book has no solution or several; 2 in all"]);
}
