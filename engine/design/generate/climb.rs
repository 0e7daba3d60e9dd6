//! Looking for one level: from a first design, keep each change that makes it no worse.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::change::Changer;
use super::design::Design;
use super::neighbourhood::{MOVES_PER_STATE, Neighbourhood};
use super::random::{Random, scramble, thing_hash};
use super::retreat::{Retreat, roomy_level};
use super::starts::Starts;
use super::supply::Stuff;
use super::{GenerateError, Generator};
use crate::compile::{Fact, Machine, Scope};
use crate::model::Level;
use crate::search::{Algorithm, Budget, Cost, Id, Limit};

/// Work is counted in positions. This much goes into a level whose cost is left open.
pub(super) const USUAL_WORK: usize = 4_000_000;
/// A level that must meet demands is given up after this many times as much.
const PERSISTENCE: usize = 12;
/// Compiling a level takes about as long as this many positions, and as many again for each cell.
const COMPILING: (usize, usize) = (300, 30);
/// The most positions of one design that are looked at: at first, and when a climb needs more.
const ALLOWANCE: (usize, usize) = (20_000, 320_000);
/// A climb ends after this many changes without a gain, and as many again as it took to get there.
const PATIENCE: usize = 150;
/// A design that fills its allowance gets a larger one after this many changes without a gain.
const CRAMPED_PATIENCE: usize = 16;
/// How many of the levels that a climber passed on its way are remembered.
const MOST_RUNNERS_UP: usize = 1024;

/// With demands to meet, a climb for an aim looks up to this far above it, until it has any level.
const DRIFT: Cost = 16;

/// A level's gap, its number of flaws, its height and its number of idle pieces. Greater is better.
type Merit = (Reverse<Cost>, Reverse<usize>, Cost, Reverse<usize>);
const NO_BAR: Merit = (Reverse(Cost::MAX), Reverse(usize::MAX), 0, Reverse(usize::MAX));

/// What a climb for a graded pack would like, beyond what the request demands: one cost, and no idle piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    /// `None` for as high as it gets.
    pub cost: Option<Cost>,
    /// After this much work, the nearest will do.
    pub work: usize,
    /// Where there are too few levels without idle pieces.
    pub keeps_idle: bool,
}

/// Without a cost to aim for, higher is better, and otherwise nearer.
fn height(cost: Cost, target: Option<Cost>) -> Cost {
    target.map_or(cost, |target| Cost::MAX - cost.abs_diff(target))
}

/// What an attempt that found nothing came to.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct FailedClimb {
    pub boards: u64,
    /// The cost of the best level, if any had a solution.
    pub closest: Option<Cost>,
    /// The demands that this level didn't meet.
    pub flaws: Vec<String>,
    /// Why some board was no level at all.
    pub refusal: Option<String>,
}

/// What exploring a design shows: its level, its graph, and the best start there with its cost.
type Explored = (Level, Neighbourhood, Option<(Design, Cost)>);

/// A design whose optimum is known.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub design: Design,
    pub cost: Cost,
    /// How far the cost is outside those that will do.
    gap: Cost,
    /// They are only looked for when there is no gap.
    flaws: Vec<String>,
    height: Cost,
    /// They are only counted at the cost that was aimed for, and in the end.
    pub idle: usize,
    /// It has more positions than the allowance.
    is_cramped: bool,
    /// Only the solver could tell its cost.
    is_deep: bool,
}

impl Candidate {
    fn merit(&self) -> Merit {
        (Reverse(self.gap), Reverse(self.flaws.len()), self.height, Reverse(self.idle))
    }

    pub fn will_do(&self) -> bool {
        self.gap == 0 && self.flaws.is_empty()
    }

    /// Takes away the goal's terrain where it is to spare, such as a fourth goal for three boxes. For a graded
    /// pack it does so with all that is idle but walls, and counts the idle pieces that have to stay.
    pub fn tidy(&mut self, plan: &Generator, aim: Option<Aim>, budget: &Budget) -> Result<(), GenerateError> {
        for index in (0..self.design.items.len()).rev() {
            let mut fewer = self.design.clone();
            let item = fewer.items.remove(index);
            let supply = &plan.supplies[item.supply];
            let (fate, sheds) = (plan.fate(item.supply), aim.is_some_and(|aim| !aim.keeps_idle));
            let may_go = match supply.stuff {
                Stuff::Wall | Stuff::EdgeWall | Stuff::Target => false,
                Stuff::Terrain(_) if supply.in_goal && !fate.changes() => true,
                // What moves make, such as a lit lamp, is the state of the puzzle rather than an extra.
                Stuff::Terrain(_) | Stuff::Edge(_) if fate.made => false,
                _ => sheds && (!fate.changes() || fewer.picture.is_none()),
            };
            let is_spare = may_go && fewer.count(item.supply) >= supply.least;
            if let Some(Ok(level)) = is_spare.then(|| plan.level(&fewer))
                && optimum(&level, budget)? == Some(self.cost)
                && plan.flaws(&level, self.cost, 0, budget)?.is_empty()
            {
                self.design = fewer;
            }
        }
        if aim.is_some() {
            let level = plan.level(&self.design).map_err(GenerateError::Unplayable)?;
            self.idle = plan.idle_pieces(&level, self.cost, budget)?;
        }
        Ok(())
    }
}

pub(super) struct Climber<'a> {
    plan: &'a Generator<'a>,
    budget: &'a Budget,
    random: Random,
    aim: Option<Aim>,
    work: usize,
    /// The work that it took to get to the cost that is aimed for.
    arrival: Option<usize>,
    allowance: usize,
    boards: u64,
    /// This climb makes up for one that failed or repeated a level, so it takes any cost that will do
    /// rather than the highest, of which there may be few.
    is_spare: bool,
    /// Why the last board that was no level at all was none.
    refusal: Option<String>,
    pub best: Option<Candidate>,
    /// Every level met that will do, by falling cost and then in the order met.
    runners_up: BTreeMap<(Reverse<Cost>, u64), Candidate>,
}

impl<'a> Climber<'a> {
    pub fn new(plan: &'a Generator<'a>, stream: u64, aim: Option<Aim>, budget: &'a Budget) -> Self {
        let (random, allowance) = (Random::new(plan.request.seed, stream), ALLOWANCE.0);
        let is_spare = aim.is_none() && plan.request.cost.is_some() && stream >= plan.request.count as u64;
        let (work, arrival, boards, refusal, best, runners_up) = Default::default();
        Self {
            plan,
            budget,
            random,
            aim,
            work,
            arrival,
            allowance,
            boards,
            is_spare,
            refusal,
            best,
            runners_up,
        }
    }

    /// Leaves the result in `best`, also when a limit ends it.
    pub fn run(&mut self) -> Result<(), Limit> {
        while !self.is_done() {
            if let Some(first) = self.attempt(Self::fresh)? {
                self.climb(first)?;
                self.allowance = ALLOWANCE.0;
            }
            if self.plan.supplies.is_empty() {
                break;
            }
        }
        self.attempt(Self::tidy_best).map(drop)
    }

    /// The hardest first.
    pub fn into_runners_up(self) -> Vec<Candidate> {
        self.runners_up.into_values().collect()
    }

    pub fn shortfall(&self) -> FailedClimb {
        let mut flaws = self.best.as_ref().map(|best| best.flaws.clone()).unwrap_or_default();
        flaws.dedup();
        let closest = self.best.as_ref().map(|best| best.cost);
        FailedClimb { boards: self.boards, closest, flaws, refusal: self.refusal.clone() }
    }

    fn is_done(&self) -> bool {
        let request = self.plan.request;
        let usual = USUAL_WORK.saturating_mul(request.effort as usize);
        match (self.best.as_ref().filter(|best| best.will_do()), self.aim, self.arrival) {
            (Some(_), None, _) => request.cost.is_some() || self.work >= usual,
            (None, ..) => self.work >= usual.saturating_mul(PERSISTENCE),
            (Some(best), Some(aim), Some(arrival)) => {
                best.idle == 0 || aim.keeps_idle || self.work - arrival >= usual / 4
            }
            (Some(_), Some(aim), None) => self.work >= aim.work.saturating_mul(request.effort as usize),
        }
    }

    fn target(&self) -> Option<Cost> {
        self.aim?.cost
    }

    fn is_on_target(&self, candidate: &Candidate) -> bool {
        candidate.will_do() && self.target() == Some(candidate.cost)
    }

    /// Runs one step, for which a board that can't be played is no more than a miss.
    fn attempt(
        &mut self,
        step: impl FnOnce(&mut Self) -> Result<Option<Candidate>, GenerateError>,
    ) -> Result<Option<Candidate>, Limit> {
        self.budget.check()?;
        self.charge_compiling();
        let found = match step(self) {
            Ok(found) => found,
            Err(GenerateError::Limit(limit)) => return Err(limit),
            Err(GenerateError::Unplayable(why)) => {
                self.refusal = Some(why);
                None
            }
        };
        if let Some(found) =
            found.as_ref().filter(|it| self.best.as_ref().is_none_or(|best| it.merit() > best.merit()))
        {
            self.budget.show_lower_bound(found.cost);
            self.best = Some(found.clone());
        }
        if found.as_ref().is_some_and(|found| self.is_on_target(found)) {
            self.arrival.get_or_insert(self.work);
        }
        if let Some(found) = found.as_ref().filter(|found| found.will_do() && self.aim.is_none()) {
            self.runners_up.insert((Reverse(found.cost), self.boards), found.clone());
            if self.runners_up.len() > MOST_RUNNERS_UP {
                self.runners_up.pop_last();
            }
        }
        Ok(found)
    }

    fn charge_compiling(&mut self) {
        self.work += COMPILING.0 + COMPILING.1 * self.plan.base.topology.len();
    }

    fn changer(&mut self) -> Changer<'a, '_> {
        Changer { plan: self.plan, random: &mut self.random }
    }

    fn climb(&mut self, mut current: Candidate) -> Result<(), Limit> {
        let (mut steps, mut last_gain, mut peak) = (0, 0, current.merit());
        while !self.is_done() && steps < 2 * last_gain + PATIENCE && !self.plan.supplies.is_empty() {
            steps += 1;
            let needs_room = current.is_cramped && (!current.is_deep || current.will_do());
            if needs_room && (steps - last_gain) % CRAMPED_PATIENCE == 0 {
                self.allowance = (4 * self.allowance).min(ALLOWANCE.1);
            }
            // A small loss now and then gets a climb off a low peak.
            let slack =
                if self.random.one_in(8) && !self.is_on_target(&current) { 1 + current.cost / 16 } else { 0 };
            let gap = if current.gap > 0 { current.gap.saturating_add(slack) } else { 0 };
            let bar = (
                Reverse(gap),
                current.merit().1,
                current.height.saturating_sub(slack),
                Reverse(current.idle),
            );
            let Some(next) = self.attempt(|this| this.neighbour(&current, bar))? else { continue };
            if next.merit() > peak {
                (peak, last_gain) = (next.merit(), steps);
            }
            current = next;
        }
        Ok(())
    }

    /// A random design or, as few of those have a solution, one that a goal was played back to.
    fn fresh(&mut self) -> Result<Option<Candidate>, GenerateError> {
        let Some(design) = self.changer().scatter() else {
            return Err(GenerateError::Unplayable("the pieces found no room on the board".into()));
        };
        let is_only = self.plan.supplies.is_empty();
        if self.random.one_in(2) || is_only {
            return self.judge(&design, is_only, NO_BAR);
        }
        let moves = self.random.below(16);
        self.retreat(&design, true, moves)?.map_or(Ok(None), |design| self.judge(&design, true, NO_BAR))
    }

    fn neighbour(&mut self, current: &Candidate, bar: Merit) -> Result<Option<Candidate>, GenerateError> {
        if !self.random.one_in(if current.is_deep { 1 } else { 8 }) {
            return self
                .changer()
                .change(&current.design)
                .map_or(Ok(None), |design| self.judge(&design, false, bar));
        }
        let least = self.target().unwrap_or(self.plan.request.costs().least);
        let (moves, is_short) = (1 + self.random.below(6), current.cost < least);
        let may_solve = is_short || current.is_deep && current.gap > 0 || !current.flaws.is_empty();
        self.retreat(&current.design, false, moves)?
            .map_or(Ok(None), |design| self.judge(&design, may_solve, bar))
    }

    fn retreat(
        &mut self,
        design: &Design,
        from_goal: bool,
        moves: usize,
    ) -> Result<Option<Design>, GenerateError> {
        self.charge_compiling();
        self.charge_compiling();
        let level = roomy_level(self.plan, design)?;
        let machine = Machine::compile(&level, Scope::AnyPlacement, self.budget)?;
        let mut retreat = Retreat::new(self.plan, design, &machine);
        if from_goal && !retreat.find_goal(&mut self.random, self.budget)? {
            return Ok(None);
        }
        retreat.walk(moves, &mut self.random, self.budget)
    }

    /// The best start among a design's positions, if it has the merit of `bar`. With `may_solve`, a
    /// design that is too large to explore goes to the solver, which suits one known to be solvable.
    fn judge(
        &mut self,
        design: &Design,
        may_solve: bool,
        bar: Merit,
    ) -> Result<Option<Candidate>, GenerateError> {
        let (level, graph, found) = self.explore(design)?;
        let (design, cost, is_deep) = match found {
            Some((design, cost)) if graph.cost(0).is_some() || !may_solve => (design, cost, false),
            _ if may_solve && !graph.is_whole => match self.solve(&level)? {
                Some(cost) => (design.clone(), cost, true),
                None => return Ok(None),
            },
            _ => return Ok(None),
        };
        let mut found = Candidate {
            design,
            cost,
            gap: self.plan.request.costs().gap(cost),
            flaws: Vec::new(),
            height: height(cost, self.target()),
            idle: 0,
            is_cramped: !graph.is_whole,
            is_deep,
        };
        if found.merit() < bar {
            return Ok(None);
        }
        let level = self.plan.level(&found.design).map_err(GenerateError::Unplayable)?;
        if found.gap == 0 {
            let tolerated = if bar.0 == Reverse(0) {
                bar.1.0.saturating_sub((found.height < bar.2).into())
            } else {
                usize::MAX
            };
            self.work += self.plan.searches_for_flaws(&level) * (graph.len() + 4 * COMPILING.0) / 2;
            found.flaws = self.plan.flaws(&level, cost, tolerated, self.budget)?;
        }
        if self.is_on_target(&found) {
            self.work += level.setup.start.pieces.len() * (graph.len() + 4 * COMPILING.0);
            found.tidy(self.plan, self.aim, self.budget)?;
        }
        Ok(Some(found).filter(|found| found.merit() >= bar))
    }

    fn explore(&mut self, design: &Design) -> Result<Explored, GenerateError> {
        self.boards += 1;
        let level = self.plan.level(design).map_err(GenerateError::Unplayable)?;
        level.start_refusal().map_or(Ok(()), |why| Err(GenerateError::Unplayable(why.into())))?;
        let machine = Machine::compile(&level, Scope::Reachable, self.budget)?;
        let graph = Neighbourhood::explore(
            &machine,
            &machine.start(),
            (self.allowance, self.plan.request.unique),
            self.budget,
        )?;
        self.work +=
            if graph.is_whole { graph.len().max(graph.moves / MOVES_PER_STATE) } else { self.allowance };
        if graph.len() as u64 > self.budget.states_left() {
            return Err(Limit::States.into());
        }
        self.budget.count(graph.len() as u64, graph.len() as u64);
        let found = self.best_start(design, &machine, &graph);
        drop(machine);
        Ok((level, graph, found))
    }

    /// The demands may rule out every level of the cost that is aimed for, such as one move that shows two
    /// rules. So half of the starts are taken from further up, as far as the best level so far.
    fn drifted_target(&mut self) -> Option<Cost> {
        let (target, request) = (self.target()?, self.plan.request);
        if request.needs.is_empty() && request.uses.is_empty() && !request.no_idle || self.random.one_in(2) {
            return Some(target);
        }
        let best = self.best.as_ref().filter(|best| best.will_do());
        let drift = best.map_or(DRIFT, |best| best.cost.saturating_sub(target));
        Some(target.saturating_add(self.random.word() % drift.max(1)))
    }

    fn best_start(
        &mut self,
        design: &Design,
        machine: &Machine,
        graph: &Neighbourhood,
    ) -> Option<(Design, Cost)> {
        let (costs, salt) = (self.plan.request.costs(), self.random.word());
        let target = self.drifted_target();
        let (mut starts, mut facts) = (None, Vec::<Fact>::new());
        let mut best = None;
        // The positions found last tend to be the hardest, which spares looking into the others.
        for id in (0..graph.len() as Id).rev() {
            let Some(cost) = graph.cost(id) else { continue };
            let ease = Reverse(if self.is_spare { 0 } else { height(cost, target) });
            let rank = (costs.gap(cost), self.plan.request.unique && !graph.is_unique[id as usize], ease);
            if best.as_ref().is_some_and(|(known, _, _)| rank > *known) {
                continue;
            }
            facts.clear();
            machine.layout.decode(graph.key(id), |fact| facts.push(fact));
            let things = facts.iter().map(|&fact| machine.program.facts.thing(fact));
            let entry = (rank, scramble(things.fold(0, |hash, thing| hash ^ thing_hash(thing, salt))), id);
            let starts = starts.get_or_insert_with(|| Starts::new(self.plan, design, machine));
            if best.is_none_or(|known| entry < known) && (id == 0 || starts.allows(&facts)) {
                best = Some(entry);
            }
        }
        let (.., id) = best?;
        let cost = graph.cost(id)?;
        facts.clear();
        machine.layout.decode(graph.key(id), |fact| facts.push(fact));
        Some((if id == 0 { design.clone() } else { starts?.design(&facts) }, cost))
    }

    /// The work counts as a fixed amount, because the real one depends on the solver's shortcuts.
    fn solve(&mut self, level: &Level) -> Result<Option<Cost>, GenerateError> {
        self.work += 4 * self.allowance;
        optimum(level, self.budget)
    }

    fn tidy_best(&mut self) -> Result<Option<Candidate>, GenerateError> {
        if let Some(best) = self.best.as_mut().filter(|best| best.will_do() && self.arrival.is_none()) {
            best.tidy(self.plan, self.aim, self.budget)?;
        }
        Ok(None)
    }
}

fn optimum(level: &Level, budget: &Budget) -> Result<Option<Cost>, GenerateError> {
    Ok(level.solve_within(Algorithm::Auto, budget)?.outcome.decided()?.map(|solution| solution.cost))
}
