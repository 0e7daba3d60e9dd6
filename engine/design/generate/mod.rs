//! Making levels for any rule file: by climbing, or by a census of every placement.
//!
//! [`GenerateOptions`] and the rules give a [`Generator`]: the board to start from and what may be added
//! to it. A `design` is one way to add those things. `climb` is hill climbing over designs,
//! `neighbourhood` finds the hardest position near one, and `retreat` plays backwards from a goal.
//! `pack` gathers the climbs into a pack, and `graded` into one that goes from easy to hard.
//!
//! Every choice depends on the seed, on exact costs and on counts of states, and on nothing else:
//! not on time, threads, or the order in which the engine lists moves.

mod canvas;
mod census;
mod change;
mod climb;
mod demands;
mod design;
mod error;
mod forms;
mod graded;
mod likeness;
mod neighbourhood;
mod outline;
mod pack;
mod parallel;
mod plan;
mod random;
mod request;
mod retreat;
mod shard;
mod shard_result;
mod starts;
mod supply;

pub(crate) use census::Census;
pub(crate) use climb::FailedClimb;
pub(crate) use error::GenerateError;
use error::refusal;
pub(crate) use graded::Ladder;
pub(crate) use likeness::likeness;
pub(crate) use pack::{Attempt, Generated, PackEnding, collect};
pub(crate) use plan::Generator;
pub(crate) use random::digest;
pub use request::{GenerateOptions, Interval, Size, Stock};
pub(crate) use shard::Shard;
pub(crate) use shard_result::ShardResult;
