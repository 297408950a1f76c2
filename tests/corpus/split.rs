//! `split`.

use super::*;

#[test]
fn assignments_never_change() {
    let table: Vec<Vec<&str>> =
        include_str!("../stored/split.tsv").lines().map(|row| row.split('\t').collect()).collect();
    let (flags, rows) = (&table[0], &table[1..]);
    let puzzles: Vec<&str> = rows.iter().map(|row| row[0]).collect();
    for (column, flags) in flags.iter().enumerate().skip(1) {
        let (sandbox, by) =
            (Sandbox::new(), if flags.contains("--by") { "" } else { "--by puzzle" });
        sandbox
            .feed(&format!("split {flags} {by} -o {{part}}"), text(&puzzles))
            .expect(0, &["40 assigned"]);
        assert!(rows.iter().all(|row| sandbox.files().contains(&row[column].into())));
        for part in sandbox.files() {
            let members = rows.iter().filter(|row| row[column] == part).map(|row| row[0]);
            assert_eq!(sandbox.text(&part), text(&Vec::from_iter(members)), "{flags}: {part}");
        }
    }
}

#[test]
fn equivalent_puzzles_stay_together_across_files_shards_and_threads() {
    let lines: Vec<String> = rounds(20)
        .iter()
        .zip(0..)
        .map(|(puzzle, line)| format!("{puzzle} {}", line % 200))
        .collect();
    let sandbox = Sandbox::with("in.txt", text(&lines));
    let job = "split in.txt --parts big=3,small=1";
    sandbox.run(&format!("{job} -j4 -o {{}}.txt --stats s.json")).expect(0, &["big: ", "small: "]);
    let small = sandbox.text("small.txt");
    let classes: Vec<&str> = small.lines().map(|line| &line[82..]).collect();
    let (inside, outside): (Vec<_>, Vec<_>) =
        lines.iter().partition(|line| classes.contains(&&line[82..]));
    assert_eq!((text(&inside), text(&outside)), (small.clone(), sandbox.text("big.txt")));
    // A quarter of 200 classes, within three standard deviations.
    assert!((32..=68).contains(&(inside.len() / 20)));
    assert_eq!(sandbox.json("s.json")["parts"]["small"], inside.len());

    sandbox.run(&format!("{job} -j1 -o {{}}.csv")).expect(0, &[]);
    sandbox.run(&format!("{job} --shard 1/2 -o {{}}.csv")).expect(2, &["by solution"]);
    for shard in [1, 2] {
        sandbox
            .run(&format!("{job} --by solution --shard {shard}/2 -o {{name}}{shard}.csv"))
            .expect(0, &[]);
    }
    assert_eq!(sandbox.text("small1.csv") + &sandbox.text("small2.csv"), sandbox.text("small.csv"));
}

#[test]
fn every_part_is_a_whole_file_even_if_empty() {
    let sandbox = Sandbox::new();
    sandbox
        .feed("split --parts all=1,none=0 -o {}.csv", format!("{UNIQUE}\nbad"))
        .expect(1, &[":2: "]);
    assert_eq!(sandbox.text("all.csv"), format!("puzzle,solution\n{UNIQUE},\n"));
    assert_eq!(sandbox.text("none.csv"), "puzzle,solution\n");
    sandbox.run("split all.csv --parts a=1 -o {}.jsonl.zst").expect(0, &[]);
    assert_eq!(sandbox.run("convert a.jsonl.zst").expect(0, &["zstd"]).stdout, text(&[UNIQUE]));
}

#[test]
fn mistakes_are_refused_and_leave_no_file() {
    let sandbox = Sandbox::with("in.txt", UNIQUE);
    for (flags, message) in [
        ("--parts a=1,b=1", "--output <PATTERN>"),
        ("--parts a=1,b=1 -o out.txt", "with {part} in it"),
        ("--parts a -o {}", "NAME=WEIGHT"),
        ("--parts a=1,A=1 -o {}", "two parts are called"),
        ("--parts ../a=1 -o {}", "is no name"),
        ("--parts a=-1 -o {}", "is no weight"),
        ("--parts a=. -o {}", "is no weight"),
        ("--parts a=0.1234567 -o {}", "is no weight"),
        ("--parts a=99999999999999999 -o {}", "is no weight"),
        ("--parts a=0,b=0 -o {}", "every weight is 0"),
        ("--parts a=1,in=1 -o {}.txt", "would be overwritten"),
        ("--parts a=1,b=1 -o {}.txt --stats b.txt", "would overwrite the output"),
        ("--parts a=1 -o missing/{}.txt", "cannot write missing/a.txt"),
    ] {
        sandbox.run(&format!("split in.txt {flags}")).expect(2, &[message]);
        assert_eq!(sandbox.files(), ["in.txt"]);
    }
}

#[test]
fn a_failed_split_replaces_no_part() {
    let sandbox = Sandbox::with("in.txt", text(&rounds(1)));
    sandbox.write("a", "old");
    sandbox.write("empty.txt", "");
    let run = sandbox.run("split in.txt empty.txt --by puzzle --parts a=1,b=1 -o {}");
    run.expect(2, &["empty.txt", "kept in a.partial", "kept in b.partial"]);
    assert_eq!(sandbox.text("a"), "old");
    sandbox.run("split in.txt --parts a=1,b=1 -o {}").expect(0, &["starting again"]);
    assert_eq!(sandbox.files(), ["a", "b", "empty.txt", "in.txt"]);
}

#[test]
fn a_group_stays_together_whatever_its_puzzles_and_its_format() {
    let rows = puzzles::sample("typical.txt").into_iter().zip(0..);
    let rows: Vec<String> = rows.map(|(puzzle, row)| format!("{puzzle},{}", row % 10)).collect();
    let sandbox = Sandbox::with("in.csv", format!("puzzle,walk\n{}", text(&rows)));
    let objects =
        rows.iter().map(|row| format!(r#"{{"puzzle":"{}","walk":{}}}"#, &row[..81], &row[82..]));
    sandbox.write("in.jsonl", text(&Vec::from_iter(objects)));
    for input in ["in.csv", "in.jsonl"] {
        sandbox
            .run(&format!("split {input} --parts a=1,b=1 --group Walk -o {{}}.csv"))
            .expect(0, &[]);
        let walks = |part: &str| {
            let mut walks: Vec<char> =
                sandbox.text(part).lines().skip(1).flat_map(|row| row.chars().last()).collect();
            walks.sort_unstable();
            walks.dedup();
            String::from_iter(walks)
        };
        // By the steps in the manual. These must never change.
        assert_eq!([walks("a.csv"), walks("b.csv")], ["01379", "24568"]);
    }
    let wrong = "split in.csv --parts a=1,b=1 --group family -o {}.txt";
    sandbox.run(wrong).expect(2, &["in.csv:2", "no column \"family\"", "\"walk\""]);
}
