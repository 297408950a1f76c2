//! What each command makes of a variant.

use super::*;

/// Solutions of the classic 4x4 grid with a 1 in the corner: one keeps the diagonals, and one does not.
const BLANK: &str = "x:1...............";
const RIGHT: &str = "1234341243212143";
const WRONG: &str = "1234341221434321";

#[test]
fn counts_are_the_published_ones() {
    let sandbox = Sandbox::new();
    let empty = ".".repeat(16);
    assert_eq!(sandbox.feed("count", format!("{empty}\nx:{empty}\n")).stdout, "288\n48\n");
    assert_eq!(sandbox.feed("count --variant x", ".".repeat(36)).stdout, "8640\n");
    assert_eq!(sandbox.feed("count --list --variant x", empty).stdout.lines().count(), 48);
}

#[test]
fn verify_and_score_go_by_the_rules() {
    let sandbox =
        Sandbox::with("a.csv", format!("puzzle,reply\n{BLANK},{RIGHT}\n{BLANK},It is {WRONG}\n"));
    let marks = sandbox
        .run("score a.csv --prediction-column reply --columns status,detail")
        .expect(0, &[])
        .stdout;
    assert!(marks.contains("\ncorrect,\nincorrect,") && marks.contains("diagonal"), "{marks}");
    let failures =
        sandbox.feed("verify", format!("puzzle,solution\n{BLANK},{WRONG}")).expect(1, &[]).stdout;
    assert!(
        failures.contains("wrong_solution: in the solution, the rule diagonal- is broken"),
        "{failures}"
    );
    let mut row = made("-n 1 --variant killer --size 4").remove(0);
    row["fpuzzles"]["solution"] =
        text(&row, "solution").chars().rev().map(|it| it.to_digit(10)).collect();
    sandbox.feed("verify", row["fpuzzles"].to_string()).expect(1, &["1 wrong solution"]);
}

#[test]
fn drawings_are_mentioned_if_a_puzzle_is_not_unique() {
    let mut object = rows(&Sandbox::new(), &format!("convert {BLANK} --columns fpuzzles"))
        .remove(0)["fpuzzles"]
        .take();
    object["line"] = serde_json::json!([{"lines": [["R1C1", "R1C2"]]}]);
    Sandbox::new().feed("solve", object.to_string()).expect(0, &["drawings"]);
}

#[test]
fn minimizing_keeps_the_rules_and_the_title() {
    let sandbox = Sandbox::new();
    for names in ["x", "jigsaw", "thermo"] {
        let mut row = made(&format!("-n 1 --variant {names} --stop-at 45")).remove(0);
        row["fpuzzles"]["title"] = "Monday".into();
        sandbox.feed("minimize -o a.jsonl", row.to_string()).expect(0, &[]);
        sandbox.run("verify --minimal a.jsonl").expect(0, &["1 passed"]);
        let lean = sandbox.json("a.jsonl");
        assert!(
            lean["solution"] == row["solution"]
                && lean["fpuzzles"]["title"] == "Monday"
                && lean["link"].is_null()
        );
    }
}

#[test]
fn duplicates_have_the_same_rules_and_relatives_the_same_solution() {
    let sandbox = Sandbox::new();
    let x = made("-n 40 --variant x");
    let cells = text(&x[0], "puzzle");
    let spellings = format!("{cells}\nx:{cells}\n{}\nx,anti-king:{cells}\n", text(&x[0], "link"));
    let kept = sandbox.feed("dedup", &spellings).expect(0, &["1 duplicate"]).stdout;
    assert_eq!(kept, format!("{cells}\nx:{cells}\nx,anti-king:{cells}\n"));
    sandbox.feed("stats", spellings).expect(0, &[]);

    // Each puzzle comes again with its first two rows given.
    let twice = |row: &Value| {
        let (puzzle, solution) = (text(row, "puzzle"), text(row, "solution"));
        format!("x:{puzzle}\nx:{}{}\n", &solution[..18], &puzzle[18..])
    };
    sandbox
        .feed("split --parts a=1,b=1 -o {part}.txt", String::from_iter(x.iter().map(twice)))
        .expect(0, &["40 families"]);
    let [a, b] =
        ["a.txt", "b.txt"].map(|part| sandbox.run(&format!("solve {part}")).expect(0, &[]).stdout);
    assert!(a.lines().all(|solution| !b.contains(solution)));
}

#[test]
fn the_other_commands_refuse_with_the_reason() {
    let puzzle = format!("x:{}", text(&made("-n 1 --variant x")[0], "puzzle"));
    for command in ["rate --columns backdoor", "canon", "augment --copies 1", "solve --engine dlx"]
    {
        let refusal = Sandbox::new()
            .feed(command, &puzzle)
            .expect(2, &["relies on the rules of classic Sudoku"]);
        assert_eq!(refusal.stdout, "");
    }
    let classic = Sandbox::new().run("generate -n 1").stdout;
    Sandbox::new()
        .feed("canon", format!("{puzzle}\n{classic}"))
        .expect(1, &["1 converted", "1 invalid"]);
}
