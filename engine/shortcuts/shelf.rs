//! Pattern databases kept for the next level under the same rules.

use std::sync::{Arc, Mutex, PoisonError, TryLockError};
use std::time::Duration;

use super::projection::Projection;
use super::regression::Distances;
use crate::grid::Mechanics;
use crate::search::{Budget, Limit};

const MOST_TABLES: usize = 16;

/// Locked while its table is being built, so that no two threads build the same one.
type Place = Arc<Mutex<Option<Arc<Distances>>>>;

/// The most recently added tables, each under the projection that it is the answer to.
#[derive(Default)]
pub(super) struct Shelf(Mutex<Vec<(Arc<Projection>, Place)>>);

impl Shelf {
    pub fn of(mechanics: &Mechanics) -> Arc<Self> {
        Arc::clone(mechanics.memo.get_or_init(|| Arc::new(Self::default()))).downcast().unwrap_or_default()
    }

    /// Whether the table is built, or being built.
    pub fn has(&self, projection: &Projection) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().any(|(own, _)| **own == *projection)
    }

    pub fn fetch(&self, projection: &Arc<Projection>, budget: &Budget) -> Result<Arc<Distances>, Limit> {
        let place = self.place(projection);
        let mut table = loop {
            match place.try_lock() {
                Ok(table) => break table,
                Err(TryLockError::Poisoned(table)) => break table.into_inner(),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
            }
            budget.check()?;
        };
        match &*table {
            Some(built) => Ok(Arc::clone(built)),
            None => Ok(Arc::clone(table.insert(Arc::new(Distances::new(projection, budget)?)))),
        }
    }

    fn place(&self, projection: &Arc<Projection>) -> Place {
        let mut tables = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, place)) = tables.iter().find(|(own, _)| own == projection) {
            return Arc::clone(place);
        }
        if tables.len() == MOST_TABLES {
            tables.remove(0);
        }
        let place = Place::default();
        tables.push((Arc::clone(projection), Arc::clone(&place)));
        place
    }
}
