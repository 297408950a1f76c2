//! The machine that the times were taken on.

use std::fmt;

use serde::Serialize;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::report::plural;
use crate::threads::all_cores;

/// The names are keys of the JSON.
#[derive(Serialize)]
pub(super) struct Machine {
    cpu: String,
    /// The threads that this process can run at once.
    cores: usize,
    physical_cores: Option<usize>,
    os: String,
    arch: &'static str,
}

impl Machine {
    pub(super) fn this() -> Self {
        let system =
            System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        Self {
            cpu: system.cpus().first().map_or("an unknown CPU", |cpu| cpu.brand().trim()).into(),
            cores: all_cores().get(),
            physical_cores: System::physical_core_count(),
            os: System::long_os_version().unwrap_or(std::env::consts::OS.into()),
            arch: std::env::consts::ARCH,
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.cpu, plural(self.cores as u64, "core"))
    }
}
