//! `compare`, and the long searches of variants that threads share, on the real binary.
#![cfg(feature = "cli")]

use serde_json::Value;

use crate::count::loosened;
use crate::support::command::Sandbox;
use crate::support::{oracle, puzzles};

#[test]
fn compare_reports_every_strategy() {
    let list = loosened();
    let counts: Vec<usize> =
        list.iter().map(|puzzle| oracle::solutions(puzzle, usize::MAX).len()).collect();
    let sandbox = Sandbox::with("in.txt", list.join("\n") + "\nbad");
    for (goal, limit) in [("first", 1), ("unique", 2), ("count", usize::MAX)] {
        let run = sandbox
            .run(&format!(
                "compare in.txt --goal {goal} --threads 1,3 --repeats 1 --csv c.csv --svg c.svg --stats s.json"
            ))
            .expect(1, &["in.txt:25: "]);
        assert!(
            run.stdout.starts_with("24 puzzles, ")
                && run.stdout.lines().last().unwrap().starts_with("verdict: ")
        );
        assert_eq!(
            run.stdout.lines().filter(|line| line.contains("x  ")).count(),
            8,
            "{}",
            run.stdout
        );
        assert!(sandbox.text("c.svg").contains("speculate on 3 threads"));

        let stats = sandbox.json("s.json");
        assert_eq!((&stats["puzzles"], &stats["invalid"]), (&24.into(), &1.into()));
        assert_eq!(stats["strategies"][7]["strategy"], "batch");
        assert_eq!(stats["strategies"][7]["spread"], 0.0);
        assert!(run.stdout.trim_end().ends_with(stats["verdict"].as_str().unwrap()));

        type Row = (usize, String, usize, usize, f64, f64, u64, u64, u64);
        let rows: Vec<Row> = csv::Reader::from_path(sandbox.path("c.csv"))
            .unwrap()
            .deserialize()
            .map(Result::unwrap)
            .collect();
        assert_eq!(rows.len(), 24 * 8);
        for (line, strategy, threads, solutions, .., nodes, wasted, steals) in &rows {
            assert_eq!(*solutions, counts[line - 1].min(limit));
            assert!(*threads > 1 || *steals == 0);
            // One tree, whoever walks it: a whole one has the same size, and one thread wastes nothing.
            if strategy != "random" && (goal == "count" || *threads == 1) {
                assert_eq!((*nodes, *wasted), (rows[(line - 1) * 8].6, 0), "{strategy} {goal}");
            }
        }
    }
    sandbox.run("compare in.txt --csv in.txt").expect(2, &["would overwrite an input"]);
    assert!(
        sandbox.run("compare in.txt --head 3 -j1").expect(0, &[]).stdout.starts_with("3 puzzles")
    );
}

#[test]
fn the_evidence_is_recorded_and_the_verdict_follows_from_it() {
    let sandbox = Sandbox::with("in.txt", puzzles::sample("big-trees.txt").join("\n"));
    sandbox.run("compare in.txt -j2 --repeats 7 --seed 5 --stats s.json").expect(0, &[]);
    let stats = sandbox.json("s.json");
    assert_eq!((&stats["seed"], &stats["version"]), (&5.into(), &env!("CARGO_PKG_VERSION").into()));
    assert!(stats["machine"]["cpu"].is_string() && stats["backend"].is_string());
    assert!(stats["simulated"].is_null());
    let numbers = |list: &Value| serde_json::from_value::<Vec<f64>>(list.clone()).unwrap();
    let strategies = stats["strategies"].as_array().unwrap();
    for strategy in strategies {
        let pairs = numbers(&strategies[0]["times"]).into_iter().zip(numbers(&strategy["times"]));
        let mut ratios = Vec::from_iter(pairs.map(|(alone, own)| alone / own));
        ratios.sort_by(f64::total_cmp);
        let (speedup, interval) =
            (strategy["speedup"].as_f64().unwrap(), numbers(&strategy["speedup_interval"]));
        assert!(ratios.len() == 7 && (speedup - ratios[3]).abs() < 1e-6, "{strategy}");
        assert!(interval[0] <= speedup && speedup <= interval[1], "{strategy}");
    }
    let (speculate, pays) = (&strategies[3], stats["speculation_pays"].as_bool());
    let interval = numbers(&speculate["speedup_interval"]);
    if speculate["steals"] != 0 {
        assert_eq!(pays, (interval[0] > 1.0 || interval[1] < 1.0).then_some(interval[0] > 1.0));
    }
}

/// A search that starts over visits half as many nodes again.
#[test]
fn a_healthy_tree_is_searched_once_however_the_threads_are_timed() {
    let sandbox = Sandbox::with("in.txt", &puzzles::sample("big-trees.txt")[5]);
    for _ in 0..8 {
        sandbox.run("compare in.txt -j2,5 --repeats 1 --stats s.json").expect(0, &[]);
        let stats = sandbox.json("s.json");
        for strategy in stats["strategies"].as_array().unwrap() {
            assert!(strategy["nodes"].as_u64() <= stats["work"].as_u64(), "{strategy}");
        }
    }
}

fn simulated(puzzles: &[String]) -> Value {
    let sandbox = Sandbox::with("in.txt", puzzles.join("\n"));
    let flags = "-j2 --repeats 1 --simulate 8,1000000 --steal-cost 4 --stats s.json --svg s.svg";
    let run = sandbox.run(&format!("compare in.txt {flags}")).expect(0, &[]);
    assert!(run.stdout.contains("simulated") && sandbox.text("s.svg").contains("Simulated"));
    let stats = sandbox.json("s.json");
    let (work, span) = (stats["work"].as_f64().unwrap(), stats["span"].as_f64().unwrap());
    let speedups = stats["simulated"]["speedups"].as_array().unwrap();
    assert_eq!(speedups.len(), 3);
    for (point, threads) in speedups.iter().zip([2.0, 8.0, 1e6]) {
        let speedup = point["speedup"].as_f64().unwrap();
        assert!(point["threads"] == threads && 1.3 < speedup, "{point}");
        assert!(speedup <= f64::min(threads, work / span), "{point}");
    }
    stats
}

#[test]
fn a_simulation_is_the_same_each_time_and_keeps_within_work_and_span() {
    let trees = puzzles::sample("big-trees.txt");
    assert_eq!(
        simulated(&trees)["simulated"]["by_size"],
        simulated(&trees)["simulated"]["by_size"]
    );
    let stats = simulated(&puzzles::sample("hard-killers.txt")[..1]);
    for strategy in stats["strategies"].as_array().unwrap() {
        assert_eq!(strategy["nodes"], stats["work"], "{strategy}");
    }
    Sandbox::new().feed("compare --simulate 8", ".".repeat(36)).expect(2, &["no tree to replay"]);
}

#[test]
fn threads_that_share_a_hard_killer_change_nothing_in_its_row() {
    let sandbox = Sandbox::with("in.txt", &puzzles::sample("hard-killers.txt")[0]);
    let row = sandbox.run("solve in.txt --format jsonl -j1").expect(0, &[]).stdout;
    let mut loose = row.parse::<Value>().unwrap()["fpuzzles"].take();
    loose["killercage"].as_array_mut().unwrap().pop();
    assert!(row.contains(r#""status":"unique""#));
    sandbox.write("loose.json", loose.to_string());
    for arguments in ["in.txt", "in.txt --first", "loose.json"] {
        let solve = |flags| sandbox.run(&format!("solve {arguments} --format csv {flags}")).stdout;
        let alone = solve("-j1");
        assert!(alone == solve("-j5") && alone == solve("-j3 --engine speculate"), "{arguments}");
    }
    sandbox.run("solve in.txt -j4 -o solved.jsonl").expect(0, &[]);
    sandbox.run("verify solved.jsonl").expect(0, &[]);
}

#[test]
fn every_kind_of_variant_is_compared_under_its_own_rules() {
    for variant in ["jigsaw", "x", "killer", "thermo --size 6", "jigsaw --size 5"] {
        let made =
            Sandbox::new().run(&format!("generate -n 2 --seed 1 --variant {variant}")).stdout;
        let run = Sandbox::new().feed("compare -j2 --repeats 1 --simulate 4", made).expect(0, &[]);
        assert!(run.stdout.contains("speculation is idle"), "{}", run.stdout);
    }
}

#[test]
fn what_cannot_be_compared_is_refused_with_its_line() {
    let refused = |flags: &str, input: String, why| {
        Sandbox::new().feed(&format!("compare {flags}"), input).expect(2, &["line 2", why]);
    };
    refused(
        "",
        format!("{}\n{}", puzzles::UNIQUE, Sandbox::new().run("generate -n 1 --size 6").stdout),
        "for its size",
    );
    refused("--goal count", format!("{}\n{:.<81}\n", puzzles::UNIQUE, ""), "give a limit");
}
