//! Solving as people do.
