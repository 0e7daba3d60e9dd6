//! The whole command line, with one more move: a piece trades places with one that it can see.
//!
//! `cargo run --example swap -- solve examples/swap/wizard.ron examples/swap/moat.txt`

use puzzle_engine::plugin::{Directions, Kind, MoveRule, Pieces, Plugin, Refusal, Turn, Uses};
use puzzle_engine::{Registry, cli};

#[derive(serde::Deserialize)]
struct Swap {
    piece: Pieces,
    with: Pieces,
}

impl Plugin for Swap {
    const NAME: &str = "Swap";
    const SUMMARY: &str = "A piece trades places with the nearest of some others in a straight line.";
    const PARAMETERS: &[(&str, &str)] = &[("piece", "the pieces that swap"), ("with", "their partners")];
    const EXAMPLE: &str = r#"Swap(piece: "wizard", with: "statue")"#;
}

impl MoveRule for Swap {
    fn prepare(&mut self, uses: &mut Uses) -> Result<(), String> {
        let both = [&self.piece[..], &self.with[..]].concat();
        uses.moves(&both);
        uses.needs_single_cells(&both)?;
        uses.needs_lines(&Directions::default())
    }

    fn movers(&self) -> &[Kind] {
        &self.piece
    }

    fn play(&self, turn: &mut Turn) -> Result<(), Refusal> {
        let (piece, direction) = (turn.piece()?, turn.choose_direction(&Directions::default())?);
        let mut cell = piece.cell();
        let partner = loop {
            cell = turn.ahead(cell, direction)?;
            if let Some(partner) = turn.find(&self.with, cell) {
                break partner;
            }
        };
        let (mine, theirs) = (turn.lift(piece), turn.lift(partner));
        turn.land(theirs, piece.cell(), None)?;
        turn.land(mine, cell, None).map(drop)
    }
}

fn main() -> std::process::ExitCode {
    cli::run(Registry::default().add_move::<Swap>())
}

#[cfg(test)]
mod tests;
