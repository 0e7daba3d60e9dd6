//! Pads that send a piece to their twin.

use serde::Deserialize;

use crate::grid::{Modifier, Plugin, Refusal, Step, Survey, Terrains, Thing, Turn, Uses};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Teleport {
    pads: Terrains,
}

impl Plugin for Teleport {
    const NAME: &str = "Teleport";
    const SUMMARY: &str =
        "A piece that steps on a pad goes on to the next pad of that kind and label, if it can land there.";
    const PARAMETERS: &[(&str, &str)] =
        &[("pads", "the terrains that teleport; after the last in reading order comes the first")];
    const EXAMPLE: &str = r#"Teleport(piece: "hero", pads: ["red pad", "blue pad"])"#;
}

impl Modifier for Teleport {
    fn prepare(&mut self, uses: &mut Uses) -> Result<(), String> {
        uses.needs_some("pads", &self.pads)
    }

    fn after(&self, turn: &mut Turn, step: &Step) -> Result<Thing, Refusal> {
        let piece = step.to();
        // A step without a direction is itself an arrival by teleport.
        if step.direction().is_none() {
            return Ok(piece);
        }
        let Some(pad) = turn.find(&self.pads, piece.cell()).filter(|_| turn.is_there(piece)) else {
            return Ok(piece);
        };
        let pads = turn.drawn_cells(turn.sort(pad));
        let Ok(index) = pads.binary_search(&piece.cell()) else { return Ok(piece) };
        let hop = |turn: &mut Turn| {
            let lifted = turn.lift(piece);
            turn.land(lifted, pads[(index + 1) % pads.len()], None)
        };
        Ok(turn.attempt(hop).unwrap_or(piece))
    }

    fn inspect(&self, board: &Survey) -> Result<(), String> {
        let mut counts = std::collections::BTreeMap::new();
        for pad in board.placements(&self.pads) {
            *counts.entry((board.kind(pad), board.label(pad))).or_insert(0) += 1;
        }
        match counts.into_iter().find(|&(_, count)| count == 1) {
            Some(((kind, _), _)) => {
                Err(format!("the board has one \"{}\", which leads nowhere; add its twin", board.name(kind)))
            }
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::plugins::kit::{assert_says, grid};

    #[test]
    fn pads_form_a_ring_in_reading_order() {
        let game = grid(r#"modifiers: Teleport("pad")"#).on("@o#o.#o.");
        assert_eq!(game.after("RR"), ".o#o@#o.");
        assert_eq!(game.after("RRLR"), ".o#o.#o@");
        assert_eq!(game.after("RRLRLL"), "@o#o.#o.");
    }

    #[test]
    fn a_piece_stays_if_the_twin_is_taken() {
        let rules = grid(r#"moves: [Walk("player"), Push("player", "box")], modifiers: Teleport("pad")"#);
        assert_eq!(rules.on("@$o.#o").after("RRR"), "..o@#$");
    }

    #[test]
    fn a_lone_pad_is_refused() {
        assert_says(grid(r#"modifiers: Teleport("pad")"#).error_on("@oE"), "leads nowhere");
    }
}
