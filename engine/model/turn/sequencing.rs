//! Playing other rules as the steps of one move.

use super::{MoveRule, Refusal, Turn};
use crate::model::{Actor, Direction};

impl Turn<'_> {
    /// Lists where a plugin is tried now, in reading order.
    pub(super) fn list_actors_of(&mut self, plugin: &dyn MoveRule, actors: &mut Vec<Actor>) {
        let (is_once, cells) =
            (plugin.is_tried_once(), self.scenery.topology().open_cells().map(Actor::Cell));
        actors.clear();
        match plugin.movers() {
            [] if is_once => actors.extend(self.scenery.first_cell.map(Actor::Cell)),
            [] => actors.extend(cells),
            movers if is_once => actors.extend(self.locate(movers).map(Actor::Piece)),
            movers => self.each_located(movers, |piece| actors.push(Actor::Piece(piece))),
        }
    }

    /// Plays a step in the direction of the `input`. If the turn's piece is one of the step's movers, that piece
    /// makes it. Otherwise it sweeps the board as a reaction does, the foremost actor first. Says whether it
    /// happened. With `may_choose`, a choice within the piece's step is the player's.
    pub(crate) fn play_step(
        &mut self,
        step: &dyn MoveRule,
        input: Option<Direction>,
        may_choose: bool,
    ) -> Result<bool, Refusal> {
        let (actor, direction, onward, outer) = (self.actor, self.direction, self.onward.take(), self.input);
        self.input = input.or(outer);
        let input = self.input;
        let is_own =
            actor.piece().is_some_and(|piece| self.is_among(piece, step.movers())) && !step.is_tried_once();
        let was_own = std::mem::replace(&mut self.is_own_step, is_own && self.inner.is_none());
        let result = match self.draft.mover.filter(|_| is_own).map(Actor::Piece) {
            Some(own) if may_choose => {
                self.actor = own;
                step.play(self).map(|()| true)
            }
            Some(own) => Ok(self.play_first(step, own)),
            None if is_own => Ok(false),
            None => Ok(self.sweep_with(step, input)),
        };
        (self.actor, self.direction, self.onward, self.input) =
            (actor, direction.or(self.direction), onward, outer);
        (self.is_duplicate, self.is_own_step) = (false, was_own);
        if self.is_vetoed { Err(Refusal(())) } else { result }
    }

    /// Plays a sequence for its actor, which is another than the move's own piece if the sequence is itself a step.
    pub(crate) fn for_actor<T>(&mut self, play: impl FnOnce(&mut Self) -> T) -> T {
        let Some(piece) = self.actor.piece().filter(|&piece| self.draft.mover != Some(piece)) else {
            return play(self);
        };
        let outer = self.draft.mover.replace(piece);
        let result = play(self);
        self.draft.mover = outer.filter(|&piece| self.is_there(piece));
        result
    }

    fn sweep_with(&mut self, step: &dyn MoveRule, input: Option<Direction>) -> bool {
        let mut actors = Vec::new();
        self.list_actors_of(step, &mut actors);
        if let Some(way) = input {
            self.put_foremost_first(&mut actors, way);
        }
        let mut has_happened = false;
        for actor in actors {
            has_happened |=
                actor.piece().is_none_or(|piece| self.is_there(piece)) && self.play_first(step, actor);
        }
        has_happened
    }

    /// Plays an actor's first legal way through a step's choices.
    fn play_first(&mut self, step: &dyn MoveRule, actor: Actor) -> bool {
        let (outer, mut is_legal) = (self.inner.replace(Box::default()), false);
        self.actor = actor;
        while !is_legal && !self.is_vetoed && self.inner.as_mut().is_some_and(|script| script.advance()) {
            is_legal = self.attempt(|turn| step.play(turn)).is_ok();
        }
        self.inner = outer;
        is_legal
    }
}
