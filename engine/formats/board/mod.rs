//! Board files: text to [`Board`] and back, under a rule file's layout and legend.
//!
//! Reading goes through these stages, and only the first three run for a level that is skipped:
//!
//! | Stage | Makes |
//! | --- | --- |
//! | `lines` | Lines sorted by their form, with no legend |
//! | `items`, `likeness`, `remarks`, `sok` | Headers, titles, stored moves and runs of rows |
//! | `pack`, `height`; for XML, `slc` | An [`Entry`] for each level |
//! | `sheet`, `edge_sheet`, `indent`, `sizes` | A rectangle of symbols |
//! | `grid`, `places`, `check` | A checked `Setup` |
//!
//! The rule file's side is `format`, made of `layout`, `also_reads`, `region`, `legend`, `symbols`,
//! `template` and `values`;
//! `repertoire` answers other layers' questions about it. The way back to text is `position`, `spell`,
//! `print` and `pen`, which make a [`Drawing`]. `sketch` edits a file in place.

mod also_reads;
mod check;
mod drawing;
mod edge_sheet;
mod entry;
mod format;
mod grid;
mod header;
mod height;
mod indent;
mod items;
mod layout;
mod legend;
mod likeness;
mod lines;
mod pack;
mod pen;
mod places;
mod position;
mod print;
mod reader;
mod region;
mod remarks;
mod repertoire;
mod sheet;
mod sizes;
mod sketch;
mod slc;
mod sok;
mod spell;
mod symbols;
mod syntax;
mod template;
#[cfg(test)]
mod tests;
mod values;

pub use drawing::Drawing;
pub(crate) use drawing::Shows;
pub use entry::{Board, Entry};
pub(crate) use format::{BoardFormat, FormatPart};
pub(crate) use header::{Expectation, Header, HeaderName, rules_headers};
pub(crate) use layout::BoardLayout;
pub use pack::Pack;
pub(crate) use sketch::{Brush, Sketch, Splice, Stroke, Tool, extents, spliced};
