//! The values of `--engine`.

use clap::ValueEnum;
use gridmill::Engine;

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum EngineName {
    /// A puzzle in each lane of a vector
    #[default]
    Auto,
    /// One puzzle at a time
    Scalar,
    /// One puzzle at a time, with its tree on all threads
    Speculate,
    /// As an exact cover, by dancing links
    Dlx,
    /// As a graph to color, by DSATUR with backtracking
    Color,
}

impl From<EngineName> for Engine {
    fn from(name: EngineName) -> Self {
        match name {
            EngineName::Auto => Self::Auto,
            EngineName::Scalar => Self::Scalar,
            EngineName::Speculate => Self::Speculate,
            EngineName::Dlx => Self::Dlx,
            EngineName::Color => Self::Color,
        }
    }
}
