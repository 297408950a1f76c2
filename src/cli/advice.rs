//! The library's refusals and remedies, in terms of the command's flags.

use gridmill::GenerateError;
use gridmill::batch::{Error, Refusal, Remedy};

const START_AGAIN: &str = "Leave out --resume to start again";

/// An error, and lines of advice to show after it.
#[derive(Debug, thiserror::Error)]
#[error("{error}")]
pub struct Advised {
    pub error: anyhow::Error,
    pub advice: String,
}

/// What follows the message of an error.
pub fn after(error: &Error) -> String {
    match error {
        Error::Input { remedy, .. } => for_remedy(*remedy),
        Error::Generate(GenerateError::OutOfAttempts { .. }) => {
            ". Ask for less, or raise --max-attempts".into()
        }
        _ => String::new(),
    }
}

/// What follows a message that has a remedy.
pub fn for_remedy(remedy: Option<Remedy>) -> String {
    let advice = match remedy {
        Some(Remedy::ChooseColumn) => "choose one with --column",
        Some(Remedy::ChooseFirstCell) => "give the first of them with --column",
        Some(Remedy::ChooseMember) => "choose one with --member",
        Some(Remedy::ChooseSymbols) => "say what the digits are with --symbols",
        Some(Remedy::ChooseSize) => "--size says which size to read",
        Some(Remedy::ChooseBoxes) => "say which are meant with --box",
        Some(Remedy::StateRules) => {
            "name them with --variant, or give the puzzle as an f-puzzles object or a link; \
             if a title or a prompt only mentions a variant, give --variant classic"
        }
        Some(Remedy::CompareExactly) => "to find equal ones, use --by exact",
        Some(Remedy::DescribeInput) => {
            "if there are some, say how they are written with --symbols, --size or --input-format"
        }
        Some(Remedy::ChooseEncoding) => {
            "say which encoding it has with --encoding, such as windows-1252"
        }
        Some(Remedy::WriteColumns) => "to keep them, write CSV or JSONL",
        Some(Remedy::ChooseFont) => "choose another with --font FILE",
        Some(Remedy::EnlargePage) => {
            "there is more room with a larger --paper, a smaller --gutter, or no --large-print"
        }
        _ => return String::new(),
    };
    format!("; {advice}")
}

/// The whole message for a refusal. `columns_flag` is the flag that asked for columns, if one did.
pub fn for_refusal(refusal: &Refusal, columns_flag: &str) -> String {
    match refusal {
        Refusal::SpreadsheetFormat { format, .. } => {
            format!("--spreadsheet writes CSV, not {format}")
        }
        Refusal::NoRecords { command, .. } => {
            format!("{command} writes no records for {columns_flag} to shape")
        }
        Refusal::NoColumns { .. } => {
            format!(
                "{columns_flag} needs an output with columns: add --format csv or --format jsonl"
            )
        }
        Refusal::UnknownColumn { .. } => format!("--columns: {refusal}"),
        Refusal::NotResumable { .. } => format!("{refusal}. Leave out --resume"),
        Refusal::ResumeNeedsFile => {
            "--resume needs the output to be a regular file, named with -o".into()
        }
        Refusal::SettingChanged { output, setting, then, now, .. } => format!(
            "{}: cannot resume: {} has changed (then: {then}; now: {now}). {START_AGAIN}",
            output.display(),
            as_flag(setting)
        ),
        Refusal::Size { remedy, .. } | Refusal::Unprintable { remedy, .. } => {
            format!("{refusal}{}", for_remedy(*remedy))
        }
        Refusal::Stale { .. } => format!("{refusal}. {START_AGAIN}"),
        _ => refusal.to_string(),
    }
}

/// Each option has its flag's name. A phrase is no option.
fn as_flag(setting: &str) -> String {
    match setting.len() {
        _ if setting.contains(' ') => setting.into(),
        1 => format!("-{setting}"),
        _ => format!("--{setting}"),
    }
}
