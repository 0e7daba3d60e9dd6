//! A position's moves: its single steps, joined into runs as the level's metric says.
//!
//! Where steps join, one move can take a piece anywhere that it can walk to. So listing the moves is
//! itself a small shortest-path search, over the steps of one piece at a time.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use smallvec::SmallVec;

use super::{Action, Actor, GridState, Move, SeenSteps};
use crate::search::{Budget, Cost, Halt, Puzzle, Reservation};

/// It is given the cost of a run, and the position after it.
type GoalTest<'a> = dyn Fn(Cost, &GridState) -> bool + 'a;

/// A step, and the run that it ends.
struct RunStep<'level> {
    action: Action,
    /// The step before it in the run.
    previous: Option<usize>,
    /// The cost of the whole run.
    cost: Cost,
    state: GridState<'level>,
}

/// A label-correcting search over runs: breadth-first, but a position is expanded again if it is
/// reached more cheaply.
struct RunSearch<'a, 'level> {
    steps: Vec<RunStep<'level>>,
    /// The indices in `steps` of the last step of each move. Of runs that reach the same position and
    /// could go on in the same way, only the cheapest is here.
    ends: Vec<usize>,
    /// Whether the search stopped at a run that `is_sought`.
    has_sought: bool,
    budget: &'a Budget,
    bytes: usize,
    memory: Reservation,
}

impl<'a, 'level> RunSearch<'a, 'level> {
    /// Finds the runs that start with a step of a `wanted` actor and go on with steps that `may_join`.
    /// If it meets one that `is_sought`, that is the only end that it keeps. Such a search lists the steps that
    /// don't join too, as it saw them.
    fn new(
        from: &GridState<'level>,
        wanted: &dyn Fn(Actor) -> bool,
        may_join: &dyn Fn(&Action, &GridState) -> bool,
        is_sought: Option<&GoalTest>,
        budget: &'a Budget,
    ) -> Result<Self, Halt> {
        let mut search = Self {
            steps: Vec::new(),
            ends: Vec::new(),
            has_sought: false,
            budget,
            bytes: 0,
            memory: budget.empty_reservation(),
        };
        let mut open = VecDeque::new();
        let mut known: foldhash::HashMap<_, usize> = foldhash::HashMap::default();
        for (action, state) in search.steps_from(from, wanted)? {
            open.push_back(search.add(RunStep { cost: action.cost, action, previous: None, state }));
        }
        while let Some(at) = open.pop_front() {
            let RunStep { action, cost, state, .. } = &search.steps[at];
            if is_sought.is_some_and(|is_sought| is_sought(*cost, state)) {
                (search.ends, search.has_sought) = (vec![at], true);
                break;
            }
            let Some(run) = action.run_after() else {
                search.ends.push(at);
                continue;
            };
            match known.entry((state.position().clone(), run)) {
                Entry::Occupied(end) if search.steps[search.ends[*end.get()]].cost <= *cost => continue,
                Entry::Occupied(end) => search.ends[*end.get()] = at,
                Entry::Vacant(end) => {
                    end.insert(search.ends.len());
                    search.ends.push(at);
                }
            }
            let (so_far, state) = (*cost, state.clone());
            for (action, state) in search.steps_from(&state, &|actor| actor == Actor::Piece(run.0))? {
                let joins = action.run_before() == Some(run) && may_join(&action, &state);
                if joins || is_sought.is_some() {
                    let cost = so_far.saturating_add(action.joined_cost);
                    let step = search.add(RunStep { action, previous: Some(at), cost, state });
                    open.extend(joins.then_some(step));
                }
            }
        }
        Ok(search)
    }

    /// An estimate of one step's memory. It is doubled because the position is held again as a map key.
    fn bytes_for(state: &GridState) -> usize {
        2 * (size_of::<RunStep>() + state.bytes())
    }

    fn add(&mut self, step: RunStep<'level>) -> usize {
        self.bytes = self.bytes.saturating_add(Self::bytes_for(&step.state));
        self.steps.push(step);
        self.steps.len() - 1
    }

    fn steps_from(
        &mut self,
        state: &GridState<'level>,
        wanted: &dyn Fn(Actor) -> bool,
    ) -> Result<Vec<(Action, GridState<'level>)>, Halt> {
        let mut leave = Ok(());
        let steps = state.steps_while(wanted, &mut |more| {
            let bytes = self.bytes.saturating_add(more.saturating_mul(Self::bytes_for(state)));
            leave = self.budget.allow_moves(self.steps.len() + more, bytes, &mut self.memory);
            leave.is_ok()
        })?;
        Ok(leave.map(|()| steps)?)
    }

    /// The indices of the steps of the run that ends at `end`, and the move that they make.
    fn run_to(&self, end: usize) -> (SmallVec<[usize; 8]>, Move) {
        let mut path: SmallVec<[usize; 8]> =
            std::iter::successors(Some(end), |&at| self.steps[at].previous).collect();
        path.reverse();
        let actions = path.iter().map(|&at| self.steps[at].action.clone()).collect();
        (path, Move { actions, cost: self.steps[end].cost })
    }

    /// The run that was sought, where it ends, and the steps that were seen on the way.
    fn into_sought(self) -> (Move, GridState<'level>, SeenSteps<'level>) {
        let (path, played) = self.run_to(self.ends[0]);
        let (last, mut seen) = (self.steps[self.ends[0]].state.clone(), vec![Vec::new(); path.len()]);
        for RunStep { action, previous, state, .. } in self.steps {
            let number =
                previous.map_or(Some(0), |previous| path.binary_search(&previous).ok().map(|at| at + 1));
            if let Some(number) =
                number.filter(|&it| played.actions.get(it).is_some_and(|own| own.actor() == action.actor()))
            {
                seen[number].push((action, state));
            }
        }
        (played, last, seen)
    }

    fn into_moves(mut self) -> Result<Vec<(Move, GridState<'level>)>, Halt> {
        let mut moves = Vec::with_capacity(self.ends.len());
        for &end in &self.ends {
            let (_, played) = self.run_to(end);
            self.bytes = self.bytes.saturating_add(size_of_val(&played.actions[..]));
            self.budget.allow_moves(0, self.bytes, &mut self.memory)?;
            moves.push((played, self.steps[end].state.take()));
        }
        Ok(moves)
    }
}

impl<'level> GridState<'level> {
    /// The legal moves of some actors.
    pub(crate) fn moves_by(
        &self,
        wanted: impl Fn(Actor) -> bool,
        budget: &Budget,
    ) -> Result<Vec<(Move, Self)>, Halt> {
        RunSearch::new(self, &wanted, &|_, _| true, None, budget)?.into_moves()
    }

    /// The moves as they are told apart when solutions are counted. Of those with the same result and
    /// [agent](Action::agent), only the first of the cheapest is listed. One that costs something and
    /// changes nothing is left out.
    ///
    /// A step that is no cheaper for being joined starts a move of its own. Otherwise the same steps
    /// would count once for each way to cut them into moves.
    pub(crate) fn distinct_moves(&self, budget: &Budget) -> Result<Vec<(Move, Self)>, Halt> {
        let saves = |action: &Action, _: &GridState| action.joined_cost < action.cost;
        let mut search = RunSearch::new(self, &|_| true, &saves, None, budget)?;
        let RunSearch { steps, ends, .. } = &mut search;
        let likeness = |end: usize| (&steps[end].state, steps[end].action.agent);
        let mut best = foldhash::HashMap::default();
        for &end in ends.iter().filter(|&&end| steps[end].cost == 0 || steps[end].state != *self) {
            let known = best.entry(likeness(end)).or_insert(end);
            if steps[end].cost < steps[*known].cost {
                *known = end;
            }
        }
        ends.retain(|&end| best.get(&likeness(end)) == Some(&end));
        drop(best);
        search.into_moves()
    }

    /// The first move of a `wanted` actor whose cost and result `is_sought` accepts. Runs are only
    /// followed to positions that `on_the_way` accepts.
    pub(crate) fn find_move(
        &self,
        wanted: impl Fn(Actor) -> bool,
        on_the_way: impl Fn(&GridState) -> bool,
        is_sought: impl Fn(Cost, &GridState) -> bool,
        budget: &Budget,
    ) -> Result<Option<(Move, Self, SeenSteps<'level>)>, Halt> {
        let search = RunSearch::new(self, &wanted, &|_, state| on_the_way(state), Some(&is_sought), budget)?;
        Ok(search.has_sought.then(|| search.into_sought()))
    }
}

impl Puzzle for GridState<'_> {
    type Move = Move;

    fn is_goal(&self) -> bool {
        self.level().start_refusal().is_none() && self.level().goal.holds(self.position())
    }

    fn next(&self) -> Vec<(Move, Self)> {
        self.moves_by(|_| true, &Budget::unlimited()).unwrap_or_default()
    }

    fn cost(&self, played: &Move) -> Cost {
        played.cost
    }
}
