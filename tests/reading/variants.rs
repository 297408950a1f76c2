//! Killer, jigsaw and other puzzles that must not be solved as classic ones.

use super::*;

const REGIONS: &str =
    "111222333111222333111222333445556664445556664445556664788899977788899977788899977";
const BOXES: &str =
    "111222333111222333111222333444555666444555666444555666777888999777888999777888999";

#[test]
fn a_record_with_further_rules_is_refused() {
    let cages = r#"[{"cells":[[0,0],[0,1]],"sum":8}]"#;
    for rules in [
        format!("\"cages\":{cages}"),
        format!("\"rules\":{{\"killerCages\":{cages}}}"),
        "\"type\":\"Killer Sudoku\"".into(),
        format!("\"regions\":{:?}", REGIONS.replace('1', "a")),
        format!("\"z\":{}", nested(REGIONS)),
        r#""constraints":[{"type":"cage","sum":3}]"#.into(),
        r#""killercage":[{"cells":["R1C1"]}]"#.into(),
        "\"diagonal\":true".into(),
        r#""variant":"something new""#.into(),
        r#""game_type":"Sudoku X""#.into(),
        r#""even_cells":[1,2]"#.into(),
        r#""mode":"diagonal""#.into(),
        r#""rules":"Rows and columns as usual, and shaded cells are even.""#.into(),
        r#""arrow":[{"cells":["R1C1"]}]"#.into(),
    ] {
        let record = format!("{{\"puzzle\":{A:?},{rules}}}");
        refuses(&record, "a variant");
        refuses(format!("[\n{record}]"), "a variant");
        reads(format!("{{\"puzzle\":{B:?}}}\n{record}"), &[B, "2: this is a variant"]);
    }
    refuses(format!("{{\"variant\":\"killer\",\"puzzles\":[{A:?}]}}"), "killer");
    reads(
        format!(r#"{{"puzzle":{{"0":{A:?},"1":{B:?}}},"variant":{{"0":"killer"}}}}"#),
        &["1: this is a variant", B],
    );
    refuses(format!("{A} {REGIONS}"), "jigsaw");
    refuses(format!("{A}\n{REGIONS}\n"), "jigsaw");
    let records = vec![format!(r#"{{"puzzle":{A:?}}}"#); 200].join(",");
    refuses(format!(r#"{{"puzzles":[{records}],"title":"Killer Sudoku"}}"#), "killer");
    refuses(format!("{A},{}", REGIONS.replace('9', "0")), "jigsaw");
    reads(format!("puzzle,cages\n{A},\"8:r1c1,r1c2\"\n{B},"), &["2: this is a variant", B]);
}

#[test]
fn a_title_or_a_prompt_may_name_the_variant() {
    for title in ["Killer Sudoku", "# X-Sudoku", "SUDOKU X", "Windoku", "variant: jigsaw"] {
        refuses(format!("{title}\n{A}\n{B}"), "a variant");
        refuses(format!("{{\"prompt\":\"{title}. Solve {A} now.\"}}"), "a variant");
    }
    let (a, b) = (grid(A, " "), grid(B, " "));
    let book = format!("Sudoku\n{a}\n\nKiller Sudoku\n{b}\n\n{a}\n\nSudoku again\n{b}");
    reads(book, &[A, "13: this is a variant", "23: this is a variant", B]);
    for title in ["Sudoku for killers", "A killer: Sudoku", "9 x 9 Sudoku", "variant: classic"] {
        reads(format!("{title}\n{A}"), &[A]);
        reads(format!("{{\"prompt\":\"{title}. Solve {A} now.\"}}"), &[A]);
    }
}

#[test]
fn fields_that_add_no_rule_are_only_fields() {
    let boxes = format!("\"regions\":{}", nested(BOXES));
    for field in [
        "\"cages\":[]",
        "\"cages\":0",
        "\"cages\":null",
        "\"region\":\"South East Asia\"",
        "\"type\":\"classic\"",
        "\"diagonal\":false",
        r#""constraints":["row","column","box"]"#,
        r#""rules":"Each row, column and box has each digit once.""#,
        r#""rules":"Normal sudoku rules apply.""#,
        r#""kind":"x","mode":"x","arrows":"on""#,
        &boxes,
    ] {
        reads(format!("{{\"puzzle\":{A:?},{field}}}"), &[A]);
    }
}

#[test]
fn words_beside_the_puzzle_may_name_the_variant() {
    for words in [
        r#""instruction":"Solve this Sudoku X.""#,
        r#""title":"Killer Sudoku 12""#,
        r#""category":"Anti-knight""#,
    ] {
        let record = |puzzle: &str| format!("{{{words},\"input\":{puzzle:?}}}");
        refuses(record(A), "a variant");
        reads(
            format!(
                "{}\n{}",
                record(B).replace(words.split_once(':').unwrap().1, "\"Easy\""),
                record(A)
            ),
            &[B, "2: this is a variant"],
        );
        reads(record(&format!("x:{A}")), &["x:"]);
    }
    let system = r#"{"role":"system","content":"You solve Diagonal Sudoku."}"#;
    refuses(format!(r#"{{"messages":[{system},{{"role":"user","content":{A:?}}}]}}"#), "diagonal");
    reads(
        format!(r#"{{"classic":[{A:?}],"diagonal":[{B:?},{A:?}]}}"#),
        &[A, "1: this is a variant", "1: this is a variant"],
    );
    refuses(format!(r#"{{"name":"Windoku","puzzles":[{A:?},{B:?}]}}"#), "windoku");
    reads(format!(r#"{{"name":"Sudoku X","puzzles":["x:{A}","x:{B}"]}}"#), &["x:", "x:"]);
}

#[test]
fn a_heading_above_a_grid_or_data_below_it_shows_a_variant() {
    let a = grid(A, " ");
    let letters = grid(&REGIONS.replace('1', "A").replace('5', "B"), "");
    for text in [
        format!("# X-Sudoku\n{a}"),
        format!("Anti-knight\n{a}"),
        format!("Jigsaw\n{a}"),
        format!("Anti-knight\n{A}"),
        format!("{a}\n\nCages:\n10: r1c1 r1c2"),
        format!("{a}\n\nRegions:\n{letters}"),
    ] {
        refuses(text, "a variant");
    }
    for title in
        ["Killer", "X", "Region: Europe", "## Sudoku X-Wing", "This is not a Killer Sudoku"]
    {
        reads(format!("{title}\n{a}"), &[A]);
    }
}

#[test]
fn to_say_classic_outweighs_any_words() {
    for file in [
        format!("# diagonal\n{A}"),
        format!("category,puzzle\ndiagonal,{A}"),
        format!(r#"{{"prompt":"Killer Sudoku is next. Solve {A}"}}"#),
    ] {
        refuses(&file, "a variant");
        let input = Input::bytes("file", file).variant(gridmill::Variant::CLASSIC);
        assert_eq!(records_of(input).unwrap(), [A]);
    }
    reads(format!("title,variant,puzzle\nLike Sudoku X,classic,{A}"), &[A]);
}
