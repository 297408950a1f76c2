//! Sizes other than 9x9: found from the content, in every format and spelling.

use gridmill::Shape;
use serde_json::json;

use super::*;

const USUAL: &str = "123456789ABCDEFGHIJKLMNOP";
const FOUR: &str = "31.22....21..32.";
const SIX: &str = "..6.3..1......5..21..4......2..5.1..";

/// A full grid in which each row is the first, shifted.
fn solved(shape: Shape, seed: usize) -> Vec<usize> {
    let (size, height, width) = (shape.size(), shape.box_rows(), shape.box_columns());
    let shift = |row: usize| row % height * width + row / height;
    (0..size * size).map(|cell| (shift(cell / size) + cell + seed) % size + 1).collect()
}

fn puzzle(shape: Shape, seed: usize) -> Vec<usize> {
    let is_clue = |cell: usize| (cell * cell + 3 * cell / 2 + seed) % 7 < 4;
    solved(shape, seed)
        .into_iter()
        .enumerate()
        .map(|(cell, digit)| digit * usize::from(is_clue(cell)))
        .collect()
}

fn letters(cells: &[usize], symbols: &str, blank: &str) -> Vec<String> {
    cells
        .iter()
        .map(|&cell| if cell == 0 { blank } else { &symbols[cell - 1..cell] }.into())
        .collect()
}

fn numbers(cells: &[usize], blank: &str) -> Vec<String> {
    cells.iter().map(|&cell| if cell == 0 { blank.into() } else { cell.to_string() }).collect()
}

fn line(cells: &[usize]) -> String {
    letters(cells, USUAL, ".").concat()
}

fn in_rows(cells: &[String], between: &str) -> Vec<String> {
    cells.chunks(cells.len().isqrt()).map(|row| row.join(between)).collect()
}

fn usual_shapes() -> impl Iterator<Item = Shape> {
    Shape::SIZES.iter().filter_map(|&size| Shape::of_size(size))
}

/// `spell` gives a record from a puzzle and its solution.
#[track_caller]
fn every_size_reads(
    [before, between, after]: [&str; 3],
    spell: impl Fn(&[usize], &[usize]) -> String,
) {
    for shape in usual_shapes() {
        let records = [0, 1, 2].map(|seed| spell(&puzzle(shape, seed), &solved(shape, seed)));
        let expected = [0, 1, 2].map(|seed| line(&puzzle(shape, seed)));
        for count in [1, 3] {
            let expected: Vec<&str> = expected[..count].iter().map(String::as_str).collect();
            reads(format!("{before}{}{after}", records[..count].join(between)), &expected);
        }
    }
}

const LINES: [&str; 3] = ["", "\n", ""];

#[test]
fn lines_and_tables() {
    for blank in [".", "0", "_", "-"] {
        every_size_reads(LINES, |puzzle, _| letters(puzzle, USUAL, blank).concat());
    }
    every_size_reads(["3\n", "\n", "\n"], |puzzle, solution| {
        format!("No. 7 {} {} easy", line(puzzle), line(solution))
    });
    every_size_reads(["id,quiz,answer\n", "\n", ""], |puzzle, solution| {
        format!("4532015112830366,{},{}", letters(puzzle, USUAL, "0").concat(), line(solution))
    });
    every_size_reads(LINES, |puzzle, _| numbers(puzzle, "0").join(" "));
    every_size_reads(LINES, |puzzle, _| numbers(puzzle, "").join(","));
    every_size_reads(LINES, |puzzle, solution| {
        numbers(&[puzzle, solution].concat(), "0").join(";")
    });
    every_size_reads(LINES, |puzzle, _| in_rows(&letters(puzzle, USUAL, "."), "").join(","));
    every_size_reads(["id,puzzle\n", "\n", ""], |puzzle, _| {
        format!("1,\"{}\"", in_rows(&numbers(puzzle, "0"), " ").join("\n"))
    });
}

#[test]
fn grids() {
    for between in ["\n", "\n\n", "\nGrid 02\n"] {
        let apart = ["", between, "\n"];
        every_size_reads(apart, |puzzle, _| in_rows(&letters(puzzle, USUAL, "0"), "").join("\n"));
        for (blank, gap) in [("0", " "), (".", "  "), ("-1", "\t"), ("", ","), ("_", " | ")] {
            every_size_reads(apart, |puzzle, _| in_rows(&numbers(puzzle, blank), gap).join("\n"));
        }
    }
    every_size_reads(LINES, |puzzle, _| {
        format!("{}\n{}", puzzle.len().isqrt(), in_rows(&numbers(puzzle, "0"), " ").join("\n"))
    });
    every_size_reads(LINES, |puzzle, _| {
        let cells: Vec<String> = puzzle.iter().map(|cell| format!("{cell}.0")).collect();
        in_rows(&cells, ",").join("\n")
    });
}

#[test]
fn json_code_and_xml() {
    let nested = |cells: &[usize], blank| {
        format!("[[{}]]", in_rows(&numbers(cells, blank), ", ").join("], ["))
    };
    for frame in [LINES, ["[", ",\n", "]"], ["{\"all\": [", ", ", "]}"]] {
        every_size_reads(frame, |puzzle, solution| {
            json!({"id": 1, "puzzle": line(puzzle), "solution": solution}).to_string()
        });
        every_size_reads(frame, |puzzle, _| format!("{{\"board\": {}}}", nested(puzzle, "null")));
        every_size_reads(frame, |puzzle, _| {
            json!({"rows": in_rows(&numbers(puzzle, "."), " ")}).to_string()
        });
        every_size_reads(frame, |puzzle, _| json!({"cells": numbers(puzzle, "")}).to_string());
        every_size_reads(frame, |puzzle, _| nested(puzzle, "0"));
        every_size_reads(frame, |puzzle, _| json!(puzzle).to_string());
    }
    every_size_reads(["[", ",", "]"], |puzzle, _| {
        format!("{:#}", json!({"p": puzzle.chunks(puzzle.len().isqrt()).collect::<Vec<_>>()}))
    });
    every_size_reads(["[", ",", "]"], |puzzle, _| json!(line(puzzle)).to_string());
    every_size_reads(["import os\n", "\n", ""], |puzzle, _| {
        format!("grid = {}", nested(puzzle, "0").replace("], ", "],\n"))
    });
    every_size_reads(["<opensudoku>", "", "</opensudoku>"], |puzzle, _| {
        format!("<game data='{}'/>", line(puzzle))
    });
}

#[test]
fn prompts() {
    let rows = |cells: &[usize]| in_rows(&numbers(cells, "0"), " ").join("\n");
    for words in [
        "Solve this 4x4.",
        "Use the digits 1-4.",
        "Allowed: 1-4.",
        "Each row has 1, 2, 3, 4",
        "Puzzle:",
    ] {
        every_size_reads(LINES, |puzzle, solution| {
            json!({"prompt": format!("{words}\n{}\n{words}", rows(puzzle)), "completion": rows(solution)}).to_string()
        });
    }
    every_size_reads(["prompt,n\n", "\n", ""], |puzzle, _| {
        format!("Fill in this grid: {} and stop,1", line(puzzle))
    });
}

#[test]
fn the_common_symbols_are_found_and_others_are_asked_for() {
    let (hexadecimal, alphabet) = (format!("0{USUAL}"), "abcdefghijklmnopqrstuvwxy");
    for shape in usual_shapes().filter(|shape| shape.size() > 9) {
        let (cells, full) = (puzzle(shape, 0), solved(shape, 0));
        for symbols in [&hexadecimal, &USUAL.to_lowercase(), alphabet, &alphabet.to_uppercase()] {
            let spelt = letters(&cells, symbols, ".");
            for file in [
                spelt.concat(),
                in_rows(&spelt, " ").join("\n"),
                in_rows(&spelt, "").join("\n"),
                format!(
                    "puzzle,solution\n{},{}",
                    spelt.concat(),
                    letters(&full, symbols, "").concat()
                ),
            ] {
                reads(file, &[&line(&cells)]);
            }
            reads(letters(&full, symbols, "").concat(), &[&line(&full)]);
        }
        let from_zero: Vec<i64> = cells.iter().map(|&cell| cell as i64 - 1).collect();
        reads(json!({"grid": from_zero}).to_string(), &[&line(&cells)]);
    }

    let (sixteen, odd) = (puzzle(Shape::of_size(16).unwrap(), 0), "ZYWVUTSRQPONMLKJ");
    let file = letters(&sixteen, odd, ".").concat();
    let records = |input: Input| {
        let mut records = Vec::new();
        let result = input.read(|entry| {
            records.push(entry.puzzle.map(|grid| grid.to_string()).map_err(|error| remedy(&error)));
            ControlFlow::Continue(())
        });
        result.map(|()| records).map_err(|error| remedy(&error))
    };
    let input = Input::bytes("file", file);
    assert_eq!(records(input.clone()), Ok(vec![Err(Some(Remedy::ChooseSymbols))]));
    assert_eq!(records(input.symbols(odd.parse().unwrap())), Ok(vec![Ok(line(&sixteen))]));
    assert_eq!(records(Input::bytes("file", "20.11....10..21.")), Err(Some(Remedy::ChooseSymbols)));
}

#[test]
fn ids_are_no_puzzles() {
    let ids: [&dyn Fn(u64) -> String; 4] = [
        &|number| format!("{number:016}"),
        &|number| format!("{}", 1_000_000_000_000_000 + number),
        &|number| format!("{:016}", number.wrapping_mul(0x9e37_79b9_7f4a_7c15) % 10u64.pow(16)),
        &|number| {
            (0..16)
                .map(|place| {
                    (crc32fast::hash(format!("{number}:{place}").as_bytes()) % 5).to_string()
                })
                .collect()
        },
    ];
    for (id, count) in ids.iter().flat_map(|id| [(id, 3), (id, 70)]) {
        let file = |form: &str| {
            (1..=count).map(|number| form.replace('#', &id(number))).collect::<String>()
        };
        for file in [file("#\n"), format!("card,name\n{}", file("#,Ann\n")), file("{\"n\": #}\n")] {
            let records = read(&file).unwrap_or_default();
            assert!(records.iter().all(|record| record.contains(": ")), "{file}");
        }
        for puzzle in [A, SIX] {
            reads(file(&format!("#,{puzzle}\n")), &vec![puzzle; count as usize]);
        }
    }
    refuses("order_id,name\n3102200002100320,Ann", "no puzzle");
    reads(format!("id,p\n3102200002100320,{FOUR}"), &[FOUR]);
}

#[test]
fn drawn_boxes_are_never_overruled_silently() {
    let sandbox = crate::support::command::Sandbox::new();
    sandbox.run("generate -n 2 --box 3x2 --seed 1 -o tall.grid").expect(0, &[]);
    sandbox.run("solve tall.grid --size 6").expect(0, &["2 unique"]);
    sandbox.run("solve tall.grid --box 2x3").expect(1, &["has boxes of 3x2", "--box"]);
    sandbox.run("generate -n 3 --box 2x3 --seed 1 -o wide.grid").expect(0, &[]);
    sandbox.write("both.grid", sandbox.text("wide.grid") + "\n" + &sandbox.text("tall.grid"));
    sandbox.run("solve both.grid").expect(0, &["5 unique"]);
}

#[test]
fn puzzles_in_two_spellings_lose_no_clue() {
    let sandbox = crate::support::command::Sandbox::new();
    let usual = sandbox.run("generate -n 6 --size 16 --stop-at 150 --seed 1").stdout;
    let lower =
        |c: char| c.to_digit(17).map_or(c, |digit| char::from_digit(digit - 1, 16).unwrap());
    let (first, rest) = usual.split_at(4 * 257);
    let hex = first.chars().map(lower).collect::<String>().to_uppercase();
    sandbox.write("in.txt", hex + rest);
    let run = sandbox.run("convert in.txt").expect(1, &["4 converted, 2 invalid", "holds 'G'"]);
    assert!(run.stdout.starts_with(first));
}

#[test]
fn unknown_symbols_get_advice() {
    let sandbox = crate::support::command::Sandbox::with("in.txt", "YW.XX....XW..YX.\n");
    sandbox.run("convert in.txt").expect(1, &["--symbols"]);
    assert_eq!(sandbox.run("convert in.txt --symbols WXYZ").stdout, "31.22....21..32.\n");
}

#[test]
fn a_file_may_mix_sizes() {
    let forms: [&dyn Fn(&str) -> String; 5] = [
        &|puzzle| format!("{puzzle}\n"),
        &|puzzle| format!("a,{puzzle}\n"),
        &|puzzle| format!("{}\n", json!({"puzzle": puzzle})),
        &|puzzle| format!("{}\n", json!({"puzzle": parts(puzzle, 1)})),
        &|puzzle| parts(puzzle, puzzle.len().isqrt()).join("\n") + "\n\n",
    ];
    let sixteen = line(&puzzle(Shape::of_size(16).unwrap(), 0));
    for form in forms {
        for (own, other) in [
            (A, FOUR),
            (A, SIX),
            (A, &sixteen),
            (SIX, FOUR),
            (FOUR, SIX),
            (&sixteen, SIX),
            (FOUR, A),
        ] {
            let puzzles = [own, own, own, other, own];
            let file = puzzles.map(form).concat();
            reads(&file, &puzzles);

            let (input, mut text) =
                (Input::bytes("file", &*file).size(own.len().isqrt()), Vec::new());
            Job::convert([input]).run(Output::Stream(&mut text), |_| {}).unwrap();
            assert_eq!(text, format!("{own}\n{own}\n{own}\ninvalid\n{own}\n").as_bytes(), "{file}");
        }
    }
    assert_eq!(entries(Input::bytes("file", format!("{SIX}\n{A}"))).unwrap(), [SIX, A]);
}

#[test]
fn a_line_that_is_cut_short_is_no_smaller_puzzle() {
    for length in [16, 36, 64] {
        reads(format!("{B}\n{}", &A[..length]), &[B, "2: expected 81 cells"]);
    }
}

#[test]
fn damage_is_told_in_terms_of_the_size() {
    reads(
        format!("{}\n{SIX}\n{}", &SIX[1..], SIX.replace('6', "7")),
        &["1: expected 36 cells, found 35", SIX, "3: r1c3 holds 7"],
    );
    reads(
        "puzzle,solution\n3102200002100320,3142243142131324\n140432014020000,2143432114323214",
        &[FOUR, "3: expected 16 cells, found 15: the puzzle was stored as a number"],
    );
    let cells = puzzle(Shape::of_size(16).unwrap(), 0);
    let mut damaged = numbers(&cells, "0");
    damaged[20] = "17".into();
    let file = |cells: &[String]| in_rows(cells, " ").join("\n") + "\n\n";
    let sound = file(&numbers(&cells, "0"));
    reads(
        format!("{sound}{}{sound}", file(&damaged)),
        &[&line(&cells), "18: r2c5 holds", &line(&cells)],
    );
    refuses(
        json!({"puzzle": SIX, "regions": "111222113222133344553444555466566666"}).to_string(),
        "regions",
    );
}

#[test]
fn the_boxes_that_a_file_fits_are_used_and_carried() {
    let sandbox = crate::support::command::Sandbox::new();
    let made = sandbox.run("generate -n 30 --box 3x2 --seed 1").stdout;
    assert!(made.lines().all(|line| line.starts_with("3x2:")));
    let solved = sandbox.run("generate -n 30 --box 3x2 --seed 1 --columns solution").stdout;
    sandbox.write("bare.txt", made.replace("3x2:", ""));
    assert!(sandbox.run("solve bare.txt").stdout.lines().eq(solved.lines().skip(1)));

    // This one would have a solution in either kind of box.
    sandbox.write("one.txt", format!("3x2:{:.<36}\n", "1"));
    for name in ["a.txt", "a.csv", "a.jsonl", "a.json", "a.parquet", "a.npz", "a.grid"] {
        sandbox.run(&format!("convert one.txt -o {name}")).expect(0, &[]);
        assert_eq!(
            sandbox.run(&format!("convert {name}")).stdout,
            sandbox.text("one.txt"),
            "{name}"
        );
    }
    for name in ["b.csv", "b.jsonl", "b.parquet", "b.npz"] {
        sandbox.run(&format!("convert one.txt --columns puzzle -o {name}")).expect(0, &[]);
        assert_eq!(
            sandbox.run(&format!("convert {name}")).stdout,
            sandbox.text("one.txt"),
            "{name}"
        );
    }

    assert!(sandbox.text("a.csv").starts_with("line,puzzle,solution,clues,detail,box\n1,1."));
}

proptest! {
    #![proptest_config(puzzles::seeded(30))]

    #[test]
    fn what_is_written_reads_back_in_every_size(
        shape in prop::sample::select(Vec::from_iter(Shape::all())),
        seeds in prop::collection::vec(0..100usize, 1..4),
        count in prop::sample::select(&[1, 4, 16, 70][..]),
    ) {
        let puzzles: Vec<String> = seeds.iter().cycle().take(count).map(|&seed| line(&puzzle(shape, seed))).collect();
        for format in Format::all().filter(|format| ![Format::Pdf, Format::Svg].contains(format)) {
            let (input, mut file) = (Input::bytes("file", puzzles.join("\n")).shape(shape), Vec::new());
            Job::convert([input]).format(format).run(Output::Stream(&mut file), |_| {}).unwrap();
            let mut found = Vec::new();
            Input::bytes("file", file).read(|entry| {
                found.push(entry.puzzle.unwrap());
                ControlFlow::Continue(())
            }).unwrap();
            prop_assert_eq!(&Vec::from_iter(found.iter().map(ToString::to_string)), &puzzles, "{:?}", format);
            prop_assert!(format == Format::Npy || found[0].shape() == shape);
        }
    }
}
