//! Graph coloring against a plain backtracker and known chromatic numbers, and the `color` command.

use crate::support::puzzles::seeded;
use gridmill::color::{Colorer, Coloring, Graph, GraphError};
use proptest::prelude::*;

fn graph(count: usize, mut joins: impl FnMut(usize, usize) -> bool) -> Graph {
    let pairs = (0..count).flat_map(|b| (0..b).map(move |a| (a, b)));
    Graph::new(count, pairs.filter(|&(a, b)| joins(a, b))).unwrap()
}

fn queens(side: usize) -> Graph {
    graph(side * side, |a, b| {
        let (down, across) = (b / side - a / side, (b % side).abs_diff(a % side));
        down == 0 || across == 0 || down == across
    })
}

/// Mycielski's graph of a chromatic number. It has no triangle, so cliques say nothing of it.
fn mycielski(chromatic_number: usize) -> Graph {
    (2..chromatic_number).fold(graph(2, |_, _| true), |graph, _| {
        let n = graph.vertex_count();
        let copies = graph.edges().flat_map(|(a, b)| [(a, b), (a + n, b), (a, b + n)]);
        Graph::new(2 * n + 1, copies.chain((n..2 * n).map(|copy| (copy, 2 * n)))).unwrap()
    })
}

#[track_caller]
fn check(graph: &Graph, best: &Coloring, chromatic_number: usize) {
    assert_eq!((best.color_count, best.lower_bound), (chromatic_number, chromatic_number));
    assert_eq!(best.colors.len(), graph.vertex_count());
    assert!(best.colors.iter().all(|&color| color < chromatic_number));
    assert!(graph.edges().all(|(a, b)| best.colors[a] != best.colors[b]));
}

/// Up to `limit` colorings in `k` colors, by trying each color for each vertex in turn.
fn backtrack(graph: &Graph, given: &[Option<usize>], k: usize, limit: usize) -> Vec<Vec<usize>> {
    let edges: Vec<_> = graph.edges().collect();
    let (mut found, mut stack) = (Vec::new(), vec![Vec::new()]);
    while found.len() < limit
        && let Some(colors) = stack.pop()
    {
        let vertex = colors.len();
        let Some(given) = given.get(vertex) else {
            found.push(colors);
            continue;
        };
        let fits = |color: &usize| edges.iter().all(|&(a, b)| b != vertex || colors[a] != *color);
        let choices = (0..k).filter(|&color| given.is_none_or(|given| given == color)).filter(fits);
        stack.extend(choices.map(|color| [&colors[..], &[color]].concat()));
    }
    found
}

/// A graph, and colors for a few of its vertices.
fn problem(most: usize) -> impl Strategy<Value = (Graph, Vec<Option<usize>>)> {
    (0..=most, 0.1..0.75).prop_flat_map(|(count, density)| {
        let joined = prop::collection::vec(prop::bool::weighted(density), count * count);
        let given = prop::collection::vec(prop::option::weighted(0.1, 0..4usize), count);
        (joined.prop_map(move |joined| graph(count, |a, b| joined[a * count + b])), given)
    })
}

/// Precolors all that do not clash, and forgets the rest.
fn colorer<'a>(graph: &'a Graph, given: &mut [Option<usize>]) -> Colorer<'a> {
    let mut colorer = Colorer::new(graph);
    for (vertex, given) in given.iter_mut().enumerate() {
        given.take_if(|color| colorer.precolor(vertex, *color).is_err());
    }
    colorer
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_fewest_colors_agree_with_a_backtracker((graph, mut given) in problem(13)) {
        let best = colorer(&graph, &mut given).minimize();
        let fewest = (0..).find(|&k| !backtrack(&graph, &given, k, 1).is_empty()).unwrap();
        check(&graph, &best, fewest);
        prop_assert!(given.iter().zip(best.colors).all(|(given, color)| given.is_none_or(|c| c == color)));
    }

    #[test]
    fn every_coloring_is_listed_once((graph, mut given) in problem(7), k in 0..5usize) {
        let mut listed: Vec<_> = colorer(&graph, &mut given).colorings(k).unwrap().collect();
        listed.sort_by(|a, b| b.cmp(a));
        prop_assert_eq!(listed, backtrack(&graph, &given, k, usize::MAX));
    }

    /// Large enough that the greedy coloring is often not the best. The listing, which is checked
    /// above, uses no cliques as bounds, no symmetry and no splitting into parts.
    #[test]
    fn the_listing_confirms_the_fewest_colors((graph, mut given) in problem(24)) {
        let colorer = colorer(&graph, &mut given);
        let best = colorer.minimize();
        check(&graph, &best, best.color_count);
        if let Some(fewer @ ..=6) = best.color_count.checked_sub(1) {
            prop_assert_eq!(colorer.colorings(fewer).unwrap().next(), None);
        }
    }
}

#[test]
fn known_graphs_get_their_chromatic_numbers_on_any_number_of_threads() {
    let known =
        [(queens(5), 5), (queens(6), 7), (queens(7), 7), (mycielski(5), 5), (mycielski(6), 6)];
    for (graph, chromatic_number) in known {
        let [alone, together] = [1, 4].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| Colorer::new(&graph).minimize())
        });
        check(&graph, &alone, chromatic_number);
        assert_eq!(alone, together);
    }
}

#[test]
fn a_planted_coloring_is_found_far_below_the_greedy_one() {
    let mut state = 1_u64;
    let planted = graph(450, |a, b| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        a % 5 != b % 5 && (b < 5 || state >> 56 < 22)
    });
    let greedy = Colorer::new(&planted).minimize_while(|_, _| false);
    assert!(greedy.color_count >= 8 && !greedy.is_optimal());
    check(&planted, &Colorer::new(&planted).minimize(), 5);
}

#[test]
fn a_deep_problem_needs_no_deep_stack() {
    let count = 200_001;
    let rim = (0..count).map(|vertex| (vertex, (vertex + 1) % count));
    let wheel = Graph::new(count + 1, rim.chain((0..count).map(|vertex| (vertex, count)))).unwrap();
    check(&wheel, &Colorer::new(&wheel).minimize(), 4);
    let complete = graph(300, |_, _| true);
    check(&complete, &Colorer::new(&complete).minimize(), 300);
}

#[test]
fn impossible_requests_are_refused() {
    assert_eq!(Graph::new(usize::MAX, []), Err(GraphError::TooLarge));
    assert_eq!(Graph::new(2, [(0, 2)]), Err(GraphError::NoSuchVertex(2)));
    assert_eq!(Graph::new(2, [(1, 1)]), Err(GraphError::Loop(1)));
    let pair = graph(2, |_, _| true);
    let mut colorer = Colorer::new(&pair);
    assert_eq!(colorer.precolor(0, 7), Ok(()));
    assert_eq!(colorer.precolor(1, 7), Err(GraphError::Clash(0, 1)));
    assert_eq!(colorer.precolor(2, 0), Err(GraphError::NoSuchVertex(2)));
    assert_eq!(colorer.precolor(1, usize::MAX), Err(GraphError::TooManyColors));
    assert_eq!(colorer.colorings(usize::MAX).err(), Some(GraphError::TooManyColors));
}

#[test]
fn real_quirks_are_read() {
    let cases = [
        ("\u{feff}c x\r\n\r\np col 3 2\r\n e 1 2 \r\n\r\ne\t3\t2", None),
        ("p edge 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n", None),
        ("p edges 3 2\nn 1 7\ne 1 2\ne 2 1\ncomment\ne 2 3\n", None),
        ("p edge 3 4\ne 1 2\ne 2 3\n", None),
        ("p edge 3 3\ne 1 2\ne 3 3\ne 2 3\n", Some("3: the self loop at vertex 3 is ignored")),
        (
            "p edge 3 3\ne 1 2\ne 2 3\n",
            Some("1: the header says 3 edges, but the text has 2; is it cut short?"),
        ),
    ];
    for (text, expected) in cases {
        let mut warnings = Vec::new();
        let read =
            Graph::from_dimacs(text, |line, warning| warnings.push(format!("{line}: {warning}")));
        assert_eq!(read, Ok(graph(3, |a, b| a + 1 == b)), "{text:?}");
        assert_eq!(warnings, expected.as_slice());
    }
}

#[test]
fn each_flaw_in_a_text_has_its_line_and_reason() {
    let cases = [
        ("", 1, "ends before any line `p edge"),
        ("c\ne 1 2\n", 2, "comes before the `p edge` line"),
        ("p edge 2 1\np edge 2 1\n", 2, "the first is line 1"),
        ("p cnf 2 1\n", 1, "expected `p edge VERTICES EDGES`, found \"p cnf 2 1\""),
        ("p edge 2\n", 1, "expected the number of edges"),
        ("p edge -2 1\n", 1, "expected the number of vertices, found \"-2\""),
        ("p edge 10000001 0\n", 1, "more than the limit of 10000000"),
        ("p edge 2 99999999999999999999999\n", 1, "more than the limit of 100000000"),
        ("p edge 2 1\ne 0 1\n", 2, "vertex 0 is out of range: the header allows 1 to 2"),
        ("p edge 2 1\ne 1 4294967298\n", 2, "vertex 4294967298 is out of range"),
        ("p edge 2 1\ne 1 b\n", 2, "expected a vertex number, found \"b\""),
        ("p edge 2 1\ne 1\n", 2, "expected `e VERTEX VERTEX`"),
        ("p edge 2 1\ne 1 2 5\n", 2, "expected `e VERTEX VERTEX`"),
        ("p edge 2 1\n1 2\n", 2, "expected a line that starts with"),
    ];
    for (text, line, reason) in cases {
        let error = Graph::from_dimacs(text, |_, _| {}).unwrap_err();
        assert!(error.line == line && error.reason.contains(reason), "{text:?}: {error}");
    }
}

#[cfg(all(feature = "cli", unix))]
mod command {
    use super::{Graph, mycielski};
    use crate::support::command::{Finished, Sandbox, signal, wait_until};

    fn saved(graph: &Graph) -> Sandbox {
        let edges: String =
            graph.edges().map(|(a, b)| format!("e {} {}\n", a + 1, b + 1)).collect();
        let header = format!("p edge {} {}\n", graph.vertex_count(), graph.edge_count());
        Sandbox::with("in.col", header + &edges)
    }

    /// Checks that the output is a coloring in `count` colors, and gives the lines after it.
    fn after_coloring<'a>(output: &'a str, graph: &Graph, count: usize) -> Vec<&'a str> {
        let mut lines = output.lines();
        assert_eq!(lines.next().unwrap(), format!("s col {count}"));
        let color = |vertex| lines.next()?.strip_prefix(&format!("l {vertex} "))?.parse().ok();
        let colors: Vec<usize> =
            (1..=graph.vertex_count()).map(color).collect::<Option<_>>().unwrap();
        assert!(colors.iter().all(|color| (1..=count).contains(color)));
        assert!(graph.edges().all(|(a, b)| colors[a] != colors[b]));
        lines.collect()
    }

    #[test]
    fn a_coloring_is_written_and_proved() {
        let graph = mycielski(4);
        let sandbox = saved(&graph);
        let run = sandbox.run("color in.col --time-limit 1h --stats stats.json");
        assert!(
            after_coloring(&run.expect(0, &["4 colors, proved optimal"]).stdout, &graph, 4)
                .is_empty()
        );
        assert_eq!(sandbox.json("stats.json")["proved"], true);
        assert_eq!(sandbox.feed("color", "p edge 0 0").expect(0, &[]).stdout, "s col 0\n");
        let looped = sandbox.feed("color -q", "p edge 1 1\ne 1 1\n");
        assert_eq!(
            looped.expect(0, &["warning: <stdin>:2: the self loop"]).stdout,
            "s col 1\nl 1 1\n"
        );
        sandbox
            .feed("color", "p edge 4000000000 1\n")
            .expect(2, &["<stdin>:1: 4000000000 vertices"]);
    }

    #[test]
    fn precolors_are_kept_or_refused() {
        let sandbox = Sandbox::with("in.col", "p edge 3 2\ne 1 2\ne 2 3\n");
        let run = |precolors: &str| sandbox.run(&format!("color in.col --precolor {precolors}"));
        assert_eq!(run("1=2,3=1").expect(0, &[]).stdout, "s col 3\nl 1 2\nl 2 3\nl 3 1\n");
        run("1=2,2=2").expect(2, &["--precolor 2=2: its neighbor 1 has that color"]);
        run("1=2,1=1").expect(2, &["that vertex has another color"]);
        run("4=1").expect(2, &["--precolor 4=1: the graph has no such vertex"]);
        run("0=1").expect(2, &["both from 1"]);
    }

    #[test]
    fn a_search_that_is_cut_short_gives_its_best_and_its_bound() {
        let graph = mycielski(9);
        let sandbox = saved(&graph);
        let timed =
            sandbox.run("color in.col -q --time-limit 50ms").expect(0, &["9 colors, not proved"]);

        let child = sandbox.command("color in.col -o out.sol").spawn().unwrap();
        wait_until(|| sandbox.path("out.sol.partial").exists());
        signal(&child, "INT");
        Finished::from(child.wait_with_output().unwrap()).expect(130, &["9 colors, not proved"]);

        for output in [timed.stdout, sandbox.text("out.sol")] {
            let [doubt] = after_coloring(&output, &graph, 9)[..] else { panic!("{output}") };
            let bound = doubt.strip_prefix("c not proved optimal: the lower bound is ").unwrap();
            assert!((2..9).contains(&bound.parse().unwrap()));
        }
    }
}
