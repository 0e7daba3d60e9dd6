//! What the engine reads from a turn once a rule has been played on it.

use super::{Assumptions, Change, Course, Presence, Turn};
use crate::model::{Action, Actor, Cell, Collected, Fault, Join, Snapshot, Streak, Thing};
use crate::search::Cost;

impl Turn<'_> {
    pub(crate) fn changes(&self) -> &[Change] {
        &self.draft.changes
    }

    /// Whether the turn has moved or removed a piece that was there.
    pub(crate) fn displaces(&self, piece: Thing) -> bool {
        self.draft.change(piece).is_some_and(|change| change.origin != Some(piece))
    }

    /// Which steps the metric joins to the one just played. Its direction is the one that the rule gave
    /// it, or else the one in which its piece went.
    #[inline]
    pub(crate) fn streak(&self) -> Option<Streak> {
        let straight = |direction| Some(Streak::Straight { rule: self.rule as u32, direction });
        match (self.rules.pricing(self.rule).join, self.direction, self.draft.course) {
            _ if self.piece().is_err() => None,
            (Join::Never, ..) | (Join::Straight, None, Course::Bent) => None,
            (Join::AnyPath, ..) => Some(Streak::AnyPath),
            (Join::Straight, None, Course::Straight(direction)) => straight(Some(direction)),
            (Join::Straight, direction, _) => straight(direction),
        }
    }

    /// See [`Action::agent`]. Runs that reach the same position are the same move, whoever makes them,
    /// and so are the steps of a body's cells.
    #[inline]
    pub(crate) fn agent(&self) -> Option<Cell> {
        let is_unseen = match self.actor {
            Actor::Piece(piece) => {
                self.draft.mover == Some(piece)
                    && self.rules.pricing(self.rule).join == Join::Never
                    && !self.has_body(piece)
            }
            Actor::Cell(_) => true,
        };
        (is_unseen && self.rules.rule(self.rule).plugin.tells_actors_apart()).then(|| self.cell())
    }

    /// The cost of the rule just played: alone, and as the continuation of a run.
    #[inline]
    pub(crate) fn costs(&self) -> (Cost, Cost) {
        let own = i64::from(self.rules.rule(self.rule).cost);
        match self.rules.pricing(self.rule).flat {
            Some(flat) => (flat.into(), 0),
            None => {
                (own.saturating_add(self.draft.surcharge).max(0) as Cost, self.draft.surcharge.max(0) as Cost)
            }
        }
    }

    /// The step just played. `legal` says whether the rule accepted it.
    pub(crate) fn action(&self, legal: bool) -> Action {
        let (cost, joined_cost) = self.costs();
        Action {
            rule: self.rule,
            piece: self.piece().ok(),
            from: self.cell(),
            to: self.draft.mover.filter(|_| legal).map(Thing::cell).or(self.aim),
            target: self.target,
            direction: self.direction,
            load: self.load.clone(),
            cost,
            joined_cost,
            lands: self.draft.mover,
            streak: self.streak(),
            ends_run: false,
            agent: self.agent(),
            is_duplicate: self.is_duplicate,
            choices: self.script.answers(),
        }
    }

    /// Whether this branch has by now diverged from all earlier ones. Until then it only repeats their
    /// results.
    pub(crate) fn is_on_new_ground(&self) -> bool {
        self.script.is_on_new_ground()
    }

    pub(crate) fn assumptions(&self) -> &Assumptions {
        &self.assumptions
    }

    pub(crate) fn conditions(&self) -> &[(u32, bool)] {
        &self.conditions
    }

    /// Where the moving piece is now.
    pub(crate) fn lands(&self) -> Option<Thing> {
        self.draft.mover
    }

    pub(crate) fn is_vetoed(&self) -> bool {
        self.is_vetoed
    }

    /// The pairs of cells that a traced branch permutes, if that is all that it asks and does.
    pub(crate) fn permutation(&self) -> Option<&[(Cell, Cell)]> {
        (self.assumptions.size() == 0 && self.draft.changes.is_empty()).then_some(&self.permutation)
    }

    pub(crate) fn is_duplicate(&self) -> bool {
        self.is_duplicate
    }

    pub(crate) fn ways(&self) -> usize {
        self.ways
    }

    pub(crate) fn work(&self) -> usize {
        usize::try_from(self.work).unwrap_or(usize::MAX)
    }

    pub(crate) fn take_reason(&mut self) -> Option<String> {
        self.reason.take()
    }

    #[inline]
    pub(crate) fn take_fault(&mut self) -> Option<Fault> {
        self.fault.is_some().then(|| self.fault.take()).flatten()
    }
}

impl Snapshot {
    /// The snapshot that a turn played on this one leads to.
    pub fn after(&self, turn: &Turn) -> Self {
        let (before, mut next) = (&self.position, self.clone());
        let index = |origin: Option<Thing>| origin.and_then(|origin| before.origin(origin));
        for change in turn.changes() {
            let there = match change.presence {
                Presence::Flipped => !before.contains(change.thing),
                presence => presence == Presence::Present,
            };
            if there {
                next.position.insert(change.thing, index(change.origin));
            } else {
                next.position.remove(change.thing);
            }
        }
        for &(thing, origin) in &turn.draft.taken {
            let origin = index(origin).map(|index| index as usize);
            next.collected.push(Collected { thing, origin, used_up: false });
        }
        for &sort in &turn.draft.spent {
            let carried =
                |item: &&mut Collected| !item.used_up && turn.scenery.sorts.lowest(item.thing.sort) == sort;
            if let Some(item) = next.collected.iter_mut().find(carried) {
                item.used_up = true;
            }
        }
        next
    }
}
