//! A puzzle on each line: lists and tables.

use super::*;

#[test]
fn any_blank_mark() {
    for mark in ["0", "_", "-", "*", "x", "X", "?", "·"] {
        reads(format!("{A}\n{B}").replace('.', mark), &[A, B]);
    }
}

#[test]
fn titles_counts_comments_and_empty_rows() {
    for preamble in [
        "2",
        "My puzzles\nmade 2025-01-02\n",
        "2025-01-02",
        "# a\n// b",
        "=======",
        &"-".repeat(81),
        "Say \"hi",
        "Sudoku,,\n,,",
    ] {
        reads(format!("{preamble}\n{A}\n\n,,,\n#{B}\n  {B}  # note, with a comma\n"), &[A, B]);
    }
}

#[test]
fn a_puzzle_among_other_fields() {
    for separator in [",", ";", "\t", "|", " ", "   ", ":", "/", " - ", ", "] {
        reads(format!("1,{A},{A_SOLVED},x\n2,{B},{B_SOLVED},y").replace(',', separator), &[A, B]);
        reads(
            format!("answer,id,board\n{A_SOLVED},1,{A}\n{B_SOLVED},2,{B}").replace(',', separator),
            &[A, B],
        );
    }
    reads(format!("Easter Monster {A}\nNo. #2 of 7 {B} 11.9\n{A}"), &[A, B, A]);
    reads(format!("\"a, \"\"b\"\"\",\"{A}\"\n\"c\",=\"{B}\"\nd,'{A}"), &[A, B, A]);
    reads(format!("id,puzzle\n#1,{A}\n#2,{B}"), &[A, B]);
}

#[test]
fn a_quoted_field_may_span_lines() {
    reads(
        format!("note,puzzle\n\"one\ntwo\",{A}\n\"x\n\ny\",{B}\nz,short"),
        &[A, B, "7: expected 81 cells"],
    );
    reads(format!("id,puzzle\n1,\"{}\"\n2,\"{}\"", grid(A, ""), nested(B)), &[A, B]);
}

#[test]
fn a_column_for_each_cell_or_row() {
    let cells = |puzzle: &str| parts(&zeros(puzzle), 1).join(",");
    let numbers = (0..81).map(|number| number.to_string()).collect::<Vec<_>>().join(",");
    reads(format!("{}\n{}", cells(A), cells(B)).replace('0', ""), &[A, B]);
    reads(format!("{}\n{}", cells(A), cells(B)).replace(',', " "), &[A, B]);
    reads(format!("{},\n{},", cells(A), cells(B)), &[A, B]);
    reads(format!("{}.0", cells(A).replace(',', ".0,")), &[A]);
    reads(format!(",{numbers}\n0,{}\n1,{}", cells(A), cells(B)), &[A, B]);
    reads(format!("9,{}\n10,{}", cells(A), cells(B)), &[A, B]);
    reads(format!("{},{}", cells(A), cells(A_SOLVED)), &[A]);
    for separator in [" ", ",", "/", "|"] {
        reads(format!("{}\n{}", parts(A, 9).join(separator), parts(B, 9).join(separator)), &[A, B]);
    }
    reads(
        format!("{}\n{}\n0,{}", &cells(A)[2..], cells(B), cells(A)),
        &["1: expected 81 fields, found 80", B, "3: expected 81 fields"],
    );
}

#[test]
fn joined_files_repeat_their_header() {
    reads(format!("\u{feff}quiz,answer\n{A},{A_SOLVED}\n").repeat(2), &[A, A]);
}

#[test]
fn the_empty_board_is_a_puzzle_and_empty_fields_are_not() {
    let empty = ".".repeat(81);
    for line in [empty.clone(), zeros(&empty), format!("\"{empty}\","), format!("7 {empty}")] {
        reads(format!("{line}\n{line}"), &[&empty, &empty]);
    }
    reads(format!("{}\n{A}", &empty[1..]), &["1: expected 81 cells, found 80", A]);
    refuses(format!("Title{}", ",".repeat(81)), "no puzzle found");
}

#[test]
fn full_grids_are_puzzles_too() {
    reads(format!("{A_SOLVED}\n{B}"), &[A_SOLVED, B]);
    reads(format!("1,{A_SOLVED}\n2,{B_SOLVED}"), &[A_SOLVED, B_SOLVED]);
}

#[test]
fn doubt_is_settled_by_column() {
    let file = format!("a,b\n{A},{B}");
    refuses(&file, "file:2: columns \"a\" and \"b\" could each be the puzzle");
    let with = |column: &str, file: &str| {
        records_of(Input::bytes("file", file).column(column.parse().unwrap()))
    };
    assert_eq!(with("B", &file).unwrap(), [B]);
    assert_eq!(with("1", &file).unwrap(), [A]);
    assert_eq!(with("2", &format!("{A} {A_SOLVED}")).unwrap(), [A_SOLVED]);
    assert_eq!(with("b", &format!("{{\"a\":\"{A}\",\"b\":\"{B}\"}}")).unwrap(), [B]);
    assert!(with("c", &file).unwrap_err().contains("no column \"c\" among \"a\", \"b\""));
    assert!(with("3", &file).unwrap_err().contains("no column 3"));
    assert!(with("2", A).unwrap_err().contains("no column 2"));
}

#[test]
fn a_damaged_line_is_invalid_wherever_it_stands() {
    let damaged = [
        (A[1..].to_owned(), "expected 81 cells, found 80"),
        (format!("{A}5"), "expected 81 cells, found 82"),
        (A[..20].to_owned(), "expected 81 cells, found 20"),
        (A.replacen('7', "x", 1), "r1c5 holds 'x'"),
        (A.replacen('7', "é", 1), "r1c5 holds 'é'"),
        (A.replacen('7', "!", 1), "r1c5 holds '!'"),
        (A.replacen('7', " ", 1), "r1c5 holds ' '"),
        (A.replacen('7', "\0", 1), "r1c5 holds '\\0'"),
        (A.replacen('5', "#", 1), "r1c1 holds '#'"),
        (format!("{} 5", &A[1..]), "expected 81 cells, found 80"),
        (format!("{A}{B}"), "expected 81 cells, found 162"),
    ];
    for (line, why) in damaged {
        reads(
            format!("{line}\n{B}\n{line}\n{A}"),
            &[&format!("1: {why}"), B, &format!("3: {why}"), A],
        );
        reads(&line, &[&format!("1: {why}")]);
    }
    reads(
        format!("{}\n{B}\nhello\n{}\n{}", &A[..9], &A[..40], &A[40..]),
        &["1: ", B, "3: ", "4: ", "5: "],
    );
}

#[test]
fn a_solution_never_stands_in_for_its_damaged_puzzle() {
    for header in ["", "quiz,answer\n", "p,s\n"] {
        for damaged in ["", "abc", "5300", &A[1..], "5.3E+80"] {
            let first = format!("{}: ", 1 + header.lines().count());
            reads(
                format!("{header}{damaged},{A_SOLVED}\n{B},{B_SOLVED}\n{damaged},{A_SOLVED}"),
                &[&first, B, ""],
            );
            let last =
                read(format!("{header}{B},{B_SOLVED}\n{damaged},{A_SOLVED}")).unwrap().remove(1);
            assert!(last.contains(": "), "{last}");
        }
    }
    reads(format!("{B} {B_SOLVED}\n {A_SOLVED}"), &[B, "2: the puzzle is empty or missing"]);
    reads(format!("quiz,answer\n#N/A,{A_SOLVED}\n{B},{B_SOLVED}"), &["2: ", B]);
}

#[test]
fn a_damaged_first_row_is_no_title() {
    reads(
        format!("id,str,rating\n0,,1.2\n1,NaN,3\n2,{B},1.2"),
        &["2: the puzzle is empty", "3: ", B],
    );
    reads(format!("{};1.2;bob\n{B};1.2;bob", &A[..30]), &["1: expected 81 cells, found 30", B]);
    reads(format!("{}\n{B}", A.replace('.', "O")), &["1: r1c3 holds 'O'", B]);
    reads(
        format!("quizzes,solutions\n53007\n{B},{B_SOLVED}"),
        &["2: expected 81 cells, found 5", B],
    );
    reads(format!("0,1\n7,{B}"), &[B]);
}

#[test]
fn a_lost_line_break_loses_no_puzzle_silently() {
    for form in ["P,S", "P;1.2;bob", "P ED=1.2/1.2/1.2", "P # x", "7,P,S", "\"P\",\"S\""] {
        let [a, b] = [(A, A_SOLVED), (B, B_SOLVED)]
            .map(|(puzzle, solution)| form.replace('S', solution).replace('P', puzzle));
        reads(format!("{a}\n{a}{b}\n{b}"), &[A, "2: ", B]);
        let first = read(format!("{a}{b}\n{b}"));
        assert!(
            first.clone().map_or(true, |records| records[0].starts_with("1: ")),
            "{form}: {first:?}"
        );
    }
}

#[test]
fn numbered_lines_prompts_and_notes() {
    reads(format!("#1 {A}\n#2 {B}"), &[A, B]);
    reads(format!("prompt,puzzle\n\"Solve:\n{A}\nthanks\",{A}\nx,{B}"), &[A, B]);
    reads(
        format!(
            "{A}\nNumber of Givens: 30\nDifficulty: Easy\n{B}\n2 puzzles generated in 0.1 seconds."
        ),
        &[A, B],
    );
    reads(parts(&format!("{A_SOLVED}{}", zeros(A)), 1).join(","), &[A]);
}

#[test]
fn a_stray_quote_is_named_with_its_line() {
    refuses(
        format!("id,puzzle\na,{A}\n\"b,{A}\nc,{B}\n"),
        "file:3: a quote is opened here and never",
    );
    refuses(format!("id,puzzle\n\"b,{A}\nc,{B}\n"), "file:2: a quote is opened here and never");
    let many = format!("c,{B}\n").repeat(20_000);
    refuses(
        format!("id,puzzle\na,{A}\n\"b,{A}\n{many}"),
        "file:3: a quote is opened here, and its row",
    );
    reads(format!("puzzle,size\n{A},\"5\n{B},6\n{A},\"7\"\n{B},8"), &["2: a quote is opened", B]);
    reads(format!("a,{A}\n5\" disk,{B}\nd\",{B}"), &[A, B, B]);
}

#[test]
fn an_overlong_line_among_puzzles_is_one_invalid_record() {
    reads(
        format!("{A}\n{}\n{B}\nx", "7".repeat(3 << 20)),
        &[A, "2: the line or record is longer than 1 MiB", B, "4: "],
    );
}

#[test]
fn under_a_header_a_row_may_start_like_a_comment() {
    for tag in ["#ff0000", "# two", "//host/share", "```", "Time: 3"] {
        reads(format!("tag,p\n{tag},{A}\n# a note, with a comma\n{tag},{B}\n#,\n"), &[A, B]);
        reads(format!("tag,p,n\nx,{A},1\n{tag},,2\n{tag},{},3", &A[1..]), &[A, "3: ", "4: "]);
    }
    reads(format!("puzzle,n\n#{A},1\n{B},2"), &[B]);
}

#[test]
fn a_quoted_field_may_hold_boards() {
    let long = "step\n".repeat(300);
    for text in [
        format!("{B}\n{B_SOLVED}\nNow \"\"this\"\":\n{A}\n"),
        format!("Solve {B}, then\n{A}"),
        long,
    ] {
        reads(format!("puzzle,prompt\n{A},\"{text}\"\n{B},\"{text}\""), &[A, B]);
        reads(format!("prompt,puzzle\n\"{text}\",{A}\n\"{text}\",{B}"), &[A, B]);
        reads(format!("tag,puzzle,prompt\n#a,{A},\"{text}\"\n#b,{B},\"{text}\""), &[A, B]);
    }
    reads(format!("puzzle,pairs\n{A},\"{B},{B_SOLVED}\n{B},{B_SOLVED}\""), &[A]);
    reads(format!("puzzle,trace\n\"{}\",\"{B}\n{B_SOLVED}\"", grid(A, "")), &[A]);
    reads(format!("trace,reply,puzzle\n\"{B}\n{B_SOLVED}\",\"a\nb\",{A}"), &[A]);
}

#[test]
fn a_quoted_field_may_look_like_rows() {
    let rows = format!("{A},\"5\n{B},6\n{A},7\"");
    assert_eq!(fields(format!("puzzle,size\n{rows}")), [format!("size='5\n{B},6\n{A},7'")]);
    reads(rows, &[A]);
}

#[test]
fn a_quoted_line_end_is_kept_as_it_is() {
    assert_eq!(fields(format!("puzzle,a\n{A},\"é\r\n\r\"\r\n")), ["a='é\r\n\r'"]);
    assert_eq!(fields(format!("puzzle,a\r\n{A},\"x\r\ny\"\r\n")), ["a='x\r\ny'"]);
    reads(format!("id,puzzle\n1,\"{}\"\n", rows(A, "").join("\r\n")), &[A]);
}

#[test]
fn minus_one_is_a_blank_where_each_cell_is_a_number() {
    for between in [",", " ", "\t"] {
        reads(
            format!("{}\n{}", parts(A, 1).join(between), parts(B, 1).join(between))
                .replace('.', "-1"),
            &[A, B],
        );
        reads(
            format!("9\n{}\n9 9\n{}", grid(A, between), grid(B, between)).replace('.', "-1"),
            &[A, B],
        );
    }
    reads(format!("{},-1", parts(&zeros(A), 1).join(",")), &[A]);
}

#[test]
fn a_web_address_with_the_puzzle_in_it() {
    for address in
        ["https://example.org/solve?bd=@", "http://example.org/?@", "https://example.org/#@&x=1"]
    {
        reads(address.replace('@', &zeros(B)), &[B]);
    }
}

#[test]
fn a_mark_in_the_first_field_of_the_first_row_starts_no_comment() {
    for field in ["\"#1\"", "\" #\"", "//#", "* #", "\"-----------#\"", "\"1 2 3 4 5 6 7 8 9 #\""] {
        reads(format!("id,puzzle\n{field},{A}\nx,{B}"), &[A, B]);
    }
    reads(format!("\"#1\",{A}\n\"#2\",{B}"), &[A, B]);
}

#[test]
fn an_overlong_row_keeps_its_place() {
    let note = "x".repeat(2 << 20);
    reads(format!("puzzle,note\n{A},a\n{B},{note}\n{A},c\n"), &[A, "3: ", A]);
}

#[test]
fn a_row_of_dashes_is_no_record() {
    reads(format!("id\tpuzzle\tclues\n-\t\t-\n1\t{A}\t30\n"), &[A]);
    reads(format!("| id | puzzle |\n|---|:--|\n| 1 | {A} |\n| 2 | {B} |\n"), &[A, B]);
    reads(format!("{A}\n-\n{B}\n"), &[A, "2: ", B]);
}

#[test]
fn between_tabs_a_field_may_start_with_a_quotation() {
    let table = format!("puzzle\ta\tb\n{A}\t\"Easter\" monster\t\"say \"\"hi\"\"\"\n");
    assert_eq!(fields(table), [r#"a='"Easter" monster'"#, r#"b='say "hi"'"#]);
}

#[test]
fn tables_as_r_and_numpy_print_them() {
    reads(
        format!("\"puzzle\",\"solution\"\n\"1\",{A:?},{A_SOLVED:?}\n\"2\",{B:?},{B_SOLVED:?}"),
        &[A, B],
    );
    reads(format!(",puzzle\n0,\"[{}.]\"", rows(&zeros(A), ". ").join(".\n ")), &[A]);
}

#[test]
fn a_carried_name_may_look_like_a_board() {
    for name in [&B_SOLVED[..57], B] {
        reads(format!("line,puzzle,solution,{name}\n1,{A},{A_SOLVED},x"), &[A]);
    }
}

#[test]
fn a_puzzle_past_the_header_is_invalid_whatever_is_carried() {
    let table = format!("quizzes,solutions\n1,a\n2,b,{A}\n3,c,{B}\n");
    let flaws = ["2: the puzzle is empty", "3: expected 2 fields", "4: expected 2 fields"];
    reads(table, &flaws);
}
