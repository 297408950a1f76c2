//! What a caller can say of an input, and the refusals that ask for it.

use super::*;

/// The digits 1 to 9 as `symbols`, and a blank as `blank`.
fn spelled(puzzle: &str, symbols: &[&str], blank: &str) -> Vec<String> {
    let cell = |c: char| c.to_digit(10).map_or(blank, |digit| symbols[digit as usize - 1]);
    puzzle.chars().map(|c| cell(c).to_owned()).collect()
}

const FROM_ZERO: [&str; 9] = ["0", "1", "2", "3", "4", "5", "6", "7", "8"];
const FROM_TWO: [&str; 9] = ["2", "3", "4", "5", "6", "7", "8", "9", "10"];

#[test]
fn other_symbols_in_every_format() {
    let letters = ["a", "b", "c", "d", "e", "f", "g", "h", "i"];
    for (name, symbols, blank) in [
        ("012345678", FROM_ZERO, "."),
        ("0..8", FROM_ZERO, "-1"),
        ("2..10", FROM_TWO, "1"),
        ("ABCDEFGHI", letters, "0"),
    ] {
        let cells = spelled(A, &symbols, blank);
        let rows = |between: &str| cells.chunks(9).map(|row| row.join(between)).collect::<Vec<_>>();
        let mut files = vec![
            cells.join(" "),
            format!("x7,{}", cells.join(",")),
            format!("id,puzzle\n9,\"{}\"", cells.join(" ")),
            format!("Grid 1\n{}", rows(" ").join("\n")),
            rows(";").join("\n"),
            format!("{{\"id\": 9, \"puzzle\": {:?}}}", rows(" ").join("\n")),
        ];
        if cells.concat().len() == 81 {
            files.extend([
                cells.concat(),
                format!("9,{}", cells.concat()),
                format!("{:?}", rows("")),
                format!("{cells:?}"),
            ]);
        }
        if symbols != letters && blank != "." {
            files.extend([
                format!("[{}]", cells.join(",")),
                format!("g = [[{}]]", rows(",").join("],\n[")),
            ]);
        }
        for file in files {
            let input = Input::bytes("file", &*file).symbols(name.parse().unwrap());
            assert_eq!(
                entries(input).map_err(|error| error.to_string()),
                Ok(vec![A.into()]),
                "{name}: {file}"
            );
        }
    }
    let stray = entries(Input::bytes("file", A).symbols("012345678".parse().unwrap())).unwrap();
    assert!(stray[0].contains("r2c5 holds"), "{stray:?}");
}

#[test]
fn digits_that_do_not_start_at_one_are_refused() {
    let from_zero = |blank| spelled(A, &FROM_ZERO, blank);
    let solution = spelled(A_SOLVED, &FROM_ZERO, "").concat();
    for file in [
        format!("[{}]", from_zero("null").join(",")),
        format!("{{\"grid\": [{}], \"z\": {solution:?}}}", from_zero("-1").join(",")),
        format!("{}\n{B}", from_zero(".").concat()),
        from_zero("").chunks(9).map(|row| row.join(",") + "\n").collect(),
        format!("[{}]", spelled(A, &FROM_TWO, "1").join(",")),
    ] {
        let error = entries(Input::bytes("file", &*file)).expect_err(&file);
        assert_eq!(remedy(&error), Some(Remedy::ChooseSymbols), "{error}");
    }
    let without_nines = A.replace('9', ".");
    reads(without_nines.replacen('.', "0", 20), &[&without_nines]);
}

#[test]
fn a_solution_column_by_name_or_number() {
    let solution = |file: &str, column: &str| {
        let mut found = None;
        let input = Input::bytes("file", file).solution_column(column.parse().unwrap());
        let result = input.read(|entry| {
            found = Some(
                [entry.puzzle.unwrap(), entry.solution.unwrap()].map(|board| board.to_string()),
            );
            ControlFlow::Break(())
        });
        result.map(|()| found.unwrap())
    };
    let table = format!("p,solution,guess\n{A},{A_SOLVED},{B}");
    let object = format!("{{\"p\":{A:?},\"solution\":{A_SOLVED:?},\"guess\":{B:?}}}");
    for (file, column) in
        [(&table, "guess"), (&table, "3"), (&object, "GUESS"), (&format!("{B} {A}"), "1")]
    {
        assert_eq!(solution(file, column).unwrap(), [A, B], "{file}");
    }
    for file in [&table, &object, A] {
        assert!(solution(file, "gess").unwrap_err().to_string().contains("no column \"gess\""));
    }
}

#[test]
fn a_named_format_is_not_second_guessed() {
    let read = |format: &str, file: &str| {
        entries(Input::bytes("file", file).format(format.parse().unwrap()))
    };
    let pair = format!("[{A:?},{A_SOLVED:?}]");
    assert_eq!(read("jsonl", &pair).unwrap(), [A]);
    assert_eq!(read("json", &format!("[{A:?},{B_SOLVED:?}]")).unwrap(), [A, B_SOLVED]);
    assert_eq!(read("csv", &format!("{{id}},p\n1,{A}")).unwrap(), [A]);
    for (format, file) in [("lines", &*grid(A, " ")), ("xml", A), ("json", A)] {
        assert!(read(format, file).is_err(), "{format}");
    }
    assert!("sheet".parse::<InputFormat>().unwrap_err().to_string().contains("jsonl"));
}
