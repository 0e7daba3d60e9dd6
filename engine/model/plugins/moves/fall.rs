//! Gravity.

use super::support::Support;
use crate::model::plugins::ending::Ending;
use crate::model::{
    AtStart, ByThing, Direction, Directions, Few, Kind, MoveRule, NativeEffect, Pieces, Refusal, Thing, Turn,
    Until, Uses,
};

plugin! {
    /// All that rest on nothing firm, directly or through others, fall together. Meant for reactions.
    #[example = r#"Fall(piece: ["box", "player"], past_edge: { "box": Vanish, "player": Fail })"#]
    #[words = "{every piece:and} that nothing holds up falls[ {directions}]"]
    struct Fall {
        /// the pieces that fall, each with its whole body
        piece: Pieces,
        /// the way that they fall (default: Down)
        directions: Option<Directions>,
        /// Blocked (default), or NextCell to let other reactions act after each cell
        until: Option<Until>,
        /// for pieces that the board's edge doesn't hold: Vanish, or Fail to make the move illegal
        past_edge: Option<ByThing<Ending>>,
    }
    prepared {
        falling: Vec<Kind>,
        endings: Vec<(Vec<Kind>, Ending)>,
    }
}

impl Fall {
    fn ending(&self, turn: &Turn, piece: Thing) -> Option<Ending> {
        self.endings.iter().find(|(kinds, _)| turn.is_among(piece, kinds)).map(|it| it.1)
    }

    /// What each piece is tied to and lies on. A wall, the edge or a piece that never falls is firm.
    #[inline]
    fn survey(&self, turn: &mut Turn, pieces: &[Thing], down: Direction) -> Support {
        let mut support = Support::new(pieces);
        for (at, &piece) in (0..).zip(pieces) {
            turn.each_tie_of(piece, |other| {
                support.find(other).into_iter().for_each(|other| support.tie(at, other))
            });
            for cell in turn.cells_of(piece) {
                let Some(under) = turn.neighbour(cell, down) else {
                    if self.endings.is_empty()
                        || !turn.leaves_board(cell, down)
                        || self.ending(turn, piece).is_none()
                    {
                        support.make_firm(at);
                    }
                    continue;
                };
                match turn.piece_at(under).map(|lower| support.find(lower)) {
                    Some(Some(lower)) => support.lay_on(at, lower),
                    Some(None) => support.make_firm(at),
                    None => {}
                }
            }
        }
        support
    }

    /// Lets all that have no support fall one cell, and says whether there were any.
    fn drop_once(&self, turn: &mut Turn, pieces: &[Thing], down: Direction) -> Result<bool, Refusal> {
        let mut support = self.survey(turn, pieces, down);
        loop {
            let mut loose: Few = support.loose().map(|at| pieces[at]).collect();
            if loose.is_empty() {
                return Ok(false);
            }
            let mut stopped = None;
            let fall = |turn: &mut Turn| {
                self.lose_at_edge(turn, &mut loose, down)?;
                stopped = turn.step_together(&mut loose, down).err();
                stopped.map_or(Ok(()), |_| Err(turn.refuse_silently()))
            };
            let Err(refusal) = turn.attempt(fall) else { return Ok(true) };
            // A piece whose step a modifier refuses rests where it is.
            let held =
                stopped.filter(|_| !turn.is_vetoed()).and_then(|piece| support.find(piece)).ok_or(refusal)?;
            support.make_firm(held);
        }
    }

    fn lose_at_edge(&self, turn: &mut Turn, loose: &mut Few, down: Direction) -> Result<(), Refusal> {
        let mut has_lost = false;
        for &piece in loose.iter().filter(|_| !self.endings.is_empty()) {
            let leaves = turn.cells_of(piece).any(|cell| turn.neighbour(cell, down).is_none());
            if let Some(ending) = self.ending(turn, piece).filter(|_| leaves && turn.is_there(piece)) {
                ending.befall(turn, piece, |turn| {
                    format!("{} would fall off the board", turn.describe(piece))
                })?;
                has_lost = true;
            }
        }
        if has_lost {
            loose.retain(|piece| turn.is_there(*piece));
        }
        Ok(())
    }
}

impl MoveRule for Fall {
    fn prepare(&mut self, uses: &mut Uses) -> Result<(), String> {
        uses.needs_some("piece", &self.piece)?;
        uses.needs_lines(self.directions.get_or_insert_with(Directions::down))?;
        if !matches!(self.until.get_or_insert(Until::Blocked), Until::Blocked | Until::NextCell) {
            return Err("`until` is Blocked or NextCell".into());
        }
        self.falling = uses.with_bodies(&self.piece);
        for &(kind, ending) in self.past_edge.iter().flat_map(|endings| endings.iter()) {
            if !self.falling.contains(&kind) {
                return Err(format!(
                    "\"{}\" is under `past_edge`, so it must be under `piece` too",
                    uses.name(kind)
                ));
            }
            self.endings.push((uses.with_bodies(&[kind]), ending));
            if ending == Ending::Vanish {
                uses.removes(&[kind]);
            }
        }
        uses.moves(&self.falling);
        uses.runs_natively();
        uses.footprint.at_start = AtStart::Refuse;
        let plain = self.directions.as_ref().filter(|it| !it.is_relative() && self.endings.is_empty());
        uses.footprint.effect = plain.map(|it| NativeEffect::Drops(it.on(uses.geometry).to_vec()));
        uses.footprint.needs_support =
            self.directions.as_ref().is_some_and(|it| it.on(uses.geometry) == [Direction::DOWN]);
        Ok(())
    }

    fn movers(&self) -> &[Kind] {
        &[]
    }

    fn is_tried_once(&self) -> bool {
        true
    }

    fn tells_actors_apart(&self) -> bool {
        false
    }

    fn play(&self, turn: &mut Turn) -> Result<(), Refusal> {
        let (Some(directions), Some(until)) = (&self.directions, &self.until) else {
            unreachable!("`prepare` fills them in")
        };
        let (down, mut pieces, mut has_fallen) = (turn.choose_direction(directions)?, Few::new(), false);
        for _ in 0..=turn.scenery().topology().len() {
            pieces.clear();
            turn.each_located(&self.falling, |piece| pieces.push(piece));
            let is_lone =
                |&piece: &Thing| !turn.has_body(piece) && turn.scenery().info(piece).offset_bits == Some(1);
            let is_over = if self.endings.is_empty()
                && pieces.iter().all(is_lone)
                && !turn.scenery().topology().wraps()
            {
                // Such pieces come to the same places if each falls by itself, the lowest first.
                if down.follows_reading_order() {
                    pieces.reverse();
                }
                pieces.iter().for_each(|&piece| {
                    has_fallen |= turn.is_there(piece) && turn.try_slide(piece, down, until)
                });
                true
            } else {
                let has_dropped = self.drop_once(turn, &pieces, down)?;
                has_fallen |= has_dropped;
                !has_dropped || matches!(until, Until::NextCell)
            };
            if is_over {
                return if has_fallen {
                    Ok(())
                } else {
                    Err(turn.refuse(|_| "nothing can fall that way".into()))
                };
            }
        }
        Err(turn.veto(|_| "something would fall for ever".into()))
    }
}
