//! Nested chains.

use std::collections::BTreeSet;

use gridmill::Transform;
use gridmill::logic::{Ending, Inference, Rating, Step, Technique};

use super::{NEEDS_NESTING, board, check_steps, rated, rating};

/// AI Escargot and the Golden Nugget, with their published ratings. Between them they need the
/// first three levels.
const FAMOUS: [(&str, f64); 2] = [
    (NEEDS_NESTING, 10.5),
    (".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....", 11.9),
];

/// The nodes of a proof as the scale counts them: the ancestors of the end of each case, or of both
/// sides of a contradiction, and the nodes of all inner chains.
fn nodes(chains: &[&[Inference]]) -> usize {
    let ancestors = |chain: &[Inference], end: usize| {
        let mut found = BTreeSet::from([end]);
        for index in (0..=end).rev() {
            if found.contains(&index) {
                found.extend(&chain[index].causes);
            }
        }
        found.len()
    };
    let outer = |chain: &&[Inference]| {
        let last = chain[chain.len() - 1].fact.candidate;
        let ends = (0..chain.len()).filter(|&index| chain[index].fact.candidate == last);
        ends.map(|end| ancestors(chain, end)).sum::<usize>()
    };
    let inner = |link: &Inference| nodes(&link.inner_chains().collect::<Vec<_>>());
    chains.iter().map(outer).chain(chains.iter().copied().flatten().map(inner)).sum()
}

/// The rating of a nested step before its length is added, in tenths.
fn base(step: &Step) -> usize {
    let limits = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 1536];
    let nodes = nodes(&step.chains().collect::<Vec<_>>());
    let length = limits.iter().filter(|&&limit| nodes - 2 > limit).count();
    (step.rating().to_f64() * 10.0).round() as usize - length
}

#[test]
fn famous_puzzles_are_solved_by_sound_steps_and_get_their_published_ratings() {
    let mut bases = BTreeSet::new();
    for (puzzle, published) in FAMOUS {
        let explanation = board(puzzle).explain_nested(Rating::NESTED);
        assert_eq!(explanation.ending, Ending::Solved);
        let steps = check_steps(puzzle, explanation);
        let hardest = steps.iter().map(Step::rating).max().unwrap();
        assert!((hardest.to_f64() - published).abs() < 0.15, "{hardest} for {puzzle}");
        let nested = steps.iter().filter(|step| step.technique() == Technique::NestedChains);
        bases.extend(nested.map(base));
    }
    assert_eq!(bases, BTreeSet::from([95, 100, 105]));
}

#[test]
fn equivalent_puzzles_get_one_grade_which_sums_up_the_explanation() {
    let puzzle = board(NEEDS_NESTING);
    let (grade, steps) =
        (puzzle.rate_nested().unwrap(), puzzle.explain_nested(Rating::NESTED).steps);
    assert_eq!(Transform::seeded(1, 2, 3).apply(&puzzle).rate_nested(), Ok(grade));
    assert_eq!(
        (grade.steps, Some(grade.rating)),
        (steps.len(), steps.iter().map(Step::rating).max())
    );
    assert!(grade.is_nested() && grade.hardest == Some(Technique::NestedChains));
}

#[test]
fn nesting_changes_nothing_for_a_board_that_has_no_use_for_it() {
    for (puzzle, _) in rated().into_iter().step_by(4) {
        assert_eq!(board(puzzle).rate_nested(), board(puzzle).rate());
    }
    let several = board(&NEEDS_NESTING[..70]);
    assert_eq!(several.explain_nested(Rating::NESTED).steps, several.explain(Rating::NESTED).steps);
}

#[test]
fn an_explanation_stops_before_a_nested_step_that_is_too_hard() {
    let (puzzle, most) = (NEEDS_NESTING, rating("10.3"));
    let (all, some) =
        (board(puzzle).explain_nested(Rating::NESTED), board(puzzle).explain_nested(most));
    assert_eq!(some.ending, Ending::TooHard);
    assert!(all.steps.iter().take_while(|step| step.rating() <= most).eq(&some.steps));
}
