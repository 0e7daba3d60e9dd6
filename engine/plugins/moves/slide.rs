//! Sliding in a straight line.

use serde::Deserialize;

use crate::grid::{Directions, Kind, MoveRule, Pieces, Plugin, Refusal, Turn, Until, Uses};

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
enum Along {
    #[default]
    AnyLine,
    Length,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Slide {
    piece: Pieces,
    #[serde(default)]
    directions: Directions,
    #[serde(default)]
    along: Along,
    #[serde(default)]
    until: Until,
}

impl Plugin for Slide {
    const NAME: &str = "Slide";
    const SUMMARY: &str = "A piece slides in a straight line: a cell at a time, or until something stops it.";
    const PARAMETERS: &[(&str, &str)] = &[
        ("piece", "the pieces that slide"),
        ("directions", "where it may go (default: Sides)"),
        ("along", "Length keeps a long piece to its own line (default: AnyLine)"),
        ("until", "NextCell (default), Blocked, Hits(things) or Off(terrains)"),
    ];
    const EXAMPLE: &str = r#"Slide(piece: "robot", until: Blocked)"#;
}

impl MoveRule for Slide {
    fn prepare(&mut self, uses: &mut Uses) -> Result<(), String> {
        uses.some("piece", &self.piece)?;
        uses.moves(&self.piece);
        if self.along == Along::Length && !self.piece.iter().any(|&kind| uses.is_large(kind)) {
            return Err("`along: Length` needs a piece with a `shape` of several cells".into());
        }
        uses.lines(&self.directions)
    }

    fn movers(&self) -> &[Kind] {
        &self.piece
    }

    fn play(&self, turn: &mut Turn) -> Result<(), Refusal> {
        let (piece, direction) = (turn.piece()?, turn.choose_direction(&self.directions)?);
        if self.along == Along::Length && !turn.lies_along(piece, direction) {
            return Err(turn.refuse(|turn| format!("{} slides only along its length", turn.describe(piece))));
        }
        let piece = turn.step(piece, direction)?;
        turn.glide(piece, direction, &self.until).map(drop)
    }
}
