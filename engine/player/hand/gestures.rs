//! What each gesture means for the piece or the cursor in hand.

use super::{GestureReply, Hand, Steering, can_move, has_cursor};
use crate::diagnostic::Error;
use crate::model::{Actor, Cell, Direction, Geometry, Level, Thing};
use crate::player::command::{Gesture, Tone};
use crate::session::game::{Game, Offer, alike, along_and_across, reasons, route, towards};

fn refusal(text: impl Into<String>) -> GestureReply {
    GestureReply::Say(Tone::Bad.say(text))
}

impl Hand {
    pub fn answer(&mut self, game: &Game, gesture: Gesture) -> Result<GestureReply, Error> {
        let level = &*game.level;
        match gesture {
            Gesture::Steer(key) if self.is_asking || self.steering == Steering::List => Ok(self.scroll(key)),
            Gesture::Steer(key) => self.steer(game, key),
            Gesture::Reach(key) => self.reach(game, key),
            Gesture::Next => self.cycle(game, false),
            Gesture::Previous => self.cycle(game, true),
            Gesture::Name(letter) => self.pick_by_name(game, letter),
            Gesture::Act => Ok(self.act(level)),
            Gesture::Row(row) => Ok(self.play_row(level, row)),
            Gesture::Point(cell) => self.point(game, cell),
            Gesture::Drop(cell) => Ok(self.send(game, cell)),
            Gesture::Touch(thing) => self.touch(game, thing),
        }
    }

    fn pick(&mut self, game: &Game, actor: Actor) -> Result<GestureReply, Error> {
        self.select(game, Some(actor)).map(|()| GestureReply::Nothing)
    }

    fn matching(&self, fits: impl Fn(&Offer) -> bool) -> Vec<usize> {
        (0..self.offers.len()).filter(|&index| fits(&self.offers[index])).collect()
    }

    /// Acts on the offers that a gesture could mean: plays the only legal one, asks which of several,
    /// or says why none is legal. Returns `None` if there is not even a reason to give.
    fn choose(&mut self, level: &Level, meant: &[usize], what: &str) -> Option<GestureReply> {
        let legal: Vec<_> = meant.iter().copied().filter(|&index| self.offers[index].is_legal()).collect();
        match legal[..] {
            [] => reasons(level, meant.iter().map(|&index| &self.offers[index]))
                .map(|reason| refusal(format!("Can't {what}: {reason}."))),
            [only] => Some(GestureReply::Play(vec![self.offers[only].action.clone()])),
            _ => {
                (self.rows, self.highlight, self.is_asking) = (legal, Some(0), true);
                Some(GestureReply::Nothing)
            }
        }
    }

    fn scroll(&mut self, key: Direction) -> GestureReply {
        let (count, forwards) = (self.rows.len(), key.follows_reading_order());
        self.highlight = self.highlight.map(|row| (row + if forwards { 1 } else { count - 1 }) % count);
        GestureReply::Nothing
    }

    fn steer(&mut self, game: &Game, key: Direction) -> Result<GestureReply, Error> {
        let level = &*game.level;
        if let Some(Actor::Cell(cursor)) = self.actor {
            let next = nearest(level, cursor, key, level.topology().open_cells().map(Actor::Cell));
            return next.map_or(Ok(GestureReply::Nothing), |next| self.pick(game, next));
        }
        let word = Geometry::Square.word(key).unwrap_or("that way");
        let reply = self.choose(level, &towards(level, &self.offers, key), &format!("move {word}"));
        Ok(reply.unwrap_or_else(|| match self.actor {
            Some(_) => refusal(format!("Can't move {word}: no rule moves this piece that way.")),
            None => refusal(format!("No piece can move {word}.")),
        }))
    }

    fn reach(&mut self, game: &Game, key: Direction) -> Result<GestureReply, Error> {
        let pieces = self.movers.iter().copied().map(Actor::Piece);
        let next = self.actor.and_then(|actor| nearest(&game.level, actor.cell(), key, pieces));
        next.map_or(Ok(GestureReply::Nothing), |next| self.pick(game, next))
    }

    fn cycle(&mut self, game: &Game, backwards: bool) -> Result<GestureReply, Error> {
        let (state, mut stops) = (game.state(), self.stops(&game.level));
        if backwards {
            stops.reverse();
        }
        let Some(at) = stops.iter().position(|&stop| Some(stop) == self.actor) else {
            return Ok(GestureReply::Nothing);
        };
        // A cursor that stands for all the cells can be steered to one with a move.
        let is_cursor = |stop| {
            matches!(stop, Actor::Cell(_)) && !self.movers.is_empty() && self.steering == Steering::Selected
        };
        let mut others = stops[at + 1..].iter().chain(&stops[..at]).copied();
        match others.find(|&stop| is_cursor(stop) || can_move(&state, stop)) {
            Some(next) => self.pick(game, next),
            None => Ok(GestureReply::Say(Tone::Plain.say("Nothing else can move."))),
        }
    }

    fn pick_by_name(&mut self, game: &Game, letter: char) -> Result<GestureReply, Error> {
        let (state, pieces) = (game.state(), &game.level.setup.start.pieces);
        let has_name = |piece: &&Thing| {
            let name = state.origin(**piece).and_then(|origin| pieces[origin].name.as_deref());
            name.is_some_and(|name| name.to_uppercase().chars().eq([letter]))
        };
        // Where a small letter and its capital both name pieces, the key takes them in turn.
        let named: Vec<_> = self.movers.iter().filter(has_name).copied().collect();
        match named.iter().find(|&&piece| Some(piece) > self.piece()).or(named.first()) {
            Some(&piece) if self.steering == Steering::Gap => Ok(self.move_into_gap(&game.level, piece)),
            Some(&piece) => self.pick(game, Actor::Piece(piece)),
            None => {
                Ok(refusal(format!("No piece that moves is called {letter}. Commands are small letters.")))
            }
        }
    }

    fn act(&mut self, level: &Level) -> GestureReply {
        if let Some(row) = self.highlight {
            return self.play_row(level, row);
        }
        let still = self.matching(|offer| offer.way(level).is_none());
        let has_still = still.iter().any(|&index| self.offers[index].is_legal());
        let meant = if has_still { still } else { self.matching(|_| true) };
        self.choose(level, &meant, "move").unwrap_or_else(|| refusal("There is no move here."))
    }

    fn play_row(&mut self, level: &Level, row: usize) -> GestureReply {
        let meant: Vec<_> = self.rows.get(row).copied().into_iter().collect();
        let reply = self.choose(level, &meant, "do that");
        reply.unwrap_or_else(|| refusal(format!("The list has no move {}.", row + 1)))
    }

    fn move_into_gap(&mut self, level: &Level, piece: Thing) -> GestureReply {
        let meant = self.matching(|offer| offer.action.piece == Some(piece));
        self.choose(level, &meant, "move").unwrap_or_else(|| refusal("That piece can't move into the gap."))
    }

    /// A click on a cell: moves there, selects the piece on it, or puts the cursor there and plays.
    fn point(&mut self, game: &Game, cell: Cell) -> Result<GestureReply, Error> {
        let level = &*game.level;
        let is_target = self.offers.iter().any(|offer| offer.is_legal() && offer.cells.contains(&cell));
        let on_grid = self.steering != Steering::List;
        let mover = self.movers.iter().copied().find(|&piece| on_grid && level.scenery.covers(piece, cell));
        match mover {
            Some(piece) if self.steering == Steering::Gap => Ok(self.move_into_gap(level, piece)),
            _ if is_target => Ok(self.send(game, cell)),
            // A second click acts only in place: it may be the start of a drag.
            Some(piece) if self.piece() == Some(piece) => {
                let still = self.matching(|offer| offer.way(level).is_none());
                Ok(self.choose(level, &still, "do that").unwrap_or(GestureReply::Nothing))
            }
            Some(piece) => self.pick(game, Actor::Piece(piece)),
            None if has_cursor(level) && level.topology().is_open(cell) => {
                self.select(game, Some(Actor::Cell(cell)))?;
                Ok(self.act(level))
            }
            None => Ok(self.send(game, cell)),
        }
    }

    /// Takes the selected piece to a cell.
    fn send(&mut self, game: &Game, cell: Cell) -> GestureReply {
        let (level, topology) = (&*game.level, game.level.topology());
        if self.piece().is_some_and(|piece| level.scenery.covers(piece, cell)) {
            return GestureReply::Nothing;
        }
        let mut meant = self.matching(|offer| offer.cells.contains(&cell));
        if !meant.iter().any(|&index| self.offers[index].is_legal()) {
            if let Some(actions) = self.piece().and_then(|piece| route(&game.state(), piece, cell)) {
                return GestureReply::Play(actions);
            }
            // A click beside the piece means that direction, however far the move then goes.
            let leads = |offer: &Offer| {
                let is_beside = |way| topology.shifted(offer.action.from, way) == Some(cell);
                self.steering == Steering::Selected && offer.action.direction.is_some_and(is_beside)
            };
            meant.extend(self.matching(leads));
        }
        let what = format!("go to {}", topology.name(cell));
        self.choose(level, &meant, &what).unwrap_or_else(|| refusal(format!("Can't {what} from here.")))
    }

    /// A passenger is taken along, and a piece that moves by itself is selected.
    fn touch(&mut self, game: &Game, thing: Thing) -> Result<GestureReply, Error> {
        let level = &*game.level;
        let meant = self.matching(|offer| offer.action.load.iter().any(|&other| alike(level, thing, other)));
        match self.choose(level, &meant, "take it along") {
            Some(reply) => Ok(reply),
            None if self.movers.contains(&thing) => self.pick(game, Actor::Piece(thing)),
            None => self.point(game, thing.cell),
        }
    }
}

/// The closest in a direction, with those in line before those to one side.
fn nearest(level: &Level, from: Cell, key: Direction, actors: impl Iterator<Item = Actor>) -> Option<Actor> {
    let (from_x, from_y) = level.topology().xy(from);
    let distance = |actor: Actor| {
        let (x, y) = level.topology().xy(actor.cell());
        let (along, across) = along_and_across(key, Direction { x: x - from_x, y: y - from_y });
        (along > 0).then_some(((along + 2 * across, across), actor))
    };
    actors.filter_map(distance).min().map(|(_, actor)| actor)
}
