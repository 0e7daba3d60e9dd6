//! The memory that searches share.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock};

use super::{Limit, system};

/// A limit on the memory that searches hold between them. Clones share one count.
///
/// The default is one budget for the whole process, of three quarters of what the machine has free
/// or its cgroup allows. Where the system doesn't say, as outside Linux, it is 3 GiB.
#[derive(Debug, Clone)]
pub struct MemoryBudget(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    limit: usize,
    used: AtomicUsize,
}

impl MemoryBudget {
    /// A budget of `bytes` for tables alone.
    pub fn new(bytes: usize) -> Self {
        Self(Arc::new(Shared { limit: bytes, used: AtomicUsize::new(0) }))
    }

    /// A budget of `bytes` for the whole process: what it holds already counts as used. With
    /// glibc this also sets the allocator to return large blocks to the system once freed.
    pub fn for_process(bytes: usize) -> Self {
        system::return_freed_blocks();
        let used = AtomicUsize::new(usize::try_from(system::resident_bytes()).unwrap_or(usize::MAX));
        Self(Arc::new(Shared { limit: bytes, used }))
    }

    /// The size of the budget, in bytes.
    pub(crate) fn limit(&self) -> usize {
        self.0.limit
    }

    /// The bytes in use now.
    pub(crate) fn used(&self) -> usize {
        self.0.used.load(Relaxed)
    }

    pub(super) fn take(&self, bytes: usize) -> Result<(), Limit> {
        let add = |used: usize| used.checked_add(bytes).filter(|&total| total <= self.0.limit);
        self.0.used.fetch_update(Relaxed, Relaxed, add).map(drop).map_err(|_| Limit::Memory)
    }

    pub(super) fn give_back(&self, bytes: usize) {
        self.0.used.fetch_sub(bytes, Relaxed);
    }
}

impl Default for MemoryBudget {
    fn default() -> Self {
        static PROCESS: LazyLock<MemoryBudget> = LazyLock::new(|| {
            MemoryBudget::new(usize::try_from(system::usable_bytes() / 4 * 3).unwrap_or(usize::MAX / 2))
        });
        PROCESS.clone()
    }
}
