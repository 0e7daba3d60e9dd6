//! Pushing other pieces ahead.

use crate::model::{Direction, Directions, Few, Kind, MoveRule, Pieces, Refusal, Thing, Turn, Until, Uses};

plugin! {
    /// A piece takes a step and pushes what is in its way.
    #[example = r#"Push(piece: "player", pushes: "crate", most: 2)"#]
    #[words = "{a piece} takes a step[ {directions}] and pushes {a pushes} ahead[, or up to {most} in a row][; what is pushed goes on {until}]"]
    struct Push {
        /// the pieces that push
        piece: Pieces,
        /// the pieces that can be pushed
        pushes: Pieces,
        /// where it may go (default: Sides)
        #[serde(default)]
        directions: Directions,
        /// how many can be pushed at once (default: 1)
        most: Option<std::num::NonZeroU32>,
        /// how far a pushed piece goes, as for Slide (default: NextCell)
        #[serde(default)]
        until: Until,
    }
    prepared {
        pushable: Vec<Kind>,
    }
}

impl Push {
    /// The pusher's body, then all that it would shove, nearest first. Also gives where each of those bodies starts.
    fn train(
        &self,
        turn: &mut Turn,
        pusher: Thing,
        direction: Direction,
    ) -> Result<(Few, Vec<usize>), Refusal> {
        let most = self.most.map_or(1, |most| most.get() as usize);
        let (mut train, mut firsts, mut next) = (Few::new(), Vec::new(), 0);
        turn.add_body(pusher, &mut train);
        while let Some(&piece) = train.get(next) {
            for cell in turn.front(piece, direction) {
                match turn.find(&self.pushable, cell).filter(|found| !train.contains(found)) {
                    Some(_) if firsts.len() == most => return Err(turn.refuse_for(cell)),
                    Some(found) => {
                        firsts.push(train.len());
                        turn.add_body(found, &mut train);
                    }
                    None => {}
                }
            }
            next += 1;
        }
        Ok((train, firsts))
    }
}

impl MoveRule for Push {
    fn prepare(&mut self, uses: &mut Uses) -> Result<(), String> {
        uses.needs_some("piece", &self.piece)?;
        uses.needs_some("pushes", &self.pushes)?;
        uses.moves(&self.piece);
        self.pushable = uses.with_bodies(&self.pushes);
        uses.moves(&self.pushable);
        self.until.check(uses)?;
        uses.needs_lines(&self.directions)
    }

    fn movers(&self) -> &[Kind] {
        &self.piece
    }

    fn play(&self, turn: &mut Turn) -> Result<(), Refusal> {
        let pusher = turn.leader(&self.piece)?;
        let direction = turn.choose_direction(&self.directions)?;
        turn.ahead(pusher.cell(), direction)?;
        let (train, firsts) = self.train(turn, pusher, direction)?;
        if firsts.is_empty() {
            return Err(turn.refuse(|turn| format!("there is no {} to push", turn.names(&self.pushes, "or"))));
        }
        let mut lifted = Vec::new();
        for &piece in &train {
            lifted.push((turn.ahead(piece.cell(), direction)?, turn.lift(piece)));
        }
        let mut landed = Vec::new();
        for (cell, piece) in lifted.into_iter().rev() {
            landed.push(turn.land(piece, cell, Some(direction))?);
        }
        for piece in firsts.into_iter().rev().map(|first| landed[train.len() - 1 - first]) {
            // A piece behind it may have collected it.
            if turn.is_there(piece) {
                turn.glide(piece, direction, &self.until)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::model::plugins::kit::{assert_says, grid};

    #[test]
    fn most_limits_the_row() {
        let push = |most| grid(&format!(r#"moves: Push(piece: "player", pushes: "box", most: {most})"#));
        assert_eq!(push(2).on(".@$$.").outcomes(), ["..@$$"]);
        assert_eq!(push(1).on(".@$$.").refusal("R"), "the box at d1 is in the way");
        assert_eq!(push(1).on(".@$$.").refusal("L"), "there is no box to push");
        assert_eq!(push(2).on("@$$#").refusal("R"), "d1 is a wall");
    }

    #[test]
    fn a_pushed_piece_glides_on_alone() {
        let rules = grid(r#"moves: Push(piece: "player", pushes: "box", until: Blocked)"#);
        assert_eq!(rules.on("@$...*").after("R"), ".@..$*");
    }

    #[test]
    fn a_large_piece_pushes_with_its_whole_front() {
        let rules = grid(r#"moves: Push(piece: "player", pushes: ["log", "box"], most: 2)"#);
        assert_eq!(rules.on("@A../.A$.").after("R"), ".@A./..A$");
        assert_says(rules.on("@A./.A#").refusal("R"), "would run into a wall");
    }
}
