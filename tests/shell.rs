//! The shell, driven by scripts.
#![cfg(feature = "cli")]

use crate::support::command::{Finished, Sandbox};
use crate::support::oracle;
use crate::support::puzzles::{UNIQUE, UNIQUE_SOLUTION};

/// Runs commands that `;` divides on the well-known puzzle, and gives the board that they leave.
fn play(commands: &str) -> (Finished, String) {
    let sandbox = Sandbox::with("one puzzle.txt", UNIQUE);
    let script = format!("load one puzzle.txt\n{}\nsave end.txt\n", commands.replace("; ", "\n"));
    (sandbox.feed("shell", script), sandbox.run("convert end.txt").stdout.trim().to_owned())
}

fn with(cell: usize, digit: char) -> String {
    format!("{}{digit}{}", &UNIQUE[..cell], &UNIQUE[cell + 1..])
}

#[test]
fn the_grid_tells_clues_entries_and_clashes_apart_without_color() {
    let (run, board) = play("set r1c3 4; SET R1C4=3!");
    let run = run.expect(0, &[]);
    assert!(run.stdout.contains("r1 │ 5 *3*(4)│*3* 7  . │ .  .  . │\n"), "{}", run.stdout);
    assert!(run.stdout.contains("r1c4 clashes with r1c2.") && !run.stdout.contains('\x1b'));
    assert!(board.starts_with("53437."));
}

#[test]
fn a_mistake_names_the_cell_and_loses_nothing() {
    for (command, message) in [
        ("set r1c1 4", "r1c1 is a clue"),
        ("clear r1c2", "r1c2 is a clue"),
        ("set r1c3 5", "r1c3 cannot be 5 while r1c1 is"),
        ("set r1c3 0", "r1c3 cannot hold 0"),
        ("set r1c3", "set r1c3 5"),
        ("set r10c1 5", "r10c1 is no cell"),
        ("set r0c1 5", "r0c1 is no cell"),
        ("clear r1c4", "r1c4 is empty already"),
        ("ste r1c4 6", "Did you mean: set r1c4 6"),
        ("r1c0 6", "r1c0 is no cell"),
        ("mark r1c3 20", "20 cannot be pencil marks"),
        ("mark r1c1 2", "r1c1 holds 5"),
        ("unmark r1c4 2", "r1c4 has no such pencil mark"),
        ("hint digit", "does not fit the form"),
        ("undo 3", "does not fit the form: undo"),
        ("redo", "nothing to redo"),
        ("load nowhere.txt", "nowhere.txt"),
        ("load one puzzle.txt 2", "has no puzzle 2: it ends at 1"),
        (
            "load 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..7",
            "80",
        ),
        ("preset none", "none is no preset"),
        ("new tough", "expected easy, medium, hard or expert"),
        ("save no/such/folder.txt", "was not saved"),
        ("\u{0}\u{fffd}é", "is no command"),
    ] {
        let (run, board) = play(&format!("set r1c3 4; {command}"));
        run.expect(1, &["<stdin>:3: ", message]);
        assert_eq!(board, with(2, '4'), "{command}");
    }
}

#[test]
fn every_change_can_be_undone_and_redone() {
    for change in [
        "set r1c4 6",
        "clear r1c3",
        "step",
        "deduce",
        "solve",
        "restart",
        "preset hard",
        "new easy 1",
    ] {
        let changed = play(&format!("set r1c3 4; {change}")).1;
        assert_ne!(changed, with(2, '4'), "{change}");
        assert_eq!(play(&format!("set r1c3 4; {change}; undo")).1, with(2, '4'), "{change}");
        assert_eq!(play(&format!("set r1c3 4; {change}; undo; undo; redo; redo")).1, changed);
    }
}

#[test]
fn help_is_refused_while_an_entry_is_wrong() {
    let (run, board) = play("check; set r1c3 1; check; hint; step; deduce; solve");
    assert!(run.stdout.contains("No mistakes so far. 51 to go."));
    assert_eq!(run.expect(1, &[]).stderr.matches("r1c3 is wrong.").count(), 5);
    assert_eq!(board, with(2, '1'));
}

#[test]
fn a_hint_is_the_step_that_comes_next() {
    let (run, board) = play("candidates r1c3; hint");
    assert!(run.stdout.contains("r1c3: {1, 2, 4}\n"));
    assert_eq!(board, UNIQUE);
    let hint = run.stdout.lines().find(|line| line.starts_with("hidden single (1.2): ")).unwrap();
    assert!(play("step").0.stdout.contains(hint));
    assert_eq!(play(&["step"; 52].join("; ")).1, UNIQUE_SOLUTION);
}

#[test]
fn a_hint_can_stop_at_the_technique_or_the_region() {
    let last_line = |commands| play(commands).0.stdout.lines().nth_back(1).unwrap().to_owned();
    let (technique, region) = (last_line("hint technique"), last_line("hint region"));
    assert!(technique.contains("hidden single") && !technique.contains(char::is_numeric));
    let unit = region.split_once(", in ").unwrap().1.split('.').next().unwrap();
    assert!(unit.starts_with("box ") && last_line("hint").contains(unit));
    assert_eq!(region.matches(char::is_numeric).count(), 1);
}

#[test]
fn a_cell_and_a_digit_are_a_move() {
    for typed in ["r1c3 4", "R1C3=4", "r1c3 = 4"] {
        assert_eq!(play(typed).1, with(2, '4'));
    }
    assert_eq!(play("r1c3 5!").1, with(2, '5'));
}

#[test]
fn pencil_marks_outlast_entries_steps_and_saving() {
    let marked = "mark r1c3 12; mark r1c3 4,9; unmark r1c3 9; mark r1c4 2; unmark r1c4";
    for more in [
        "show",
        "r1c3 4; clear r1c3",
        "step; undo",
        "save a.txt; restart; load a.txt",
        "save a.csv; new; load a.csv",
    ] {
        let (run, board) = play(&format!("{marked}; {more}"));
        let shown = run.expect(0, &[]).stdout;
        let top_row = shown.lines().rfind(|line| line.starts_with("r1 ")).unwrap();
        assert_eq!(top_row, "r1 │ 5  3 {124}│ .  7  . │ .  .  . │");
        assert!(shown.contains("r2 │ 6  .  .   │ 1 "));
        assert_eq!(board, UNIQUE);
    }
}

#[test]
fn eliminations_stay_until_an_entry_is_taken_back() {
    let steps = ["step"; 90].join("; ");
    let (run, board) = play(&format!("preset expert; {steps}"));
    assert!(run.stdout.contains("\n    then r") && !board.contains('.'));
    let left = |more: &str| {
        let shown = play(&format!("preset extreme; {more}; candidates")).0.stdout;
        shown[shown.find("\n   +-").unwrap()..].matches(|c: char| c.is_ascii_digit()).count()
    };
    let (puzzle, deduced) = (play("preset extreme").1, play("preset extreme; deduce").1);
    let cell = (0..81).find(|&cell| puzzle.as_bytes()[cell] != deduced.as_bytes()[cell]).unwrap();
    let at = format!("r{}c{}", cell / 9 + 1, cell % 9 + 1);
    assert!(
        left("deduce") < left(&format!("deduce; clear {at}; set {at} {}", &deduced[cell..=cell]))
    );
}

#[test]
fn deduce_never_guesses_and_solve_does() {
    let (puzzle, (run, deduced)) = (play("preset extreme").1, play("preset extreme; deduce"));
    assert!(run.stdout.contains("too hard for these techniques") && deduced.contains('.'));
    assert_eq!([play("preset extreme; solve").1], oracle::solutions(&puzzle, 2)[..]);

    let open = format!("{:.>81}", &UNIQUE[30..]);
    let (run, solved) = play(&format!("load {open}; solve"));
    assert!(run.stdout.contains("more than one solution") && oracle::is_solution(&open, &solved));
}

#[test]
fn presets_and_new_puzzles_are_as_hard_as_their_names() {
    let bands =
        [("easy", 1.0..=1.5), ("medium", 1.6..=2.5), ("hard", 2.6..=6.4), ("expert", 6.5..=12.0)];
    for ((name, band), command) in bands.iter().flat_map(|band| [(band, "preset"), (band, "new")]) {
        let puzzle = play(&format!("{command} {name}")).1;
        let line = Sandbox::new().feed("rate", &puzzle).stdout;
        assert!(band.contains(&line[..3].parse::<f64>().unwrap()), "{command} {name}: {puzzle}");
    }
    assert_eq!(play("new hard 7").1, play("new hard 7").1);
}

#[test]
fn load_takes_any_format_and_save_spares_a_collection() {
    let collection = format!("id,quizzes\n1,{UNIQUE_SOLUTION}\n2,{UNIQUE}\n");
    let sandbox = Sandbox::with("all.csv", &collection);
    let script = "\u{feff}# a comment\r\nsave all.csv\r\n\r\nsave 'a b.grid'\r\nsave a b.grid\r\nquit\r\nnonsense";
    let run = sandbox.feed("shell all.csv 2", script).expect(1, &["<stdin>:2: all.csv holds more"]);
    assert_eq!((run.stderr.lines().count(), sandbox.text("all.csv")), (1, collection));
    assert!(sandbox.text("a b.grid").starts_with("5 3 . | . 7 ."));
    sandbox.write("noted.txt", format!("# from a newspaper\n{UNIQUE}\n"));
    sandbox.feed("shell", "save noted.txt").expect(1, &["holds more than a board"]);
    sandbox.feed("shell all.csv 2", "save a b.grid\nsave new.csv\nsave new.csv").expect(0, &[]);
    sandbox.feed("shell", "load a\\ b.grid\nsave all.csv!").expect(0, &[]);
    assert_eq!(sandbox.run("convert all.csv").stdout.trim(), UNIQUE);
}

#[test]
fn a_saved_game_comes_back_as_it_was() {
    // A puzzle in which steps rule candidates out before it is solved.
    let play = format!("new expert 1\n{}", "step\n".repeat(25));
    let look = "show\ncandidates\n";
    for name in ["g.txt", "g.grid", "g.csv", "g.csv.gz", "g.jsonl", "g.parquet", "g.npz"] {
        let sandbox = Sandbox::new();
        let before = sandbox
            .feed("shell", format!("{play}save {name}\nsave plain.txt\n{look}"))
            .expect(0, &[])
            .stdout;
        let (_, before) = before.split_once("Saved plain.txt.\n").unwrap();
        assert!(before.contains('(') && sandbox.text("plain.txt").contains('='));
        let after = sandbox.feed(&format!("shell {name}"), look).expect(0, &[]).stdout;
        assert!(after.ends_with(before), "{name}: {after}");
        assert_eq!(
            sandbox.run(&format!("convert {name}")).expect(0, &[]).stdout,
            sandbox.text("plain.txt")[..82]
        );
    }
}

#[test]
fn a_wrong_entry_can_be_cleared_after_loading() {
    let sandbox = Sandbox::with("released.txt", format!("{UNIQUE}\n"));
    sandbox
        .feed("shell released.txt", "set r1c3 1\nsave g.txt\nsave g.npy")
        .expect(1, &["no place"]);
    sandbox.feed("shell g.txt", "check").expect(1, &["r1c3 is wrong"]);
    sandbox.feed("shell g.txt", "clear r1c1").expect(1, &["r1c1 is a clue"]);
    sandbox.feed("shell g.txt", "clear r1c3\ncheck\nsave g.txt").expect(0, &[]);
    assert_eq!(sandbox.read("g.txt"), sandbox.read("released.txt"));
    sandbox.write("g.txt", format!("{UNIQUE}\n# played: entries r1c3; ruled out"));
    sandbox.feed("shell", "load g.txt").expect(1, &["damaged: it lists r1c3, which is empty"]);
}
