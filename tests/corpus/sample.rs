use std::collections::HashSet;

use super::*;

/// SplitMix64 as its authors publish it.
fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

/// Ten rows in the group `small`, and the rest in `a` and `b`.
fn table(rows: usize) -> (Sandbox, Vec<&'static str>) {
    let groups: Vec<_> =
        (0..rows).map(|row| if row < 10 { "small" } else { ["a", "b"][row % 2] }).collect();
    let lines: String =
        groups.iter().enumerate().map(|(id, group)| format!("{id},{UNIQUE},{group}\n")).collect();
    (Sandbox::with("in.csv", format!("id,puzzle,kind\n{lines}")), groups)
}

fn ids(output: &str) -> Vec<usize> {
    output.lines().skip(1).map(|id| id.parse().unwrap()).collect()
}

#[test]
fn a_seed_stands_for_the_documented_draw_on_any_threads() {
    let ((sandbox, groups), mut state) = (table(9000), 7);
    let mut tickets: Vec<_> =
        (0..9000).map(|id| (split_mix(&mut state), split_mix(&mut state), id)).collect();
    tickets.sort_unstable();
    let lowest = |group| {
        tickets.iter().filter(|ticket| groups[ticket.2] == group).take(25).collect::<Vec<_>>()
    };
    let mut drawn = ["small", "a", "b"].map(lowest).concat();
    drawn.sort_by_key(|ticket| ticket.1);
    for threads in [1, 3] {
        let run = sandbox
            .run(&format!("sample in.csv -n 25 --group kind --seed 7 --columns id -j{threads}"));
        let run = run.expect(0, &["60 sampled", "the smallest, \"small\", had 10"]);
        assert_eq!(ids(&run.stdout), drawn.iter().map(|ticket| ticket.2).collect::<Vec<_>>());
    }
}

#[test]
fn with_no_number_all_records_are_shuffled() {
    let drawn = ids(&table(100).0.run("sample in.csv --seed 1 --columns id").expect(0, &[]).stdout);
    assert!(!drawn.is_sorted() && drawn.len() == 100);
    assert_eq!(HashSet::<usize>::from_iter(drawn), (0..100).collect());
}

#[test]
fn a_list_can_be_balanced_by_its_clues() {
    let sandbox = Sandbox::new();
    let lines = text(&puzzles::sample("typical.txt"));
    let drawn = sandbox.feed("sample -n 1 --seed 1 --group clues", &lines).expect(0, &[]).stdout;
    let blanks =
        |text: &str| text.lines().map(|line| line.matches('.').count()).collect::<HashSet<_>>();
    assert_eq!((blanks(&drawn), drawn.lines().count()), (blanks(&lines), blanks(&lines).len()));
}
