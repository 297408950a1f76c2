//! Speedup against tree size, where the break-even point shows.

use std::error::Error;

use plotters::prelude::*;

use super::report::Report;
use super::trial::{Contender, Strategy};
use super::verdict::SizeClass;

/// Colours that stay apart for colour-blind readers, from Okabe and Ito.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];

/// The most labels that fit side by side under the chart.
const MOST_TICKS: usize = 8;

impl Report {
    /// A chart of speedup against tree size, as an SVG document.
    pub fn to_svg(&self) -> String {
        let mut svg = String::new();
        draw_into(self, &mut svg).expect("drawing into a String does not fail");
        svg
    }
}

/// Round numbers in a range, few enough that their labels stand apart on a log scale.
fn ticks(smallest: f64, largest: f64) -> Vec<f64> {
    let multiples = |steps: &[f64]| -> Vec<f64> {
        let all = (0..20).flat_map(|power| steps.iter().map(move |step| step * 10f64.powi(power)));
        all.filter(|tick| (smallest..=largest).contains(tick)).collect()
    };
    let fine = multiples(&[1.0, 2.0, 5.0]);
    let ticks = if fine.len() <= MOST_TICKS { fine } else { multiples(&[1.0]) };
    ticks.iter().copied().step_by(ticks.len().div_ceil(MOST_TICKS).max(1)).collect()
}

fn draw_into(report: &Report, svg: &mut String) -> Result<(), Box<dyn Error>> {
    // Batch parallelism does nothing for one tree. One thread is shown only if it is all there is.
    let most_threads =
        report.series.iter().map(|series| series.contender.threads).max().unwrap_or(1);
    let is_shown = |contender: Contender| {
        matches!(contender.strategy, Strategy::Naive | Strategy::Speculate)
            && contender.threads >= most_threads.min(2)
    };
    let shown = report.series.iter().filter(|series| is_shown(series.contender));
    let curves: Vec<(Contender, Vec<SizeClass>)> =
        shown.map(|series| (series.contender, report.size_classes(series))).collect();
    let classes = || curves.iter().flat_map(|(_, classes)| classes);
    let smallest = classes().map(|class| class.nodes).reduce(f64::min).unwrap_or(1.0) / 1.5;
    let largest =
        (classes().map(|class| class.nodes).fold(1.0, f64::max) * 1.5).max(smallest * 12.0);
    let highest = classes().map(|class| class.speedup).fold(1.5, f64::max) * 1.25;

    let area = SVGBackend::with_string(svg, (800, 480)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .caption(format!("One tree on several threads ({})", report.goal()), ("sans-serif", 22))
        .margin(16)
        .x_label_area_size(48)
        .y_label_area_size(56)
        .build_cartesian_2d(
            (smallest..largest).log_scale().with_key_points(ticks(smallest, largest)),
            0.0..highest,
        )?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(("sans-serif", 15))
        .x_label_formatter(&|nodes| format!("{nodes:.0}"))
        .x_desc("nodes in sequential search")
        .y_desc("speedup over sequential search")
        .draw()?;

    let key = |style: ShapeStyle| move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style);
    chart
        .draw_series(LineSeries::new([(smallest, 1.0), (largest, 1.0)], BLACK))?
        .label("break-even")
        .legend(key(BLACK.into()));
    for ((contender, classes), colour) in curves.iter().zip(COLOURS.iter().cycle()) {
        let style = colour.filled().stroke_width(2);
        let line = LineSeries::new(classes.iter().map(|class| (class.nodes, class.speedup)), style)
            .point_size(3);
        chart.draw_series(line)?.label(contender.to_string()).legend(key(style));
    }
    let mut legend = chart.configure_series_labels();
    legend
        .position(SeriesLabelPosition::UpperLeft)
        .label_font(("sans-serif", 15))
        .background_style(WHITE.mix(0.85))
        .draw()?;
    Ok(area.present()?)
}
