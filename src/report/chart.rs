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
}

impl Chart {
    /// The clues, the guesses and, if any puzzle was rated, the ratings.
    pub(super) fn histograms(tally: &Tally) -> Vec<Self> {
        let mut charts = vec![
            Self::on_scale(tally, CLUES, "Clues", |clues| clues.to_string()),
            Self::on_scale(tally, GUESSES, "Guesses", guess_range),
        ];
        let rated = tally.get(RATED);
        if rated > 0 {
            let is_sample = rated < tally.get(Status::Unique.name());
            let sample = is_sample.then(|| format!(" of a sample of {}", grouped(rated)));
            let counts = tally.histogram(RATINGS).iter().copied().enumerate();
            let label = |(index, count)| (Rating::from_index(index).to_string(), count);
            charts.push(Self {
                name: RATINGS,
                title: format!("Ratings{}", sample.unwrap_or_default()),
                bars: counts.filter(|&(_, count)| count > 0).map(label).collect(),
            });
        }
        charts
    }

    fn on_scale(
        tally: &Tally,
        name: &'static str,
        title: &str,
        label: fn(usize) -> String,
    ) -> Self {
        let counts = tally.histogram(name).iter().copied().enumerate();
        let scale = counts.skip_while(|&(_, count)| count == 0);
        let bars = scale.map(|(index, count)| (label(index), count)).collect();
        Self { name, title: title.into(), bars }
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
