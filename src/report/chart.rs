//! The figures and histograms that describe a corpus.

use super::tally::{CLUES, GUESSES, RATED, RATINGS, Tally};
use super::words::grouped;
use crate::logic::Rating;
use crate::solve::Status;

/// A number that says much about a corpus, and the words that follow it.
pub(crate) struct Headline {
    pub(crate) number: u64,
    pub(crate) words: String,
}

pub(crate) struct Chart {
    /// Its name in JSON and CSV.
    pub(crate) name: &'static str,
    pub(crate) title: String,
    /// Labels and counts. A scale has no gaps, so some counts may be 0.
    pub(crate) bars: Vec<(String, u64)>,
    /// The first bar's place on the scale. Round places get the labels, if not all bars can.
    pub(super) start: usize,
}

impl Chart {
    /// The clues, the guesses and, if any puzzle was rated, the ratings.
    pub(super) fn histograms(tally: &Tally) -> Vec<Self> {
        let mut charts = vec![
            Self::on_scale(tally.histogram(CLUES), CLUES, "Clues", |clues| clues.to_string()),
            Self::on_scale(tally.histogram(GUESSES), GUESSES, "Guesses", guess_range),
        ];
        let rated = tally.get(RATED);
        if rated > 0 {
            let is_sample = rated < tally.get(Status::Unique.name());
            let sample = is_sample.then(|| format!(" of a sample of {}", grouped(rated)));
            charts.push(Self::ratings(tally, &format!("Ratings{}", sample.unwrap_or_default())));
        }
        charts
    }

    /// A lower bound such as `9.5+` stands where 9.5 would, or else after the highest number.
    fn ratings(tally: &Tally, title: &str) -> Self {
        let mut counts = tally.histogram(RATINGS).to_vec();
        let first_bound = Rating::ZERO.or_more().index().min(counts.len());
        let bounds = (first_bound..).map(Rating::from_index).zip(counts.split_off(first_bound));
        let bounds = Vec::from_iter(bounds.filter(|&(_, count)| count > 0));
        let end = counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
        counts.truncate(
            bounds.first().map_or(end, |(bound, _)| end.max(bound.index() - first_bound)),
        );
        let label = |index| Rating::from_index(index).to_string();
        let mut chart = Self::on_scale(&counts, RATINGS, title, label);
        chart.bars.extend(bounds.into_iter().map(|(bound, count)| (bound.to_string(), count)));
        chart
    }

    fn on_scale(
        counts: &[u64],
        name: &'static str,
        title: &str,
        label: fn(usize) -> String,
    ) -> Self {
        let start = counts.iter().take_while(|&&count| count == 0).count();
        let bars = (start..counts.len()).map(|index| (label(index), counts[index])).collect();
        Self { name, title: title.into(), bars, start }
    }

    pub(crate) fn filled_bars(&self) -> impl Iterator<Item = &(String, u64)> {
        self.bars.iter().filter(|(_, count)| *count > 0)
    }

    pub(crate) fn total(&self) -> u64 {
        self.bars.iter().map(|(_, count)| count).sum()
    }

    pub(crate) fn tallest(&self) -> u64 {
        self.bars.iter().map(|&(_, count)| count).fold(0, u64::max)
    }
}

fn guess_range(bits: usize) -> String {
    let range = 1u128.checked_shl(bits as u32).map(|end| (end / 2, end - 1)).unwrap_or_default();
    if bits < 2 { bits.to_string() } else { format!("{}-{}", range.0, range.1) }
}
