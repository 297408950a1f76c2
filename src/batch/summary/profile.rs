//! A corpus in figures and histograms: what `stats` writes.

use std::fmt::{self, Write};

use serde_json::Value;

use super::{Summary, grouped, guess_range, plural};
use crate::batch::tally::{Count, Histogram};
use crate::batch::{Equivalence, Format};
use crate::logic::Rating;

const BAR_WIDTH: u64 = 40;

pub(super) struct Chart {
    /// Its name in JSON and CSV.
    pub(super) name: &'static str,
    pub(super) title: String,
    /// Labels and counts. A scale has no gaps, so some counts may be 0.
    pub(super) bars: Vec<(String, u64)>,
}

impl Chart {
    fn on_scale(
        name: &'static str,
        title: &str,
        counts: &Histogram,
        label: fn(usize) -> String,
    ) -> Self {
        let mut indices = counts.bars().map(|(index, _)| index);
        let scale = indices.next().map_or(0..0, |first| first..indices.last().unwrap_or(first) + 1);
        let bars = scale.map(|index| (label(index), counts.get(index))).collect();
        Self { name, title: title.into(), bars }
    }

    pub(super) fn filled_bars(&self) -> impl Iterator<Item = &(String, u64)> {
        self.bars.iter().filter(|(_, count)| *count > 0)
    }

    pub(super) fn total(&self) -> u64 {
        self.bars.iter().map(|(_, count)| count).sum()
    }

    pub(super) fn tallest(&self) -> u64 {
        self.bars.iter().map(|&(_, count)| count).fold(0, u64::max)
    }
}

/// A number that says much about a corpus, and the words that follow it.
pub(super) struct Headline {
    pub(super) number: u64,
    pub(super) words: String,
}

impl Summary {
    pub(in crate::batch) fn describe(&self, format: Format) -> String {
        let mut text = String::new();
        match format {
            Format::Lines | Format::Grid => self.write_text(&mut text),
            Format::Csv => self.write_csv(&mut text),
            Format::Jsonl => writeln!(text, "{}", Value::from(self.findings())),
        }
        .expect("a String takes any write");
        text
    }

    pub(super) fn histograms(&self) -> Vec<Chart> {
        let mut charts = vec![
            Chart::on_scale("clues", "Clues", &self.tally.clues, |clues| clues.to_string()),
            Chart::on_scale("guesses", "Guesses", &self.tally.guesses, guess_range),
        ];
        let rated = self.tally.get(Count::Rated);
        if rated > 0 {
            let is_sample = rated < self.tally.get(Count::Unique);
            let sample = is_sample.then(|| format!(" of a sample of {}", grouped(rated)));
            let ratings = self.tally.ratings.bars();
            charts.push(Chart {
                name: "ratings",
                title: format!("Ratings{}", sample.unwrap_or_default()),
                bars: ratings
                    .map(|(index, count)| (Rating::from_index(index).to_string(), count))
                    .collect(),
            });
        }
        charts
    }

    /// The statuses and the histograms that have something to show.
    pub(super) fn charts(&self) -> impl Iterator<Item = Chart> {
        let bars = self.statuses().map(|(name, count)| (name.into(), count)).collect();
        let statuses = Chart { name: "status", title: "Status".into(), bars };
        [statuses].into_iter().chain(self.histograms()).filter(|chart| chart.total() > 0)
    }

    pub(super) fn headlines(&self) -> Vec<Headline> {
        let records = self.records();
        let mut headlines = vec![Headline {
            number: records,
            words: if records == 1 { "record" } else { "records" }.into(),
        }];
        if !self.is_survey() {
            return headlines;
        }
        let (unique, puzzles) =
            (self.tally.get(Count::Unique), records - self.tally.get(Count::Invalid));
        let likeness = match self.equivalence.unwrap_or_default() {
            Equivalence::Exact => "equal to an earlier one",
            Equivalence::Puzzle => "equivalent to an earlier one",
            Equivalence::Solution => "with a solution equivalent to an earlier one's",
        };
        let shares = [
            (Count::Unique, plural(puzzles, "puzzle"), puzzles, "with exactly one solution"),
            (Count::Minimal, plural(unique, "unique puzzle"), unique, "with no clue to spare"),
            (Count::Duplicate, plural(puzzles, "puzzle"), puzzles, likeness),
        ];
        headlines.extend(shares.map(|(kind, among, whole, meaning)| {
            let number = self.tally.get(kind);
            let words =
                format!("{}: {} of {among}, {meaning}", kind.name(), percent(number, whole));
            Headline { number, words }
        }));
        headlines
    }

    fn write_text(&self, out: &mut String) -> fmt::Result {
        let width = grouped(self.records()).len();
        for Headline { number, words } in self.headlines() {
            writeln!(out, "{:>width$} {words}", grouped(number))?;
        }
        for chart in self.charts() {
            writeln!(out, "\n{}", chart.title)?;
            for (label, count) in chart.filled_bars() {
                let bar =
                    "#".repeat(count.saturating_mul(BAR_WIDTH).div_ceil(chart.tallest()) as usize);
                let share = percent(*count, chart.total());
                writeln!(out, "{label:>12}  {:>width$} {share:>7}  {bar}", grouped(*count))?;
            }
        }
        Ok(())
    }

    fn write_csv(&self, out: &mut String) -> fmt::Result {
        writeln!(out, "table,value,count\ntotal,records,{}", self.records())?;
        self.totals().try_for_each(|(name, count)| writeln!(out, "total,{name},{count}"))?;
        for chart in self.charts() {
            chart
                .filled_bars()
                .try_for_each(|(label, count)| writeln!(out, "{},{label},{count}", chart.name))?;
        }
        Ok(())
    }
}

/// Only none is `0.0%` and only all is `100.0%`: one bad puzzle in a million must show.
pub(super) fn percent(part: u64, whole: u64) -> String {
    match 100.0 * part as f64 / whole.max(1) as f64 {
        ..0.1 if part > 0 => "<0.1%".into(),
        99.9.. if part < whole => "99.9%".into(),
        share => format!("{share:.1}%"),
    }
}
