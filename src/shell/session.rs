//! What each command does, and what it says.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};
use gridmill::logic::{Difficulty, Hint, Rating, Step, Technique};
use gridmill::{Generator, GridLocation, Shape, Solver, Status, Stoppable, Symmetry};

use super::cells::symbol;
use super::command::{Command, Detail, MANUAL};
use super::game::{Game, Position};
use super::presets::PRESETS;
use super::{draw, storage};
use crate::seed::random_seed;
use crate::terminal::printable;

pub struct Session {
    game: Game,
    has_color: bool,
    interrupted: Arc<AtomicBool>,
    /// The files written so far, which may be written again.
    saved: HashSet<String>,
}

impl Session {
    pub fn new(has_color: bool, interrupted: Arc<AtomicBool>) -> Self {
        Self { game: Game::default(), has_color, interrupted, saved: HashSet::new() }
    }

    pub fn shape(&self) -> Shape {
        self.game.position.board.shape()
    }

    /// The reply. A command that fails changes nothing.
    pub fn execute(&mut self, command: Command) -> Result<String> {
        let position = self.game.position.clone();
        match command {
            Command::Help(topic) => Ok(help(topic.as_deref())),
            Command::Load { file, number } => {
                let position = storage::load(&file, number, &self.interrupted)?;
                Ok(self.start(position, "Loaded"))
            }
            Command::Preset(None) => Ok(list_presets()),
            Command::Preset(Some(name)) => {
                let preset = PRESETS.iter().find(|preset| preset.name == name);
                let preset = preset.with_context(|| {
                    format!("{name} is no preset. These are:\n{}", list_presets())
                })?;
                Ok(self.start(Position::new(preset.puzzle.parse()?), &format!("Preset {name}")))
            }
            Command::New { difficulty, seed, shape } => self.generate(difficulty, seed, shape),
            Command::Show => Ok(self.show("")),
            Command::Candidates(None) => Ok(position.sheet().to_string()),
            Command::Candidates(Some(location)) => Ok(match position.board.at(location) {
                Some(digit) => format!("{location} holds {}.", symbol(digit)),
                None => {
                    let digits =
                        position.sheet().candidates(location).map(|it| symbol(it).to_string());
                    format!("{location}: {{{}}}", Vec::from_iter(digits).join(", "))
                }
            }),
            Command::Set { location, digit, is_forced } => self.set(location, digit, is_forced),
            Command::Clear(location) => {
                let cleared = position.with(location, None)?;
                ensure!(position.board.at(location).is_some(), "{location} is empty already.");
                Ok(self.go_to(cleared, ""))
            }
            Command::Mark(location, digits) => {
                Ok(self.go_to(position.with_marks(location, |marks| marks | &digits)?, ""))
            }
            Command::Unmark(location, digits) => {
                let rubbed = position.with_marks(location, |marks| marks - &digits)?;
                ensure!(rubbed != position, "{location} has no such pencil mark.");
                Ok(self.go_to(rubbed, ""))
            }
            Command::Check => position.check().map(|()| match position.empty_count() {
                0 => "Solved.".to_owned(),
                empty => format!("No mistakes so far. {empty} to go."),
            }),
            Command::Hint(detail) => Ok(next_step(&position)?
                .map_or_else(|end| end, |step| hint(&step, detail, self.shape()))),
            Command::Step => self.step(),
            Command::Deduce => deduce(position).map(|(position, news)| self.go_to(position, &news)),
            Command::Solve => solve(position).map(|(position, news)| self.go_to(position, &news)),
            Command::Undo => self.game.undo().map(|()| self.show("Undone.")),
            Command::Redo => self.game.redo().map(|()| self.show("Redone.")),
            Command::Restart => Ok(self.go_to(Position::new(position.clues), "Back to the clues.")),
            Command::Save { file, is_forced } => {
                storage::save(&position, &file, is_forced || self.saved.contains(&file))?;
                let reply = format!("Saved {}.", printable(&file));
                self.saved.insert(file);
                Ok(reply)
            }
            Command::Quit => Ok(String::new()),
        }
    }

    /// The grid, then the news, and a word if the puzzle is done.
    fn show(&self, news: &str) -> String {
        let position = &self.game.position;
        let solved = if position.board.is_solved() { "Solved." } else { "" };
        let parts = [&draw::grid(position, self.has_color), news, solved];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn go_to(&mut self, position: Position, news: &str) -> String {
        self.game.go_to(position);
        self.show(news)
    }

    fn start(&mut self, position: Position, title: &str) -> String {
        let puzzle = &position.clues;
        let verdict = match puzzle.rate() {
            Ok(grade) => format!("rated {}", grade.rating),
            Err(Status::Unsolvable) => "no solution".to_owned(),
            Err(_) => "more than one solution".to_owned(),
        };
        let news = format!("{title}: {} clues, {verdict}.", puzzle.clue_count());
        self.go_to(position, &news)
    }

    fn generate(
        &mut self,
        difficulty: Option<Difficulty>,
        seed: Option<u64>,
        shape: Shape,
    ) -> Result<String> {
        // All 4x4 puzzles are easy.
        let difficulty = difficulty.unwrap_or(if shape.size() == 4 {
            Difficulty::Easy
        } else {
            Difficulty::Medium
        });
        let seed = seed.unwrap_or_else(|| random_seed() % 1_000_000);
        let generator = Generator::new(seed)
            .shape(shape)
            .symmetry(Symmetry::Rotate180)
            .ratings(difficulty.ratings());
        let is_interrupted = || self.interrupted.load(Ordering::Relaxed);
        let made = generator.until(is_interrupted).grid_puzzles(0..1)?.remove(0);
        Ok(self.start(Position::new(made.puzzle), &format!("New {difficulty} puzzle, seed {seed}")))
    }

    fn set(&mut self, location: GridLocation, digit: u8, is_forced: bool) -> Result<String> {
        let position = self.game.position.with(location, Some(digit))?;
        let (own, digit) = ((location.row(), location.column()), symbol(digit));
        let rival =
            position.board.conflicts().find_map(|clash| match (clash.first, clash.second) {
                (first, other) | (other, first) if first == own => {
                    GridLocation::new(other.0, other.1)
                }
                _ => None,
            });
        let news = match rival {
            Some(rival) if is_forced => format!("{location} clashes with {rival}."),
            Some(rival) => bail!(
                "{location} cannot be {digit} while {rival} is. \
                 To write it anyway: set {location} {digit}!"
            ),
            None => String::new(),
        };
        Ok(self.go_to(position, &news))
    }

    fn step(&mut self) -> Result<String> {
        let mut position = self.game.position.clone();
        Ok(match next_step(&position)? {
            Ok(step) => {
                let news = tell(&step);
                position.take(step);
                self.go_to(position, &news)
            }
            Err(end) => end,
        })
    }
}

/// The next deduction, or else why there is none. A mistake on the board is an error, since
/// anything would follow from it.
fn next_step(position: &Position) -> Result<Result<Step<GridLocation>, String>> {
    ensure!(position.board.clue_count() > 0, "The board is empty. Type new, preset or load first.");
    position.check()?;
    match position.hint()? {
        Hint::Step(step) if step.technique() != Technique::Reveal => Ok(Ok(step)),
        Hint::Step(_) => Ok(Err(why_stuck(position.sheet().status()).into())),
        Hint::Mistake(mistake) => bail!("{mistake}"),
        Hint::Solved => Ok(Err("The puzzle is solved.".into())),
    }
}

fn why_stuck(status: Status) -> &'static str {
    match status {
        Status::Multiple => "Nothing more follows: the board has more than one solution.",
        _ => "The rest is too hard for these techniques.",
    }
}

fn tell(step: &Step<GridLocation>) -> String {
    format!("{} ({}): {step}", step.technique(), step.rating())
}

fn hint(step: &Step<GridLocation>, detail: Detail, shape: Shape) -> String {
    let technique = format!("Try this technique: {}", step.technique());
    match detail {
        Detail::Technique => format!("{technique}. Type hint region to learn where."),
        Detail::Region => {
            format!("{technique}, in {}. Type hint for the whole step.", region(step, shape))
        }
        Detail::Everything => tell(step),
    }
}

/// The units of the step's pattern. If it has none, as a naked single or a chain, the box that it acts on.
fn region(step: &Step<GridLocation>, shape: Shape) -> String {
    let units: Vec<String> = step.units().map(|unit| unit.to_string()).collect();
    match step.placements().iter().chain(step.eliminations()).next() {
        Some(result) if units.is_empty() => {
            let (band, stack) = (
                result.location.row() / shape.box_rows(),
                result.location.column() / shape.box_columns(),
            );
            format!("box {}", band * shape.box_rows() + stack + 1)
        }
        _ => units.join(" and "),
    }
}

fn deduce(mut position: Position) -> Result<(Position, String)> {
    position.check()?;
    // From the entries alone, so that a fresh puzzle gets the steps that its rating stands for.
    let explanation = position.board.explain(Rating::NESTED);
    let hardest = explanation.steps.iter().rev().max_by_key(|step| step.rating());
    let mut news = match (explanation.steps.len(), hardest) {
        (_, None) => "No step to take.".to_owned(),
        (1, Some(step)) => format!("1 step: {} ({}).", step.technique(), step.rating()),
        (steps, Some(step)) => {
            format!("{steps} steps; the hardest was {} ({}).", step.technique(), step.rating())
        }
    };
    if !explanation.sheet.board().is_solved() {
        news = format!("{news}\n{}", why_stuck(explanation.sheet.status()));
    }
    explanation.steps.into_iter().for_each(|step| position.take(step));
    Ok((position, news))
}

fn solve(position: Position) -> Result<(Position, String)> {
    let (mut position, mut news) = deduce(position)?;
    let empty = position.empty_count();
    if empty > 0 {
        position.board =
            Solver::new().solve_grid(&position.board).solution.context("There is no solution.")?;
        news += &format!("\nSearch filled the other {empty} cells.");
    }
    Ok((position, news))
}

/// All commands, unless `topic` names one.
fn help(topic: Option<&str>) -> String {
    let topic = topic.filter(|topic| MANUAL.iter().any(|entry| entry.0 == *topic));
    let entries = MANUAL.iter().filter(|entry| topic.is_none_or(|topic| entry.0 == topic));
    let line = |(name, arguments, summary): &_| {
        format!("  {:<25}{summary}", format!("{name} {arguments}"))
    };
    entries.map(line).collect::<Vec<_>>().join("\n")
}

fn list_presets() -> String {
    PRESETS.map(|preset| format!("  {:<12}{}", preset.name, preset.summary)).join("\n")
}
