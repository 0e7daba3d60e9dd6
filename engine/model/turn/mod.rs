//! One try at a move: all that a plugin can ask and do.
//!
//! A [`Turn`] runs a plugin on a known position, on a playfield that it changes in place, or on an unknown
//! position. The last is symbolic execution: each
//! question whose answer is open forks the run, and each branch that ends in a legal move becomes a STRIPS
//! operator, with the answers as its preconditions and the changes as its effects.
//!
//! ```text
//! @ $ .     Push right: is a box in the middle?   no: refused
//!                       is the last cell taken?   yes: refused
//!                       otherwise: an operator that moves both pieces
//! ```
//!
//! `script` enumerates the branches, `assumptions` holds a branch's answers, and `draft` its changes.
//! `contract` defines the turn, and the other files add its methods.

mod assumptions;
mod bearings;
mod bodies;
mod carrying;
mod choosing;
mod contract;
mod draft;
mod editing;
mod live;
mod looking;
mod motion;
mod plain_steps;
mod playing;
mod precedence;
mod results;
mod script;
mod sequencing;
mod step;
mod unfolding;
mod values;
mod wording;

pub(crate) use assumptions::{Assumptions, Few};
pub(super) use contract::{Basis, MoverGuards, Rulebook};
pub use contract::{Modifier, MoveRule, Turn};
pub(crate) use contract::{ModifierEntry, MoveEntry, Reaction};
pub(crate) use draft::{Change, Presence};
use draft::{Course, Draft};
use script::Script;
pub use step::{Lifted, Refusal, Step, Until};
pub(crate) use values::Reading;
