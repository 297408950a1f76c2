//! `dedup`, and the leak audit.

use super::*;

#[test]
fn the_first_of_each_class_is_kept_at_any_thread_count() {
    // Each class first appears 25 lines after the one before, so the firsts span many pieces.
    let all = rounds(25);
    let lines: Vec<&String> =
        (0..5000).map(|line| &all[line % 25 * 200 + line / 25 / (1 + line % 25)]).collect();
    let firsts: Vec<&String> = lines.iter().copied().step_by(25).collect();
    let sandbox = Sandbox::with("in.txt", text(&lines));
    for threads in [1, 4] {
        let run = sandbox.run(&format!("dedup in.txt -j{threads}"));
        assert_eq!(run.expect(0, &["200 kept, 4,800 duplicate"]).stdout, text(&firsts));
    }
}

#[test]
fn each_equivalence_keeps_its_own() {
    let easier = format!("{}{}", &UNIQUE_SOLUTION[..9], &UNIQUE[9..]);
    // Neither has a unique solution, though both have some of the same ones.
    let (open, opener) = (format!("{:.<81}", "53"), format!("{:.<81}", "5"));
    let lines = [
        UNIQUE.to_owned(),
        UNIQUE.replace('.', "0"),
        disguised(UNIQUE, 1),
        disguised(&easier, 2),
        open.clone(),
        disguised(&open, 3),
        opener,
    ];
    for (by, kept) in
        [("exact", &[0, 2, 3, 4, 5, 6][..]), ("puzzle", &[0, 3, 4, 6]), ("solution", &[0, 4, 6])]
    {
        let run = Sandbox::new().feed(&format!("dedup --by {by}"), text(&lines)).expect(0, &[]);
        assert_eq!(
            run.stdout,
            text(&Vec::from_iter(kept.iter().map(|&line| &lines[line]))),
            "{by}"
        );
    }
}

#[test]
fn lines_are_kept_as_written() {
    let [first, second] = [0, 1].map(|line| rounds(1)[line].clone());
    for form in ["P", "Easter Monster P  11.6 # é", "P;ED=11.9/1.2/1.2;\"two\nlines\"", "7,P,"] {
        let line = |puzzle: &str| form.replace('P', puzzle);
        let lines = [line(&first), line(&disguised(&first, 0)), line(&second.replace('.', "0"))];
        let run = Sandbox::new().feed("dedup", format!("# notes\r\n{}", lines.join("\r\n")));
        assert_eq!(run.expect(0, &[]).stdout, text(&[&lines[0], &lines[2]]));
    }
}

#[test]
fn a_table_keeps_its_solutions_and_fields() {
    let rows = [
        "id,quiz,answer".into(),
        format!("1,{UNIQUE},{UNIQUE_SOLUTION}"),
        format!("2,{},", disguised(UNIQUE, 0)),
        "3,53,".into(),
        format!("4,{},{}", rounds(1)[0], &UNIQUE_SOLUTION[1..]),
    ];
    let run = Sandbox::new()
        .feed("dedup --keep-columns --format csv", text(&rows))
        .expect(1, &["<stdin>:4: ", "1 record had a solution that is no board"]);
    assert_eq!(
        run.stdout,
        format!("puzzle,solution,id\n{UNIQUE},{UNIQUE_SOLUTION},1\n{},,4\n", rounds(1)[0])
    );
}

#[test]
fn leaks_are_dropped_and_counted() {
    let all = rounds(3);
    let rows = all[..400].iter().map(|puzzle| format!("x,{puzzle}\n"));
    let sandbox = Sandbox::with("train.csv", format!("tag,p\n{}", rows.collect::<String>()));
    sandbox.write("a.txt", text(&all[400..430]));
    let rows = (420..450).map(|line| format!("{},{},9\n", all[line + 100], all[line]));
    sandbox.write("b.csv", format!("left,right,other\n{}", rows.collect::<String>()));

    let job = "dedup train.csv --column p --keep-columns --format csv --stats s.json";
    let run = sandbox.run(&format!("{job} --against a.txt")).expect(0, &["60 leaked (15.0%)"]);
    let rows = all[30..200].iter().map(|puzzle| format!("{puzzle},,x\n"));
    assert_eq!(run.stdout, format!("puzzle,solution,tag\n{}", rows.collect::<String>()));
    let stats = sandbox.json("s.json");
    let counts =
        ["records", "kept", "duplicate", "leaked", "against_records"].map(|key| &stats[key]);
    assert_eq!(counts, [400, 170, 170, 60, 30]);

    sandbox.run(&format!("{job} --against b.csv")).expect(2, &["b.csv:2: "]);
    sandbox.run(&format!("{job} --against b.csv --against-column right")).expect(0, &["60 leaked"]);
    sandbox.run(&format!("{job} --against a.txt --against {}", all[199])).expect(0, &["62 leaked"]);
}

#[test]
fn an_audit_that_is_incomplete_or_would_lose_data_fails() {
    let sandbox = Sandbox::with("in.txt", UNIQUE);
    sandbox.write("test.txt", format!("{}\n{}", rounds(1)[0], &UNIQUE[1..]));
    let run = sandbox.run("dedup in.txt --against test.txt");
    run.expect(1, &["test.txt:2: ", "leaks may have been missed", "0 leaked", "1 record: 1 kept"]);
    for (flags, message) in [
        ("in.txt --against gone.txt", "gone.txt"),
        ("in.txt --against test.txt -o test.txt", "would be overwritten"),
        ("in.txt --against test.txt --stats test.txt", "would overwrite an input"),
        ("--against -", "only once"),
    ] {
        sandbox.run(&format!("dedup {flags}")).expect(2, &[message]);
    }
    assert_eq!(sandbox.files(), ["in.txt", "test.txt"]);
}

#[test]
fn columns_that_are_left_out_and_layouts_that_are_mixed_are_warned_of() {
    let sandbox =
        Sandbox::with("named.csv", format!("quiz,answer,id\n{UNIQUE},{UNIQUE_SOLUTION},7\n"));
    sandbox.write("bare.csv", format!("{UNIQUE},{UNIQUE_SOLUTION}\n"));
    sandbox.write("plain.txt", format!("{UNIQUE} 1.2\n"));
    for (arguments, warning) in [
        ("dedup named.csv", Some("left out; to keep them, write CSV or JSONL")),
        ("split named.csv --parts a=1 -o {}.txt", Some("columns of named.csv were left out")),
        ("split bare.csv --parts a=1,b=0.000001 -o {}.csv", Some("the part b got no puzzle")),
        ("dedup bare.csv plain.txt", Some("differ in layout")),
        ("dedup named.csv --format csv", None),
        ("dedup bare.csv bare.csv --against named.csv", None),
        ("dedup bare.csv plain.txt --format jsonl", None),
    ] {
        let run = sandbox.run(&format!("{arguments} -q")).expect(0, warning.as_slice());
        assert_eq!(run.stderr.is_empty(), warning.is_none(), "{arguments}: {}", run.stderr);
    }
}
