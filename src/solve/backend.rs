//! The instruction sets that the lane kernel runs on.

use std::fmt;
use std::str::FromStr;

use fearless_simd::{Fallback, Level};

/// An instruction set that this CPU supports. Every backend gives the same results.
///
/// ```
/// use gridmill::Backend;
///
/// let portable: Backend = "portable".parse()?;
/// assert!(Backend::supported().any(|backend| backend == portable));
/// assert_eq!(Backend::supported().next(), Some(Backend::best()));
/// # Ok::<(), gridmill::BackendError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Backend(pub(super) Token);

/// Each variant holds the proof that the CPU has its instructions.
#[derive(Clone, Copy)]
pub(super) enum Token {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Sse4_2(fearless_simd::Sse4_2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    Portable(Fallback),
}

/// Every backend of every architecture.
const NAMES: [&str; 5] = ["avx512", "avx2", "sse4.2", "neon", "portable"];

impl Backend {
    const PORTABLE: Self = Self(Token::Portable(Fallback::new()));

    /// The fastest backend of this CPU.
    pub fn best() -> Self {
        Self::supported().next().unwrap_or(Self::PORTABLE)
    }

    /// The backends of this CPU, fastest first. The last is `portable`.
    pub fn supported() -> impl Iterator<Item = Self> {
        #[allow(unused_variables, reason = "other architectures have the portable backend alone")]
        let level = Level::new();
        let tokens = [
            #[cfg(target_arch = "x86_64")]
            level.as_avx512().map(Token::Avx512),
            #[cfg(target_arch = "x86_64")]
            level.as_avx2().map(Token::Avx2),
            #[cfg(target_arch = "x86_64")]
            level.as_sse4_2().map(Token::Sse4_2),
            #[cfg(target_arch = "aarch64")]
            level.as_neon().map(Token::Neon),
            Some(Self::PORTABLE.0),
        ];
        tokens.into_iter().flatten().map(Self)
    }

    /// The name that `--backend` and [`parse`](str::parse) take.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Token::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Token::Sse4_2(_) => "sse4.2",
            #[cfg(target_arch = "aarch64")]
            Token::Neon(_) => "neon",
            Token::Portable(_) => "portable",
        }
    }
}

/// Why a name gives no [`Backend`].
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BackendError {
    /// No backend has this name.
    #[error("there is no backend {0:?}; this CPU runs {choices}", choices = choices())]
    Unknown(String),
    /// The backend needs instructions that this CPU lacks.
    #[error("this CPU cannot run {0}; it runs {choices}", choices = choices())]
    Unsupported(String),
}

fn choices() -> String {
    Backend::supported().map(Backend::name).collect::<Vec<_>>().join(", ")
}

impl FromStr for Backend {
    type Err = BackendError;

    /// Takes a backend's name, or `auto` for the best.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match Self::supported().find(|backend| name == "auto" || name == backend.name()) {
            Some(backend) => Ok(backend),
            None if NAMES.contains(&name) => Err(BackendError::Unsupported(name.into())),
            None => Err(BackendError::Unknown(name.into())),
        }
    }
}

impl Default for Backend {
    fn default() -> Self {
        Self::best()
    }
}

impl PartialEq for Backend {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Backend {}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Runs `work` with AVX2 if the CPU has it. Four words then fit one register, and an instruction
/// counts their bits. Only what is inlined into `work` gains by it.
#[inline(always)]
pub(crate) fn with_wide_registers<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}
