//! The application, for any front end: owned handles go in, and plain `Serialize` results come out.
//!
//! A [`Session`] holds a puzzle's rules and opens levels. An [`OpenLevel`] is solved, analysed or drawn,
//! under the limits of a [`Solver`](crate::Solver), which also reports progress and can be cancelled.
//! Nothing here prints, opens a file or starts a thread of its own.
//!
//! ```
//! use puzzle_engine::session::{AnalyzeOptions, Session};
//! use puzzle_engine::{Rules, Solver};
//!
//! let level = Session::new(Rules::load("sokoban")?).level("######\n#@$ .#\n######")?;
//! let analysis = level.analyze(&AnalyzeOptions::default(), &Solver::new())?.value;
//! assert_eq!(analysis.map(|it| (it.states, it.cost)), Some((6, Some(2))));
//! # Ok::<(), puzzle_engine::Error>(())
//! ```

mod analyze;
mod answer;
mod authoring;
mod draw;
pub(crate) mod game;
pub(crate) mod generate;
mod open;
mod replay;
mod selection;
mod solve;
mod workbench;

pub(crate) use analyze::summary::Summary;
pub(crate) use analyze::table::{LevelRow, SortColumn, SummaryTable};
pub use analyze::{Analysis, AnalyzeOptions};
pub(crate) use answer::Failure;
pub use answer::{Answer, Status, Stop};
pub(crate) use authoring::{Linter, Side};
pub use draw::{DrawOptions, PictureFormat};
pub(crate) use draw::{Drawn, Studio};
pub use generate::pack::{GeneratedLevel, Generation};
pub use open::{OpenLevel, Session};
pub(crate) use open::{PendingLevel, Subject};
pub(crate) use replay::{Checked, Listing};
pub(crate) use selection::LevelSet;
pub use solve::SearchResult;
pub(crate) use solve::{AllSolutions, Diagnosis};
#[doc(hidden)]
pub use workbench::Workbench;

pub use crate::design::generate::{GenerateOptions, Interval, Size, Stock};
pub use crate::solve::Quality;

/// The stack for a front end's threads: as much as a main thread has, so that any level can be searched on any of them.
pub(crate) const STACK_BYTES: usize = 8 << 20;
