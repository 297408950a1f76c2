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
    vec![
        ("I cannot solve this, sorry.".into(), "malformed", 0),
        (right.into(), "correct", 51),
        (wrong.clone(), "incorrect", 50),
        (relabelled, "incorrect", 0),
        (format!("<answer>{UNIQUE}</answer>"), "incorrect", 0),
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
        [("correct", 4), ("correct", 4), ("incorrect", 0), ("incorrect", 3)]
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

fn records(sandbox: &Sandbox, name: &str, records: impl IntoIterator<Item = Value>) {
    sandbox.write(name, text(&records.into_iter().map(|it| it.to_string()).collect::<Vec<_>>()));
}

#[test]
fn a_list_of_replies_gives_pass_at_k() {
    let (right, wrong) = ("3142243142131324", "It's \"3142243142131342\"\n");
    let lists = [
        json!([right, wrong, null, wrong]),
        json!([wrong, right, right, "no", wrong]),
        json!(null),
    ];
    let sandbox = Sandbox::with("puzzles.txt", text(&[SMALL; 3]));
    records(&sandbox, "in.jsonl", lists.iter().map(|it| json!({ "puzzle": SMALL, "reply": it })));
    sandbox.write("apart.json", json!(lists).to_string());
    // As pandas writes a column of lists.
    let python = r#"'It\'s ""3142243142131342""\n'"#;
    sandbox.write(
        "pandas.csv",
        format!(
            "puzzle,reply\n{SMALL},\"['{right}', {python}, None, {python}]\"\n\
             {SMALL},\"[{python}, '{right}', '{right}', 'no', {python}]\"\n{SMALL},\n"
        ),
    );
    for format in ["csv", "parquet"] {
        sandbox.run(&format!("convert in.jsonl --keep-columns -o in.{format}")).expect(0, &[]);
    }
    let beside = ["in.jsonl", "in.csv", "in.parquet", "pandas.csv"];
    let beside = beside.map(|file| format!("{file} --prediction-column reply"));
    for arguments in
        beside.iter().map(String::as_str).chain(["puzzles.txt --predictions apart.json"])
    {
        let statuses: String = graded(&sandbox, arguments).iter().map(|it| &it.0[..1]).collect();
        assert_eq!(statuses, "cimiiccmim", "{arguments}");
        let stats = sandbox.json("s.json");
        assert_eq!([&stats["records"], &stats["answers"], &stats["correct"]], [3, 10, 3]);
        // Of the k-subsets of each list, those with a right answer.
        let expected = [(1. / 4., 2. / 5.), (3. / 6., 7. / 10.), (3. / 4., 9. / 10.), (1., 1.)];
        let passes = stats["pass_at_k"].as_object().unwrap();
        assert_eq!(passes.keys().collect::<Vec<_>>(), ["1", "2", "3", "4"]);
        for (pass, (first, second)) in passes.values().zip(expected) {
            assert!((pass.as_f64().unwrap() - (first + second) / 3.0f64).abs() < 1e-12);
        }
    }
}

#[test]
fn a_puzzle_with_next_to_no_clues_is_graded_against_its_solution() {
    let (sandbox, own) = (Sandbox::new(), UNIQUE_SOLUTION);
    let other = own.replace('1', "x").replace('2', "1").replace('x', "2");
    let (empty, two_clues) = (".".repeat(81), format!("{:.<81}", "53"));
    let rows = [(&*empty, own), (&two_clues, own), (&two_clues, ""), (&two_clues, &own[1..])];
    let rows = rows.map(|(puzzle, given)| [own, &other].map(|reply| (puzzle, given, reply)));
    let rows = rows.as_flattened();
    let record =
        |&(puzzle, given, reply)| json!({ "puzzle": puzzle, "solution": given, "reply": reply });
    records(
        &sandbox,
        "in.jsonl",
        rows.iter().map::<Value, _>(|row: &(&str, &str, &str)| record(row)),
    );
    let table: Vec<_> = rows.iter().map(|row| format!("{},{},{}", row.2, row.0, row.1)).collect();
    sandbox.write("in.csv", format!("reply,puzzle,solution\n{}", text(&table)));
    let keyed: Vec<_> = table.iter().map(|row| row.split_once(',').unwrap().1).collect();
    sandbox.write("puzzles.csv", format!("puzzle,solution\n{}", text(&keyed)));
    sandbox.write("replies.txt", text(&rows.iter().map(|row| row.2).collect::<Vec<_>>()));
    for arguments in [
        "in.jsonl --prediction-column reply",
        "in.csv --prediction-column reply",
        "puzzles.csv --predictions replies.txt",
    ] {
        let run = sandbox.run(&format!("score {arguments} --columns status --stats s.json"));
        let run = run.expect(1, &["against the given solution"]);
        let statuses =
            "status correct incorrect correct incorrect correct correct invalid invalid ";
        assert_eq!(run.stdout.replace('\n', " "), statuses, "{arguments}");
        assert_eq!(sandbox.json("s.json")["by_given_solution"], 4);
    }
}

#[test]
fn an_array_that_is_a_reply_is_carried_whole() {
    let cells: Vec<u8> = UNIQUE_SOLUTION.bytes().map(|cell| cell - b'0').collect();
    let sandbox = Sandbox::new();
    records(&sandbox, "in.jsonl", vec![json!({ "puzzle": UNIQUE, "reply": cells }); 3]);
    let run = sandbox
        .run("score in.jsonl --prediction-column reply --columns status,reply --format jsonl");
    let row = json!({ "status": "correct", "reply": cells }).to_string();
    assert_eq!(run.expect(0, &[]).stdout, text(&[&row; 3]));
}

#[test]
fn a_chat_that_numpy_has_printed_is_still_a_chat() {
    let turns =
        "{'role': 'user', 'content': '3142243142131324'}\n {'role': 'assistant', 'content': 'no'}";
    let lists =
        "array([{'role': 'assistant', 'content': '3142243142131324'}], dtype=object)\n None 'no'";
    let table = format!("puzzle,reply\n{SMALL},\"[{turns}]\"\n{SMALL},\"[{lists}]\"\n");
    let marks = graded(&Sandbox::with("in.csv", table), "in.csv --prediction-column reply");
    assert_eq!(marks.iter().map(|mark| &mark.0[..1]).collect::<String>(), "mcmm");
}

#[test]
fn other_symbols_leave_the_labels_of_rows_alone() {
    for (symbols, digits) in [("ABCD", ['A', 'B', 'C', 'D']), ("0123", ['0', '1', '2', '3'])] {
        let spelt = |text: &str| -> String {
            text.chars()
                .map(|it| it.to_digit(10).map_or(it, |it| digits[it as usize - 1]))
                .collect()
        };
        let rows = spelt(&rows_of("3142243142131324", 4));
        let labelled = |before: &str, after: &str| -> String {
            (1..).zip(rows.lines()).map(|(n, row)| format!("{before}{n}{after} {row}\n")).collect()
        };
        let replies = [labelled("Row ", ":"), labelled("", "."), spelt("<answer>3142243142131324")];
        let sandbox = Sandbox::new();
        records(
            &sandbox,
            "in.jsonl",
            replies.map(|it| json!({ "puzzle": spelt(SMALL), "reply": it })),
        );
        let marks =
            graded(&sandbox, &format!("in.jsonl --prediction-column reply --symbols {symbols}"));
        assert_eq!(marks, vec![("correct".to_owned(), 8); 3], "{symbols}");
    }
}
