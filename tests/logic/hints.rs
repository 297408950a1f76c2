//! Hints for a game in progress.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use gridmill::Grid;
use gridmill::logic::{Hint, HintError, Position, Technique};
use serde_json::{Value, json};

use super::grids::generator;
use crate::support::command::Sandbox;

const FOUR: &str = "31.22....21..32.";

fn hint(puzzle: &str, position: &str) -> String {
    let puzzle: Grid = puzzle.parse().unwrap();
    let hint = puzzle.hint(&Position::parse(puzzle.shape(), position).unwrap()).unwrap();
    format!("{}: {hint}", hint.status())
}

#[test]
fn following_the_hints_solves_any_puzzle() {
    let made = [
        (6, "classic", 100),
        (9, "classic", 30),
        (16, "classic", 1),
        (6, "killer", 20),
        (6, "arrow", 20),
    ]
    .into_iter()
    .flat_map(|(size, variant, count)| generator(size, variant).grid_puzzles(0..count).unwrap());
    for made in made {
        let (mut board, mut gone) = (made.puzzle.without_rules(), Vec::new());
        loop {
            let mut position = Position::from(&board);
            gone.iter().for_each(|&(location, digit)| position.rule_out(location, digit));
            let Hint::Step(step) = made.puzzle.hint(&position).unwrap() else { break };
            gone.extend(step.eliminations().iter().map(|it| (it.location, it.digit)));
            for placed in step.placements() {
                board.set(placed.location.row(), placed.location.column(), placed.digit).unwrap();
            }
        }
        assert_eq!(board.cells(), made.solution.cells(), "{}", made.puzzle);
    }
}

#[test]
fn the_first_mistake_is_named_and_its_digit_is_not() {
    for (position, expected) in [
        ("3142 2..3 .21. .32.", "r2c4 is not 3."),
        ("3132 2..3 .21. .32.", "r1c3 is not 3, and it clashes with r1c1."),
        ("4... .... .... ....", "r1c1 is a clue, so it stays 3."),
        ("3 1 . 2  2 13 . .  . 2 1 .  . 3 2 1", "The pencilmarks of r2c2 lack the right digit."),
    ] {
        assert_eq!(hint(FOUR, position), format!("mistake: {expected}"));
    }
    assert_eq!(hint(FOUR, "3142243142131324"), "solved: The puzzle is solved.");
}

#[test]
fn with_several_solutions_any_of_them_may_be_played() {
    let empty = ".".repeat(16);
    for solution in empty.parse::<Grid>().unwrap().solutions() {
        assert!(hint(&empty, &solution.to_string()).starts_with("solved"));
    }
    assert_eq!(hint(&empty, "12....3........."), hint(&empty, "x:12....3........."));
    assert_eq!(hint(&empty, "123....4........"), "mistake: r2c4 is not 4.");
    assert_eq!(
        hint(&format!("x:{empty}"), "1.........1....."),
        "mistake: r3c3 is not 1, and it clashes with r1c1."
    );
    let hopeless: Grid = "11..............".parse().unwrap();
    assert_eq!(hopeless.hint(&Position::from(&hopeless)), Err(HintError::Unsolvable));
}

#[test]
fn a_hint_reveals_a_digit_only_when_no_technique_is_left() {
    let puzzle: Grid = super::NEEDS_NESTING.parse().unwrap();
    let stuck = puzzle.explain(gridmill::logic::Rating::NESTED).sheet;
    let mut position = Position::from(stuck.board());
    for at in puzzle.locations() {
        let gone = (1..=9).filter(|digit| stuck.candidates(at).all(|left| left != *digit));
        gone.for_each(|digit| position.rule_out(at, digit));
    }
    let fresh = Position::from(&puzzle);
    let technique = |position| puzzle.hint(position).unwrap().step().unwrap().technique();
    assert_eq!(technique(&position), Technique::Reveal);
    assert_ne!(technique(&fresh), Technique::Reveal);
}

#[test]
fn every_form_of_a_position_means_the_same() {
    let shape = FOUR.parse::<Grid>().unwrap().shape();
    let words = "3 1 . 2  2 . 34 13  . 2 1 .  . 3 2 .";
    for form in [
        "3,1,0,2,2,0,34,13,0,2,1,0,0,3,2,0",
        "3,1,,2,2,,34,13,,2,1,,,3,2,",
        "31-2 2-{3,4}{1 3} -21- -32-",
        "   c1 c2 c3 c4\nr1 3 1 │ . 2\nr2 2 . │ 34 13\n───┼───\nr3 . 2 │ 1 .\nr4 . 3 │ 2 .",
        "[['3','1','.','2'],['2','.','34','13'],[0,2.0,1,0],[0,3,2,0]]",
        "+-----+-------+\n| 3 1 | . 2   |\n| 2 . | 34 13 |\n+-----+-------+\n| . 2 | 1 .   |\n| . 3 | 2 .   |\n",
        "[3] [1] . [2] [2] . {34} {13} . [2] [1] . . [3] [2] .",
        "..3.1........2...2........341.3......2..1.............3..2......",
        "[3,1,0,2,2,null,[3,4],\"13\",0,2,1,[],0,3,2,0]",
        "[[3,1,0,2],[2,0,[3,4],[1,3]],[0,2,1,0],[0,3,2,0]]",
        "[\"3 1 . 2\",\"2 . 34 13\",\". 2 1 .\",\". 3 2 .\"]",
    ] {
        assert_eq!(Position::parse(shape, form), Position::parse(shape, words), "{form}");
    }
    for (form, why) in [
        ("312", "has 3 cells"),
        ("5...............", "r1c1"),
        ("[1,2]", "has 2 cells"),
        ("3 1 y 2 2 . . . . 2 1 . . 3 2 .", "r1c3"),
    ] {
        assert!(Position::parse(shape, form).unwrap_err().to_string().contains(why), "{form}");
    }
    let large = gridmill::Shape::of_size(16).unwrap();
    let numbers = Position::parse(large, &format!("12 {{1,12}}{}", " 0".repeat(254))).unwrap();
    assert_eq!(numbers.digits().get(0, 0), Some(12));
}

#[test]
fn the_command_reads_positions_beside_their_puzzles() {
    let table = format!(
        "game,puzzle\n3142 2..3 .21. .32.,{FOUR}\n,{FOUR}\n3142243142131324,{FOUR}\n12,{FOUR}\n"
    );
    let output = Sandbox::with("a.csv", table)
        .run("hint a.csv --position-column game --format jsonl")
        .expect(1, &["1 hint"])
        .stdout;
    let rows =
        Vec::from_iter(output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert!(rows[0].as_object().unwrap().keys().eq(["line", "puzzle", "status", "step", "text"]));
    assert!(rows.iter().map(|row| &row["status"]).eq(["mistake", "hint", "solved", "invalid"]));
    assert_eq!(rows[0]["step"]["cells"], json!(["r2c4"]));
    assert_eq!(
        (&rows[1]["step"]["units"], &rows[1]["step"]["digits"]),
        (&json!(["box 1"]), &json!([4]))
    );
    let alone = Sandbox::new()
        .run(&format!("hint {FOUR} --position 31.224...21..32."))
        .expect(0, &[])
        .stdout;
    assert_eq!(alone, "last cell (1.0): r1c3 is the last empty cell of row 1. So r1c3 is 4.\n");
}

#[test]
fn a_position_is_spelt_as_its_puzzle_is() {
    let run = |arguments: &str| Sandbox::new().run(&format!("hint {arguments}")).stdout;
    let usual = run(&format!("{FOUR} --position 31422....21..32."));
    assert_eq!(run("20.11....10..21. --symbols 0123 --position 20311....10..21."), usual);
    assert_eq!(run("CA.BB....BA..CB. --symbols ABCD --position CADBB....BA..CB."), usual);
    assert!(
        run(&format!("{FOUR} --position 12.33....32..13.")).contains("does not fit the puzzle")
    );
    let table = format!("puzzle,board\n{FOUR},{FOUR}\n{FOUR}\n");
    Sandbox::new().feed("hint --position-column bord", &table).expect(2, &["bord", "board"]);
    Sandbox::new().feed("hint --position-column board", &table).expect(1, &["1 invalid"]);
}

#[test]
fn the_shell_plays_and_saves_other_sizes() {
    let sandbox = Sandbox::new();
    for making in ["--box 3x2", "--size 4", "--size 16 --difficulty easy"] {
        let puzzle = sandbox.run(&format!("generate -n 1 --seed 1 {making}")).stdout;
        sandbox.write("in.txt", &puzzle);
        let grid: Grid = puzzle.trim().parse().unwrap();
        let empty = grid.locations().filter(|&at| grid.at(at).is_none()).last().unwrap();
        for file in ["game.txt", "game.csv", "game.npz"] {
            let play = format!("load in.txt\nmark {empty} 1 2\nstep\nsave {file}!\nshow\n");
            let shown = |script: &str| {
                sandbox
                    .feed("shell", script)
                    .expect(0, &[])
                    .stdout
                    .rsplit_once("c1 ")
                    .unwrap()
                    .1
                    .to_owned()
            };
            assert_eq!(shown(&play), shown(&format!("load {file}\nshow\n")), "{making} {file}");
        }
    }
    let played = sandbox.feed("shell", "new easy 1 16x16\nhint region\ndeduce\nr17c1 1\n");
    assert!(played.expect(1, &["to r16c16"]).stdout.ends_with("Solved.\n"));
}

#[test]
fn a_pipe_is_answered_before_it_ends() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("hint --position-column board --format jsonl -q");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut questions, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let killer = generator(6, "killer").grid_puzzles(0..1).unwrap().remove(0);
    for (puzzle, board, status) in [
        (FOUR, json!(FOUR), "hint"),
        (super::NEEDS_NESTING, json!(null), "hint"),
        (FOUR, json!([[3, 1, [1, 3], 2], [2, 0, 0, 0], [0, 2, 1, 0], [0, 3, 2, 0]]), "mistake"),
        (&killer.puzzle.to_string(), json!(killer.solution.cells()), "solved"),
    ] {
        writeln!(questions, "{}", json!({"puzzle": puzzle, "board": board})).unwrap();
        let answer: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert_eq!(answer["status"], status, "{answer}");
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}
