//! `augment`.

use super::*;
use crate::support::oracle;

fn copy_of(board: &str, seed: u64, record: u64, copy: u64) -> String {
    Transform::seeded(seed, record, copy).apply(&board.parse().unwrap()).to_string()
}

#[test]
fn seeds_never_change() {
    for row in include_str!("../stored/augment.tsv").lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let [seed, record, copy] = [0, 1, 2].map(|field| fields[field].parse().unwrap());
        assert_eq!(copy_of(UNIQUE_SOLUTION, seed, record, copy), fields[3]);
    }
}

#[test]
fn records_are_numbered_through_all_inputs_whatever_their_format() {
    let mut lines = rounds(3);
    lines[300].pop();
    let sandbox = Sandbox::with("a.txt", format!("title\n{}", lines[..500].join("\n\n# note\n")));
    sandbox.write("b.json", serde_json::to_string_pretty(&lines[500..]).unwrap());
    let sound = lines.iter().zip(0..).filter(|(line, _)| line.len() == 81);
    let expected: Vec<String> = sound
        .flat_map(|(line, record)| (0..70).map(move |copy| copy_of(line, 8, record, copy)))
        .collect();
    for threads in [1, 3] {
        let run = sandbox.run(&format!("augment a.txt b.json --copies 70 --seed 8 -j{threads}"));
        let run =
            run.expect(1, &["599 augmented, 1 invalid", "41,930 puzzles", "over 500 non-puzzle"]);
        assert!(run.stdout == text(&expected));
    }
}

#[test]
fn solutions_are_carried_along_or_found() {
    let open = format!("{:.<81}", "53");
    let csv = format!("quiz,answer\n{open},{UNIQUE_SOLUTION}\n{UNIQUE},\n{open},\n");
    let out =
        Sandbox::new().feed("augment --copies 5 --seed 1 --format csv", &csv).expect(0, &[]).stdout;
    let rows: Vec<Vec<&str>> = out.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!((rows.len(), &rows[0][..]), (16, &["line", "copy", "puzzle", "solution"][..]));
    assert_eq!(rows[7][..2], ["3", "1"]);
    assert!(rows[1..11].iter().all(|row| oracle::is_solution(row[2], row[3])));
    assert!(rows[11..].iter().all(|row| row[3].is_empty()));

    let lines = Sandbox::new().feed("augment --copies 1 --seed 1", &csv).stdout;
    assert_eq!(lines, text(&[&rows[1][2..].join(" "), rows[6][2], rows[11][2]]));
}

#[test]
fn very_many_copies_of_one_puzzle_stream() {
    let sandbox = Sandbox::with("in.txt", text(&[UNIQUE, UNIQUE]));
    sandbox.run("augment in.txt --copies 33000 --seed 1 -j2 -o out.txt").expect(0, &["66,000"]);
    let expected: Vec<String> =
        (0..66_000).map(|n| copy_of(UNIQUE, 1, n / 33_000, n % 33_000)).collect();
    assert!(sandbox.text("out.txt") == text(&expected));
    if cfg!(unix) {
        let endless = format!("gridmill augment in.txt --copies {} --seed 1 | head -1", u64::MAX);
        assert_eq!(sandbox.shell(&endless).expect(0, &[]).stdout, text(&expected[..1]));
    }
}

#[test]
#[cfg(unix)]
fn a_broken_run_resumes_with_the_seed_that_it_chose() {
    let sandbox = Sandbox::with("in.txt", rounds(10).join("\n# note\n"));
    let job = "augment in.txt --copies 20 -o out.csv";
    let broken = sandbox.shell(&format!("trap '' XFSZ; ulimit -f 8000; gridmill {job}"));
    let stderr = broken.expect(2, &["--resume"]).stderr;
    let seed = stderr.lines().next().unwrap().strip_prefix("seed ").unwrap();
    sandbox
        .run("augment in.txt --copies 21 -o out.csv --resume")
        .expect(2, &["--copies has changed"]);
    sandbox.run(&format!("{job} --resume")).expect(0, &["resuming after", "40,000 puzzles"]);
    let whole = sandbox.run(&format!("augment in.txt --copies 20 --format csv --seed {seed}"));
    assert!(sandbox.text("out.csv") == whole.stdout);
}
