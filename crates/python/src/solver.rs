//! The one solver that a process shares, with its tables.

use crate::failure::Result;
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use twistlab_solve::{Settings, Solver};

struct Shared {
    process: u32,
    settings: Settings,
    solver: Arc<Solver>,
}

static SHARED: Mutex<Option<Shared>> = Mutex::new(None);

pub fn solver(_: Python<'_>) -> Result<Arc<Solver>> {
    let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    match &*shared {
        Some(Shared { process, solver, .. }) if *process == std::process::id() => Ok(solver.clone()),
        inherited => {
            let settings = inherited.as_ref().map_or_else(Settings::default, |shared| shared.settings.clone());
            replace(&mut shared, settings)
        }
    }
}

#[pyfunction]
pub fn configure(threads: Option<usize>, memory: Option<u64>, cache: Option<PathBuf>) -> Result<()> {
    let mut settings = Settings::default();
    (settings.threads, settings.memory, settings.cache) = (threads, memory, cache.or(settings.cache));
    replace(&mut SHARED.lock().unwrap_or_else(PoisonError::into_inner), settings).map(drop)
}

fn replace(shared: &mut Option<Shared>, settings: Settings) -> Result<Arc<Solver>> {
    let (process, solver) = (std::process::id(), Arc::new(Solver::new(settings.clone())?));
    let old = shared.replace(Shared { process, settings, solver: solver.clone() });
    // After a fork the old solver's threads are gone, so it can be neither used nor dropped.
    std::mem::forget(old.filter(|old| old.process != process));
    Ok(solver)
}
