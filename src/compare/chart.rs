//! Measured speedup against tree size, and below it simulated speedup against threads.

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;

use super::report::Report;
use super::survey::TreeSurvey;
use super::trial::{Contender, Strategy};
use crate::report::plural;

/// Colours that stay apart for colour-blind readers, from Okabe and Ito.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];

/// The most labels that fit side by side under a chart.
const MOST_TICKS: usize = 8;

/// A chart whose x axis has a log scale.
struct Panel {
    title: String,
    x_label: &'static str,
    ticks: Vec<f64>,
    x_range: [f64; 2],
    curves: Vec<(String, Vec<Point>)>,
}

struct Point {
    x: f64,
    speedup: f64,
    interval: Option<[f64; 2]>,
}

impl Report {
    /// A chart of speedup against tree size, and any simulated curves, as an SVG document.
    pub fn to_svg(&self) -> String {
        let simulation = self.survey.as_ref().filter(|survey| !survey.threads.is_empty());
        let panels = Vec::from_iter([measured(self)].into_iter().chain(simulation.map(simulated)));
        let mut svg = String::new();
        let page =
            SVGBackend::with_string(&mut svg, (800, 480 * panels.len() as u32)).into_drawing_area();
        let drawn = panels
            .iter()
            .zip(page.split_evenly((panels.len(), 1)))
            .try_for_each(|(panel, area)| panel.draw(&area));
        drawn.expect("drawing into a String does not fail");
        drop(page);
        svg
    }
}

fn measured(report: &Report) -> Panel {
    // Batch parallelism does nothing for one tree. One thread is shown only if it is all there is.
    let most_threads =
        report.series.iter().map(|series| series.contender.threads).max().unwrap_or(1);
    let is_shown = |contender: Contender| {
        matches!(contender.strategy, Strategy::Naive | Strategy::Speculate)
            && contender.threads >= most_threads.min(2)
    };
    let shown = report.series.iter().filter(|series| is_shown(series.contender));
    let curves: Vec<(String, Vec<Point>)> = shown
        .map(|series| {
            let points = report.size_classes(series).into_iter().map(|class| Point {
                x: class.nodes,
                speedup: class.speedup.median,
                interval: class.speedup.interval,
            });
            (series.contender.to_string(), points.collect())
        })
        .collect();
    let has_intervals =
        curves.iter().flat_map(|(_, points)| points).any(|it| it.interval.is_some());
    let sizes = || curves.iter().flat_map(|(_, points)| points).map(|point| point.x);
    let smallest = sizes().reduce(f64::min).unwrap_or(1.0) / 1.5;
    let largest = (sizes().fold(1.0, f64::max) * 1.5).max(smallest * 12.0);
    Panel {
        title: format!(
            "Measured{} ({})",
            if has_intervals { ", with 95% intervals" } else { "" },
            report.goal()
        ),
        x_label: "nodes in sequential search",
        ticks: round_numbers(smallest, largest),
        x_range: [smallest, largest],
        curves,
    }
}

fn simulated(survey: &TreeSurvey) -> Panel {
    let threads = || survey.threads.iter().map(|&threads| threads as f64);
    let curves = survey.sizes().map(|forest| {
        let points = [(1.0, 1.0)].into_iter().chain(threads().zip(forest.speedups()));
        let points = points.map(|(x, speedup)| Point { x, speedup, interval: None });
        (
            format!("simulated: trees of about {}", plural(forest.work / forest.trees, "node")),
            points.collect(),
        )
    });
    Panel {
        title: "Simulated, not measured: speculation on more threads".into(),
        x_label: "simulated threads",
        ticks: [1.0].into_iter().chain(threads()).collect(),
        x_range: [0.9, threads().fold(2.0, f64::max) * 1.2],
        curves: curves.collect(),
    }
}

fn round_numbers(smallest: f64, largest: f64) -> Vec<f64> {
    let multiples = |steps: &[f64]| -> Vec<f64> {
        let all = (0..20).flat_map(|power| steps.iter().map(move |step| step * 10f64.powi(power)));
        all.filter(|tick| (smallest..=largest).contains(tick)).collect()
    };
    let fine = multiples(&[1.0, 2.0, 5.0]);
    if fine.len() <= MOST_TICKS { fine } else { multiples(&[1.0]) }
}

impl Panel {
    fn draw(&self, area: &DrawingArea<SVGBackend<'_>, Shift>) -> Result<(), Box<dyn Error>> {
        let points = self.curves.iter().flat_map(|(_, points)| points);
        let highest = points.map(|point| point.speedup).fold(1.5, f64::max) * 1.25;
        let [left, right] = self.x_range;
        let ticks =
            self.ticks.iter().copied().step_by(self.ticks.len().div_ceil(MOST_TICKS).max(1));
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(area)
            .caption(&self.title, ("sans-serif", 22))
            .margin(16)
            .x_label_area_size(48)
            .y_label_area_size(56)
            .build_cartesian_2d(
                (left..right).log_scale().with_key_points(ticks.collect()),
                0.0..highest,
            )?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .label_style(("sans-serif", 15))
            .x_label_formatter(&|x| format!("{x:.0}"))
            .x_desc(self.x_label)
            .y_desc("speedup over sequential search")
            .draw()?;

        let key = |style: ShapeStyle| move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style);
        chart
            .draw_series(LineSeries::new([(left, 1.0), (right, 1.0)], BLACK))?
            .label("break-even")
            .legend(key(BLACK.into()));
        for ((label, points), colour) in self.curves.iter().zip(COLOURS.iter().cycle()) {
            let style = colour.filled().stroke_width(2);
            let line =
                LineSeries::new(points.iter().map(|it| (it.x, it.speedup)), style).point_size(3);
            chart.draw_series(line)?.label(label).legend(key(style));
            chart.draw_series(points.iter().filter_map(|&Point { x, speedup, interval }| {
                let [low, high] = interval?;
                Some(ErrorBar::new_vertical(x, low, speedup, high.min(highest), colour, 8))
            }))?;
        }
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::UpperLeft).label_font(("sans-serif", 15));
        Ok(legend.background_style(WHITE.mix(0.85)).draw()?)
    }
}
