//! `stats`.

use serde_json::{Value, json};

use super::*;
use crate::support::oracle;

/// Unique puzzles, of which two repeat and some are minimal, and one record of each other status.
fn mixed() -> Vec<String> {
    let mut lines = rounds(1)[..5].to_vec();
    lines.extend([UNIQUE.into(), UNIQUE.into(), disguised(UNIQUE, 0), UNIQUE_SOLUTION.into()]);
    lines.extend([format!("{:.<81}", "53"), format!("{:.<81}", "55"), "bad".into()]);
    lines
}

#[test]
fn every_form_of_the_report_has_the_same_counts() {
    let lines = mixed();
    let minimal = lines[..9].iter().filter(|line| oracle::is_irreducible(line, |cell| vec![cell]));
    assert_eq!(minimal.count(), 5);
    let sandbox = Sandbox::with("in.txt", text(&lines));
    let report =
        |flags: &str| sandbox.run(&format!("stats in.txt {flags}")).expect(1, &[":12: "]).stdout;

    let stats: Value = serde_json::from_str(&report("--json --stats s.json")).unwrap();
    let expected = json!({
        "records": 12, "unique": 9, "multiple": 1, "unsolvable": 1, "invalid": 1,
        "minimal": 5, "minimal_share": 5.0 / 9.0, "distinct": 9, "duplicate": 2,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!((&stats[key], &sandbox.json("s.json")[key]), (value, value), "{key}");
    }
    for clues in 0..=81 {
        let count =
            lines[..11].iter().filter(|line| 81 - line.matches('.').count() == clues).count();
        assert_eq!(
            stats["histograms"]["clues"][clues.to_string()].as_u64().unwrap_or(0),
            count as u64
        );
    }
    let guesses = stats["histograms"]["guesses"].as_object().unwrap();
    assert_eq!(guesses.values().filter_map(Value::as_u64).sum::<u64>(), 11);

    report("-o report.json");
    assert_eq!(sandbox.json("report.json"), stats);
    let (text, csv) = (report(""), report("--format csv"));
    for line in
        [" 5 minimal: 55.6% of 9 unique puzzles", " 2 duplicate: 18.2%", "unique   9   75.0%  ####"]
    {
        assert!(text.contains(line), "{text}");
    }
    assert!(csv.starts_with("table,value,count\ntotal,records,12\ntotal,minimal,5\n"));
    assert!(csv.contains("\nstatus,unsolvable,1\n") && csv.contains("\nclues,81,1\n"));
    assert!(report("--by exact --format csv").contains("total,duplicate,1\n"));
    assert!(report("--by solution --format csv").contains("total,duplicate,3\n"));
}

#[test]
fn ratings_cover_all_unique_puzzles_or_a_fair_sample() {
    // A full grid needs no step. The last cell of a unit is the scale's 1.0.
    let last_cell = format!(".{}", &UNIQUE_SOLUTION[1..]);
    let mut lines = vec![UNIQUE_SOLUTION.to_owned(); 300];
    lines.extend(vec![last_cell; 900]);
    lines.push(format!("{:.<81}", "53"));
    let sandbox = Sandbox::with("in.txt", text(&lines));
    let ratings = |flags: &str| {
        let run = sandbox.run(&format!("stats in.txt --json {flags}")).expect(0, &[]);
        let stats: Value = serde_json::from_str(&run.stdout).unwrap();
        (stats["rated"].as_u64().unwrap(), stats["histograms"]["ratings"].clone())
    };
    assert_eq!(ratings(""), (0, Value::Null));
    assert_eq!(ratings("--rate"), (1200, json!({ "0.0": 300, "1.0": 900 })));
    assert_eq!(ratings("--sample 5000"), ratings("--rate"));
    let sample = ratings("--rate --sample 200 -j1");
    assert_eq!((sample.0, &sample), (200, &ratings("--sample 200 -j3")));
    // A quarter, within three standard deviations.
    assert!((33..=67).contains(&sample.1["0.0"].as_u64().unwrap()), "{sample:?}");
    assert!(sandbox.run("stats in.txt --sample 200").stdout.contains("Ratings of a sample of 200"));
}

#[test]
#[cfg(unix)]
fn the_page_stands_alone_and_keeps_names_as_text() {
    let name = "<img\"src=x>&.csv";
    let sandbox = Sandbox::with(name, format!("id,</li><script>\n1,{UNIQUE}\n"));
    sandbox.run(&format!("stats {name} --html page.html")).expect(0, &[]);
    let page = sandbox.text("page.html");
    assert!(page.contains("<h1>&lt;img&quot;src=x&gt;&amp;.csv</h1>"));
    assert!(page.contains("&lt;/li&gt;&lt;script&gt;"));
    assert!(["<img", "<script", "<link", "href", "url("].iter().all(|mark| !page.contains(mark)));
    assert_eq!(page.matches("<svg").count(), 3);
    assert!(page.contains("<tr><td>30</td><td>1</td><td>100.0%</td></tr>"));
}

#[test]
fn the_rating_axis_has_no_gaps_and_names_its_tallest_bar() {
    let sandbox = Sandbox::new();
    let rated = include_str!("../logic/rated.txt").lines().filter(|line| !line.starts_with('#'));
    let rated: Vec<Vec<&str>> = rated.map(|line| line.split_whitespace().collect()).collect();
    let puzzle = |rating| format!("{}\n", rated.iter().find(|line| line[1] == rating).unwrap()[0]);
    let puzzles = puzzle("1.5") + &puzzle("4.2").repeat(2) + &puzzle("7.1");
    sandbox.feed("stats --rate --html page.html", puzzles).expect(0, &[]);
    let page = sandbox.text("page.html");
    let chart = page.split_once("<h2>Ratings").unwrap().1.split_once("</svg>").unwrap().0;
    let labels: Vec<&str> =
        chart.lines().filter(|line| line.len() == 3 && line.contains('.')).collect();
    let ticks = (3..=14).map(|halves| format!("{:.1}", f64::from(halves) / 2.0));
    let mut expected: Vec<String> = ticks.chain(["4.2".into()]).collect();
    expected.sort();
    assert_eq!(labels, expected);
}

#[test]
fn a_corpus_with_no_puzzle_has_a_report() {
    let sandbox = Sandbox::new();
    let run = sandbox.feed("stats --json --html page.html", &UNIQUE[1..]).expect(1, &[]);
    assert_eq!(serde_json::from_str::<Value>(&run.stdout).unwrap()["minimal_share"], Value::Null);
    assert_eq!(sandbox.text("page.html").matches("<svg").count(), 1);
}

#[test]
fn outputs_that_would_collide_are_refused() {
    let sandbox = Sandbox::with("in.txt", UNIQUE);
    for (flags, message) in [
        ("--html in.txt", "would overwrite an input"),
        ("--html x -o x", "would overwrite the output"),
        ("--html x --stats x", "would overwrite the output"),
        ("--html -", "would mix"),
        ("--html missing/x.html", "cannot write --html"),
        ("-o x.html", "use --html"),
        ("--keep-columns", "writes no records"),
    ] {
        sandbox.run(&format!("stats in.txt {flags}")).expect(2, &[message]);
        assert_eq!(sandbox.files(), ["in.txt"]);
    }
}
