//! Graph coloring.
