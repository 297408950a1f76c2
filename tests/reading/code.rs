//! Arrays and strings in source code.

use super::*;

/// Each row between `open` and `close`, with `between` after all but the last.
fn literal(puzzle: &str, cell: &str, (open, close): (&str, &str), between: &str) -> String {
    let cells = |row: &str| {
        row.chars().map(|c| cell.replace('#', &c.to_string())).collect::<Vec<_>>().join(", ")
    };
    let rows = parts(puzzle, 9).into_iter().map(|row| format!("{open}{}{close}", cells(row)));
    rows.collect::<Vec<_>>().join(between)
}

#[test]
fn arrays_in_many_languages() {
    let programs = [
        ("{\n@\n};", "#", ("{", "}")),
        ("{@}", "#", ("{", "}")),
        (
            "#include <x.h>\nint main() {\n  int g[9][9] = { /* easy */\n@,\n  };\n  return 0;\n}",
            "#",
            ("{", "}"),
        ),
        ("char[][] board = new char[][] {\n@};", "'#'", ("new char[] {", "}")),
        (
            "import numpy as np\ng = np.array([@], dtype=np.uint8).reshape(9, 9)\nprint(g)",
            "#",
            ("[", "]"),
        ),
        ("[\n@,\n]", "#", ("[", "]")),
        ("[@]", "'#'", ("[", "]")),
        ("GRID = (\n@\n)", "#", ("(", ")")),
        ("let grid: [[u8; 9]; 9] = [\n@,\n];", "#u8", ("[", "]")),
        ("let grid = vec![@];", "Some(#)", ("vec![", "]")),
        ("grid := [9][9]int{\n@,\n}", "#", ("{", "}")),
        ("$grid = array(\n@\n);", "#", ("array(", ")")),
        ("% one\ng = array2d(1..9, 1..9, [\n@\n]);", "#", ("", "")),
        ("int g[81] = {@};", "#", ("", "")),
        ("problem(1, [@]).", "#", ("[", "]")),
        (
            "/*\n * (c) 2019, 12.3.2019\n */\ng = [\n@]\ndigits = [1, 2, 3, 4, 5, 6, 7, 8, 9]",
            "#",
            ("[", "]"),
        ),
        ("solve([@]);", "#", ("[", "]")),
        ("export default [{level: 'easy', grid: [@]}];", "#", ("[", "]")),
        ("{'id': None, 'ok': True, 'puzzle': [@]}", "#", ("[", "]")),
    ];
    for (program, cell, brackets) in programs {
        for between in [",\n", ", // row 1, 2\n", ", "] {
            let [a, b] = [A, B].map(|puzzle| {
                program.replace('@', &literal(&zeros(puzzle), cell, brackets, between))
            });
            reads(format!("{a}\n\n{b}\n"), &[A, B]);
        }
    }
}

#[test]
fn strings_in_pieces() {
    for (program, between) in [
        ("const char *p =\n\"@\";", "\" // note 12\n\""),
        ("const char *p = \"@\";", "\"\n  \""),
        ("p =\\\n'@'", "' +\\\n'"),
        ("String p = \"@\";", "\\n\"\n  + \""),
        ("$p = '@';", "' .\n'"),
        ("p = (\"@\")", "\"\n\""),
        ("p = [\n\"@\"\n]", "\",\n\""),
        ("p = \"\"\"@\"\"\"", "\n"),
        ("const p = `\n@`;", "\n"),
    ] {
        let [a, b] = [A, B].map(|puzzle| program.replace('@', &parts(puzzle, 9).join(between)));
        reads(format!("{a}\n{b}"), &[A, B]);
    }
    reads(format!("const all = [\n  '{A}', // easy\n  '{B}',\n];\nrun(all);"), &[A, B]);
    reads(format!("const b = {};\nconsole.log(b);", nested(A)), &[A]);
    reads(format!("// note\n[\n{A:?}]"), &[A]);
    reads(format!("import solver\nfirst = {A:?}\nsolver.run({B:?})\nprint('done')"), &[A, B]);
}

#[test]
fn solutions_in_code_are_not_puzzles() {
    reads(format!("cases = [\n('a', '{A}', '{A_SOLVED}'),\n('b', '{B}', '{B_SOLVED}')]"), &[A, B]);
    reads(format!("X = ['{A}', '{B}']\nY = ['{A_SOLVED}', '{B_SOLVED}']"), &[A, B]);
    reads(format!("board = {}\nexpected = {}", nested(A), nested(A_SOLVED)), &[A]);
    let [a, solved, b] = [A, A_SOLVED, B].map(|board| nested(board).replace("], ", "],\n"));
    reads(format!("a = {a}\nsolvedA = {solved}\nb = {b}"), &[A, B]);
}

#[test]
fn a_board_in_a_comment_is_passed_over() {
    let statement = format!("char *puzzle = \"{A}\";");
    reads(format!("/* old = \"{B}\"; */\n{statement}"), &[A]);
    reads(format!("/*\n{}\n*/\n{statement}\n/*\n{B}\n*/", grid(B, " ")), &[A]);
}

#[test]
fn a_damaged_literal_keeps_its_place() {
    let short = nested(B).replacen("3, ", "", 1);
    reads(
        format!("a = {}\nb = {short}\nc = {}", nested(A), nested(A)),
        &[A, "2: expected 9 rows in the grid, found 8", A],
    );
    reads(format!("all = [\n'{}',\n'{B}']", &A[1..]), &["2: expected 81 cells, found 80", B]);
}

#[test]
fn brackets_in_a_title_hide_no_puzzle() {
    for title in ["level = hard (rated 3", "Set [1", "x = [", "a = {"] {
        reads(format!("{title}\n{A}\n{B}"), &[A, B]);
        reads(format!("{title}\n{}\n\n{}", grid(&zeros(A), " "), grid(B, "")), &[A, B]);
    }
}

#[test]
fn an_object_keeps_its_lists_and_its_brackets() {
    let code = format!("const all = [\n{{level: 'easy (very)', tags: [1, 2], puzzle: '{A}'}},\n];");
    assert_eq!(fields(code), ["level='easy (very)'", "tags=[1,2]"]);
}

#[test]
fn c_has_macros_and_tables_of_boxes() {
    let boxes = String::from_iter((0..81).map(|cell| (cell / 27 * 3 + cell % 9 / 3).to_string()));
    let table = nested(&boxes).replace('[', "{").replace(']', "}");
    reads(format!("#define EASY {A:?}\nint box[9][9] = {table};\nchar *hard = {B:?};"), &[A, B]);
}

#[test]
fn a_private_field_of_a_class_is_no_comment() {
    reads(format!("class Game {{\n  #board = {A:?};\n  other = {B:?};\n}}"), &[A, B]);
    reads(format!("class Game:\n  #board = {A:?}\n  other = {B:?}\n"), &[B]);
}

#[test]
fn a_division_of_python_is_no_comment() {
    let starts = [
        "n = 81 // 9; p = (",
        "n = 80 // 9 + 1; p = (",
        "k = n // size; p = (",
        "k = n // 3; j = k // self.size; p = (",
        "p = solve(len(all) // 2, ",
        "p = solve(n//size, ",
        "p = solve(n // len(self.rows) % 2, ",
    ];
    for start in starts {
        reads(format!("{start}{A:?})\nother = {B:?}\n"), &[A, B]);
    }
    for comment in ["run() // old, ", "n = 9; // 2, ", "run(n // it was "] {
        reads(format!("other = {B:?}\n{comment}{A:?}\n"), &[B]);
    }
}

#[test]
fn a_list_of_ids_or_ratings_is_no_board() {
    for count in [36, 50, 63, 81, 256, 2000] {
        let ids = Vec::from_iter(0..count);
        let clues = Vec::from_iter(ids.iter().map(|id| 22 + id % 7));
        let ratings = Vec::from_iter(ids.iter().map(|id| [1.2, 2.6, 7.1][id % 3]));
        let lists = format!("ids = {ids:?}\nclues = {clues:?}\nratings = {ratings:?}");
        reads(format!("a = {A:?}\n{lists}\nb = {B:?}"), &[A, B]);
    }
    let cells = Vec::from_iter(B.chars().map(|cell| cell.to_digit(10).unwrap_or(99)));
    let flaw = "2: r1c1 holds 99, which is neither a digit nor this puzzle's blank";
    reads(format!("a = {A:?}\nb = {cells:?}"), &[A, flaw]);
}

#[test]
fn a_list_of_small_boards_is_no_field() {
    let (puzzles, solutions) = ([".13......312...."; 2], ["2134342143121243"; 2]);
    let code = format!("data = {{'x': {puzzles:?}, 'y': {solutions:?}, 'tags': ['a']}}");
    assert_eq!(fields(code), ["tags='['a']'"]);
}
