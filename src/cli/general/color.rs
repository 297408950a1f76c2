//! The `color` command.

use std::collections::HashMap;

use anyhow::{Result, anyhow, ensure};
use gridmill::batch;
use gridmill::color::{Colorer, Coloring, Graph, GraphError};
use serde_json::json;

use super::args::Color;
use super::input::Source;
use super::output::Output;
use super::run::{Run, counted};
use crate::cli::report::say;

pub fn run(args: &Color) -> Result<()> {
    let source = Source::new(args.file.as_deref());
    let run = Run::begin(&args.shared, &[source.input()], false)?;
    let graph = Graph::from_dimacs(&run.read(&source)?, source.warner())
        .map_err(|error| source.error(error.line, &error.reason))?;
    let colorer = precolored(&graph, &args.precolor)?;

    let output = run.open_output()?;
    let best = run.pool.install(|| {
        colorer.minimize_while(|lower, upper| {
            run.show_progress(format_args!("{upper} colors so far; at least {lower} are needed"));
            !run.is_interrupted() && args.time_limit.is_none_or(|limit| run.elapsed() < limit)
        })
    });
    run.clear_progress();
    let colors = counted(best.color_count as u64, "color");
    let doubt = (!best.is_optimal())
        .then(|| format!("not proved optimal: the lower bound is {}", best.lower_bound));
    if let Some(doubt) = &doubt {
        say(format_args!("warning: {colors}, {doubt}"));
    }
    write(&best, doubt.as_deref(), output)?;
    run.summarize(
        format_args!("{colors}, {}", if best.is_optimal() { "proved optimal" } else { "stopped" }),
        json!({
            "vertices": graph.vertex_count(),
            "edges": graph.edge_count(),
            "colors": best.color_count,
            "lower_bound": best.lower_bound,
            "proved": best.is_optimal(),
        }),
    )?;
    ensure!(!run.is_interrupted(), batch::Error::Interrupted);
    Ok(())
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

fn write(best: &Coloring, doubt: Option<&str>, mut output: Output) -> Result<()> {
    output.write(&format!("s col {}\n", best.color_count))?;
    for (color, vertex) in best.colors.iter().zip(1..) {
        output.write(&format!("l {vertex} {}\n", color + 1))?;
    }
    doubt.iter().try_for_each(|doubt| output.write(&format!("c {doubt}\n")))?;
    output.finish()
}
