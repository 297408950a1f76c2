//! Each kind of file that people have, read rightly; and each kind of damage, noticed.
#![cfg(feature = "batch")]

mod support;

use std::io::Write;

use gridmill::batch::{Event, Format, Input, Job, Output};
use proptest::prelude::*;
use support::puzzles::{self, UNIQUE as A, UNIQUE_SOLUTION as A_SOLVED};

const B: &str = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
const B_SOLVED: &str =
    "483921657967345821251876493548132976729564138136798245372689514814253769695417382";

/// Each record as its puzzle or as `LINE: why`, or else why the file is refused.
fn read_with(
    job: impl FnOnce(Job) -> Job,
    content: impl AsRef<[u8]>,
) -> Result<Vec<String>, String> {
    let (mut output, mut flaws) = (Vec::new(), Vec::new());
    let observer = |event: Event<'_>| {
        if let Event::Invalid { line, reason, .. } = event {
            flaws.push(format!("{line}: {reason}"));
        }
    };
    let job = job(Job::convert([Input::bytes("file", content.as_ref())]));
    job.run(Output::Stream(&mut output), observer).map_err(|error| error.to_string())?;
    let mut flaws = flaws.into_iter();
    let record = |line: &str| if line == "invalid" { flaws.next().unwrap() } else { line.into() };
    Ok(String::from_utf8(output).unwrap().lines().map(record).collect())
}

/// Each record starts with what is expected of it.
#[track_caller]
fn reads(content: impl AsRef<[u8]>, expected: &[&str]) {
    let shown = String::from_utf8_lossy(content.as_ref()).chars().take(1500).collect::<String>();
    let records = read_with(|job| job, content).unwrap_or_else(|error| panic!("{error}\n{shown}"));
    let agree = records.len() == expected.len()
        && records.iter().zip(expected).all(|(found, start)| found.starts_with(start));
    assert!(agree, "found {records:#?}\nexpected {expected:#?}\nin\n{shown}");
}

#[track_caller]
fn refuses(content: impl AsRef<[u8]>, cause: &str) {
    let result = read_with(|job| job, content);
    assert!(
        result.as_ref().is_err_and(|error| error.contains(cause)),
        "expected {cause:?}, found {result:?}"
    );
}

fn zeros(puzzle: &str) -> String {
    puzzle.replace('.', "0")
}

fn parts(puzzle: &str, size: usize) -> Vec<&str> {
    (0..puzzle.len()).step_by(size).map(|at| &puzzle[at..at + size]).collect()
}

/// Nine rows, with `between` between the cells.
fn rows(puzzle: &str, between: &str) -> Vec<String> {
    parts(puzzle, 9).iter().map(|row| parts(row, 1).join(between)).collect()
}

fn grid(puzzle: &str, between: &str) -> String {
    rows(puzzle, between).join("\n")
}

fn boxed(puzzle: &str, bar: &str, rule: &str) -> String {
    let row = |row: &str| {
        format!(
            "{bar} {} {bar}",
            parts(row, 3)
                .iter()
                .map(|triad| parts(triad, 1).join(" "))
                .collect::<Vec<_>>()
                .join(&format!(" {bar} "))
        )
    };
    let bands: Vec<String> = parts(puzzle, 27)
        .iter()
        .map(|band| parts(band, 9).into_iter().map(row).collect::<Vec<_>>().join("\n"))
        .collect();
    format!("{rule}\n{}\n{rule}", bands.join(&format!("\n{rule}\n")))
}

fn nested(puzzle: &str) -> String {
    format!("[[{}]]", rows(&zeros(puzzle), ", ").join("], ["))
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    zstd::encode_all(bytes.as_ref(), 0).unwrap()
}

mod lists {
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
            reads(
                format!("1,{A},{A_SOLVED},x\n2,{B},{B_SOLVED},y").replace(',', separator),
                &[A, B],
            );
            reads(
                format!("answer,id,board\n{A_SOLVED},1,{A}\n{B_SOLVED},2,{B}")
                    .replace(',', separator),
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
            reads(
                format!("{}\n{}", parts(A, 9).join(separator), parts(B, 9).join(separator)),
                &[A, B],
            );
        }
        reads(
            format!("{}\n{}\n0,{}", &cells(A)[2..], cells(B), cells(A)),
            &["1: expected 81 cells, found 80", B, "3: expected 81 fields"],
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
        refuses(
            &file,
            "file:2: columns \"a\" and \"b\" could each be the puzzle; choose one with --column",
        );
        let with =
            |column: &str, file: &str| read_with(|job| job.column(column.parse().unwrap()), file);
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
                    read_with(|job| job, format!("{header}{B},{B_SOLVED}\n{damaged},{A_SOLVED}"))
                        .unwrap()
                        .remove(1);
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
            let first = read_with(|job| job, format!("{a}{b}\n{b}"));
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
    fn a_stray_quote_joins_no_lines() {
        reads(format!("a,{A}\n\"b,{A}\nc,{B}\nd\",{B}"), &[A, "2: a quote is opened", B, B]);
        reads(format!("\"{A}\",\"x\"\n\"{}\n\"{B}\",\"y\"", &A[..30]), &[A, "2: ", B]);
    }

    #[test]
    fn an_overlong_line_among_puzzles_is_one_invalid_record() {
        reads(
            format!("{A}\n{}\n{B}\nx", "7".repeat(3 << 20)),
            &[A, "2: the line is longer than 1 MiB", B, "4: "],
        );
    }
}

mod grids {
    use super::*;

    #[test]
    fn any_style_with_anything_between() {
        let styles: [&dyn Fn(&str) -> String; 12] = [
            &|puzzle| grid(puzzle, ""),
            &|puzzle| grid(&zeros(puzzle), " "),
            &|puzzle| grid(&zeros(puzzle), ","),
            &|puzzle| grid(puzzle, ";").replace('.', ""),
            &|puzzle| grid(puzzle, "\t").replace('.', ""),
            &|puzzle| grid(puzzle, " ").replace('.', "_"),
            &|puzzle| grid(puzzle, "").replace('.', "-"),
            &|puzzle| boxed(puzzle, "|", "+-------+-------+-------+"),
            &|puzzle| boxed(puzzle, "│", "├───────┼───────┼───────┤").replace('.', "·"),
            &|puzzle| {
                rows(puzzle, " | ")
                    .iter()
                    .map(|row| format!("| {row} |\n+---+---+"))
                    .collect::<Vec<_>>()
                    .join("\n")
                    .replace('.', " ")
            },
            &|puzzle| {
                parts(puzzle, 27)
                    .iter()
                    .map(|band| grid(band, " "))
                    .collect::<Vec<_>>()
                    .join("\n\n")
            },
            &|puzzle| {
                rows(&zeros(puzzle), ", ")
                    .iter()
                    .map(|row| format!("[{row}]"))
                    .collect::<Vec<_>>()
                    .join("\n")
            },
        ];
        let empty_first_row = format!("{:.>81}", &B[9..]);
        for style in styles {
            for between in
                ["\n", "\n\n", "\n\n\n", "\nGrid 02\n", "\n\n2\n", "\n========\n", "\n# next\n"]
            {
                let puzzles = [A, &empty_first_row, A_SOLVED, B];
                reads(puzzles.map(style).join(between), &puzzles);
            }
        }
    }

    #[test]
    fn spreadsheet_layouts() {
        let sheet = |puzzle| grid(puzzle, ",").replace('.', "");
        reads(
            format!("Title,,,,,,,,\n,,,,,,,,\n{}\n,,,,,,,,\n{}\n,,,,,,,,", sheet(A), sheet(B)),
            &[A, B],
        );
        reads(format!("{}\n,,,,,,,,\n{}", grid(&zeros(A), ","), grid(&zeros(B), ",")), &[A, B]);
        reads(format!("0,1,2,3,4,5,6,7,8\n{}", grid(&zeros(A), ",")), &[A]);
        for (header, labels) in [
            (",1,2,3,4,5,6,7,8,9", "123456789"),
            (",A,B,C,D,E,F,G,H,I", "123456789"),
            (",1,2,3,4,5,6,7,8,9", "ABCDEFGHI"),
        ] {
            let labelled: String = labels
                .chars()
                .zip(sheet(B).lines())
                .map(|(label, row)| format!("{label},{row}\n"))
                .collect();
            reads(format!("{header}\n{labelled}"), &[B]);
        }
    }

    #[test]
    fn a_players_entries_are_not_clues() {
        reads(
            format!(
                "[Puzzle]\n{}\n[State]\n{}\n[Puzzle]\n{}",
                grid(A, ""),
                grid(A_SOLVED, ""),
                grid(B, "")
            ),
            &[A, B],
        );
    }

    #[test]
    fn a_titled_solution_is_no_puzzle_and_hides_none() {
        for (title, next) in [("[Solution]", "Puzzle 2\n"), ("Solution:", ""), ("SOLUTION 1", "")] {
            reads(
                format!(
                    "{}\n{title}\n{}\n\n{next}{}",
                    grid(A, ""),
                    grid(A_SOLVED, ""),
                    grid(B, "")
                ),
                &[A, B],
            );
        }
        reads(format!("Solution\n{}", grid(A_SOLVED, "")), &[A_SOLVED]);
    }

    #[test]
    fn titles_that_resemble_rows() {
        for title in [
            "--- 1 ---",
            "*** 1 ***",
            "-----1-----",
            "1/2/2024",
            "2024-01-01 12:00",
            "ID: 123456781",
            "123456",
        ] {
            for gap in ["", "\n"] {
                reads(
                    format!("Sudokus\n{title}\n{}\n{gap}{title}\n{}", grid(A, ""), grid(B, " ")),
                    &[A, B],
                );
            }
        }
    }

    #[test]
    fn grids_from_forums_and_programs() {
        reads(format!("[code]{}   ED=7.2/1.2\n\n{}[/code]", grid(A, " "), grid(B, " ")), &[A, B]);
        reads(boxed(A, "|", "+-------+-------+-------+").replace('.', " "), &[A]);
        reads(format!("grid = {}", nested(A).replace("], ", "],\n")), &[A]);
        reads(nested(A).replace("], ", "],\n").replace('[', "{").replace(']', "}"), &[A]);
        reads(grid(&zeros(A), ".00e+00 ").replace('\n', ".00e+00\n") + ".00e+00", &[A]);
    }

    #[test]
    fn a_cut_off_grid_and_a_placeholder_keep_their_places() {
        reads(format!("{}\n\n..3.", grid(A, "")), &[A, "11: expected 9 rows in the grid, found 1"]);
        reads(
            format!("unsolvable\n\n{}\nmultiple\n\ninvalid\n\n{}", grid(A, ""), grid(B, "")),
            &["1: ", A, "14: ", B],
        );
    }

    #[test]
    fn a_missing_row_in_a_very_long_run_shifts_no_grid() {
        let text =
            [A, B].repeat(12_000).iter().map(|puzzle| grid(puzzle, "") + "\n").collect::<String>();
        let records = read_with(|job| job, &text[10..]).unwrap();
        assert!(records.iter().all(|record| record.contains(": ") || record == A || record == B));
    }

    #[test]
    fn numpy_output_and_lines_among_grids() {
        reads(format!("[[{}]]\n{B}", rows(&zeros(A), " ").join("]\n [")), &[A, B]);
    }

    #[test]
    fn a_short_grid_does_not_swallow_the_next() {
        for between in ["\n\n", "\nGrid 02\n", "\n=====\n"] {
            for kept in [1, 3, 5, 6, 8] {
                let short = rows(A, "")[..kept].join("\n");
                let flaw = format!("1: expected 9 rows in the grid, found {kept}");
                reads([short, grid(B, ""), grid(A, "")].join(between), &[&flaw, B, A]);
            }
        }
        let rule = "+-------+-------+-------+";
        let short: Vec<String> = boxed(A, "|", rule)
            .lines()
            .enumerate()
            .filter(|(index, _)| *index != 6)
            .map(|(_, line)| line.into())
            .collect();
        reads(
            format!("{}\n\n{}", short.join("\n"), boxed(B, "|", rule)),
            &["2: expected 9 rows in the grid, found 8", B],
        );
        reads(
            format!("{}\n\n{}", rows(A, "")[..4].join("\n"), rows(B, "")[4..].join("\n")),
            &["1: ", "6: "],
        );
    }

    #[test]
    fn with_no_breaks_a_missing_row_spoils_the_run() {
        reads(
            format!("{}\n{}", rows(A, "")[1..].join("\n"), grid(B, "")),
            &["1: the grid is in a run of 17 rows", "10: "],
        );
    }

    #[test]
    fn a_damaged_row_spoils_its_grid_alone() {
        let with_row = |row: &str, between: &str| {
            let mut damaged = rows(A, between);
            damaged[4] = row.into();
            format!("{}\n{}", damaged.join("\n"), grid(B, between))
        };
        reads(with_row("4..8.3..", ""), &["1: expected 9 cells in the row on line 5, found 8", B]);
        reads(
            with_row("4..8.3..11", ""),
            &["1: expected 9 cells in the row on line 5, found 10", B],
        );
        reads(with_row("4..", ""), &["1: expected 9 cells in the row on line 5, found 3", B]);
        reads(with_row("4..8.z..1", ""), &["1: r5c6 holds 'z'", B]);
        reads(with_row("4,.,.,NaN,.,3,.,.,1", ","), &["1: r5c4 holds 'N'", B]);
    }

    #[test]
    fn more_grids_than_are_held_at_once() {
        for between in ["\n", "\n\n"] {
            let puzzles = [A, B].repeat(5_100);
            reads(
                puzzles.iter().map(|puzzle| grid(puzzle, "")).collect::<Vec<_>>().join(between),
                &puzzles,
            );
        }
    }
}

mod documents {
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
            reads(
                format!("{{\"puzzles\":[{a},{b}],\"solutions\":[{a_solved},{b_solved}]}}"),
                &[A, B],
            );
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
            r#"{"X":[A,B],"y":[a_,b_]}"#,
            r#"{"unsolved_sudoku":[A,B],"solved_sudoku":[a_,b_]}"#,
            r#"[{"board":B,"initial":A},{"grid":A,"givens":B}]"#,
        ];
        let fill = |shape: &str| {
            [("A", A), ("B", B), ("a_", A_SOLVED), ("b_", B_SOLVED)]
                .iter()
                .fold(shape.to_owned(), |text, (name, board)| {
                    text.replace(name, &format!("{board:?}"))
                })
        };
        for shape in shapes {
            let expected: &[&str] = if shape.contains("easy") { &[A, B, B] } else { &[A, B] };
            reads(fill(shape), expected);
            reads(fill(shape).replace(',', ",\n"), expected);
        }
        refuses(fill(r#"{"daily":{"puzzle":A},"archive":[B,B]}"#), "unclear which");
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
        reads(
            format!("[{},{}]", nested(A).replacen('5', "15", 1), nested(B)),
            &["1: r1c1 holds", B],
        );
        let ragged = nested(A).replacen("0], [6", "0, 6], [", 1).replace("[, ", "[");
        reads(
            format!("[{ragged},{}]", nested(B)),
            &["1: the 81 cells are split into groups of unequal size", B],
        );
    }

    #[test]
    fn broken_documents_are_errors() {
        refuses(format!("[{A:?},\n{B:?}"), "file:2: the JSON is truncated");
        refuses(format!("[{A:?}\n{B:?}]"), "file:2: not valid JSON");
        refuses("[]", "no puzzle found");
        refuses("{\"a\": 1}", "no puzzle");
        refuses(format!("// note\n[\n{A:?}]"), "JSON starts here");
        refuses(format!("{{\"steps\":[{A:?},{A:?}],\n\"puzzle\":{B:?}}}"), "unclear which");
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
        refuses(&huge, "file:1: the line is longer than 1 MiB");
        refuses(format!("[{huge:?}]"), "longer than 1 MiB");
        refuses(format!("[{}", "1,".repeat(1 << 20)), "longer than 1 MiB");
        refuses(format!("<opensudoku><game data={huge:?}/>"), "longer than 1 MiB");
        refuses("{\"a\":".repeat(1000), "nested 128 levels deep");
        refuses("[".repeat(1000), "nested 128 levels deep");
        refuses(format!("<opensudoku>{}", "<a>".repeat(1000)), "nested 128 levels deep");
        refuses("words\n".repeat(20_000), "no puzzle found in the first 10000 lines");
    }
}

mod wrappers {
    use super::*;

    #[test]
    fn any_line_ending_encoding_and_compression() {
        let files = [
            format!("quiz,é\n{A},1\n{B},2"),
            format!("{}\n\n{}\n", grid(A, " "), grid(B, " ")),
            format!("[\n{A:?},\n{B:?}]"),
        ];
        for (file, ending) in files
            .iter()
            .flat_map(|file| ["\n", "\r\n", "\r", "\r\r\n"].map(|ending| (file, ending)))
        {
            let text = file.replace('\n', ending);
            let marked = format!("\u{feff}{text}");
            let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
                text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
            };
            let encodings = [
                utf16(&marked, u16::to_le_bytes),
                utf16(&marked, u16::to_be_bytes),
                utf16(&text, u16::to_le_bytes),
                marked.into(),
                text.into(),
            ];
            for bytes in encodings {
                let (front, back) = bytes.split_at(101);
                let wrapped = [
                    gzip(&bytes),
                    zstd(&bytes),
                    [gzip(front), gzip(back)].concat(),
                    [zstd(front), zstd(back)].concat(),
                    gzip(zstd(&bytes)),
                    bytes,
                ];
                wrapped.iter().for_each(|bytes| reads(bytes, &[A, B]));
            }
        }
    }

    #[test]
    fn a_truncated_archive_is_an_error_wherever_it_ends() {
        for archive in [gzip(format!("{A}\n{B}\n")), zstd(format!("{A}\n{B}\n"))] {
            (4..archive.len()).for_each(|length| refuses(&archive[..length], "truncated"));
        }
    }

    #[test]
    fn files_of_no_use_are_refused_by_name() {
        refuses("", "the input is empty");
        refuses(" \n\n", "the input is empty");
        refuses("# only a comment\nand a title", "no puzzle found");
        refuses(b"\x7fELF\x02\x01\x01\0\0\0\nmore\n", "binary");
        refuses(vec![0; 2 << 20], "binary");
        refuses(b"PAR1\x15\x04", "Parquet");
        refuses(b"PK\x03\x04\x14\0", "zip");
        refuses(gzip([&[b'a'; 257][..], b"ustar\0", &[0; 300]].concat()), "tar");
        refuses(".2.45.7.9A.C.EF.".repeat(16), "16x16");
        refuses("1 2 . 4 5 . 7 8 9 10 . 12 13 14 . 16\n".repeat(16), "16x16");
        refuses("123456789".repeat(81), "729-character pencilmark");
        refuses("| 1345 2 6 | 8 139 1349 | 157 15 157 |\n".repeat(9), "pencilmark grid");
        refuses(format!(":0000:x:+{A}:::"), "HoDoKu");
    }

    #[test]
    fn spreadsheet_damage_is_named_with_its_remedy() {
        for file in [
            "quiz,answer\n4.3E+78,8.64371E+80",
            "4,30021E+78;8,6E+80",
            "4.3e+78",
            "{\"puzzle\": 4.3e78}",
        ] {
            refuses(file, "scientific notation");
            refuses(file, "import the column as text");
        }
        refuses(format!("puzzle,rating\n{:0<81},3", &zeros(A)[..15]), "rounded");
        reads(
            &zeros(B)[2..],
            &["1: expected 81 cells, found 79; if the puzzle was stored as a number"],
        );
        refuses(format!("{},{B_SOLVED}", &zeros(B)[2..]), "lost its leading zeros");
        refuses(
            format!("quiz,answer\n{:0<81},{:0<81}", &zeros(A)[..15], &A_SOLVED[..15]),
            "rounded",
        );
        reads(
            format!("{},{B_SOLVED}\n{},{A_SOLVED}", &zeros(B)[2..], zeros(A)),
            &["1: expected 81 cells, found 79: the puzzle was stored as a number", A],
        );
    }
}

proptest! {
    #![proptest_config(puzzles::seeded(40))]

    #[test]
    fn what_is_written_reads_back(puzzles in prop::collection::vec(puzzles::puzzle(), 1..12), copies in prop_oneof![Just(1), Just(700)]) {
        let puzzles: Vec<String> = puzzles.iter().cycle().take(puzzles.len() * copies).cloned().collect();
        let mut file = puzzles.join("\n").into_bytes();
        for (format, spreadsheet) in [(Format::Csv, false), (Format::Grid, false), (Format::Jsonl, false), (Format::Csv, true), (Format::Lines, false)] {
            let job = Job::convert([Input::bytes("file", std::mem::take(&mut file))]).format(format).spreadsheet(spreadsheet);
            job.run(Output::Stream(&mut file), |_| {}).unwrap();
            prop_assert_eq!(&read_with(|job| job, &file).unwrap(), &puzzles, "{:?}", format);
        }
    }

    /// Whatever is cut from one row, the others are read, and that one is never read as another.
    #[test]
    fn cutting_into_a_row_harms_no_other(row in 0..3usize, start in 0..164usize, length in 1..100usize, header in any::<bool>()) {
        let mut rows = [format!("{A},{A_SOLVED}"), format!("{B},{B_SOLVED}"), format!("{A},{A_SOLVED}")];
        rows[row].drain(start.min(80)..(start.min(80) + length).min(81));
        let records = read_with(|job| job, format!("{}{}", if header { "p,s\n" } else { "" }, rows.join("\n"))).unwrap();
        let sound: Vec<bool> = records.iter().zip([A, B, A]).map(|(record, puzzle)| record == puzzle).collect();
        prop_assert_eq!(sound, [row != 0, row != 1, row != 2]);
        prop_assert!(records[row].contains(": "));
    }
}
