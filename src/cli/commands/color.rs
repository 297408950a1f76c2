//! The `color` command.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use gridmill::color::{Colorer, Coloring, Graph, GraphError};
use serde_json::json;

use crate::cli::command::{Command, Group};
use crate::cli::flags::{Decoding, Searching, duration};
use crate::cli::search::{SearchRun, counted};
use crate::cli::text_input::TextInput;
use crate::cli::text_output::TextOutput;
use crate::terminal::say;

/// Color a graph in DIMACS format with the fewest colors
#[derive(Args)]
#[command(after_help = "\
The output is `s col K`, and then `l VERTEX COLOR` for each vertex. At the time limit, or on Ctrl-C,
it is the best coloring so far, and a last line `c not proved ...` gives the lower bound.")]
pub struct Color {
    /// A graph in DIMACS .col format. None, or -, is standard input
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    decoding: Decoding,
    /// Stop searching after this long: 2.5, 500ms, 90s, 10m or 1h
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Fix the colors of some vertices; both count from 1
    #[arg(long, value_name = "VERTEX=COLOR,...", value_parser = precolor, value_delimiter = ',')]
    precolor: Vec<(usize, usize)>,
    #[command(flatten)]
    searching: Searching,
}

impl Command for Color {
    const GROUP: Group = Group::Graphs;
    const EXAMPLES: &[&str] = &["color graph.col --time-limit 60"];

    fn run(self) -> Result<bool> {
        let source = TextInput::new(&self.file, &self.decoding);
        let inputs = [source.input()];
        let search = SearchRun::begin(&self.searching, &inputs, false)?;
        let harness = &search.harness;
        let graph = Graph::from_dimacs(&source.read(harness)?, source.warner())
            .map_err(|error| source.error(error.line, &error.reason))?;
        let colorer = precolored(&graph, &self.precolor)?;

        let output = search.open_output()?;
        let best = search.pool.install(|| {
            colorer.minimize_while(|lower, upper| {
                harness
                    .reporter()
                    .show_news(format_args!("{upper} colors so far; at least {lower} are needed"));
                !harness.is_interrupted()
                    && self.time_limit.is_none_or(|limit| harness.elapsed() < limit)
            })
        });
        harness.reporter().close(None);
        let colors = counted(best.color_count as u64, "color");
        let doubt = (!best.is_optimal())
            .then(|| format!("not proved optimal: the lower bound is {}", best.lower_bound));
        if let Some(doubt) = &doubt {
            say(format_args!("warning: {colors}, {doubt}"));
        }
        write(&best, doubt.as_deref(), output)?;
        search.summarize(
            format_args!(
                "{colors}, {}",
                if best.is_optimal() { "proved optimal" } else { "stopped" }
            ),
            json!({
                "vertices": graph.vertex_count(),
                "edges": graph.edge_count(),
                "colors": best.color_count,
                "lower_bound": best.lower_bound,
                "proved": best.is_optimal(),
            }),
        )?;
        harness.check_interrupt().map(|()| true)
    }
}

/// Both counted from 0.
fn precolor(text: &str) -> Result<(usize, usize), &'static str> {
    let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    (text.split_once('=').and_then(|(vertex, color)| index(vertex).zip(index(color))))
        .ok_or("expected a vertex and a color, both from 1, such as 7=2")
}

fn precolored<'a>(graph: &'a Graph, precolors: &[(usize, usize)]) -> Result<Colorer<'a>> {
    let (mut colorer, mut given) = (Colorer::new(graph), HashMap::new());
    for &(vertex, color) in precolors {
        let flag = format!("--precolor {}={}", vertex + 1, color + 1);
        ensure!(
            *given.entry(vertex).or_insert(color) == color,
            "{flag}: that vertex has another color"
        );
        // The library's own messages count from 0.
        colorer.precolor(vertex, color).map_err(|error| match error {
            GraphError::Clash(other, _) => {
                anyhow!("{flag}: its neighbor {} has that color", other + 1)
            }
            GraphError::NoSuchVertex(_) => anyhow!("{flag}: the graph has no such vertex"),
            other => anyhow!("{flag}: {other}"),
        })?;
    }
    Ok(colorer)
}

fn write(best: &Coloring, doubt: Option<&str>, mut output: TextOutput) -> Result<()> {
    output.write(&format!("s col {}\n", best.color_count))?;
    for (color, vertex) in best.colors.iter().zip(1..) {
        output.write(&format!("l {vertex} {}\n", color + 1))?;
    }
    doubt.iter().try_for_each(|doubt| output.write(&format!("c {doubt}\n")))?;
    output.finish()
}
