//! Terrain and edges that change what a step costs.

use serde::Deserialize;

use crate::grid::{ByGround, Modifier, Plugin, Refusal, Step, Turn, Uses};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TerrainCost {
    costs: ByGround<u32>,
}

impl Plugin for TerrainCost {
    const NAME: &str = "TerrainCost";
    const SUMMARY: &str = "Entering a terrain or crossing an edge costs this instead of the move's own cost.";
    const PARAMETERS: &[(&str, &str)] =
        &[("costs", "a cost for each terrain or edge; of several in one step, the highest counts")];
    const EXAMPLE: &str = r#"TerrainCost(piece: "player", costs: { "mud": 3 })"#;
}

impl Modifier for TerrainCost {
    fn prepare(&mut self, uses: &mut Uses) -> Result<(), String> {
        uses.some("costs", &self.costs)
    }

    fn permit(&self, turn: &mut Turn, step: &Step) -> Result<(), Refusal> {
        let met = self.costs.iter().filter(|&&(kind, _)| turn.meets(step, kind));
        if let Some(cost) = met.map(|&(_, cost)| cost).max() {
            turn.price(cost);
        }
        Ok(())
    }
}
