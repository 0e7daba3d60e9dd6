//! Board files: text to [`Board`] and back, under a rule file's layout and legend.

mod format;
mod layout;
mod legend;
mod region;
mod symbols;

pub(crate) use format::{BoardFormat, FormatPart, FormatProblem};
pub(crate) use layout::Layout;
pub(crate) use legend::{EdgeEntry, LegendEntry};
