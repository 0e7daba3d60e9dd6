//! A compiled level: successors and goal test on packed keys.

use smallvec::SmallVec;

use super::runs::{RunEnd, Runs};
use super::{Groups, KeyTest, Layout, Lens, Program, Scope, Sieve, Table, Uncompiled, trace};
use crate::grid::{Fault, Level, Position, Scan, settle};
use crate::search::{Budget, Cost, Limit, Reservation};

/// A key with room for the usual sizes.
pub(crate) type KeyBuffer = SmallVec<[u64; 2]>;

enum Mover {
    Sieve { sieve: Sieve, _memory: Reservation },
    Tables(Box<Tables>),
}

struct Tables {
    lens: Lens,
    moves: Table,
    reactions: Vec<Table>,
    /// Whether a move is more than one operator.
    compound: bool,
}

/// Some of a program's moves, in the fastest form that suits them.
pub(crate) struct MoveSet(Mover);

pub(crate) struct Machine<'level> {
    pub level: &'level Level,
    pub program: Program,
    pub groups: Groups,
    pub layout: Layout,
    goal: KeyTest,
    forbidden: Option<KeyTest>,
    moves: MoveSet,
}

/// One thread's working memory for one [`MoveSet`].
#[derive(Default)]
pub(crate) struct Workspace {
    view: Vec<u64>,
    next: Vec<u64>,
    from: Vec<u64>,
    actors: Vec<u32>,
    runs: Runs,
    sweep: Sweep,
}

#[derive(Default)]
struct Sweep {
    view: Vec<u64>,
    actors: Vec<u32>,
    earlier: Vec<u64>,
}

impl MoveSet {
    fn new(
        level: &Level,
        (program, layout): (&Program, &Layout),
        wanted: &dyn Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let of = |rules: std::ops::Range<u32>| {
            (0..program.operators.len())
                .filter(move |&index| rules.contains(&program.operators[index].rule) && wanted(index))
        };
        let (compound, moves) = (!program.is_flat, 0..program.move_rules);
        if let Some(sieve) = (!compound).then(|| Sieve::new(program, layout, of(moves.clone()))).flatten() {
            return Ok(Self(Mover::Sieve { _memory: budget.reserve(sieve.bytes())?, sieve }));
        }
        let lens = Lens::new(program, layout);
        let table = |rules| Table::new(program, (layout, &lens), of(rules), budget);
        let reactions = (moves.end..).take(level.mechanics.reactions.len()).map(|rule| table(rule..rule + 1));
        let (reactions, moves) = (reactions.collect::<Result<_, _>>()?, table(moves)?);
        Ok(Self(Mover::Tables(Box::new(Tables { lens, moves, reactions, compound }))))
    }

    pub fn workspace(&self, words: usize) -> Workspace {
        let Mover::Tables(tables) = &self.0 else { return Workspace::default() };
        let sweep = Sweep {
            view: if tables.compound { tables.lens.blank() } else { Vec::new() },
            ..Sweep::default()
        };
        Workspace {
            view: tables.lens.blank(),
            next: vec![0; words],
            from: vec![0; words],
            sweep,
            ..Workspace::default()
        }
    }
}

/// Past so many words in a key, one position's successors may outweigh the operators that make them.
const WIDE: usize = 8;

impl<'level> Machine<'level> {
    pub fn compile(level: &'level Level, scope: Scope, budget: &Budget) -> Result<Self, Uncompiled> {
        let program = trace(level, scope, budget)?;
        budget.check()?;
        let groups = Groups::new(&program);
        let layout = Layout::new(&program, &groups, scope);
        if layout.words > WIDE {
            // Searches reserve an expansion's keys only after making them.
            drop(budget.reserve(program.operators_at_start() * layout.words * size_of::<u64>())?);
        }
        let moves = MoveSet::new(level, (&program, &layout), &|_| true, budget)?;
        let goal = KeyTest::new(&program.goal, &program, &layout);
        let never = program.forbidden.as_constant() == Some(false);
        let forbidden = (!never).then(|| KeyTest::new(&program.forbidden, &program, &layout));
        Ok(Self { level, program, groups, layout, goal, forbidden, moves })
    }

    /// Only the moves of the wanted operators.
    pub fn subset(&self, wanted: &dyn Fn(usize) -> bool, budget: &Budget) -> Result<MoveSet, Limit> {
        MoveSet::new(self.level, (&self.program, &self.layout), wanted, budget)
    }

    pub fn workspace(&self) -> Workspace {
        self.moves.workspace(self.layout.words)
    }

    #[cfg(test)]
    pub fn is_sieved(&self) -> bool {
        matches!(self.moves.0, Mover::Sieve { .. })
    }

    pub fn start(&self) -> KeyBuffer {
        self.layout.encode(self.program.start.iter().copied())
    }

    pub fn key_of(&self, position: &Position) -> KeyBuffer {
        self.layout.encode(self.program.facts_of(position.things()))
    }

    #[inline(always)]
    pub fn is_goal(&self, key: &[u64]) -> bool {
        self.goal.holds(key)
    }

    #[inline(always)]
    pub fn is_forbidden(&self, key: &[u64]) -> bool {
        self.forbidden.as_ref().is_some_and(|test| test.holds(key))
    }

    /// Calls `emit` with the key after each legal move, and the move's cost.
    #[inline(always)]
    pub fn expand(
        &self,
        space: &mut Workspace,
        key: &[u64],
        emit: impl FnMut(&[u64], Cost),
    ) -> Result<(), Fault> {
        self.expand_by(&self.moves, space, key, emit)
    }

    #[inline(always)]
    pub fn expand_by(
        &self,
        moves: &MoveSet,
        space: &mut Workspace,
        key: &[u64],
        mut emit: impl FnMut(&[u64], Cost),
    ) -> Result<(), Fault> {
        let mut legal = |next: &[u64], cost| {
            if !self.is_forbidden(next) {
                emit(next, cost);
            }
        };
        match (&moves.0, key) {
            (Mover::Sieve { sieve, .. }, &[word]) => sieve.expand(&[word], legal),
            (Mover::Sieve { sieve, .. }, _) => sieve.expand(&[key[0], key[1]], legal),
            (Mover::Tables(tables), _) if tables.compound => {
                return self.expand_compound(tables, space, key, &mut emit);
            }
            (Mover::Tables(tables), _) => {
                let Tables { lens, moves, .. } = &**tables;
                let (view, next) = (&mut space.view[..], &mut space.next[..key.len()]);
                lens.focus(view, key, &self.layout);
                space.actors.clear();
                moves.each_actor(key, &self.layout, |actor| space.actors.push(actor));
                for operator in space.actors.iter().flat_map(|&actor| moves.operators_of(actor)) {
                    if moves.allows(operator, view) {
                        next.copy_from_slice(key);
                        moves.apply(operator, next, &self.layout);
                        legal(next, moves.cost(operator));
                    }
                }
            }
        }
        Ok(())
    }

    /// Expands with reactions after each step, and with runs of steps joined.
    fn expand_compound(
        &self,
        tables: &Tables,
        space: &mut Workspace,
        key: &[u64],
        emit: &mut dyn FnMut(&[u64], Cost),
    ) -> Result<(), Fault> {
        let Workspace { view, next, from, actors, runs, sweep } = space;
        let moves = &tables.moves;
        let mut run: Option<RunEnd> = None;
        runs.clear();
        from.copy_from_slice(key);
        actors.clear();
        moves.each_actor(key, &self.layout, |actor| actors.push(actor));
        loop {
            tables.lens.focus(view, from, &self.layout);
            for operator in actors.iter().flat_map(|&actor| moves.operators_of(actor)) {
                let link = moves.link(operator);
                let cost = match (run, link) {
                    (None, _) => moves.cost(operator),
                    (Some(run), Some(link)) if run.streak == link.streak => {
                        run.cost.saturating_add(link.cost)
                    }
                    _ => continue,
                };
                if !moves.allows(operator, view) {
                    continue;
                }
                next.copy_from_slice(from);
                moves.apply(operator, next, &self.layout);
                let cost = cost.saturating_add(self.react(tables, next, sweep)?);
                match link.and_then(|link| Some((link.lands?, link.streak))) {
                    _ if self.is_forbidden(next) => {}
                    Some((piece, streak)) => runs.offer(next, RunEnd { piece, streak, cost }),
                    None => emit(next, cost),
                }
            }
            run = runs.next_open(from);
            let Some(RunEnd { piece, .. }) = run else { break };
            actors.clear();
            // A reaction may have taken the piece away.
            actors.extend(moves.actor_at(piece).filter(|_| self.layout.contains(from, piece)));
        }
        runs.iter(key.len()).for_each(|(end, cost)| emit(end, cost));
        Ok(())
    }

    /// Runs the reactions on a key, and gives their cost.
    fn react(&self, tables: &Tables, key: &mut Vec<u64>, sweep: &mut Sweep) -> Result<Cost, Fault> {
        let Sweep { view, actors, earlier } = sweep;
        let (layout, reactions) = (&self.layout, &self.level.mechanics.reactions);
        let mut cost: Cost = 0;
        settle(reactions, self.level.topology().len(), (key, earlier), |reaction, key| {
            let table = &tables.reactions[reaction];
            actors.clear();
            table.each_actor(key, layout, |actor| actors.push(actor));
            actors.sort_unstable();
            if reactions[reaction].scan == Scan::Backwards {
                actors.reverse();
            }
            tables.lens.focus(view, key, layout);
            let mut changed = false;
            for &actor in actors.iter() {
                let fired = table.operators_of(actor).filter(|&operator| table.allows(operator, view)).find(
                    |&operator| {
                        table.apply(operator, key, layout);
                        key[..] != view[..key.len()]
                    },
                );
                if let Some(operator) = fired {
                    (changed, cost) = (true, cost.saturating_add(table.cost(operator)));
                    tables.lens.focus(view, key, layout);
                }
            }
            Ok(changed)
        })?;
        Ok(cost)
    }
}
