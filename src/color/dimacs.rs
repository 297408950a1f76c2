//! The DIMACS `.col` format.

use super::Graph;

/// Longer text is cut short in a message.
const SHOWN_CHARS: usize = 40;

/// Why a text is not a graph.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("line {line}: {reason}")]
#[non_exhaustive]
pub struct DimacsError {
    /// The line at fault, from 1.
    pub line: usize,
    /// What is wrong, for people to read.
    pub reason: String,
}

impl Graph {
    /// Reads the DIMACS format: comments that start with `c`, a line `p edge VERTICES EDGES`, and
    /// a line `e A B` for each edge. Vertex 1 of the text is vertex 0 of the graph.
    ///
    /// `warn` gets a line and a reason for each loop, which is left out, and for a `p` line whose
    /// number of edges is wrong.
    ///
    /// ```
    /// use gridmill::color::Graph;
    ///
    /// let text = "c a path\np edge 3 2\ne 1 2\ne 2 3\n";
    /// let path = Graph::from_dimacs(text, |line, warning| eprintln!("{line}: {warning}"))?;
    /// assert_eq!((path.vertex_count(), path.edge_count()), (3, 2));
    ///
    /// assert_eq!(Graph::from_dimacs("p edge 3 1\ne 1 4\n", |_, _| {}).unwrap_err().line, 2);
    /// # Ok::<(), gridmill::color::DimacsError>(())
    /// ```
    pub fn from_dimacs(text: &str, mut warn: impl FnMut(usize, &str)) -> Result<Self, DimacsError> {
        let (mut reader, mut line) = (DimacsReader::default(), 0);
        for content in text.trim_start_matches('\u{feff}').lines() {
            line += 1;
            let read = reader.read_line(content.trim(), line, &mut warn);
            read.map_err(|reason| DimacsError { line, reason })?;
        }
        let Some(header) = reader.header else {
            let reason = "the text ends before any line `p edge VERTICES EDGES`".into();
            return Err(DimacsError { line: line.max(1), reason });
        };
        let graph = Self::from_valid_edges(header.vertices, reader.edges);
        // A header may count the `e` lines, the distinct edges, or both directions of each distinct
        // edge.
        let (promised, listed) = (header.edges, reader.edge_lines);
        if ![listed, graph.edge_count(), 2 * graph.edge_count()].contains(&promised) {
            let doubt = if listed < promised { "; is it cut short?" } else { "" };
            let warning =
                format!("the header says {promised} edges, but the text has {listed}{doubt}");
            warn(header.line, &warning);
        }
        Ok(graph)
    }
}

#[derive(Clone, Copy)]
struct Header {
    line: usize,
    vertices: usize,
    edges: usize,
}

#[derive(Default)]
struct DimacsReader {
    header: Option<Header>,
    edges: Vec<[u32; 2]>,
    edge_lines: usize,
}

impl DimacsReader {
    fn read_line(
        &mut self,
        content: &str,
        line: usize,
        warn: &mut impl FnMut(usize, &str),
    ) -> Result<(), String> {
        let mut words = content.split_whitespace();
        match (std::array::from_fn::<_, 5, _>(|_| words.next().unwrap_or("")), self.header) {
            // Besides blank lines, these give weights, coordinates and parameters. No coloring
            // depends on them.
            (["" | "n" | "v" | "d" | "x", ..], _) => {}
            ([comment, ..], _) if comment.starts_with('c') => {}
            (["p", ..], Some(first)) => {
                return Err(format!("a second `p` line; the first is line {}", first.line));
            }
            (["p", "edge" | "edges" | "col", vertices, edges, ""], None) => {
                let vertices = size(vertices, "vertices", Graph::MAX_VERTICES)?;
                let edges = size(edges, "edges", Graph::MAX_EDGES)?;
                self.header = Some(Header { line, vertices, edges });
            }
            (["p", ..], None) => return Err(expected("`p edge VERTICES EDGES`", content)),
            (["e", ..], None) => return Err("an edge comes before the `p edge` line".into()),
            (["e", ..], _) if self.edge_lines == Graph::MAX_EDGES => {
                return Err(format!("there are more than the limit of {} edges", Graph::MAX_EDGES));
            }
            (["e", a, b, "", _], Some(header)) if !b.is_empty() => {
                self.edge_lines += 1;
                match [header.vertex(a)?, header.vertex(b)?] {
                    [from, to] if from != to => self.edges.push([from, to]),
                    _ => warn(line, &format!("the self loop at vertex {a} is ignored")),
                }
            }
            (["e", ..], _) => return Err(expected("`e VERTEX VERTEX`", content)),
            _ => return Err(expected("a line that starts with `c`, `p` or `e`", content)),
        }
        Ok(())
    }
}

impl Header {
    fn vertex(self, word: &str) -> Result<u32, String> {
        match number(word) {
            Some(vertex) if (1..=self.vertices).contains(&vertex) => Ok(vertex as u32 - 1),
            Some(_) => Err(format!(
                "vertex {} is out of range: the header allows 1 to {}",
                shortened(word),
                self.vertices
            )),
            None => Err(expected("a vertex number", word)),
        }
    }
}

fn size(word: &str, things: &str, limit: usize) -> Result<usize, String> {
    match number(word) {
        Some(size) if size <= limit => Ok(size),
        Some(_) => Err(format!("{} {things} are more than the limit of {limit}", shortened(word))),
        None => Err(expected(&format!("the number of {things}"), word)),
    }
}

/// Parses decimal digits. A number that overflows becomes `usize::MAX`, which is over every limit.
fn number(word: &str) -> Option<usize> {
    let is_digits = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    is_digits.then(|| word.parse().unwrap_or(usize::MAX))
}

fn expected(wanted: &str, found: &str) -> String {
    format!("expected {wanted}, found {:?}", shortened(found))
}

fn shortened(text: &str) -> String {
    let cut = text.char_indices().nth(SHOWN_CHARS);
    cut.map_or_else(|| text.into(), |(end, _)| format!("{}...", &text[..end]))
}
