//! The `compare` command.

use std::io::{self, Write};
use std::num::NonZeroU64;

use anyhow::{Context, Result, ensure};
use gridmill::batch::Comparison;

use super::args::{Compare, GoalName};
use super::report::Reporter;
use super::{files, interrupt};

/// Whether every record was a puzzle.
pub fn run(args: Compare) -> Result<bool> {
    let inputs = files::inputs(args.files);
    for (flag, path) in [("--csv", &args.csv), ("--svg", &args.svg)] {
        path.iter().try_for_each(|path| files::check_side_output(flag, path, &inputs))?;
    }
    ensure!(args.csv.is_none() || args.csv != args.svg, "--csv and --svg name the same file");
    let limit = match (args.goal, args.limit) {
        (_, Some(limit)) => limit,
        (GoalName::First, _) => NonZeroU64::MIN,
        _ if args.first => NonZeroU64::MIN,
        (GoalName::Unique, _) => NonZeroU64::MIN.saturating_add(1),
        (GoalName::Count, _) => NonZeroU64::MAX,
    };
    let mut comparison = Comparison::new(inputs)
        .limit(limit)
        .threads(args.threads)
        .repeats(args.repeats)
        .head(args.head)
        .seed(args.seed)
        .cancel_on(interrupt::flag(false)?);
    if let Some(column) = args.column {
        comparison = comparison.column(column);
    }

    let mut reporter = Reporter::new(args.quiet, false);
    let result = comparison.run(|event| reporter.hear(event));
    reporter.close(result.as_ref().err());
    let report = result?;
    args.csv
        .iter()
        .try_for_each(|path| files::write_side_output("--csv", path, &report.to_csv()))?;
    args.svg
        .iter()
        .try_for_each(|path| files::write_side_output("--svg", path, &report.to_svg()))?;
    match writeln!(io::stdout(), "{report}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("cannot write the output")
        }
        _ => Ok(report.invalid() == 0),
    }
}
