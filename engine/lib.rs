//! Optimal solutions to puzzles whose rules are written in a file.

mod diagnostic;
mod grid;
mod notation;

pub use diagnostic::{Diagnostic, Error, ErrorKind, Severity, Source, printable};
