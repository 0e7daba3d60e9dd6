//! What a drawing can be asked for.

use crate::diagnostic::Source;
use crate::solve::Quality;

/// The kinds of file that levels are drawn as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// A still picture, as vectors.
    #[default]
    Svg,
    /// A still picture, as pixels.
    Png,
    /// An animation of the solution.
    Gif,
    /// One page, in which the solution can be watched and a small level played.
    Html,
    /// A booklet to print, with the rules and a key.
    Pdf,
}

/// How to draw a level.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DrawOptions {
    /// The kind of file.
    pub format: PictureFormat,
    /// Moves to show, rather than an optimal solution. A still picture shows the position after them.
    pub moves: Option<Source>,
    /// How good the solution in an SVG, a PNG or a GIF has to be. A page and a booklet always show an optimal one.
    pub quality: Quality,
    /// In a still picture, draw the path of the solution or of the moves.
    pub path: bool,
    /// The width of a cell in pixels, from 1 to 1,000. The usual is 80, or less for a large board.
    pub cell: Option<u32>,
    /// The levels in each row of a sheet.
    pub(crate) columns: Option<usize>,
    /// In a page, a level with up to this many positions can be played.
    pub(crate) playable: Option<u64>,
    /// A booklet has the answers at the back.
    pub answers: bool,
    /// The width and height of its pages, in points. The usual is A4.
    pub(crate) paper: Option<(f32, f32)>,
}
