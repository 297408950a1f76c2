//! A solution goes with its puzzle, and is never a record.

use serde_json::json;

use super::*;

/// Each record's puzzle and solution.
pub(super) fn solved(content: impl Into<Vec<u8>>) -> String {
    let job = Job::convert([Input::bytes("file", content)]).format(Format::Csv);
    let mut output = Vec::new();
    let job = job.columns("puzzle,solution".parse().unwrap());
    job.run(Output::Stream(&mut output), |_| {}).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn a_full_grid_after_its_puzzle() {
    reads([A, A_SOLVED, B, "", B_SOLVED].join("\n"), &[A, B]);
    reads([A, A_SOLVED, B, B_SOLVED].map(|it| grid(it, " ")).join("\n\n"), &[A, B]);
    reads([A, B_SOLVED].join("\n"), &[A, B_SOLVED]);
    // Some pairs lie across the ends of what the workers are given.
    reads(format!("{A}\n{}", format!("{B}\n{B_SOLVED}\n").repeat(20_000)), &{
        [vec![A], vec![B; 20_000]].concat()
    });
}

#[test]
fn any_full_grid_after_the_puzzles_of_code_or_a_dialogue() {
    let [a, b, c, d] = [A, B, A_SOLVED, B_SOLVED].map(nested);
    reads(format!("tests = [{a},\n{b}]\nwanted = [{c},\n{d}]\n"), &[A, B]);
    let turn = |puzzle, reply| format!("User: solve {puzzle}\nAssistant: It is {reply}\n");
    reads(turn(A, A_SOLVED) + &turn(B, A_SOLVED), &[A, B]);
}

#[test]
fn lists_of_one_length_are_paired() {
    let expected = format!("puzzle,solution\n{A},{A_SOLVED}\n{B},{B_SOLVED}\n");
    for document in [
        json!({"puzzles": [A, B], "solutions": [A_SOLVED, B_SOLVED]}),
        json!({"y": [A_SOLVED, B_SOLVED], "id": [1, 2], "x": [A, B]}),
        json!({"puzzle": {"0": A, "1": B}, "solution": {"0": A_SOLVED, "1": B_SOLVED}}),
        json!({"columns": ["p", "s"], "index": [0, 1], "data": [[A, A_SOLVED], [B, B_SOLVED]]}),
    ] {
        assert_eq!(solved(document.to_string()), expected, "{document}");
    }
    let with_ids = json!({"id": {"0": 7, "1": 8}, "puzzle": {"0": A, "1": B}});
    assert_eq!(fields(with_ids.to_string()), ["id=7"]);
}

#[test]
fn objects_are_paired_by_their_keys() {
    let puzzles = json!({"a": A, "b": B});
    let document = json!({"puzzles": puzzles, "solutions": {"b": B_SOLVED, "a": A_SOLVED}});
    assert_eq!(
        solved(document.to_string()),
        format!("puzzle,solution\n{A},{A_SOLVED}\n{B},{B_SOLVED}\n")
    );
    let document = json!({"solutions": {"b": B_SOLVED}, "puzzles": puzzles});
    assert_eq!(solved(document.to_string()), format!("puzzle,solution\n{A},\n{B},{B_SOLVED}\n"));
    let document =
        json!({"puzzles": puzzles, "level": {"c": 3, "b": 2, "a": 1}, "about": {"by": "me"}});
    assert_eq!(fields(document.to_string()), ["level=1", "key='a'"]);
    reads(json!({"puzzles": puzzles, "variant": {"b": "x"}}).to_string(), &[A, &format!("x:{B}")]);

    // These lists wait in files.
    let keyed = |value: fn(usize) -> &'static str, keys: Vec<usize>| {
        serde_json::Map::from_iter(keys.into_iter().map(|at| (format!("p{at}"), value(at).into())))
    };
    let puzzles = keyed(|at| [A, B][at % 2], (0..4000).collect());
    let solutions = keyed(|at| [A_SOLVED, B_SOLVED][at % 2], (0..4000).rev().collect());
    let rows = format!("{A},{A_SOLVED}\n{B},{B_SOLVED}\n").repeat(2000);
    let document = json!({"puzzles": puzzles, "solutions": solutions});
    assert!(solved(document.to_string()) == format!("puzzle,solution\n{rows}"));
}

#[test]
fn a_wrong_solution_stays_in_its_row() {
    let rows = json!([[A, B_SOLVED], [B, A_SOLVED]]);
    for document in [
        rows.clone(),
        json!({"columns": ["puzzle", "solution"], "index": [0, 1], "data": rows}),
        json!({"quizzes": [A, B], "y": [B_SOLVED, A_SOLVED]}),
        json!({"puzzle": [A, B], "attempt": [A_SOLVED, B_SOLVED], "solution": [B_SOLVED, A_SOLVED]}),
    ] {
        assert_eq!(
            solved(document.to_string()),
            format!("puzzle,solution\n{A},{B_SOLVED}\n{B},{A_SOLVED}\n"),
            "{document}"
        );
    }
}

#[test]
fn rows_that_are_lists_take_the_names_and_the_index_before_them() {
    let train =
        json!({"columns": ["level", "puzzle"], "index": ["u", "v"], "data": [[3, A], [4, B]]});
    assert_eq!(fields(train.to_string()), ["level=3", "index='u'"]);
    let test =
        json!({"columns": ["puzzle", "by"], "index": [5, 6], "data": [[B, "me"], [A, "me"]]});
    reads(json!({"train": train, "test": test}).to_string(), &[A, B, B, A]);
}

#[test]
fn ids_that_start_at_0_are_carried_unless_they_only_count() {
    for (a, b) in [(json!(A), json!(B)), (json!({"puzzle": A}), json!({"puzzle": B}))] {
        assert_eq!(fields(json!({"data": {"0": a, "2": b, "5": a}}).to_string()), ["key='0'"]);
    }
}

#[test]
fn each_part_of_a_data_set_has_its_own_columns() {
    let part = |puzzles, ids| json!({"id": ids, "puzzles": puzzles});
    let document = json!({"train": part([A, B], [7, 8]), "test": part([B, A], [9, 10])});
    reads(document.to_string(), &[A, B, B, A]);
    assert_eq!(fields(document.to_string()), ["id=7", "list='train'"]);
    let document =
        json!({"train": {"a": {"puzzle": A}, "b": {"puzzle": A}}, "test": {"z": {"puzzle": B}}});
    let job = Job::convert([Input::bytes("file", document.to_string())]).format(Format::Csv);
    let mut output = Vec::new();
    job.columns("key,list".parse().unwrap()).run(Output::Stream(&mut output), |_| {}).unwrap();
    assert_eq!(output, b"key,list\na,train\nb,train\nz,test\n");
}

#[test]
fn values_that_belong_to_no_puzzle_are_named() {
    for (document, name) in [
        (json!({"puzzles": [A, B], "levels": [1, 2, 3]}), "levels"),
        (json!({"version": 2, "puzzles": [A, B]}), "version"),
        (json!({"puzzles": {"a": A, "b": B}, "level": {"a": 1, "c": 3}}), "level"),
    ] {
        let sandbox = crate::support::command::Sandbox::with("a.json", document.to_string());
        let warning = format!("no single puzzle were left out, such as \"{name}");
        assert!(sandbox.run("convert a.json --format csv").stderr.contains(&warning), "{name}");
        assert!(!sandbox.run("solve a.json --format csv").stderr.contains("left out"));
    }
}

#[test]
fn a_reply_with_blanks_does_not_spoil_its_record() {
    let unfinished = A_SOLVED.replacen('4', ".", 2);
    reads(json!({"puzzle": A, "response": unfinished}).to_string(), &[A]);
    reads(format!("question,reply\n{A},{unfinished}\n"), &[A]);
}

#[test]
fn a_solution_may_come_first() {
    reads(format!("assertEquals({A_SOLVED:?}, solve({A:?}));"), &[A]);
    reads(json!({"0": A_SOLVED, "1": A}).to_string(), &[A]);
}

#[test]
fn the_back_of_a_book_holds_no_puzzles() {
    let part =
        |[one, two]: [&str; 2]| format!("No. 1\n{}\n\nNo. 2\n{}\n", grid(one, " "), grid(two, " "));
    reads(format!("{}\nSOLUTIONS\n\n{}", part([A, B]), part([A_SOLVED, B_SOLVED])), &[A, B]);
}

#[test]
fn an_answer_among_words_is_carried() {
    let answer = format!("<answer>{A_SOLVED}</answer>");
    assert_eq!(
        fields(json!({"puzzle": A, "answer": answer}).to_string()),
        [format!("answer='{answer}'")]
    );
}

/// Rows with a plain puzzle take a short way, unless the fields are to be kept.
#[test]
fn odd_rows_among_plain_pairs_are_read_as_in_any_table() {
    let puzzle = crate::support::puzzles::sample("typical.txt").remove(0).replace('.', "0");
    let solution = crate::support::oracle::solutions(&puzzle, 1).remove(0);
    let odd_rows = [
        format!("{solution},{puzzle}"),
        format!("{solution},{solution}"),
        format!("{:0<81},{solution}", &solution[..16]),
        format!("{},{solution}", &puzzle[1..]),
        format!("{puzzle},{}", &solution[1..]),
        format!("{puzzle},{solution},{puzzle}"),
        format!("{puzzle},{solution}\r"),
        format!("{puzzle},\"{}\n{}\"", &solution[..40], &solution[43..]),
        format!("{puzzle},{}\n{}", &solution[..40], &solution[41..]),
        format!("{puzzle};{solution}"),
        format!("{puzzle}0,{solution}"),
        format!("{puzzle},{solution},,,,x"),
        format!(",{puzzle},{solution}"),
        puzzle.clone(),
        "quizzes,solutions".into(),
    ];
    // The headings and the values of the columns before the pair, and after it.
    let tables = [["", "", "", ""], ["id,name,", "7,ann,", ",level", ",3"]];
    let cases = tables.iter().flat_map(|table| odd_rows.iter().map(move |odd| (table, odd)));
    for ([first, before, last, after], odd) in cases {
        let plain = format!("{before}{puzzle},{solution}{after}\n").repeat(200);
        let text =
            format!("{first}quizzes,solutions{last}\n{plain}{before}{odd}{after}\n{plain}#{plain}");
        let sandbox = crate::support::command::Sandbox::with("a.csv", text);
        let solve = |more| {
            let rows = sandbox.run(&format!("solve a.csv --format jsonl {more}")).stdout;
            let rows = rows.lines().map(|row| row.parse::<serde_json::Value>().unwrap());
            Vec::from_iter(
                rows.map(|row| ["line", "puzzle", "status", "detail"].map(|key| row[key].clone())),
            )
        };
        assert!(solve("").len() >= 599);
        assert!(solve("") == solve("--keep-columns"), "{odd}");
    }
}

/// Arrays of bytes take a short way too.
#[test]
fn an_odd_row_in_an_array_of_plain_boards() {
    let sandbox = crate::support::command::Sandbox::with("a.txt", format!("{A}\n").repeat(300));
    sandbox.run("convert a.txt -o a.npy");
    let mut array = std::fs::read(sandbox.path("a.npy")).unwrap();
    let end = array.len();
    array[end - 100 * 81] = 10;
    array[end - 81..].fill(255);
    let mut expected = vec![A; 300];
    (expected[200], expected[299]) = ("201: ", "300: ");
    reads(array, &expected);
}
