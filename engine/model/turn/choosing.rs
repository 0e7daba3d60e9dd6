//! What a rule decides about its move: choices, direction, cost and refusal.

use smallvec::SmallVec;

use super::{Draft, Refusal, Turn};
use crate::model::{Actor, Cell, Direction, Directions, Thing};

/// Choices, costs and refusals.
impl Turn<'_> {
    /// The piece whose move this is, where it stood at first.
    ///
    /// # Errors
    /// If the rule has no [`movers`](super::MoveRule::movers).
    #[inline]
    pub fn piece(&self) -> Result<Thing, Refusal> {
        self.actor.piece().ok_or(Refusal(()))
    }

    /// The cell where the move is tried: the piece's, if there is one.
    pub fn cell(&self) -> Cell {
        self.actor.cell()
    }

    /// A number below `options`. The rule is run once with each, and each run is a move of its own.
    ///
    /// # Errors
    /// If there is no option.
    #[inline]
    pub fn choose(&mut self, options: usize) -> Result<usize, Refusal> {
        match options {
            0 => Err(Refusal(())),
            1 => Ok(0),
            _ => {
                self.ways = self.ways.saturating_mul(options);
                Ok(self.inner.as_deref_mut().unwrap_or(&mut self.script).pick(options))
            }
        }
    }

    /// Chooses the move's direction, which is the one that the notation shows.
    ///
    /// # Errors
    /// If there is none, as in a place without exits.
    pub fn choose_direction(&mut self, directions: &Directions) -> Result<Direction, Refusal> {
        let listed;
        let input = self.input;
        let topology = self.scenery.topology();
        // A grid's directions are borrowed, as this runs for every branch.
        let ways = match &input {
            Some(input) if directions.is_default() => std::slice::from_ref(input),
            _ if topology.places.is_empty() && !directions.is_relative() => directions.on(topology.geometry),
            _ => {
                listed = self.ways_at(self.cell(), directions);
                &listed
            }
        };
        let way = match self.onward {
            Some(onward) => Some(onward).filter(|way| ways.contains(way)).ok_or(Refusal(()))?,
            None => ways[self.choose(ways.len())?],
        };
        self.direction = Some(way);
        Ok(way)
    }

    /// The directions that a parameter stands for at a cell. `Forward` is the mover's facing, or else the
    /// direction of the sequence.
    pub(super) fn ways_at(&self, cell: Cell, directions: &Directions) -> SmallVec<[Direction; 8]> {
        let mut ways = self.scenery.topology().ways(cell, directions);
        if directions.is_relative() {
            let facing = self.actor.piece().and_then(|piece| self.facing(piece));
            directions.add_relative(facing.or(self.input), self.scenery.geometry(), &mut ways);
        }
        ways
    }

    /// Chooses any cell of the grid, in play or not.
    pub(crate) fn choose_cell(&mut self) -> Result<Cell, Refusal> {
        self.choose(self.scenery.topology().len()).map(|index| Cell(index as u32))
    }

    /// Chooses among the pairs of a piece and a cell that `list` gives for the turn's piece. In a search it is
    /// given no piece and lists those of all, once for the position, and the chosen piece becomes the turn's.
    #[inline]
    pub(crate) fn choose_listed(
        &mut self,
        list: impl FnOnce(&mut Self, Option<Thing>, &mut Vec<(Thing, Cell)>),
    ) -> Result<(Thing, Cell), Refusal> {
        let only = self.actor.piece();
        let mut pairs =
            self.field.as_mut().map(|field| std::mem::take(&mut field.listed)).unwrap_or_default();
        if only.is_some() || !self.script.is_replaying() {
            pairs.clear();
            list(self, only, &mut pairs);
        }
        let chosen = self.choose(pairs.len()).map(|at| pairs[at]);
        self.field.iter_mut().for_each(|field| field.listed = std::mem::take(&mut pairs));
        if let (None, Ok((piece, _))) = (only, &chosen) {
            (self.actor, self.draft.mover) = (Actor::Piece(*piece), Some(*piece));
        }
        chosen
    }

    /// Says that the move is the same for an earlier piece or cell, as it is for each piece of a group. A person may
    /// still name this one.
    ///
    /// # Errors
    /// In a search or a sweep, which need the move only once.
    #[inline]
    pub(crate) fn note_duplicate(&mut self) -> Result<(), Refusal> {
        self.is_duplicate = true;
        let is_spare = self.inner.is_some() || self.field.is_some() && self.rules.ignores_actor(self.rule);
        // The other steps of a sequence may well depend on which piece makes it.
        if self.rule >= self.rules.moves.len() || is_spare && !self.is_own_step {
            Err(Refusal(()))
        } else {
            Ok(())
        }
    }

    /// Refuses a try that no person would mean, or whose reason is given already.
    pub(crate) fn refuse_silently(&self) -> Refusal {
        Refusal(())
    }

    /// Makes the whole move illegal, even from within a reaction or an [`attempt`](Self::attempt).
    pub fn veto(&mut self, reason: impl FnOnce(&Self) -> String) -> Refusal {
        let refusal = self.refuse(reason);
        self.is_vetoed = true;
        refusal
    }

    /// Gives the move its direction, where the position decides it rather than the player.
    pub fn face(&mut self, direction: Direction) {
        self.direction = Some(direction);
    }

    /// Names the cell that the move acts on where its piece doesn't go there. It is the notation's `{to}`.
    pub(crate) fn act_on(&mut self, cell: Cell) {
        self.target = Some(cell);
    }

    /// Makes the move cost this instead of its rule's own cost. Several calls add their differences.
    pub fn price(&mut self, cost: u32) {
        let own = self.rules.rule(self.rule).cost;
        self.draft.surcharge = self.draft.surcharge.saturating_add(i64::from(cost) - i64::from(own));
    }

    /// Refuses the move. The reason is only put into words when a person will read it.
    pub fn refuse(&mut self, reason: impl FnOnce(&Self) -> String) -> Refusal {
        if self.explain && !self.is_vetoed {
            self.reason = Some(reason(self));
        }
        Refusal(())
    }

    /// Tries part of a move, and undoes that part if it is refused.
    ///
    /// # Errors
    /// The part's refusal.
    pub fn attempt<T>(&mut self, part: impl FnOnce(&mut Self) -> Result<T, Refusal>) -> Result<T, Refusal> {
        let Draft { ref changes, mover, course, surcharge, ref taken, ref spent } = self.draft;
        let (first, taken, spent) = (self.saved.len(), taken.len(), spent.len());
        self.work += changes.len() as u64;
        if !changes.is_empty() {
            self.saved.extend_from_slice(changes);
        }
        let moment = self.field.as_ref().map_or(0, |field| field.now());
        let result = part(self);
        if result.is_err() {
            if let Some(field) = &mut self.field {
                field.go_back_to(moment, self.scenery);
            }
            let draft = &mut self.draft;
            draft.changes.clear();
            draft.changes.extend_from_slice(&self.saved[first..]);
            draft.taken.truncate(taken);
            draft.spent.truncate(spent);
            (draft.mover, draft.course, draft.surcharge) = (mover, course, surcharge);
        }
        self.saved.truncate(first);
        result
    }
}
