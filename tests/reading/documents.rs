//! JSON and XML.

use super::*;

#[test]
fn json_in_its_usual_shapes() {
    let flat = |puzzle| format!("[{}]", parts(&zeros(puzzle), 1).join(","));
    let values: [&dyn Fn(&'static str) -> String; 5] = [
        &|puzzle| format!("{puzzle:?}"),
        &nested,
        &|puzzle| nested(puzzle).replace('0', "null"),
        &flat,
        &|puzzle| format!("{:?}", parts(puzzle, 9)),
    ];
    for value in values {
        let [a, a_solved, b, b_solved] = [A, A_SOLVED, B, B_SOLVED].map(value);
        let records = [
            (a.clone(), b.clone()),
            (
                format!(r#"{{"id":1,"solution":{a_solved},"puzzle":{a}}}"#),
                format!(r#"{{"puzzle":{b},"tags":["x"]}}"#),
            ),
            (
                format!(r#"{{"x":{{"y":{a},"z":{a_solved}}}}}"#),
                format!(r#"{{"input":{b},"solutions":[{b_solved}]}}"#),
            ),
            (format!("[{a},{a_solved}]"), format!("[{b},{b_solved}]")),
        ];
        for (first, second) in records {
            reads(format!("{first}\n\n{second}\n"), &[A, B]);
            reads(format!("[{first},{second}]"), &[A, B]);
            reads(format!("[\n{first},\n{second}\n]"), &[A, B]);
            reads(
                format!(r#"{{"n":2,"set":{{"puzzles":[{first},{second}]}},"by":"me"}}"#),
                &[A, B],
            );
        }
        reads(format!("{{\"puzzles\":[{a},{b}],\"solutions\":[{a_solved},{b_solved}]}}"), &[A, B]);
        reads(format!("{{\n\"board\": {a}\n}}\n{{\n\"board\": {b}\n}}"), &[A, B]);
        reads(a.replace(',', ",\n"), &[A]);
    }
}

#[test]
fn json_collections_under_keys() {
    let shapes = [
        r#"{"0":{"puzzle":A},"1":{"puzzle":B}}"#,
        r#"{"id":{"0":7,"1":8},"puzzle":{"0":A,"1":B},"solution":{"0":a_,"1":b_}}"#,
        r#"{"p1":A,"p2":B}"#,
        r#"{"easy":[A],"hard":[B,B]}"#,
        r#"{"done":[a_,b_],"start":[A,B]}"#,
        r#"{"start":{"set":[A,B]},"done":{"set":[a_,b_]}}"#,
        r#"{"done":{"0":a_,"1":b_},"start":{"0":A,"1":B}}"#,
        r#"{"X":[A,B],"y":[a_,b_]}"#,
        r#"{"unsolved_sudoku":[A,B],"solved_sudoku":[a_,b_]}"#,
        r#"[{"board":B,"initial":A},{"grid":A,"givens":B}]"#,
    ];
    let fill = |shape: &str| {
        [("A", A), ("B", B), ("a_", A_SOLVED), ("b_", B_SOLVED)]
            .iter()
            .fold(shape.to_owned(), |text, (name, board)| text.replace(name, &format!("{board:?}")))
    };
    for shape in shapes {
        let expected: &[&str] = if shape.contains("easy") { &[A, B, B] } else { &[A, B] };
        reads(fill(shape), expected);
        reads(fill(shape).replace(',', ",\n"), expected);
    }
    reads(fill(r#"{"daily":{"puzzle":A},"archive":[B,B]}"#), &[A, B, B]);
    refuses(fill("{A:a_,B:b_}"), "keys of an object");
    reads(fill("{\"p\":A,\"s\":a_}\n{\"p\":null,\"s\":b_}"), &[A, "2: the puzzle is empty"]);
}

#[test]
fn a_json_document_streams_past_the_record_limit() {
    let puzzles = [A, B].repeat(8_000);
    reads(format!("{{\"puzzles\":{puzzles:?},\"solutions\":{puzzles:?}}}"), &puzzles);
}

#[test]
fn a_damaged_json_record_is_invalid() {
    let line = |puzzle: &str| format!("{{\"puzzle\":{puzzle:?},\"solution\":{A_SOLVED:?}}}");
    let lines = [&line(A)[..50], &line(A), &line(""), "{}", &line(&A[1..]), &line(B)];
    reads(
        lines.join("\n"),
        &[
            "1: not valid JSON",
            A,
            "3: the puzzle is empty",
            "4: there is no puzzle",
            "5: expected 81",
            B,
        ],
    );
    reads(
        format!("[\n\"oops\",\n{A:?},\nnull,\n{}\n]", nested(B).replacen("3, ", "", 1)),
        &["2: ", A, "4: ", "5: expected 81 cells, found 80"],
    );
    reads(format!("[{},{}]", nested(A).replacen('5', "15", 1), nested(B)), &["1: r1c1 holds", B]);
    let ragged = nested(A).replacen("0], [6", "0, 6], [", 1).replace("[, ", "[");
    reads(
        format!("[{ragged},{}]", nested(B)),
        &["1: the 81 cells are split into groups of unequal size", B],
    );
}

#[test]
fn broken_documents_are_errors() {
    refuses(format!("[{A:?},\n{B:?}"), "file:2: the JSON is truncated");
    let long = format!("{A:?},").repeat(60_000);
    refuses(format!("[{long}{A:?}\n{B:?}]"), "file:2: not valid JSON");
    refuses("[]", "no puzzle found");
    refuses("{\"a\": 1}", "no puzzle");
    reads(format!("{{\"steps\":[{A:?},{A:?}],\n\"puzzle\":{B:?}}}"), &[B]);
    refuses(format!("<opensudoku>\n<game data={A:?}/>"), "the XML is truncated");
    refuses(format!("<opensudoku>\n<game data={A:?}></x>"), "file:2: not valid XML");
    refuses("<!DOCTYPE html><html></html>", "<html>");
}

#[test]
fn opensudoku_lists_and_saved_games() {
    let cell = |(clue, digit)| {
        if clue == '.' { format!("{digit}|0|1|") } else { format!("{clue}|0|0|") }
    };
    let saved: String = B.chars().zip(B_SOLVED.chars()).map(cell).collect();
    let games = format!(
        "<!-- <game data='{B}'/> -->\n<game data='{}'/>\n<game data='version: 2&#10;{saved}'></game>\n<game/>",
        zeros(A)
    );
    reads(
        format!("<?xml version='1.0'?>\n<opensudoku><name>{B}</name>{games}</opensudoku>"),
        &[A, B, "5: the puzzle is empty"],
    );
}

#[test]
fn limits_on_size_and_nesting() {
    let huge = "7".repeat(2 << 20);
    refuses(&huge, "file:1: the line or record is longer than 1 MiB");
    refuses(format!("[{huge:?}]"), "longer than 1 MiB");
    refuses(format!("[{}", "1,".repeat(1 << 20)), "truncated");
    refuses(format!("<opensudoku><game data={huge:?}/>"), "longer than 1 MiB");
    refuses("{\"a\":".repeat(1000), "nested 128 levels deep");
    refuses("[".repeat(1000), "nested 128 levels deep");
    refuses(format!("<opensudoku>{}", "<a>".repeat(1000)), "nested 128 levels deep");
    refuses("words\n".repeat(20_000), "no puzzle found in the first 10000 lines");
}

#[test]
fn full_grids_that_solve_no_other_list_are_puzzles() {
    let (full, easy) = (format!("\"full\":{:?}", [B_SOLVED; 2]), format!("\"easy\":{:?}", [A; 2]));
    reads(format!("{:?}", [[A, B, A], [A_SOLVED, B_SOLVED, A_SOLVED]]), &[A, B, A]);
    reads(format!("{{{full},{easy}}}"), &[B_SOLVED, B_SOLVED, A, A]);
    reads(format!("{{{easy},{full}}}"), &[A, A, B_SOLVED, B_SOLVED]);
}

#[test]
fn a_number_that_is_no_digit_is_named() {
    for number in ["10", "-2", "1.5"] {
        let lines = format!("{A:?}\n{}", nested(A).replacen('3', number, 1));
        reads(format!("{{\"p\":{A:?}}}\n{lines}"), &[A, A, &format!("3: r1c2 holds {number},")]);
    }
}

#[test]
fn two_boards_that_differ_are_a_list_and_no_record() {
    reads(format!("{:?}", [[A, B], [A_SOLVED, B_SOLVED]]), &[A, B]);
    reads(format!("{:?}", [[A, A_SOLVED], [B, B_SOLVED]]), &[A, B]);
}

#[test]
fn columns_as_pandas_writes_them_may_be_of_any_length() {
    let column = |values: &[&str]| {
        let members = values.iter().zip(0..).map(|(value, row)| format!("\"{row}\":{value:?}"));
        format!("{{{}}}", members.collect::<Vec<_>>().join(","))
    };
    let (note, count) = ("words ".repeat(200), 1000);
    let [notes, solutions, puzzles] =
        [&*note, A_SOLVED, A].map(|value| column(&vec![value; count]));
    let long_list = format!("{:?}", vec![&note; count]);
    let file = format!(
        "{{\"note\":{notes},\"index\":{long_list},\"solution\":{solutions},\"quiz\":{puzzles},\"z\":{notes}}}"
    );
    reads(file, &vec![A; count]);
    refuses(format!("{{\"note\":{notes},\n\"quiz\":{A:?}}}"), "longer than 1 MiB");

    let two = format!("{{\"a\":{},\"b\":{}}}", column(&[A, A]), column(&[B, B]));
    assert_eq!(entries(Input::bytes("file", two).column("b".parse().unwrap())).unwrap(), [B, B]);
}

#[test]
fn json_values_are_carried_as_they_are_written() {
    let values = r#""f":0.1234567890123456789,"n":123456789012345678901234567890,"l":[1.10, {"a": "\u00e9"}, NaN],"nan":NaN,"inf":-Infinity"#;
    let expected = [
        "f=0.1234567890123456789",
        "n=123456789012345678901234567890",
        r#"l=[1.10,{"a":"\u00e9"},null]"#,
        "nan",
        "inf='-Infinity'",
    ];
    let record = format!("{{\"puzzle\":{A:?},{values}}}");
    assert_eq!(fields(&*record), expected);
    assert_eq!(fields(format!("[\n{record}]")), expected);
}

#[test]
fn other_blanks_and_a_size_line_in_json() {
    for blank in ["-1", "NaN", "-1.0"] {
        reads(nested(A).replace('0', blank), &[A]);
    }
    for size in ["9", "9 9", "3x3"] {
        reads(
            format!("{{\"problem\":{:?}}}", format!("{size}\n{}", grid(A, " ").replace('.', "-"))),
            &[A],
        );
    }
}

#[test]
fn saved_games_of_every_version() {
    for (given, entry) in [
        ("#|-|0|", "#||1|"),
        ("#|0|0|", "#|5||1|"),
        ("#|0|0|0|", "#|3|1|1|"),
        ("#|0|0|0|0|", "#|3|0|2|1|"),
    ] {
        let cell = |(clue, digit): (char, char)| {
            if clue == '.' { entry } else { given }.replace('#', &digit.to_string())
        };
        let saved: String = B.chars().zip(B_SOLVED.chars()).map(cell).collect();
        reads(format!("<opensudoku><game data='version: 4&#10;{saved}'/></opensudoku>"), &[B]);
    }
}

#[test]
fn xml_in_other_encodings() {
    for (encoding, note, text) in [
        ("ISO-8859-1", &b"tr\xe8s"[..], "très"),
        ("UTF-8", b"tr\xe8s", "tr\\xe8s"),
        ("UTF-8", "très".as_bytes(), "très"),
        ("windows-1251", b"\xe4\xe0", "да"),
    ] {
        let start = format!(
            "<?xml version='1.0' encoding='{encoding}'?><opensudoku><game data='{A}' note='"
        );
        assert_eq!(
            fields([start.as_bytes(), note, b"'/></opensudoku>"].concat()),
            [format!("note='{text}'")]
        );
    }
}

#[test]
fn a_document_of_very_many_lines() {
    let puzzles = [A, B].repeat(6000);
    reads(serde_json::to_string_pretty(&puzzles).unwrap(), &puzzles);
}

#[test]
fn a_misspelt_element_hides_no_puzzle() {
    let game = |name, puzzle| format!("<{name} data=\"{}\"/>\n", zeros(puzzle));
    let games = [game("game", A), game("gmae", B), game("game", A)].concat();
    let records = read(format!("<opensudoku>\n{games}</opensudoku>"));
    assert_eq!(records.unwrap().len(), 3);
}

#[test]
fn a_board_beats_a_list_of_coordinates() {
    let moves: Vec<_> = (0..27).map(|at| [at / 9, at % 9, 1 + at % 7]).collect();
    reads(serde_json::json!({"moves": moves, "board": A}).to_string(), &[A]);
}

#[test]
fn cells_that_are_objects() {
    for key in ["given", "isClue", "is_fixed", "readOnly"] {
        let cell = |(clue, digit)| format!("{{\"value\": {digit}, {key:?}: {}}}", clue != '.');
        let cells: Vec<_> = A.chars().zip(A_SOLVED.chars()).map(cell).collect();
        reads(format!("{{\"board\": [{}]}}", cells.join(", ")), &[A]);
    }
}

#[test]
fn a_list_of_puzzles_may_have_any_length() {
    const SIX: &str = "..3.1.56.32..542.32.645..12.45.4.1..";
    for (puzzle, count) in (1..=101).flat_map(|count| [(A, count), (SIX, count)]) {
        let puzzles = vec![puzzle; count];
        reads(format!("{puzzles:?}"), &puzzles);
        reads(format!("{{\"puzzles\": {puzzles:?}}}"), &puzzles);
        reads(format!("{{\"easy\": {puzzles:?}, \"hard\": {puzzles:?}}}"), &puzzles.repeat(2));
    }
}

#[test]
fn a_number_may_end_where_a_block_of_the_file_does() {
    for padding in 0..9 {
        let floats = ["-1.5e-07"; 2000].join(",");
        let record = format!("{{\"r\":[{floats}],\"puzzle\":{A:?}}}");
        let document = format!("[{}{}]", " ".repeat(padding), vec![record; 150].join(","));
        reads(&document, &[A; 150]);
        assert!(fields(document)[0].starts_with("r=[-1.5e-07,"));
    }
}

#[test]
fn a_column_of_small_numbers_is_no_board() {
    for rows in [16, 25, 36, 81] {
        let (puzzles, levels) = (vec![A; rows], Vec::from_iter((0..rows).map(|row| row % 4)));
        let by_index = |values: Vec<serde_json::Value>| {
            serde_json::Map::from_iter((0..).map(|row: u8| row.to_string()).zip(values))
        };
        let columns = serde_json::json!({
            "level": by_index(levels.iter().map(|&it| it.into()).collect()),
            "puzzle": by_index(vec![A.into(); rows]),
        });
        reads(columns.to_string(), &puzzles);
        reads(serde_json::json!({"level": levels, "puzzles": puzzles}).to_string(), &puzzles);
        let (index, data) = (Vec::from_iter(0..rows), vec![[A]; rows]);
        reads(serde_json::json!({"index": index, "data": data}).to_string(), &puzzles);
    }
}

#[test]
fn records_are_no_cells_however_many_they_are() {
    let row = |(number, row)| format!("\"row{number}\":{row:?}");
    let in_rows = parts(A, 9).into_iter().enumerate().map(row).collect::<Vec<_>>().join(",");
    let listed = format!("{{\"puzzles\":[{A:?}]}}");
    for record in
        [listed, format!("{{\"number\":1,\"puzzle\":{}}}", nested(A)), format!("{{{in_rows}}}")]
    {
        for count in [3, 12, 16, 81] {
            reads(format!("[{}]", vec![&record[..]; count].join(",")), &vec![A; count]);
            let under_ids: Vec<_> = (0..count).map(|id| format!("\"{id}\":{record}")).collect();
            reads(format!("{{{}}}", under_ids.join(",")), &vec![A; count]);
        }
    }
}

#[test]
fn the_ids_that_records_stand_under_are_carried() {
    for record in [format!("{A:?}"), format!("{{\"puzzle\":{A:?}}}")] {
        assert_eq!(fields(format!(r#"{{"p7":{record},"p8":{record}}}"#)), ["key='p7'"]);
        assert_eq!(
            fields(format!(r#"{{"all":{{"12":{record},"9":{record},"1":{record}}}}}"#)),
            ["key='12'"]
        );
        assert!(fields(format!(r#"{{"0":{record},"1":{record},"2":{record}}}"#)).is_empty());
    }
}

/// With 9 or 81 puzzles, each column is as long as a board.
#[test]
fn pandas_may_have_a_column_for_each_row_or_cell() {
    for (count, width) in [(1, 9), (3, 9), (9, 9), (3, 1), (16, 1), (81, 1), (3000, 1)] {
        let puzzles: Vec<_> = [A, B].into_iter().cycle().take(count).collect();
        let column = |at: usize| {
            let part = |(index, puzzle): (usize, &&str)| match &zeros(puzzle)[at * width..][..width]
            {
                cell if width == 1 => format!("\"{index}\":{cell}"),
                row => format!("\"{index}\":{row:?}"),
            };
            format!(
                "\"{at}\":{{{}}}",
                Vec::from_iter(puzzles.iter().enumerate().map(part)).join(",")
            )
        };
        reads(format!("{{{}}}", Vec::from_iter((0..81 / width).map(column)).join(",")), &puzzles);
    }
}

#[test]
fn boards_under_names_are_records() {
    let column = |a: &str, b: &str| format!(r#"{{"ant":{a:?},"bee":{b:?}}}"#);
    let frame = format!(
        r#"{{"puzzle":{},"solution":{},"level":{}}}"#,
        column(A, B),
        column(A_SOLVED, B_SOLVED),
        column("easy", "hard")
    );
    reads(&frame, &[A, B]);
    assert_eq!(fields(frame), ["level='easy'", "key='ant'"]);
    reads(
        format!(r#"{{"ant":{A:?},"bee":{B:?},"cat":{:?}}}"#, String::from_iter(A.chars().rev())),
        &[A, B, &String::from_iter(A.chars().rev())],
    );
    reads(format!(r#"{{"p1":{A:?},"p2":null,"p3":{B:?},"next":null}}"#), &[A, "1: ", B]);
}

#[test]
fn the_name_of_a_list_is_carried_if_it_says_something() {
    for item in [format!("{A:?}"), format!(r#"{{"puzzle":{A:?}}}"#)] {
        assert_eq!(
            fields(format!(r#"{{"train":[{item},{item}],"test":[{item}]}}"#)),
            ["list='train'"]
        );
        let nested =
            format!(r#"{{"train":{{"easy":[{item},{item}]}},"test":{{"easy":[{item}]}}}}"#);
        assert_eq!(fields(nested), ["list='train.easy'"]);
        let under_ids =
            format!(r#"{{"train":{{"p1":{item},"p2":{item}}},"test":{{"p1":{item}}}}}"#);
        assert_eq!(fields(under_ids), ["key='p1'", "list='train'"]);
        for name in ["data", "sudoku_puzzles"] {
            assert!(fields(format!(r#"{{{name:?}:[{item},{item}]}}"#)).is_empty());
        }
    }
}

#[test]
fn cells_may_state_their_places_and_who_filled_them() {
    let board = |cells: Vec<String>| format!(r#"{{"board":[{}]}}"#, cells.join(","));
    let digit = |board: &str, at: usize| zeros(board).as_bytes()[at] - b'0';
    let placed =
        |at: usize| format!(r#"{{"row":{},"col":{},"value":{}}}"#, at / 9, at % 9, digit(A, at));
    reads(board((0..81).map(|at| placed(at % 9 * 9 + at / 9)).collect()), &[A]);
    let played =
        |at| format!(r#"{{"value":{},"editable":{}}}"#, digit(A_SOLVED, at), digit(A, at) == 0);
    reads(board((0..81).map(played).collect()), &[A]);
}

#[test]
fn a_mask_is_no_rival_to_the_puzzle() {
    let mask = String::from_iter(A.chars().map(|it| if it == '.' { '0' } else { '1' }));
    reads(format!(r#"{{"mask":{mask:?},"p":{A:?}}}"#), &[A]);
}

/// The fields of every record.
fn all_fields(content: &str) -> Vec<String> {
    let mut records = Vec::new();
    let result = Input::bytes("file", content).read_with_fields(|entry| {
        let fields = entry.fields().map(|(name, value)| match value {
            FieldValue::Text(text) | FieldValue::Json(text) => format!("{name}={text}"),
            _ => name.into(),
        });
        records.push(Vec::from_iter(fields).join(" "));
        ControlFlow::Continue(())
    });
    result.map(|()| records).unwrap()
}

#[test]
fn a_part_of_one_puzzle_keeps_its_id_wherever_it_stands() {
    for item in [format!("{A:?}"), format!(r#"{{"puzzle":{A:?}}}"#)] {
        let (test, dev) = (format!(r#""test":{{"z":{item}}}"#), format!(r#""dev":{{"w":{item}}}"#));
        for count in [2, 20_000] {
            let members = Vec::from_iter((0..count).map(|id| format!(r#""p{id}":{item}"#)));
            let train = format!(r#""train":{{{}}}"#, members.join(","));
            let first = all_fields(&format!("{{{test},{train}}}"));
            assert_eq!(first[..2], ["key=z list=test", "key=p0 list=train"]);
            assert_eq!(all_fields(&format!("{{{train},{test}}}"))[count], "key=z list=test");
        }
        assert_eq!(all_fields(&format!("{{{test},{dev}}}")), ["key=z list=test", "key=w list=dev"]);
        // A key that every record has is the name of a column.
        let records = format!(r#"{{"ant":{{"q":{item}}},"bee":{{"q":{item}}}}}"#);
        assert_eq!(all_fields(&records), ["key=ant", "key=bee"]);
    }
    reads(
        format!(r#"{{"test":{{"z":{{"puzzle":{A:?}}}}},"dev":{{"y":{{"puzzle":{B:?}}}}}}}"#),
        &[A, B],
    );
}

#[test]
fn a_table_of_one_row_keeps_its_names_and_its_index() {
    let row = |id: &str| format!(r#"{{{id:?}:{{"puzzle":{A:?},"tag":"x"}}}}"#);
    assert_eq!(all_fields(&row("0")), ["tag=x"]);
    assert_eq!(all_fields(&[row("p7"), row("p9")].join("\n")), ["tag=x key=p7", "tag=x key=p9"]);
}

#[test]
fn wrong_solutions_are_no_puzzles_whatever_their_lists_are_called() {
    let slip = format!("{}{}{}", &A_SOLVED[..79], &A_SOLVED[80..], &A_SOLVED[79..80]);
    let (puzzles, swapped, slipped) = ([A, B], [B_SOLVED, A_SOLVED], [&*slip, B_SOLVED]);
    reads(format!(r#"{{"src":{puzzles:?},"dst":{swapped:?}}}"#), &puzzles);
    reads(format!(r#"{{"dst":{swapped:?},"src":{puzzles:?}}}"#), &puzzles);
    reads(format!(r#"{{"easy":{puzzles:?},"done":{slipped:?}}}"#), &puzzles);
    let groups = format!(r#"{{"full":{swapped:?},"monday":{puzzles:?},"friday":{puzzles:?}}}"#);
    reads(groups.replace("\":", "_puzzles\":"), &[B_SOLVED, A_SOLVED, A, B, A, B]);
    reads(groups, &[B_SOLVED, A_SOLVED, A, B, A, B]);
}

#[test]
fn lists_of_a_split_belong_together_by_their_names() {
    let (puzzles, right, wrong) = ([A, B], [A_SOLVED, B_SOLVED], [B_SOLVED, A_SOLVED]);
    let flat = format!(
        r#"{{"X_train":{puzzles:?},"X_test":{puzzles:?},"y_train":{right:?},"y_test":{wrong:?},
            "train_ids":[1,2],"test_ids":[3,4]}}"#
    );
    let nested = format!(
        r#"{{"puzzles":{{"train":{puzzles:?},"test":{puzzles:?}}},
            "solutions":{{"train":{right:?},"test":{wrong:?}}}}}"#
    );
    let pairs = format!(r#"{{"train":[{puzzles:?},{right:?}],"test":[{puzzles:?},{right:?}]}}"#);
    let expected = [(1, "train"), (2, "train"), (3, "test"), (4, "test")];
    assert_eq!(all_fields(&flat), expected.map(|(id, it)| format!("ids={id} list=X_{it}")));
    assert_eq!(all_fields(&nested), expected.map(|(_, it)| format!("list={it}")));
    for file in [&flat, &nested] {
        let rows = format!("{A},{A_SOLVED}\n{B},{B_SOLVED}\n{A},{B_SOLVED}\n{B},{A_SOLVED}\n");
        assert_eq!(super::solutions::solved(&**file), format!("puzzle,solution\n{rows}"));
    }
    assert_eq!(all_fields(&pairs), ["list=train", "list=train", "list=test", "list=test"]);
    let by_state = format!(r#"{{"solved":{{"easy":{puzzles:?}}},"open":{{"easy":{puzzles:?}}}}}"#);
    reads(by_state, &[A, B, A, B]);
}

#[test]
fn columns_of_one_row_are_read_as_longer_ones_are() {
    let (one, two) = (
        format!(r#"{{"id":[1],"puzzle":[{A:?}]}}"#),
        format!(r#"{{"id":[2,3],"puzzle":{:?}}}"#, [A, B]),
    );
    let splits = all_fields(&format!(r#"{{"dev":{one},"test":{two},"last":{one}}}"#));
    assert_eq!(splits, ["id=1 list=dev", "id=2 list=test", "id=3 list=test", "id=1 list=last"]);
    assert_eq!(all_fields(&format!("[{one},{two}]")), ["id=1", "id=2", "id=3"]);
    let frame = format!(r#"{{"puzzle":{{"p0":{A:?}}},"level":{{"p0":"easy"}}}}"#);
    assert_eq!(all_fields(&frame), ["level=easy key=p0"]);
    reads(format!("{one}\n{two}"), &[A, "2: the record has several puzzles"]);
}

#[test]
fn many_small_tables_each_keep_their_columns() {
    let table = format!(r#"{{"id":[1,2],"puzzle":{:?},"level":[3,4]}}"#, [A, B]);
    let records = all_fields(&format!("[{}]", vec![table; 150].join(",")));
    assert_eq!(records, ["id=1 level=3", "id=2 level=4"].repeat(150));
}

#[test]
fn a_comma_after_the_last_item_changes_nothing() {
    let (puzzles, solutions) = ([A, B], [A_SOLVED, B_SOLVED]);
    let record = format!(r#"{{"tags":[1,{{"a":2}}],"puzzle":{},"note":"x"}}"#, nested(A));
    let as_json_lines = |file: &str| {
        let (job, mut output) = (Job::convert([Input::bytes("file", file)]), Vec::new());
        job.format(Format::Jsonl).run(Output::Stream(&mut output), |_| {}).unwrap();
        String::from_utf8(output).unwrap()
    };
    for (clean, records) in [
        (format!(r#"{{"x_test":{puzzles:?},"y_test":{solutions:?},"ids":[7,9]}}"#), 2),
        (format!(r#"{{"train":[{record},{record}],"test":[{record}]}}"#), 3),
        (format!("{record}\n{record}\n"), 2),
        (format!(r#"{{"all":[{}]}}"#, vec![&*record; 8000].join(",")), 8000),
    ] {
        let expected = as_json_lines(&clean);
        assert_eq!(expected.lines().count(), records);
        for comma in [",", " , "] {
            let typed =
                clean.replace(']', &format!("{comma}]")).replace('}', &format!("{comma}}}"));
            assert!(as_json_lines(&typed) == expected, "{typed:.300}");
        }
    }
    assert_eq!(fields(format!(r#"{{"puzzle":{A:?},"l":["a,]",],}}"#)), [r#"l=["a,]"]"#]);
}
