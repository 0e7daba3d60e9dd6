//! Works on many levels at once, and prints their pages in order.

use std::collections::BTreeMap;
use std::iter::{Enumerate, Peekable};
use std::num::NonZero;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};
use std::thread::{self, Scope};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use super::page::Page;
use super::printer::Printer;
use crate::search::{Limit, Solver};
use crate::session::STACK_BYTES;

/// Long work under the command line's limits: it shows progress, and stops at Ctrl-C.
pub(super) struct Workers {
    pub printer: Printer,
    solver: Solver,
    done: Arc<AtomicUsize>,
}

impl Workers {
    /// From here on, Ctrl-C only asks the work to stop, so read standard input first.
    pub fn start(printer: &Printer, solver: Solver) -> Self {
        let stop = printer.stop_flag();
        // Without these, Ctrl-C still ends the process. The first lets a second Ctrl-C do so at once.
        let _ = flag::register_conditional_shutdown(SIGINT, 130, Arc::clone(stop));
        let _ = flag::register(SIGINT, Arc::clone(stop));
        if solver.threads > 1 {
            // It fails only if the program that runs this command line has a pool already.
            let _ = rayon::ThreadPoolBuilder::new().num_threads(solver.threads).build_global();
        }
        let done = Arc::<AtomicUsize>::default();
        let (shown, counted) = (printer.clone(), Arc::clone(&done));
        let solver = solver.cancel_flag(Arc::clone(stop));
        let solver = solver.on_progress(move |search| shown.tick(counted.load(SeqCst), Some(search)));
        Self { printer: printer.clone(), solver, done }
    }

    /// For work that isn't a list of jobs: the solver that shows progress and stops at Ctrl-C.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// Prints the page of a level of such work.
    pub fn print_level(&self, page: Page) {
        self.printer.print(page);
        self.printer.tick(self.done.fetch_add(1, SeqCst) + 1, None);
    }

    /// Prints the page that `work` makes of each job, whose time runs from when it is taken up. A job whose page says that memory ran out while
    /// others were running is done again alone, so that results don't depend on the threads.
    pub fn run<J: Send>(
        &self,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(&J, &Solver) -> Page + Sync,
    ) {
        self.run_jobs(Box::new(jobs), &work);
    }

    fn run_jobs<J: Send>(&self, jobs: JobList<J>, work: &(dyn Fn(&J, &Solver) -> Page + Sync)) {
        let running = Arc::<AtomicUsize>::default();
        let crew = Crew {
            workers: self,
            solver: Solver { sharers: Some(Arc::clone(&running)), ..self.solver.clone() },
            work,
            jobs: Mutex::new((jobs as JobList<J>).enumerate().peekable()),
            pages: Mutex::default(),
            size: OnceLock::new(),
            memory: RwLock::new(()),
            running,
            started: AtomicUsize::new(0),
        };
        thread::scope(|scope| crew.serve(scope, 1));
    }
}

/// Boxed, so that what runs them is compiled once for all commands.
type JobList<'a, J> = Box<dyn Iterator<Item = J> + Send + 'a>;

struct Crew<'a, J> {
    workers: &'a Workers,
    solver: Solver,
    work: &'a (dyn Fn(&J, &Solver) -> Page + Sync),
    jobs: Mutex<Peekable<Enumerate<JobList<'a, J>>>>,
    /// How many pages are printed, and those that wait for their turn.
    pages: Mutex<(usize, BTreeMap<usize, Page>)>,
    size: OnceLock<usize>,
    /// Jobs hold it to read, and one that needs all the memory holds it to write.
    memory: RwLock<()>,
    running: Arc<AtomicUsize>,
    started: AtomicUsize,
}

impl<J: Send> Crew<'_, J> {
    /// Each thread starts the next only when it sees a job for it, so that a single level costs none.
    fn serve<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, number: usize) {
        let mut is_last = true;
        while let Some((index, job, more)) = self.next_job() {
            if more && std::mem::take(&mut is_last) && number < self.size() {
                // If the system has no thread to give, those that run do the work.
                let thread = thread::Builder::new().stack_size(STACK_BYTES);
                let _ = thread.spawn_scoped(scope, move || self.serve(scope, number + 1));
            }
            self.print(index, self.page_of(&job));
        }
    }

    fn size(&self) -> usize {
        *self.size.get_or_init(|| match self.solver.threads {
            0 => thread::available_parallelism().map_or(1, NonZero::get),
            threads => threads,
        })
    }

    fn next_job(&self) -> Option<(usize, J, bool)> {
        let mut jobs = self.jobs.lock().ok().filter(|_| !self.workers.printer.is_stopped())?;
        let (index, job) = jobs.next()?;
        Some((index, job, jobs.peek().is_some()))
    }

    fn page_of(&self, job: &J) -> Page {
        let shared = self.memory.read();
        let (page, had_company) = self.attempt(job);
        drop(shared);
        if page.limit != Some(Limit::Memory) || !had_company {
            return page;
        }
        let _alone = self.memory.write();
        self.attempt(job).0
    }

    fn attempt(&self, job: &J) -> (Page, bool) {
        let started = self.started.fetch_add(1, SeqCst) + 1;
        let others = self.running.fetch_add(1, SeqCst);
        let page = (self.work)(job, &self.solver.running());
        self.running.fetch_sub(1, SeqCst);
        (page, others > 0 || self.started.load(SeqCst) != started)
    }

    fn print(&self, index: usize, page: Page) {
        let (printed, waiting) = &mut *self.pages.lock().unwrap_or_else(PoisonError::into_inner);
        waiting.insert(index, page);
        while let Some(page) = waiting.remove(printed) {
            self.workers.printer.print(page);
            *printed += 1;
        }
        self.workers.printer.tick(self.workers.done.fetch_add(1, SeqCst) + 1, None);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn a_job_that_lacks_memory_in_company_is_done_again_alone() {
        let printer = Printer::default();
        let workers =
            Workers { printer: printer.clone(), solver: Solver::new().threads(2), done: Arc::default() };
        let (both, calls) = (Barrier::new(2), AtomicUsize::new(0));
        workers.run(0..2, |_, solver| {
            if calls.fetch_add(1, SeqCst) < 2 {
                both.wait();
                return Page { limit: Some(Limit::Memory), tally: Some("crowded"), ..Page::default() };
            }
            assert_eq!(solver.sharers.as_ref().unwrap().load(SeqCst), 1);
            Page { tally: Some("alone"), ..Page::default() }
        });
        assert_eq!((printer.tally("crowded"), printer.tally("alone")), (0, 2));
    }
}
