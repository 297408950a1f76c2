//! The manual's recipe for a training set gives what it promises.
#![cfg(all(feature = "cli", unix))]

mod support;

use std::collections::HashSet;

use gridmill::Board;
use support::command::Sandbox;
use support::oracle;

#[test]
fn the_training_set_is_rated_solved_augmented_and_free_of_leaks() {
    let page = include_str!("../docs/training-set.md");
    let script = page.split("```sh\n").nth(1).unwrap().split("```").next().unwrap();
    let sandbox = Sandbox::new();
    sandbox.shell(&format!("set -e\n{script}")).expect(0, &[]);
    assert_eq!(sandbox.json("audit.json")["leaked"], 0);

    let [train, test] = [("train.csv", 10), ("test.csv", 1)].map(|(name, copies)| {
        let mut table = csv::Reader::from_path(sandbox.path(name)).unwrap();
        assert_eq!(table.headers().unwrap(), vec!["source", "question", "answer", "rating"]);
        let rows: Vec<[String; 4]> = table.deserialize().map(Result::unwrap).collect();
        for [source, question, answer, rating] in rows.iter().step_by(29) {
            assert!(source == "gridmill" && oracle::is_solution(question, answer));
            assert_eq!(
                question.parse::<Board>().unwrap().rate().unwrap().rating.to_string(),
                *rating
            );
        }
        let forms: HashSet<Board> =
            rows.iter().map(|row| row[1].parse::<Board>().unwrap().canonical()).collect();
        assert_eq!(rows.len(), copies * forms.len());
        forms
    });
    assert_eq!(train.len() + test.len(), 1000);
    assert!((70..130).contains(&test.len()) && train.is_disjoint(&test));
}
