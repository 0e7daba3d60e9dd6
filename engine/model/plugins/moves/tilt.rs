//! Moving several pieces with one move.

use crate::model::{Directions, Few, Kind, MoveRule, Pieces, Refusal, Turn, Until, Uses};

plugin! {
    /// All such pieces that can go the same way at once, the foremost first.
    #[example = r#"Tilt(piece: "ball", until: Blocked, notation: "{arrow}")"#]
    #[words = "you tilt the board[ {directions}], and {every piece:and} goes that way[ {until}][{!until} by one cell]"]
    struct Tilt {
        /// the pieces that move together
        piece: Pieces,
        /// where they may go (default: Sides)
        #[serde(default)]
        directions: Directions,
        /// how far each goes, as for Slide (default: NextCell)
        #[serde(default)]
        until: Until,
    }
}

impl MoveRule for Tilt {
    fn prepare(&mut self, uses: &mut Uses) -> Result<(), String> {
        uses.needs_some("piece", &self.piece)?;
        uses.needs_single_cells(&self.piece)?;
        uses.moves(&self.piece);
        self.until.check(uses)?;
        uses.needs_lines(&self.directions)
    }

    fn movers(&self) -> &[Kind] {
        &self.piece
    }

    fn is_tried_once(&self) -> bool {
        true
    }

    fn play(&self, turn: &mut Turn) -> Result<(), Refusal> {
        let direction = turn.choose_direction(&self.directions)?;
        let mut pieces = Few::new();
        turn.each_located(&self.piece, |piece| pieces.push(piece));
        let has_bodies = pieces.iter().any(|&piece| turn.has_body(piece));
        if has_bodies {
            pieces.retain(|piece| turn.leads(*piece, &self.piece));
        }
        if direction.follows_reading_order() {
            pieces.reverse();
        }
        let moved = if has_bodies || turn.scenery().topology().wraps() {
            turn.slide_each(pieces, direction, &self.until)
        } else {
            let slides = |&&piece: &&_| turn.is_there(piece) && turn.try_slide(piece, direction, &self.until);
            pieces.iter().filter(slides).count() > 0
        };
        if moved {
            Ok(())
        } else {
            Err(turn.refuse(|turn| format!("no {} can go that way", turn.names(&self.piece, "or"))))
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::model::plugins::kit::grid;

    #[test]
    fn all_that_can_move_do_so_in_one_move() {
        let tilt =
            |until| grid(&format!(r#"moves: Tilt(piece: "box", until: {until}, notation: "{{arrow}}")"#));
        assert_eq!(tilt("NextCell").on("$$../..$#").after("R"), ".$$./..$#");
        assert_eq!(tilt("Blocked").on("$$../$..#").after("R"), "..$$/..$#");
        assert_eq!(tilt("Blocked").on("$$..").outcomes(), ["..$$"]);
        assert_eq!(tilt("Blocked").on("$$..").refusal("L"), "no box can go that way");
    }
}
