//! One step to a neighbouring cell or place.

use serde::Deserialize;

use crate::grid::{Directions, Kind, MoveRule, Pieces, Plugin, Refusal, Turn, Uses};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Walk {
    piece: Pieces,
    #[serde(default)]
    directions: Directions,
}

impl Plugin for Walk {
    const NAME: &str = "Walk";
    const SUMMARY: &str = "A piece takes one step: to a neighbouring cell, by a leap, or through an exit.";
    const PARAMETERS: &[(&str, &str)] =
        &[("piece", "the pieces that walk"), ("directions", "where it may go (default: Sides)")];
    const EXAMPLE: &str = r#"Walk(piece: "knight", directions: Leap(2, 1))"#;
}

impl MoveRule for Walk {
    fn prepare(&mut self, uses: &mut Uses) -> Result<(), String> {
        uses.some("piece", &self.piece)?;
        uses.moves(&self.piece);
        uses.directions(&self.directions)
    }

    fn movers(&self) -> &[Kind] {
        &self.piece
    }

    fn play(&self, turn: &mut Turn) -> Result<(), Refusal> {
        let direction = turn.choose_direction(&self.directions)?;
        turn.step(turn.piece()?, direction).map(drop)
    }
}
