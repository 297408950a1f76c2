//! A summary as one page that needs no script and no other file.

use std::error::Error;
use std::fmt::Write;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use quick_xml::escape::escape;

use super::chart::{Chart, Headline};
use super::summary::{InputSummary, Summary};
use super::words::{grouped, percent};

const CHART_SIZE: (u32, u32) = (560, 280);
const BAR_COLOUR: RGBColor = RGBColor(0, 114, 178);
const LABEL_FONT: (&str, u32) = ("sans-serif", 16);

/// How many characters of labels fit under a chart.
const LABEL_ROOM: usize = 66;

/// From one labelled bar to the next.
const ROUND_STEPS: [usize; 6] = [1, 2, 5, 10, 20, 50];

impl Summary {
    /// The counts and histograms as a self-contained web page, as `stats --html` writes it.
    pub fn to_html(&self) -> String {
        let mut page = String::new();
        self.write_page(&mut page).expect("writing and drawing into a String do not fail");
        page
    }

    fn write_page(&self, page: &mut String) -> Result<(), Box<dyn Error>> {
        // Names of files and of their columns are the only text that users choose.
        let title = match &self.inputs[..] {
            [only] => escape(&only.name).into_owned(),
            _ => "Sudoku corpus".into(),
        };
        writeln!(
            page,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title} - gridmill</title>\n<style>\n{}</style>\n<h1>{title}</h1>",
            include_str!("page.css")
        )?;
        writeln!(page, "<ul class=\"headlines\">")?;
        for Headline { number, words } in &self.headlines {
            writeln!(page, "<li><strong>{}</strong> {}</li>", grouped(*number), escape(words))?;
        }
        writeln!(page, "</ul>\n<main>")?;
        self.charts().try_for_each(|chart| write_section(&chart, page))?;
        writeln!(page, "</main>\n<footer>\n<ul>")?;
        for InputSummary { name, format } in &self.inputs {
            writeln!(page, "<li><code>{}</code>: {}</li>", escape(name), escape(format))?;
        }
        let version = env!("CARGO_PKG_VERSION");
        Ok(writeln!(page, "</ul>\n<p>Made by gridmill {version}.</p>\n</footer>\n</html>")?)
    }
}

fn write_section(chart: &Chart, page: &mut String) -> Result<(), Box<dyn Error>> {
    let mut svg = String::new();
    draw(chart, &mut svg)?;
    writeln!(page, "<section>\n<h2>{}</h2>\n{svg}", chart.title)?;
    writeln!(page, "<details><summary>Numbers</summary>\n<table>")?;
    writeln!(page, "<tr><th>{}</th><th>count</th><th>share</th></tr>", chart.name)?;
    for (label, count) in chart.filled_bars() {
        let share = escape(percent(*count, chart.total()));
        writeln!(page, "<tr><td>{label}</td><td>{}</td><td>{share}</td></tr>", grouped(*count))?;
    }
    Ok(writeln!(page, "</table>\n</details>\n</section>")?)
}

fn draw(chart: &Chart, svg: &mut String) -> Result<(), Box<dyn Error>> {
    let area = SVGBackend::with_string(svg, CHART_SIZE).into_drawing_area();
    let (bars, tallest) = (chart.bars.len(), chart.tallest());
    // A few bars stand in the middle, rather than grow as wide as the page.
    let slots = bars.max(4);
    let margin = (slots - bars) as f64 / 2.0;
    let top = tallest + tallest.div_ceil(8);
    let mut plot = ChartBuilder::on(&area)
        .margin(10)
        .x_label_area_size(24)
        .y_label_area_size(12 + 8 * grouped(top).len() as u32)
        .build_cartesian_2d(-margin..bars as f64 + margin, 0..top)?;
    plot.configure_mesh()
        .disable_x_mesh()
        .x_labels(0)
        .y_labels(6)
        .light_line_style(TRANSPARENT)
        .label_style(LABEL_FONT)
        .y_label_formatter(&|count| grouped(*count))
        .draw()?;

    let widest = chart.bars.iter().map(|(label, _)| label.len()).fold(0, usize::max);
    let least_step = (slots * (widest + 1)).div_ceil(LABEL_ROOM);
    let label_step = ROUND_STEPS.into_iter().find(|&step| step >= least_step).unwrap_or(least_step);
    let style = |side| TextStyle::from(LABEL_FONT).pos(Pos::new(HPos::Center, side));
    let first_tallest = chart.bars.iter().position(|&(_, count)| count == tallest);
    for (index, (label, count)) in chart.bars.iter().enumerate() {
        let at = |across: f64, count: u64| plot.backend_coord(&(index as f64 + across, count));
        let ((left, base), (right, peak)) = (at(0.08, 0), at(0.92, *count));
        if *count > 0 {
            // However rare a value is, its bar shows.
            area.draw(&Rectangle::new(
                [(left, peak.min(base - 2)), (right, base)],
                BAR_COLOUR.filled(),
            ))?;
        }
        let middle = (left + right) / 2;
        if (chart.start + index).is_multiple_of(label_step) {
            area.draw_text(label, &style(VPos::Top), (middle, base + 8))?;
        } else if Some(index) == first_tallest || label.ends_with('+') {
            // The axis has no room for it, but no reader should have to work it out.
            area.draw_text(label, &style(VPos::Bottom), (middle, peak - 4))?;
        }
    }
    Ok(area.present()?)
}
