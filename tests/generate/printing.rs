//! What PDF and SVG output refuse, and that they repeat. The Python tests read their contents.

use crate::support::command::Sandbox;

#[test]
fn what_cannot_be_printed_is_refused_and_leaves_no_file() {
    let long_title = "W".repeat(9000);
    for (arguments, why) in [
        ("-o b.pdf --title 数独", "'数' (U+6570) of the title; choose another with --font"),
        ("-o b.pdf --subtitle a\u{7}", "(U+0007) of the subtitle"),
        ("-o b.pdf --words answers=解", "'解' (U+89E3) of the word \"answers\""),
        (
            "-o b.pdf --columns puzzle,level:=初",
            "of the level of puzzle 1; choose another with --font",
        ),
        ("-o b.pdf --title שלום", "right to left"),
        (&format!("-o b.pdf --title {long_title}"), "title is too long"),
        (&format!("-o b.pdf --columns puzzle,level:={long_title}"), "leave no room for a grid"),
        ("-o b.pdf --per-page 3", "1, 2, 4, 6"),
        ("-o b.pdf --words rules={digit}", "only {digits} may"),
        ("-o b.pdf --paper folio", "a4, a5, letter, or a width and a height"),
        ("-o b.pdf --paper 6x9", "with their unit"),
        ("-o b.pdf --paper 6xNaNin", "a length is a number"),
        ("-o b.pdf --paper 6x201in", "at most 200in"),
        ("-o b.pdf --paper 0x0mm", "leave no room"),
        ("-o b.pdf --gutter 1", "in, mm, cm or pt"),
        ("-o b.pdf --gutter -1in", "0 or more"),
        ("-o b.pdf --gutter 8in", "a gutter of 8 in leave no room"),
        ("-o b.pdf --paper 3x5in --large-print", "for text of 16 pt"),
        ("-o b.pdf --words riddle=x", "no word \"riddle\"; the keys are puzzle, answers"),
        ("-o b.pdf --words puzzle=a,answers", "\"answers\" has no ="),
        ("-o b.pdf --font none.ttf", "cannot read the font"),
        ("-o b.svg --large-print", "only pdf has"),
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

#[test]
fn choices_that_are_not_met_or_do_not_suit_a_printer_are_warned_of() {
    let book = |flags| Sandbox::new().run(&format!("generate -n 9 --seed 1 -o b.pdf {flags}"));
    book("--paper 6x9in --large-print --per-page 4").expect(0, &["a page holds 1 and not 4"]);
    book("--gutter 9mm").expect(0, &["a gutter of 0.375 in or more at 6 pages"]);
    book("--columns puzzle,rating")
        .expect(0, &["has come before, so those levels share one section"]);
    book("--paper a5 --per-page 1").expect(0, &[]);
    assert!(!book("--gutter 0.375in --per-page 6").expect(0, &[]).stderr.contains("warning"));
}

#[test]
fn a_damaged_font_is_refused_or_printed() {
    let font = include_bytes!("../../fonts/NotoSans-Bold.ttf");
    let book = |font: &[u8]| {
        Sandbox::with("a.ttf", font).run("generate -n 1 --seed 1 --font a.ttf -o b.pdf")
    };
    book(b"wOF2").expect(2, &["a.ttf", "web font"]);
    book(b"").expect(2, &["a.ttf", "no .ttf"]);
    book(&font[..font.len() / 2]).expect(2, &["a.ttf", "damaged"]);
    // The list of tables and the first few of them.
    for place in (0..400).step_by(7) {
        let mut damaged = font.to_vec();
        damaged[place] ^= 0xff;
        let run = book(&damaged);
        assert!(run.code == 0 || run.code == 2 && run.stderr.contains("font"), "{place}: {run:?}");
    }
}
