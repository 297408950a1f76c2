use serde_json::{Value, json};

use super::*;

const SMALL: &str = "31.22....21..32.";
/// Its two solutions differ in four cells.
const AMBIGUOUS: &str = "12343412.1.3.3.1";

fn rows_of(grid: &str, size: usize) -> String {
    let spaced =
        |row: &[u8]| row.iter().map(|&cell| format!("{} ", char::from(cell))).collect::<String>();
    grid.as_bytes().chunks(size).map(spaced).collect::<Vec<_>>().join("\n")
}

/// Answers to `UNIQUE`, each with its status and its number of right blanks, of 51.
fn answers() -> Vec<(String, &'static str, u64)> {
    let right = UNIQUE_SOLUTION;
    let wrong = format!("531{}", &right[3..]);
    let relabelled = right.replace('1', "x").replace('2', "1").replace('x', "2");
    let ones_and_twos = right.matches(['1', '2']).count() - UNIQUE.matches(['1', '2']).count();
    vec![
        ("I cannot solve this, sorry.".into(), "malformed", 0),
        (right.into(), "correct", 51),
        (wrong.clone(), "incorrect", 50),
        (relabelled, "incorrect", 51 - ones_and_twos as u64),
        (UNIQUE.into(), "incorrect", 0),
        (right[1..].into(), "malformed", 0),
        (String::new(), "malformed", 0),
        (format!("Given {UNIQUE} I tried {wrong} first. The answer is {right}."), "correct", 51),
        (
            format!("Perhaps:\n{}\nNo, rather:\n{}\nDone", rows_of(right, 9), rows_of(&wrong, 9)),
            "incorrect",
            50,
        ),
    ]
}

fn graded(sandbox: &Sandbox, arguments: &str) -> Vec<(String, u64)> {
    let run =
        sandbox.run(&format!("score {arguments} --format jsonl --stats s.json")).expect(0, &[]);
    let rows = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    rows.map(|row| {
        (row["status"].as_str().unwrap().into(), row["correct_blanks"].as_u64().unwrap())
    })
    .collect()
}

#[test]
fn every_kind_of_answer_is_graded_in_every_kind_of_file() {
    let (sandbox, answers) = (Sandbox::new(), answers());
    let each = |line: &dyn Fn(&str) -> String| {
        text(&answers.iter().map(|answer| line(&answer.0)).collect::<Vec<_>>())
    };
    let prompt = format!("Solve this:\n{}", rows_of(UNIQUE, 9));
    sandbox.write(
        "a.csv",
        "puzzle,solution,reply\n".to_owned()
            + &each(&|it| format!("{UNIQUE},{UNIQUE_SOLUTION},\"{it}\"")),
    );
    sandbox.write("a.jsonl", each(&|it| json!({ "reply": it, "x": UNIQUE }).to_string()));
    sandbox
        .write("prompts.jsonl", each(&|it| json!({ "prompt": prompt, "reply": it }).to_string()));
    sandbox.write("puzzles.txt", each(&|_| UNIQUE.into()));
    sandbox.write("replies.jsonl", each(&|it| json!({ "id": 1, "reply": it }).to_string()));
    sandbox.write("replies.csv", "id,reply\n".to_owned() + &each(&|it| format!("1,\"{it}\"")));
    sandbox.write(
        "replies.txt",
        each(&|it| if it.contains('\n') { json!(it).to_string() } else { it.into() }),
    );
    sandbox.write("column.csv", "reply\n".to_owned() + &each(&|it| format!("\"{it}\"")));
    sandbox.write(
        "replies.json",
        json!(answers.iter().map(|answer| &answer.0).collect::<Vec<_>>()).to_string(),
    );
    let expected: Vec<(String, u64)> =
        answers.iter().map(|answer| (answer.1.into(), answer.2)).collect();
    for arguments in [
        "a.csv --prediction-column reply",
        "a.jsonl --prediction-column reply",
        "prompts.jsonl --prediction-column reply",
        "puzzles.txt --predictions replies.jsonl --prediction-column reply",
        "puzzles.txt --predictions replies.csv --prediction-column reply",
        "puzzles.txt --predictions replies.txt",
        "puzzles.txt --predictions replies.json",
        "puzzles.txt --predictions column.csv",
        "puzzles.txt --predictions column.csv --prediction-column reply",
    ] {
        assert_eq!(graded(&sandbox, arguments), expected, "{arguments}");
        let stats = sandbox.json("s.json");
        let keys = [
            "records",
            "correct",
            "incorrect",
            "malformed",
            "changed_clues",
            "broken_rules",
            "unfinished",
        ];
        assert_eq!(keys.map(|key| stats[key].as_u64().unwrap()), [9, 2, 4, 3, 1, 2, 1]);
        let right: u64 = answers.iter().map(|answer| answer.2).sum();
        assert!((stats["cell_accuracy"].as_f64().unwrap() - right as f64 / 459.0).abs() < 1e-12);
    }
}

#[test]
fn markup_does_not_hide_an_answer() {
    for (puzzle, right, size) in [(UNIQUE, UNIQUE_SOLUTION, 9), (SMALL, "3142243142131324", 4)] {
        let rows: Vec<Vec<u8>> = right
            .as_bytes()
            .chunks(size)
            .map(|row| row.iter().map(|cell| cell - b'0').collect())
            .collect();
        let spaced = rows_of(right, size);
        let digits = (1..=size).map(|digit| digit.to_string()).collect::<Vec<_>>().join(", ");
        let floats: Vec<Vec<f32>> =
            rows.iter().map(|row| row.iter().map(|&cell| cell.into()).collect()).collect();
        let replies = [
            json!(format!("So $\\boxed{{{right}}}$")),
            json!(format!("[see below\n**{right}**")),
            json!(format!("<answer>\n{spaced}\n</answer>")),
            json!(format!("```json\n{:#}\n```", json!({ "solution": rows }))),
            json!(format!("array([[{}]])", spaced.replace('\n', "]\n ["))),
            json!(format!(
                "\\begin{{matrix}}{}\\end{{matrix}}",
                spaced.replace(" \n", "\\\\").trim().replace(' ', " & ")
            )),
            json!(rows),
            json!(format!("{}\\\\ \\hline\n", spaced.replace('\n', "\\\\ \\hline\n"))),
            json!(format!("- {}", spaced.replace('\n', "\n- "))),
            json!(
                (1..)
                    .zip(spaced.lines())
                    .map(|(number, row)| format!("{number}. {row}\n"))
                    .collect::<String>()
            ),
            json!(format!("So...{right}")),
            json!(json!({ "grid": rows, "confidence": 0.95 }).to_string()),
            json!(format!(
                "{spaced}\nCheck:\n{}",
                (1..=size)
                    .map(|number| format!("Column {number}: {}\n", spaced.lines().next().unwrap()))
                    .collect::<String>()
            )),
            json!(format!("Given\n{}\nI get\n{}.", rows_of(puzzle, size), spaced.trim_end())),
            json!(format!("{spaced}\nEach row contains {digits}.")),
            json!(format!("Each row needs {}\n{spaced}", digits.replace(',', ""))),
            json!(json!({ "answer": spaced }).to_string()),
            json!(format!("{floats:?}")),
            json!(spaced.replace(' ', ".000000000000000000e+00 ")),
            json!(format!("Not {}, but {right}.", &right[1..])),
            json!([{ "role": "assistant", "content": format!("It is {right}") }]),
        ];
        let lines = replies.map(|reply| json!({ "puzzle": puzzle, "reply": reply }).to_string());
        let marks =
            graded(&Sandbox::with("in.jsonl", text(&lines)), "in.jsonl --prediction-column reply");
        assert_eq!(
            marks.iter().map(|mark| &*mark.0).collect::<Vec<_>>(),
            ["correct"; 21],
            "{size}"
        );
    }
}

#[test]
fn a_damaged_last_answer_withdraws_those_before_it() {
    let right = UNIQUE_SOLUTION;
    let replies = [
        format!("Try {right}. No, it is {}.", &right[1..]),
        format!("For {UNIQUE} I get {right}1"),
        format!("Try {right}. No, I only get {}..", &right[..79]),
    ];
    let lines = replies.map(|reply| json!({ "puzzle": UNIQUE, "reply": reply }).to_string());
    let marks =
        graded(&Sandbox::with("in.jsonl", text(&lines)), "in.jsonl --prediction-column reply");
    let statuses: Vec<_> = marks.iter().map(|mark| &*mark.0).collect();
    assert_eq!(statuses[..2], ["malformed"; 2]);
    assert_ne!(statuses[2], "correct");
}

#[test]
fn replies_in_a_table_may_have_any_lines() {
    let (right, wrong) = (UNIQUE_SOLUTION, format!("531{}", &UNIQUE_SOLUTION[3..]));
    let replies = [
        format!("Let me \"\"think\"\".\nSo, {right}"),
        format!("{wrong}\nwait\n{right}"),
        format!("{}So, {right}\nDone", "Next, a step.\n".repeat(120)),
    ];
    let rows = |front: &str| text(&replies.each_ref().map(|reply| format!("{front},\"{reply}\"")));
    let sandbox = Sandbox::with("puzzles.txt", text(&[UNIQUE; 3]));
    sandbox.write("apart.csv", format!("Run 7\nid,reply\n{},\n", rows("1")));
    sandbox.write("beside.csv", format!("id,puzzle,reply\n{}", rows(&format!("1,{UNIQUE}"))));
    for files in ["puzzles.txt --predictions apart.csv", "beside.csv"] {
        let marks = graded(&sandbox, &format!("{files} --prediction-column reply"));
        assert_eq!(marks, vec![("correct".to_owned(), 51); 3], "{files}");
    }
}

#[test]
fn answers_out_of_order_get_a_warning() {
    let mut puzzles = puzzles::sample("typical.txt");
    let sandbox = Sandbox::with("in.txt", text(&puzzles));
    sandbox.run("solve in.txt -o out.npy").expect(0, &[]);
    assert!(!sandbox.run("score in.txt --predictions out.npy").stderr.contains("warning"));
    puzzles.rotate_left(1);
    sandbox.write("moved.txt", text(&puzzles));
    sandbox
        .run("score moved.txt --predictions out.npy")
        .expect(0, &["in the order of the puzzles"]);
}

#[test]
fn replies_survive_a_sample() {
    let replies = [UNIQUE_SOLUTION.into(), "I give up".into(), format!("It is {UNIQUE_SOLUTION}")];
    let rows = replies.each_ref().map(|reply| format!("{UNIQUE},{reply}"));
    let objects = replies.map(|reply| json!({ "puzzle": UNIQUE, "reply": reply }).to_string());
    let sandbox = Sandbox::with("in.csv", format!("puzzle,reply\n{}", text(&rows)));
    sandbox.write("in.jsonl", text(&objects));
    for file in ["in.csv", "in.jsonl"] {
        sandbox.run(&format!("sample {file} --seed 1 --keep-columns -o some.csv")).expect(0, &[]);
        sandbox
            .run("score some.csv --prediction-column reply")
            .expect(0, &["2 correct, 1 malformed"]);
    }
}

#[test]
fn any_completion_is_correct_and_a_wrong_one_meets_the_nearest() {
    let answers = ["1234341221434321", "1234341241232341", "1234341221434.21", "123434124123.341"];
    let table = text(&answers.map(|answer| format!("{AMBIGUOUS},{},{answer}", answers[0])));
    let sandbox = Sandbox::with("in.csv", format!("puzzle,solution,guess\n{table}"));
    let marks = graded(&sandbox, "in.csv --prediction-column guess");
    assert_eq!(
        marks.iter().map(|mark| (&*mark.0, mark.1)).collect::<Vec<_>>(),
        [("correct", 4), ("correct", 4), ("incorrect", 4), ("incorrect", 3)]
    );
}

#[test]
fn groups_get_wilson_intervals() {
    let row = |number| {
        format!("{SMALL},{},{}\n", if number < 81 { "3142243142131324" } else { "no" }, 10)
    };
    let table: String = (0..263).map(row).chain([format!("{SMALL},no,9\n")]).collect();
    let sandbox = Sandbox::with("in.csv", format!("puzzle,guess,level\n{table}"));
    let run = sandbox
        .run("score in.csv --prediction-column guess --group level --stats s.json")
        .expect(0, &[]);
    let names: Vec<_> =
        run.stdout.lines().skip(1).map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(names, ["9", "10", "all"]);
    // The first example of Newcombe, Statistics in Medicine 17 (1998), 857-872: 81 of 263.
    let group = &sandbox.json("s.json")["groups"]["10"];
    let ends = |key: &str| [0, 1].map(|end| (group[key][end].as_f64().unwrap() * 1e4).round());
    assert_eq!(ends("accuracy_interval"), [2553.0, 3662.0]);
    // Each answer is all right or all wrong, so its eight cells tell no more than one trial.
    assert!(
        ends("cell_accuracy_interval")
            .iter()
            .zip([2553.0, 3662.0])
            .all(|(a, b)| (a - b).abs() < 3.0)
    );
    sandbox
        .run("score in.csv --prediction-column guess --group band")
        .expect(2, &["\"level\", \"clues\""]);
}

#[test]
fn an_array_of_answers_must_have_a_row_for_each_puzzle() {
    let puzzles = puzzles::sample("typical.txt");
    let sandbox = Sandbox::with("in.txt", text(&puzzles));
    sandbox.write("fewer.txt", text(&puzzles[1..]));
    sandbox.run("solve in.txt -o out.npy").expect(0, &[]);
    let marks = graded(&sandbox, "in.txt --predictions out.npy -j3");
    assert!(marks.len() == puzzles.len() && marks.iter().all(|mark| mark.0 == "correct"));
    sandbox
        .run("score fewer.txt --predictions out.npy -o rows.csv")
        .expect(2, &["cannot be paired"]);
    sandbox.run("score in.txt --predictions missing.npy").expect(2, &["missing.npy"]);
    sandbox.run("score in.txt --predictions out.npy -o out.npy").expect(2, &["overwrite"]);
}

#[test]
fn a_puzzle_that_cannot_be_graded_is_left_out_and_told() {
    let table = format!("puzzle,guess\n{UNIQUE},{UNIQUE_SOLUTION}\n55{0},x\n{0},x\n", &UNIQUE[2..]);
    let sandbox = Sandbox::with("in.csv", table);
    sandbox
        .run("score in.csv --prediction-column guess --stats s.json")
        .expect(1, &["no solution", "in.csv:4"]);
    assert_eq!(sandbox.json("s.json")["accuracy"], 1.0);
}

#[test]
fn no_other_column_stands_in_for_the_answers() {
    let records = [
        json!({ "puzzle": UNIQUE, "solution": UNIQUE_SOLUTION }),
        json!({ "puzzle": UNIQUE, "reply": "No" }),
    ];
    let sandbox = Sandbox::with("in.jsonl", text(&records.map(|record| record.to_string())));
    let run = sandbox.run("score in.jsonl --prediction-column reply --format jsonl --keep-columns");
    assert!(run.expect(0, &["2 malformed"]).stdout.contains("\"reply\":\"No\""));
    sandbox
        .run("score in.jsonl --prediction-column replies")
        .expect(2, &["no puzzle has the column \"replies\""]);
    sandbox.run("solve in.jsonl -o solved.csv").expect(0, &[]);
    sandbox
        .run("score solved.csv --prediction-column reply")
        .expect(2, &["no puzzle has the column"]);
    for file in ["in.jsonl", "solved.csv"] {
        sandbox.run(&format!("score in.jsonl --predictions {file}")).expect(2, &["say which"]);
    }
}

#[test]
fn verify_says_that_it_did_not_check_the_predictions() {
    let table = format!("puzzle,solution,prediction\n{UNIQUE},{UNIQUE_SOLUTION},oops\n");
    Sandbox::with("in.csv", table)
        .run("verify in.csv")
        .expect(0, &["--prediction-column prediction"]);
}
