//! The final answer of a reply, in every way of writing a grid, at every place and every size.

use gridmill::score::Answers;
use gridmill::{Grid, Shape};
use serde_json::{Value, json};

use crate::support::any_size::{Boxes, Random};

type Rows = Vec<Vec<String>>;

fn rows(cells: &[u8], size: usize, cell: impl Fn(u8) -> String) -> Rows {
    cells.chunks(size).map(|row| row.iter().map(|&it| cell(it)).collect()).collect()
}

fn lines(rows: &Rows, between: &str, line: impl Fn(usize, String) -> String) -> String {
    let lines = (1..).zip(rows).map(|(number, row)| line(number, row.join(between)));
    lines.collect::<Vec<_>>().join("\n")
}

/// The cells in each style. They need not be a whole grid.
fn styles(cells: &[u8], shape: Shape) -> Vec<String> {
    let size = shape.size();
    let letter = |cell: u8| char::from_digit(cell.into(), 26).unwrap().to_ascii_uppercase();
    let letters = rows(cells, size, |it| if it == 0 { '.' } else { letter(it) }.into());
    let numbers = rows(cells, size, |it| it.to_string());
    let marked = |blank: &'static str| {
        rows(cells, size, |it| if it == 0 { blank.into() } else { it.to_string() })
    };
    let bold =
        rows(cells, size, |it| if it % 2 == 1 { format!("**{it}**") } else { it.to_string() });
    let floats = |ending: &'static str| rows(cells, size, |it| format!("{it}{ending}"));
    let plain = |rows, between| lines(rows, between, |_, row| row);
    let heads = |name: &str| (1..=size).map(|it| format!("| {name}{it} ")).collect::<String>();
    let rule = "|---".repeat(size + 1);
    let boxed: Rows = (letters.iter())
        .map(|row| row.chunks(shape.box_columns()).map(|part| part.join(" ")).collect())
        .collect();
    let banded = |rule: &str, between| {
        let gap = |number: usize| if number.is_multiple_of(shape.box_rows()) { rule } else { "" };
        lines(&boxed, between, |number, row| format!("{row}{}", gap(number)))
    };
    let nested = format!("[{}]", lines(&numbers, ", ", |_, row| format!("[{row}],")));
    let latex = lines(&numbers, " & ", |_, row| format!("{row} \\\\ \\hline"));
    let keyed =
        |name: &'static str| (1..).map(move |row| format!("{name}{row}")).zip(cells.chunks(size));
    vec![
        letters.concat().concat(),
        format!("**{}**.", letters.concat().concat()),
        format!("`{}`", plain(&letters, "").replace('\n', "/")),
        plain(&letters, "").replace('\n', " "),
        numbers.concat().join(","),
        plain(&letters, ""),
        plain(&letters, " "),
        plain(&marked("_"), " ").replace('\n', "\r\n"),
        plain(&marked("?"), ", ").replace('\n', "\n\n"),
        plain(&marked("x"), "\t"),
        plain(&bold, " "),
        plain(&floats(".0"), ", "),
        lines(&floats("."), " ", |_, row| format!(" [{row}]")),
        format!("```text\n{}\n```", plain(&numbers, " ")),
        banded("\n------+------", " | "),
        banded("\n", "   "),
        banded("\n╟───┼───╢", " │ "),
        lines(&numbers, " ", |_, row| format!("- {row}")),
        lines(&numbers, " ", |_, row| format!("> {row}")),
        lines(&letters, " ", |number, row| format!("{number}. {row}")),
        lines(&letters, "", |number, row| format!("{number}) {row}")),
        lines(&numbers, " ", |number, row| format!("{}: {row}", number - 1)),
        lines(&letters, " ", |number, row| format!("{number} | {row}")),
        lines(&numbers, ", ", |number, row| format!("Row {number}: {row} ✓")),
        lines(&numbers, " ", |number, row| format!("* **Row {number}**\n{row}")),
        lines(&numbers, ",", |number, row| format!("r{number} = [{row}]\n  (as shown)")),
        lines(&numbers, " ", |number, row| format!("第{number}行：{row}")),
        lines(&numbers, " ", |number, row| format!("{row}  # row {number}")),
        lines(&numbers, " ", |number, row| format!("Row {number}: {row};")).replace('\n', " "),
        format!("| {}|\n{rule}|\n", heads("C"))
            + &lines(&marked(" "), " | ", |n, it| format!("| **R{n}** | {it} |")),
        format!("| {}|\n{rule}|\n", heads(""))
            + &lines(&numbers, " | ", |n, it| format!("| {n} | {it} |")),
        format!("{}|\n{rule}|\n", heads("")) + &lines(&bold, " | ", |_, it| format!("| {it} |")),
        format!(
            "<table>{}</table>",
            lines(&numbers, "</td><td>", |_, it| format!("<tr><td>{it}</td></tr>"))
        ),
        plain(&numbers, " ").replace('\n', "<br>"),
        format!("np.array({nested})"),
        nested.replace('[', "(").replace(']', ")").replace('\n', " "),
        format!("{:#}", json!({ "grid": cells.chunks(size).collect::<Vec<_>>(), "sure": 0.95 })),
        json!({ "rows": letters }).to_string(),
        json!({ "solution": plain(&numbers, " ") }).to_string(),
        format!("\\[\\begin{{array}}{{|c|c|}}\n{latex}\n\\end{{array}}\\]"),
        format!(
            "$\\begin{{pmatrix}}{}\\end{{pmatrix}}$",
            latex.replace('\n', " ").replace("\\hline", "")
        ),
        lines(&numbers, " ", |_, row| format!("Next row: {row}")),
        lines(&numbers, ", ", |number, row| format!("Row {number} is {row}.")).replace('\n', " "),
        format!("{:#}", Value::from_iter(keyed("row_"))),
        Value::from_iter(keyed("")).to_string(),
        Value::from_iter(keyed("").map(|(row, it)| json!({ "row": row, "values": it })))
            .to_string(),
        plain(&numbers, "&nbsp;"),
    ]
}

struct Case {
    shape: Shape,
    puzzle: Grid,
    right: Vec<u8>,
    wrong: Vec<u8>,
}

fn cases() -> impl Iterator<Item = Case> {
    let mut random = Random(7);
    let sizes = Shape::SIZES.iter().flat_map(|&size| vec![size; if size < 10 { 12 } else { 1 }]);
    sizes.map(move |size| {
        let shape = Shape::of_size(size).unwrap();
        let right = Boxes::of(shape).thinned_grid(100, &mut random);
        let blank = |index| index == size + 1 || random.below(2) == 0;
        let blanks: Vec<_> = (0..right.len()).map(blank).collect();
        let clues: Vec<_> =
            right.iter().zip(blanks).map(|(&it, is)| if is { 0 } else { it }).collect();
        let mut wrong = right.clone();
        wrong[size + 1] = right[size];
        Case { shape, puzzle: Grid::from_cells(shape, &clues).unwrap(), right, wrong }
    })
}

impl Case {
    #[track_caller]
    fn check(&self, reply: &str, expected: Option<&[u8]>) {
        let expected = expected.map(|cells| Grid::from_cells(self.shape, cells).unwrap());
        let found = Answers::in_text(reply, &self.puzzle);
        assert_eq!(found, Answers::One(expected), "for {}:\n{reply}", self.puzzle);
    }

    fn styles(&self, cells: &[u8]) -> Vec<String> {
        styles(cells, self.shape)
    }

    /// The rows, the columns and the boxes of the right answer.
    fn units(&self) -> [Rows; 3] {
        let (size, height, width) =
            (self.shape.size(), self.shape.box_rows(), self.shape.box_columns());
        let unit = |place: &dyn Fn(usize, usize) -> (usize, usize)| {
            let cell = |(row, column): (usize, usize)| self.right[row * size + column].to_string();
            (0..size).map(|unit| (0..size).map(|at| cell(place(unit, at))).collect()).collect()
        };
        let in_box =
            |unit, at| (unit / height * height + at / width, unit % height * width + at % width);
        [unit(&|unit, at| (unit, at)), unit(&|unit, at| (at, unit)), unit(&in_box)]
    }
}

#[test]
fn the_last_attempt_counts_in_any_style() {
    for case in cases() {
        let (rights, wrongs) = (case.styles(&case.right), case.styles(&case.wrong));
        for (index, right) in rights.iter().enumerate() {
            case.check(right, Some(&case.right));
            case.check(
                &format!("The 4x4 answer to puzzle 2 is: {right}<|im_end|>"),
                Some(&case.right),
            );
            for wrong in [&wrongs[index], &wrongs[(index + 7) % wrongs.len()]] {
                let reply =
                    format!("Try 1:\n{wrong}\nNo, (2,1) clashes. Try 2:\n{right}\nDone in 2.");
                case.check(&reply, Some(&case.right));
                case.check(&format!("{right}\n\nOr\n\n{wrong}\n"), Some(&case.wrong));
            }
        }
        let beside = case.styles(case.puzzle.cells())[6].clone();
        let beside: Vec<_> =
            beside.lines().zip(rights[6].lines()).map(|(a, b)| format!("{a}    {b}")).collect();
        case.check(&beside.join("\n"), Some(&case.right));
        for index in [0, 5, 6, 14, 15, 23] {
            case.check(&format!("{}\n\n{}", wrongs[index], rights[index]), Some(&case.right));
        }
    }
}

#[test]
fn a_copy_of_the_puzzle_is_no_attempt() {
    for case in cases() {
        let mut copies = case.styles(case.puzzle.cells());
        copies.extend(["-", "*", " ", "·"].map(|blank| copies[6].replace('.', blank)));
        for (copy, right) in copies.iter().zip(case.styles(&case.right).iter().cycle()) {
            case.check(copy, None);
            case.check(&format!("{right}\nIt fits the puzzle:\n{copy}"), Some(&case.right));
        }
        case.check(&format!("<answer>{}</answer>", case.puzzle), Some(case.puzzle.cells()));
    }
}

#[test]
fn a_check_of_the_answer_is_no_attempt() {
    for case in cases() {
        let [rows, columns, boxes] = case.units();
        let size = case.shape.size();
        let digits = (1..=size).map(|digit| digit.to_string()).collect::<Vec<_>>().join(", ");
        let checks = [
            lines(&columns, ", ", |number, it| format!("- Col {number}: {it}")),
            lines(&columns, " ", |number, it| format!("**Column {number}** has {it} ✓")),
            lines(&columns, ",", |number, it| format!("C{number} = {it}")),
            lines(&columns, " ", |number, it| format!("Column {number}:\n{it}")),
            lines(&columns, " ", |number, it| format!("Spalte {number}: {it}")),
            format!("The columns are:\n{}", lines(&columns, " ", |_, it| it)),
            format!("Columns: {}", lines(&columns, "", |_, it| it).replace('\n', ", "))
                .repeat((size < 10).into()),
            lines(&boxes, ",", |number, it| format!("Box {number} (row 1 to row 2): {{{it}}}")),
            format!("### Boxes\n{}", lines(&boxes, " ", |number, it| format!("{number}. {it}"))),
            lines(&rows, ", ", |number, it| format!("Row {number}: {it} → {digits} ✓")),
            lines(&rows, " ", |number, _| format!("Row {number}: {digits}")),
            lines(&rows[..2].to_vec(), " ", |number, it| format!("Row {number}: {it}"))
                + "\nand so on.",
            format!("Each row has {digits}.\nEach column has {digits}.\nSo does each box."),
            lines(&rows[..2].to_vec(), " ", |number, it| format!("Row {number}: {it} ✓")),
            format!(
                "The columns are {}.",
                lines(&columns, ",", |_, it| it).replacen('\n', " and ", 1).replace('\n', "; ")
            ),
            "Date: 2024-11-23 12:34:21".into(),
            "Runtime: 0.0012340545654296875 seconds".into(),
            "There are 6,670,903,752,021,072,936,960 grids.".into(),
            "Moves: [(0,0,1),(0,2,4),(0,3,3),(1,0,3),(1,1,4),(1,2,2)]".into(),
            format!("Sums: {}", "45 ".repeat(size)),
            "I filled (1,2), (1,4), (2,1), (2,2), (2,4), (3,1), (3,2), (3,3).\nConfidence: 0.95"
                .into(),
        ];
        for right in case.styles(&case.right) {
            for check in &checks {
                case.check(&format!("{right}\nCheck:\n{check}"), Some(&case.right));
            }
        }
        case.check(&checks[0], None);
    }
}

#[test]
fn a_damaged_last_attempt_withdraws_those_before_it() {
    for case in cases() {
        let (right, size) = (&case.right, case.shape.size());
        for cells in [&right[..right.len() - 1], &right[..right.len() - size]] {
            // Numbers over the columns would stand in for the missing row.
            let styles = case.styles(right).into_iter().zip(case.styles(cells)).enumerate();
            for (_, (right, damaged)) in styles.filter(|(index, _)| ![22, 30, 31].contains(index)) {
                case.check(&format!("{right}\nNo. Final:\n{damaged}\nDone."), None);
            }
        }
        let longer = case.styles(&[right, &right[size..2 * size]].concat());
        for index in [0, 4, 6, 14, 23].into_iter().filter(|_| !right[..size].is_sorted()) {
            case.check(&format!("{}\nDone.", longer[index]), None);
        }
        let cut = case.styles(&right[..size + 3]);
        for index in [0, 5, 6, 14, 23] {
            case.check(
                &format!("{0}\nThe final grid:\n{1}", case.styles(right)[6], cut[index]),
                None,
            );
        }
    }
    let case = Case { puzzle: "31.22....21..32.".parse().unwrap(), ..cases().next().unwrap() };
    for damaged in [
        "3 1 4\n2 2 4 3 1\n4 2 1 3\n1 3 2 4",
        "3142243142131325",
        "31422431a2131324",
        "0000\n0000\n0000\n0000",
        "3 1 a b\n2 c d 1\n4 2 1 e\n1 3 2 f",
        "Row 4: 4 2 3 2",
        "3142243142131324 1",
        "31422431421313243142243142131324",
    ] {
        case.check(&format!("3142243142131324, or rather\n{damaged}"), None);
    }
}

#[test]
fn tags_decide_what_counts() {
    for case in cases() {
        let wrongs = case.styles(&case.wrong);
        for (right, wrong) in case.styles(&case.right).iter().zip(wrongs.iter().cycle().skip(3)) {
            for reply in [
                format!("<think>{wrong}</think><answer>{right}</answer>"),
                format!("<answer>{wrong}</answer> <ANSWER>{right}</Answer> or {wrong}"),
                format!("{wrong}<answer>\n{right}"),
                format!("{right}<think>So <answer>{wrong}</answer>"),
                format!("<answer>{wrong}</answer></think>{right}"),
                format!("{right}[THINK]{wrong}[/THINK]"),
                format!("{right}<Thinking>\\boxed{{{wrong}}}</Thinking> Done."),
                format!("\\boxed{{{wrong}}}, no: $\\boxed {{{right}}}$ and not {wrong}"),
            ] {
                case.check(&reply, Some(&case.right));
            }
            for reply in [
                format!("<think>{right}"),
                format!("{right}</think>No idea."),
                format!("{right}<answer>see above</answer>"),
                format!("{right}\\boxed{{7}}"),
            ] {
                case.check(&reply, None);
            }
        }
    }
}

#[test]
fn a_list_is_one_board_or_one_chat_or_several_replies() {
    let (puzzle, right) = ("31.22....21..32.".parse().unwrap(), "3142243142131324");
    let (grid, rows) = (right.parse::<Grid>().ok(), ["3142", "2431", "4213", "1324"]);
    let turn = |role, text| json!({ "role": role, "content": text });
    let parts =
        json!([{ "type": "text", "text": right }, { "type": "thinking", "text": "<answer>" }]);
    for one in [
        json!(rows),
        json!(rows.map(|row| row.chars().collect::<Vec<_>>())),
        json!(grid.as_ref().unwrap().cells()),
        json!(3142243142131324u64),
        json!([
            turn("assistant", "<answer>1</answer>"),
            turn("user", "No"),
            turn("assistant", right)
        ]),
        json!([turn("assistant", right), turn("tool", "1234123412341234")]),
        json!([{ "role": "assistant", "content": parts }]),
    ] {
        assert_eq!(
            Answers::in_json(&one.to_string(), &puzzle),
            Answers::One(grid.clone()),
            "{one}"
        );
    }
    for two in [
        json!([right, "no"]),
        json!([right, null]),
        json!([rows, rows[1..]]),
        json!([turn("assistant", right), turn("assistant", "")]),
        json!([[turn("assistant", right)], [turn("user", right)]]),
        json!([{ "text": right }, { "text": "no" }]),
    ] {
        let expected = Answers::Several(vec![grid.clone(), None]);
        assert_eq!(Answers::in_json(&two.to_string(), &puzzle), expected, "{two}");
    }
}

#[test]
fn no_text_makes_it_panic() {
    let pieces = "1 2 34 . .. - -1 \n \n\n [ ] ( ) : < > <answer> </think> \\ \\boxed{ } Row R1 C1 é 3.0 x A 12 3241";
    let (pieces, mut random): (Vec<_>, _) =
        (pieces.split(' ').chain([" "; 9]).collect(), Random(1));
    for case in cases() {
        for _ in 0..300 {
            let text: String =
                (0..random.below(200)).map(|_| pieces[random.below(pieces.len())]).collect();
            case.check(&format!("{text}<answer>"), None);
            let Answers::One(Some(grid)) = Answers::in_text(&text, &case.puzzle) else { continue };
            assert_eq!(grid.shape(), case.shape);
        }
    }
}
