//! What the recorded trees say of more threads than this machine has.

use std::fmt;
use std::time::Duration;

use serde_json::{Value, json};

use super::replay::{self, Policy};
use super::shape::TreeShape;
use super::trial::Timed;
use crate::report::plural;

/// The totals of some trees.
#[derive(Clone, Default)]
pub(super) struct Forest {
    pub(super) trees: u64,
    pub(super) work: u64,
    pub(super) span: u64,
    /// For each simulated number of threads, the time in nodes.
    pub(super) durations: Vec<u64>,
}

impl Forest {
    pub(super) fn speedups(&self) -> impl Iterator<Item = f64> {
        self.durations.iter().map(|&time| self.work as f64 / time as f64)
    }

    fn add(&mut self, tree: &TreeShape, durations: &[u64]) {
        (self.trees, self.work) = (self.trees + 1, self.work + tree.work);
        self.span += tree.span;
        self.durations.resize(durations.len(), 0);
        self.durations.iter_mut().zip(durations).for_each(|(sum, time)| *sum += time);
    }
}

#[derive(Default)]
pub(super) struct Costs {
    node_ns: f64,
    /// `None` if the user has given the next.
    steal_ns: Option<f64>,
    steal_in_nodes: u64,
}

impl Costs {
    /// From the searches of sequential search, and the cost of a steal or else a way to time some.
    pub(super) fn new(
        alone: &[Timed],
        given: Option<u64>,
        time_steals: impl Fn() -> Vec<Duration>,
    ) -> Self {
        let nanoseconds = |time: &Duration| time.as_secs_f64() * 1e9;
        let nodes: u64 = alone.iter().map(|(search, _)| search.nodes).sum();
        let node_ns = alone.iter().map(|(_, time)| nanoseconds(time)).sum::<f64>() / nodes as f64;
        let mut steals = given.map_or_else(time_steals, |_| Vec::new());
        steals.sort();
        // Noise only adds time, but the very fastest may be a fluke.
        let steal_ns = steals.get(steals.len() / 10).map(nanoseconds);
        // A power of two, so that noise seldom changes it, and with it the whole simulation.
        let measured =
            steal_ns.map(|steal| (steal / node_ns).log2().round().clamp(0.0, 32.0).exp2() as u64);
        Self { node_ns, steal_ns, steal_in_nodes: given.or(measured).unwrap_or(1) }
    }
}

#[derive(Default)]
pub(super) struct TreeSurvey {
    /// The numbers to simulate, in rising order.
    pub(super) threads: Vec<usize>,
    pub(super) costs: Costs,
    pub(super) all: Forest,
    /// By the power of ten of their work.
    pub(super) by_size: [Forest; 20],
    /// The trees whose simulation may lose threads in parts that were not recorded.
    pub(super) cut_short: u64,
}

impl TreeSurvey {
    pub(super) fn add(&mut self, tree: &TreeShape, policy: Policy) {
        let replay = |&threads| replay::duration(tree, policy, threads, self.costs.steal_in_nodes);
        let durations = Vec::from_iter(self.threads.iter().map(replay));
        self.all.add(tree, &durations);
        self.by_size[tree.work.ilog10() as usize].add(tree, &durations);
        let is_cut = policy == Policy::StealOldest && tree.parts.iter().any(|part| part.nodes == 0);
        self.cut_short += u64::from(is_cut && !self.threads.is_empty());
    }

    pub(super) fn sizes(&self) -> impl Iterator<Item = &Forest> {
        self.by_size.iter().filter(|forest| forest.trees > 0)
    }

    /// The value of the key `simulated`.
    pub(super) fn to_json(&self) -> Option<Value> {
        let speedups = |forest: &Forest| {
            let point = |(threads, speedup)| json!({"threads": threads, "speedup": speedup});
            Value::from_iter(self.threads.iter().zip(forest.speedups()).map(point))
        };
        let size = |it: &Forest| json!({"puzzles": it.trees, "work": it.work, "span": it.span, "speedups": speedups(it)});
        let Costs { node_ns, steal_ns, steal_in_nodes } = self.costs;
        (!self.threads.is_empty()).then(|| {
            json!({
                "node_ns": node_ns,
                "steal_ns": steal_ns,
                "steal_cost": steal_in_nodes,
                "speedups": speedups(&self.all),
                "by_size": Value::from_iter(self.sizes().map(size)),
            })
        })
    }
}

impl fmt::Display for TreeSurvey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Forest { work, span, .. } = self.all;
        let parallelism = work as f64 / span as f64;
        writeln!(
            f,
            "in nodes, the work is {work} and the span {span}: room for {parallelism:.1} threads at best"
        )?;
        if self.threads.is_empty() {
            return Ok(());
        }
        let Costs { node_ns, steal_in_nodes, .. } = self.costs;
        writeln!(
            f,
            "\nsimulated speedup of speculate, not measured: a node takes {node_ns:.0} ns, and a steal \
             counts as {}",
            plural(steal_in_nodes, "node")
        )?;
        write!(f, "{:>12} {:>8}", "mean work", "puzzles")?;
        self.threads
            .iter()
            .try_for_each(|threads| write!(f, " {:>12}", format!("{threads} threads")))?;
        let sizes = self.sizes().filter(|forest| forest.trees < self.all.trees);
        let rows = sizes.map(|forest| ((forest.work / forest.trees).to_string(), forest));
        for (label, forest) in rows.chain([("all".into(), &self.all)]) {
            write!(f, "\n{label:>12} {:>8}", forest.trees)?;
            forest.speedups().try_for_each(|speedup| write!(f, " {speedup:>11.2}x"))?;
        }
        writeln!(f)
    }
}
