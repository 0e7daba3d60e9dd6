//! Walls that only a light load gets across.

use serde::Deserialize;

use crate::grid::{ByGround, Modifier, Plugin, Refusal, Step, Turn, Uses};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WallLimit {
    limits: ByGround<u32>,
}

impl Plugin for WallLimit {
    const NAME: &str = "WallLimit";
    const SUMMARY: &str =
        "An edge or terrain can be passed only while few enough collected things are carried.";
    const PARAMETERS: &[(&str, &str)] =
        &[("limits", "the most that may be carried, for each edge or terrain")];
    const EXAMPLE: &str = r#"WallLimit(piece: "UFO", limits: { "barn": 0, "fence": 2 })"#;
}

impl Modifier for WallLimit {
    fn prepare(&mut self, uses: &mut Uses) -> Result<(), String> {
        self.limits.iter().for_each(|(_, limit)| uses.weighs_load(limit.saturating_add(1)));
        uses.some("limits", &self.limits)
    }

    fn permit(&self, turn: &mut Turn, step: &Step) -> Result<(), Refusal> {
        for &(wall, limit) in self.limits.iter() {
            let over = limit.saturating_add(1);
            if turn.meets(step, wall) && turn.load(over) > limit {
                return Err(turn.refuse(|turn| {
                    let (piece, load) = (turn.describe(step.from()), turn.load_in_words(over));
                    format!("{piece} carries {load}, and {} allows {limit}", turn.a(wall))
                }));
            }
        }
        Ok(())
    }
}
