//! Whatever the text, the DIMACS reader does not panic, and what it reads is colored properly.
#![no_main]

use gridmill::color::{Colorer, Graph};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let graph = match Graph::from_dimacs(text, |_, _| {}) {
        Ok(graph) if graph.vertex_count() > 1000 => return,
        Ok(graph) => graph,
        Err(error) => return assert!((1..=text.lines().count().max(1)).contains(&error.line)),
    };
    let mut rounds = 0..4;
    let best = Colorer::new(&graph).minimize_while(|_, _| rounds.next().is_some());
    assert!(best.lower_bound <= best.color_count);
    assert!(graph.edges().all(|(a, b)| best.colors[a] != best.colors[b]));
});
