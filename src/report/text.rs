//! A summary's figures and histograms as text.

use super::chart::Headline;
use super::summary::Summary;
use super::words::{bar, grouped, percent};

const BAR_WIDTH: u64 = 40;

impl Summary {
    pub(crate) fn to_text(&self) -> String {
        let width = grouped(self.records()).len();
        let mut text = String::new();
        for Headline { number, words } in &self.headlines {
            text += &format!("{:>width$} {words}\n", grouped(*number));
        }
        for chart in self.charts() {
            text += &format!("\n{}\n", chart.title);
            for (label, count) in chart.filled_bars() {
                let (share, bar) =
                    (percent(*count, chart.total()), bar(*count, chart.tallest(), BAR_WIDTH));
                text += &format!("{label:>12}  {:>width$} {share:>7}  {bar}\n", grouped(*count));
            }
        }
        text
    }
}
