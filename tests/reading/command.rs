//! The flags and arguments by which the command is told what to read.

use super::*;
use crate::support::command::{Finished, Sandbox};

#[test]
fn each_setting_has_its_flag_and_its_advice() {
    let from_zero: String =
        A.bytes().map(|cell| char::from(cell - u8::from(cell != b'.'))).collect();
    let sandbox = Sandbox::with("zero.txt", from_zero);
    sandbox.write("set.zip", archives::zip(&[("a", A.as_bytes()), ("b", B.as_bytes())]));
    sandbox.write("guess.csv", format!("p,solution,guess\n{A},{A_SOLVED},{B_SOLVED}"));
    sandbox.write("pair.json", format!("{:?}", [A, A_SOLVED]));

    sandbox.run("convert zero.txt").expect(2, &["012345678", "--symbols"]);
    sandbox.run("convert set.zip").expect(2, &["\"a\", \"b\"", "--member"]);
    sandbox.run("verify guess.csv").expect(0, &[]);
    sandbox
        .run("verify guess.csv --solution-column guess")
        .expect(1, &["solutions in column \"guess\""]);
    for (arguments, puzzles) in [
        ("zero.txt --symbols 012345678", &[A][..]),
        ("set.zip --member b", &[B]),
        ("pair.json --input-format json", &[A]),
    ] {
        let run = sandbox.run(&format!("convert {arguments}")).expect(0, &[]);
        assert_eq!(run.stdout.lines().collect::<Vec<_>>(), puzzles);
    }
}

#[test]
fn an_argument_is_a_puzzle_in_any_form_or_else_a_file() {
    let sandbox = Sandbox::new();
    let run =
        |argument: &str| Finished::from(sandbox.command("convert").arg(argument).output().unwrap());
    for puzzle in [
        nested(A).replace('0', "null"),
        format!("{{\"puzzle\": {A:?}, \"id\": 1.5}}"),
        format!("https://example.org/solve.html?bd={A}"),
        format!("Easter Monster {A} 11.9"),
        boxed(A, "|", "+---+"),
    ] {
        assert_eq!(run(&puzzle).expect(0, &[]).stdout, format!("{A}\n"));
    }
    let tall = format!("4x3:{:.<141}A6B", "C");
    assert_eq!(run(&tall).expect(0, &[]).stdout, format!("{tall}\n"));
    for name in
        ["puzles.txt".into(), format!("my results/{A}/out.csv"), format!("results/of/today/{A}")]
    {
        run(&name).expect(2, &["No such file"]);
    }
}
