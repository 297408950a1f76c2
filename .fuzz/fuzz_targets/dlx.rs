//! Whatever the text, the DLX reader does not panic, and the covers of what it reads are covers.
#![no_main]

use std::collections::HashMap;
use std::task::Poll;

use gridmill::cover::Matrix;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let matrix = match Matrix::from_dlx(text, |_, _| {}) {
        Ok(matrix) => matrix,
        Err(error) => return assert!((1..=text.lines().count().max(1)).contains(&error.line)),
    };
    let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let header = lines.find(|line| !line.is_empty() && !line.starts_with('|')).unwrap();
    let mut covers = matrix.covers();
    for _ in 0..20 {
        let Poll::Ready(Some(cover)) = covers.poll_next() else { break };
        let mut held = HashMap::new();
        for entry in matrix.chosen(&cover).iter().flat_map(|option| option.split(' ')) {
            let (item, color) = entry.split_once(':').unwrap_or((entry, ""));
            assert!(
                held.insert(item, color).is_none_or(|other| other == color && !color.is_empty())
            );
        }
        let mut primary = header.split_whitespace().take_while(|&name| name != "|");
        assert!(primary.all(|name| held.contains_key(name)));
    }
});
