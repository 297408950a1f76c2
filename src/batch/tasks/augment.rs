//! `augment`: disguised copies of each puzzle and its solution.

use std::num::NonZeroU64;
use std::ops::Range;

use crate::batch::job::Job;
use crate::batch::task::{Backlog, GivenSolutions, Left, Needs, Outline, Processed, Task};
use crate::batch::work::Work;
use crate::board::Grid;
use crate::error::Error;
use crate::format::write::{Column, Plain, Values};
use crate::format::{Flaw, Record};
use crate::input::Input;
use crate::output::{Identity, SEED};
use crate::report::{INVALID, Summary, plural};
use crate::solve::{Solver, Status};
use crate::symmetry::GridTransform;

const AUGMENTED: &str = "augmented";
const COPIES: &str = "copies";

impl Job {
    /// Writes random equivalents of each puzzle and of its solution, by
    /// [`Transform::seeded`](crate::Transform::seeded). Records are numbered through all inputs,
    /// invalid ones included.
    ///
    /// ```
    /// use gridmill::batch::{Input, Job, Output};
    /// use gridmill::{Generator, Transform};
    ///
    /// let puzzle = Generator::new(1).puzzles(0..1)?[0].puzzle;
    /// let mut copies = Vec::new();
    /// Job::augment(3.try_into()?, 7, [Input::bytes("example", puzzle.to_string())])
    ///     .run(Output::Stream(&mut copies), |_| {})?;
    /// let last = Transform::seeded(7, 0, 2).apply(&puzzle);
    /// assert!(copies.ends_with(format!("{last}\n").as_bytes()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn augment(copies: NonZeroU64, seed: u64, inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(inputs, move || Augment { copies: copies.get(), seed })
    }
}

struct Augment {
    copies: u64,
    seed: u64,
}

impl Task for Augment {
    fn outline(&self) -> Outline {
        let needs = Needs {
            solutions: GivenSolutions::Always,
            numbers: true,
            passes_fields: true,
            ..Needs::default()
        };
        let outline = Outline::new::<Disguised>("augment", &[AUGMENTED, INVALID]);
        let grain = (outline.grain as u64 / self.copies).max(1) as usize;
        let reason = "with over 16384 copies, a record may outlast many checkpoints";
        let why_not_resumable = (self.copies > 16384).then_some(("augment", reason));
        Outline { grain, why_not_resumable, ..outline.totalling(&[COPIES]).reading(needs) }
    }

    fn identify(&self, identity: &mut Identity) {
        let Self { copies, seed } = self;
        identity.set("copies", copies);
        identity.set(SEED, seed);
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        let shows_solutions = work.shows("solution");
        let needs_solving = |record: &Record| {
            shows_solutions && matches!(record.solution(), None | Some(Err(Flaw::Missing)))
        };
        let (mut numbers, mut unfinished) = (work.next_number().., None);
        work.each_solved_by(Solver::new(), Some(&needs_solving), |work, record, outcome| {
            let (Some(number), Some(puzzle)) = (numbers.next(), record.grid().cloned()) else {
                return work.count(record, INVALID);
            };
            work.count(record, AUGMENTED);
            work.count_dropped_solution(record);
            let is_found = needs_solving(record) && outcome.status == Status::Unique;
            let solution =
                record.given_solution().or(outcome.solution.as_ref().filter(|_| is_found)).cloned();
            let mut copies =
                Copies { seed: self.seed, number, puzzle, solution, left: 0..self.copies };
            if !copies.write(record, work) {
                // The piece is full, so this is the last record that it takes.
                unfinished = Some(Box::new((record.clone(), copies)) as Box<dyn Backlog>);
            }
        });
        Ok(unfinished)
    }

    fn summarize(&self, summary: &mut Summary) {
        summary.state("seed", self.seed);
        if let copies @ 1.. = summary.count(COPIES) {
            summary.say(format!("{} from seed {}", plural(copies, "puzzle"), self.seed));
        }
    }
}

/// The copies of one record that are not yet written.
struct Copies {
    seed: u64,
    /// The record's number among all the job's, from 0.
    number: u64,
    puzzle: Grid,
    solution: Option<Grid>,
    left: Range<u64>,
}

impl Copies {
    /// Writes as many as there is room for. True if none is left.
    fn write(&mut self, record: &Record, work: &mut Work<'_>) -> bool {
        let first = self.left.start;
        while work.has_room()
            && let Some(copy) = self.left.next()
        {
            let transform =
                GridTransform::seeded(self.puzzle.shape(), self.seed, self.number, copy);
            let solution = self.solution.as_ref().map(|solution| transform.apply(solution));
            let row = Disguised { copy, puzzle: transform.apply(&self.puzzle), solution };
            if copy == 0 { work.write(record, &row) } else { work.write_another(record, &row) }
        }
        work.tally.add(COPIES, self.left.start - first);
        self.left.is_empty()
    }
}

impl Backlog for (Record, Copies) {
    fn go_on(&mut self, work: &mut Work<'_>) -> Result<Left, Error> {
        let (record, copies) = self;
        Ok(if copies.write(record, work) { Left::Nothing } else { Left::PartOfARecord })
    }
}

struct Disguised {
    copy: u64,
    puzzle: Grid,
    solution: Option<Grid>,
}

impl Values for Disguised {
    const COLUMNS: &[Column<Self>] = &[
        Column::LINE,
        Column::integer("copy", |_, row| Some(row.copy)),
        Column::board("puzzle", |_, row| Some(&row.puzzle)),
        Column::board("solution", |_, row| row.solution.as_ref()),
    ];

    fn plain<'a>(&'a self, _: &'a Record) -> Plain<'a> {
        match &self.solution {
            Some(solution) => Plain::Pair(&self.puzzle, solution),
            None => Plain::Answer(Some(&self.puzzle), None),
        }
    }
}
