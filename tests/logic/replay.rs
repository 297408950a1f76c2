//! Replays steps on plain sets, and checks each link of each chain from the rules of Sudoku alone.

use std::collections::BTreeSet;

use gridmill::logic::{Candidate, Fact, Inference, Step, Technique};

/// A cell's index and a digit.
pub type Mark = (usize, u8);

pub fn mark(candidate: &Candidate) -> Mark {
    (candidate.location.index(), candidate.digit.get())
}

fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

fn are_rivals(a: Mark, b: Mark) -> bool {
    let share_a_unit = units(a.0).iter().any(|unit| units(b.0).contains(unit));
    a != b && (a.0 == b.0 || a.1 == b.1 && share_a_unit)
}

#[derive(Clone)]
pub struct Replay {
    pub cells: Vec<u8>,
    pub marks: BTreeSet<Mark>,
}

impl Replay {
    pub fn new(puzzle: &str) -> Self {
        let marks = (0..81).flat_map(|cell| (1..=9).map(move |digit| (cell, digit))).collect();
        let mut replay = Self { cells: vec![b'.'; 81], marks };
        for (cell, clue) in puzzle.bytes().enumerate().filter(|&(_, clue)| clue != b'.') {
            replay.write((cell, clue - b'0'));
        }
        replay
    }

    fn write(&mut self, placed: Mark) {
        self.cells[placed.0] = b'0' + placed.1;
        self.marks.retain(|&other| other != placed && !are_rivals(placed, other));
    }

    pub fn board(&self) -> String {
        String::from_utf8(self.cells.clone()).unwrap()
    }

    /// Checks that the changes are to candidates, and that they agree with all `solutions`.
    pub fn change(&mut self, placements: &[Mark], eliminations: &[Mark], solutions: &[String]) {
        assert!(placements.len() + eliminations.len() > 0);
        let holds =
            |(cell, digit): Mark| solutions.iter().map(move |s| s.as_bytes()[cell] == b'0' + digit);
        for &mark in eliminations {
            assert!(self.marks.remove(&mark), "{mark:?} is no candidate");
            assert!(holds(mark).all(|holds| !holds), "{mark:?} is in a solution");
        }
        for &mark in placements {
            assert!(self.marks.contains(&mark), "{mark:?} is no candidate");
            assert!(holds(mark).all(|holds| holds), "{mark:?} is not in every solution");
            self.write(mark);
        }
    }

    pub fn take(&mut self, step: &Step, solutions: &[String]) {
        let facts = |candidates: &[Candidate], holds| {
            candidates.iter().map(|&candidate| Fact { candidate, holds }).collect::<Vec<_>>()
        };
        let concluded =
            [facts(step.placements(), true), facts(step.eliminations(), false)].concat();
        self.check_proof(&step.chains().collect::<Vec<_>>(), &concluded, step);
        let marks = |candidates: &[Candidate]| candidates.iter().map(mark).collect::<Vec<_>>();
        self.change(&marks(step.placements()), &marks(step.eliminations()), solutions);
    }

    /// The candidates of a mark's cell, and those of its digit in each of its units.
    fn choices(&self, (cell, digit): Mark) -> Vec<BTreeSet<Mark>> {
        let in_unit = |unit| {
            let cells = (0..81).filter(|&other| units(other).contains(&unit));
            cells.map(|other| (other, digit)).filter(|other| self.marks.contains(other)).collect()
        };
        let in_cell = self.marks.range((cell, 1)..=(cell, 9)).copied().collect();
        units(cell).into_iter().map(in_unit).chain([in_cell]).collect()
    }

    fn check_proof(&self, chains: &[&[Inference]], concluded: &[Fact], step: &Step) {
        chains.iter().for_each(|chain| self.check_links(chain, step));
        assert!(self.adds_up(chains, concluded), "{step}");
    }

    fn check_links(&self, chain: &[Inference], step: &Step) {
        assert!(chain[0].causes.is_empty() && self.marks.contains(&mark(&chain[0].fact.candidate)));
        for (index, link) in chain.iter().enumerate().skip(1) {
            let own = mark(&link.fact.candidate);
            assert!(self.marks.contains(&own) && link.causes.iter().all(|&cause| cause < index));
            let causes: Vec<Fact> = link.causes.iter().map(|&cause| chain[cause].fact).collect();
            let inner: Vec<&[Inference]> = link.inner_chains().collect();
            let follows = match causes[..] {
                // Inner chains may count on the link's causes, and on nothing else of this chain.
                _ if !inner.is_empty() => {
                    let mut within = self.clone();
                    let mut rule_out =
                        |cause: &Fact| !cause.holds && within.marks.remove(&mark(&cause.candidate));
                    assert!(causes.iter().all(&mut rule_out));
                    within.check_proof(&inner, &[link.fact], step);
                    step.technique() == Technique::NestedChains
                }
                [Fact { candidate, holds: true }] => {
                    !link.fact.holds && are_rivals(mark(&candidate), own)
                }
                _ if causes.is_empty() || causes.iter().any(|cause| cause.holds) => false,
                _ if link.fact.holds => {
                    let all = causes.iter().map(|cause| mark(&cause.candidate)).chain([own]);
                    self.choices(own).contains(&all.collect())
                }
                _ => {
                    step.technique() >= Technique::DynamicChainsPlus
                        && self.pattern_rules_out(own, &causes)
                }
            };
            assert!(follows, "link {index} of: {step}");
        }
    }

    /// Whether, without `gone`, assuming `victim` leaves one choice empty or two with rivals only.
    /// That is what locked candidates, pairs and X-wings come to.
    fn pattern_rules_out(&self, victim: Mark, gone: &[Fact]) -> bool {
        let is_left = |&other: &Mark| {
            !are_rivals(victim, other) && gone.iter().all(|fact| mark(&fact.candidate) != other)
        };
        // By cell, and then by unit and digit. Those that are already made stay `None`.
        let mut choices: Vec<Option<Vec<Mark>>> = vec![None; 81 + 27 * 9];
        for &(cell, digit) in &self.marks {
            let in_units = units(cell).map(|unit| 81 + 9 * unit + usize::from(digit) - 1);
            let kept = Some((cell, digit)).filter(is_left);
            for choice in in_units.into_iter().chain([cell]) {
                choices[choice].get_or_insert_default().extend(kept);
            }
        }
        let left: Vec<Vec<Mark>> = choices.into_iter().flatten().collect();
        let forced: Vec<Mark> =
            left.iter().filter(|left| left.len() == 1).map(|left| left[0]).collect();
        left.iter().any(Vec::is_empty)
            || forced.iter().any(|&a| forced.iter().any(|&b| are_rivals(a, b)))
    }

    /// Whether the chains' assumptions and last facts add up to what is concluded.
    fn adds_up(&self, chains: &[&[Inference]], concluded: &[Fact]) -> bool {
        let last = |chain: &[Inference]| chain[chain.len() - 1].fact;
        let opposite = |fact: Fact| Fact { holds: !fact.holds, ..fact };
        match *chains {
            [] => true,
            [cycle] if last(cycle) == cycle[0].fact => concluded.iter().all(|victim| {
                let sees = |link: &&Inference| {
                    are_rivals(mark(&link.fact.candidate), mark(&victim.candidate))
                };
                [true, false]
                    .iter()
                    .all(|&holds| cycle.iter().filter(sees).any(|link| link.fact.holds == holds))
            }),
            [chain] => {
                chain.iter().any(|link| link.fact == opposite(last(chain)))
                    && concluded == [opposite(chain[0].fact)]
            }
            _ => {
                let cases: BTreeSet<Mark> =
                    chains.iter().map(|chain| mark(&chain[0].fact.candidate)).collect();
                let covers_all = chains[0][0].fact == opposite(chains[1][0].fact)
                    || chains.iter().all(|chain| chain[0].fact.holds)
                        && self.choices(mark(&chains[0][0].fact.candidate)).contains(&cases);
                covers_all && chains.iter().all(|chain| concluded == [last(chain)])
            }
        }
    }
}
