//! Nine-row grids.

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
            parts(puzzle, 27).iter().map(|band| grid(band, " ")).collect::<Vec<_>>().join("\n\n")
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
            format!("{}\n{title}\n{}\n\n{next}{}", grid(A, ""), grid(A_SOLVED, ""), grid(B, "")),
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
    let records = read(&text[10..]).unwrap();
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
    reads(with_row("4..8.3..11", ""), &["1: expected 9 cells in the row on line 5, found 10", B]);
    reads(with_row("4..", ""), &["1: expected 9 cells in the row on line 5, found 3", B]);
    reads(with_row("4..8.z..1", ""), &["1: r5c6 holds 'z'", B]);
    reads(with_row("4,.,.,NaN,.,3,.,.,1", ","), &["1: r5c4 holds", B]);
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

#[test]
fn a_note_after_a_row() {
    for note in [
        " [ok]",
        " <- hard",
        " (17)",
        " easy",
        " - hard",
        " (30 clues)",
        "  30 clues",
        "; fail",
        " // 2",
        "\tED=7.2/1.2",
    ] {
        for between in ["", " ", ","] {
            reads(format!("{}{note}\n\n{}{note}", grid(A, between), grid(B, between)), &[A, B]);
        }
    }
    reads(format!("123456789 puzzles\n{}", grid(A, "")), &[A]);
}

#[test]
fn a_comma_after_every_row_but_the_last() {
    reads(rows(&zeros(A), ", ").join(",\n"), &[A]);
}

#[test]
fn an_empty_row_of_a_spreadsheet_may_be_a_row_of_its_grid() {
    let cell = |(at, cell)| if at / 9 == 4 || at % 9 == 8 { '.' } else { cell };
    let puzzle: String = A.chars().enumerate().map(cell).collect();
    let sheet = [B, &puzzle, B].map(|it| grid(it, ",").replace('.', "")).join("\n\n");
    reads(sheet, &[B, &puzzle, B]);
}

#[test]
fn a_long_number_in_a_title_joins_no_grids() {
    let six = "..3.1.56.32..542.32.645..12.45.4.1..";
    let text =
        format!("Puzzle 1001\n{}\nPuzzle 1002\n{}\n", grid(A, " "), parts(six, 6).join("\n"));
    reads(text, &[A, six]);
}

#[test]
fn a_sheet_may_have_a_margin_and_grids_with_an_empty_row() {
    let sheet = |puzzle: &str, margin: &str| {
        format!("{margin}{}", rows(puzzle, ",").join(&format!("\n{margin}")).replace('.', ""))
    };
    for margin in [",", ",,,"] {
        reads(sheet(A, margin), &[A]);
        let framed = format!("{margin},,,,,,,,\n{}\n", sheet(A, margin)).replace('\n', ",\n");
        reads(framed, &[A]);
        reads(format!("{margin},,,,,,,,\n{}", sheet(B, margin)), &[B]);
    }
    let open_top = format!(".........{}", &A[9..]);
    reads(format!("{}\n,,,,,,,,\n{}", sheet(&open_top, ""), sheet(B, "")), &[&open_top, B]);
}
