//! The user's own command line, changed so that advice can be pasted into a shell.

/// The command line without some flags and their values, and with other words at its end.
/// It lacks `--resume` too, since the changed job is another one.
pub fn replacing(flags: &[&str], added: &[&str]) -> String {
    let mut given = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut words = vec!["gridmill".to_owned()];
    while let Some(word) = given.next() {
        let joined_flag = word.split_once('=').map(|(flag, _)| flag);
        if flags.contains(&&*word) {
            given.next();
        } else if word != "--resume" && !joined_flag.is_some_and(|flag| flags.contains(&flag)) {
            words.push(quoted(&word));
        }
    }
    words.extend(added.iter().map(|word| quoted(word)));
    words.join(" ")
}

fn quoted(word: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || "-_./=:,+".contains(c);
    if !word.is_empty() && word.chars().all(is_safe) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
