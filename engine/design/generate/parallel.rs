//! Sharing work out over threads.

use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use crate::search::Solver;

/// The results in the order of the jobs.
pub(super) fn map_all<J: Sync, R: Send>(
    jobs: &[J],
    threads: usize,
    work: impl Fn(&J) -> R + Send + Sync,
) -> Vec<R> {
    if threads == 1 { jobs.iter().map(work).collect() } else { jobs.par_iter().map(work).collect() }
}

/// How many attempts to make side by side: a few for each thread, since they differ in length.
pub(super) fn attempts_at_once(solver: &Solver) -> usize {
    match solver.threads {
        1 => 1,
        _ => 2 * rayon::current_num_threads(),
    }
}
