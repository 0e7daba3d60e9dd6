//! Sharing out the work on a pushing level. Each search goes on where it left off.
//!
//! Work is counted in units of about one flood of the floor.

use super::astar::PushProof;
use super::derivation::PushLevel;
use super::features::{FeatureStyle, Surveyor};
use super::fess::{FeatureSearch, PushEnd};
use super::judge::Judge;
use crate::search::satisficing::SearchEnd;
use crate::search::{Budget, Cost, Halt};

/// The searches take turns of this much work.
const TURN: u64 = 10_000;

pub(crate) struct PushSolver<'a> {
    level: &'a PushLevel<'a>,
    judge: Judge<'a>,
    /// Easy levels never need it.
    surveyor: Option<Surveyor>,
    proof: PushProof<'a>,
    /// One for each style, with no limit on pushes.
    finders: Vec<FeatureSearch<'a>>,
    /// One for a solution at the lower bound, and one for any below the best so far.
    bounded: [Option<FeatureSearch<'a>>; 2],
    /// The work so far that tables may be in step with.
    earned: u64,
    budget: &'a Budget,
}

impl<'a> PushSolver<'a> {
    pub fn new(level: &'a PushLevel<'a>, budget: &'a Budget) -> Result<Self, Halt> {
        let (judge, proof) =
            (Judge::new(&level.yard, budget)?, PushProof::new(&level.yard, &level.mirrors, budget)?);
        Ok(Self {
            level,
            judge,
            surveyor: None,
            proof,
            finders: Vec::new(),
            bounded: [None, None],
            earned: 0,
            budget,
        })
    }

    /// Whether the cost goes by pushes alone, which [`prove`](Self::prove) and [`improve`](Self::improve) need.
    pub fn counts_pushes(&self) -> bool {
        self.level.push_cost.is_some()
    }

    pub fn lower_bound(&self) -> Cost {
        self.proof.lower_bound.saturating_mul(self.level.push_cost.unwrap_or(0))
    }

    /// Looks for an optimal solution. A* raises the lower bound. It would wander among the countless states that
    /// meet the last one, so a feature space search looks for a solution of just that many pushes.
    pub fn prove(&mut self, work: u64) -> Result<SearchEnd, Halt> {
        for _ in 0..work.div_ceil(TURN) {
            self.earned += TURN;
            self.judge.deepen(self.earned)?;
            let end = self.proof.advance(&mut self.judge, TURN)?;
            self.budget.show_lower_bound(self.lower_bound());
            if !matches!(end, PushEnd::AllowanceUsed) {
                return self.conclude(end);
            }
            if let end @ PushEnd::Found(_) = self.search_within(0, self.proof.lower_bound, TURN / 2)? {
                return self.conclude(end);
            }
        }
        Ok(SearchEnd::AllowanceUsed)
    }

    /// Looks for any solution.
    pub fn find(&mut self, work: u64) -> Result<SearchEnd, Halt> {
        let yard = &self.level.yard;
        for &style in &FeatureStyle::ALL[self.finders.len()..] {
            self.finders.push(FeatureSearch::new(yard, style, Cost::MAX, self.budget)?);
        }
        for turn in 0..work.div_ceil(TURN) as usize {
            self.earned += TURN / 8;
            self.judge.deepen(self.earned)?;
            let surveyor = surveyor(&mut self.surveyor, self.level, self.budget)?;
            let end =
                self.finders[turn % FeatureStyle::ALL.len()].advance(&mut self.judge, surveyor, TURN)?;
            if !matches!(end, PushEnd::AllowanceUsed) {
                self.finders.clear();
                return self.conclude(end);
            }
        }
        Ok(SearchEnd::AllowanceUsed)
    }

    /// Looks for a solution that is a good step cheaper than `best`.
    pub fn improve(&mut self, best: Cost, work: u64) -> Result<SearchEnd, Halt> {
        let pushes = best.checked_div(self.level.push_cost.unwrap_or(0)).unwrap_or(0);
        let most = pushes.saturating_sub(1 + pushes.saturating_sub(self.proof.lower_bound) / 4);
        match self.search_within(1, most, work)? {
            end @ PushEnd::Found(_) => self.conclude(end),
            PushEnd::Exhausted | PushEnd::AllowanceUsed => Ok(SearchEnd::AllowanceUsed),
        }
    }

    /// Goes on with one of the bounded searches, or starts it anew if its limit is another.
    fn search_within(&mut self, which: usize, most_pushes: Cost, work: u64) -> Result<PushEnd, Halt> {
        let search = match self.bounded[which].take().filter(|search| search.most_pushes == most_pushes) {
            Some(search) => search,
            None => FeatureSearch::new(&self.level.yard, FeatureStyle::ALL[0], most_pushes, self.budget)?,
        };
        let surveyor = surveyor(&mut self.surveyor, self.level, self.budget)?;
        Ok(self.bounded[which].insert(search).advance(&mut self.judge, surveyor, work)?)
    }

    fn conclude(&self, end: PushEnd) -> Result<SearchEnd, Halt> {
        Ok(match end {
            PushEnd::Found(stops) => SearchEnd::Found(self.level.path(&stops, self.budget)?),
            PushEnd::Exhausted => SearchEnd::Exhausted,
            PushEnd::AllowanceUsed => SearchEnd::AllowanceUsed,
        })
    }

    /// Its shortcuts, in words.
    pub fn names(&self) -> Vec<String> {
        let always = [
            "free movement folded into one state",
            "matching of pieces to goal cells",
            "dead cells",
            "frozen pieces",
            "corrals",
            "perimeter round the goal",
        ];
        let (order, size) = (self.level.mirrors.order(), self.judge.conflict_size());
        let symmetry = (order > 1).then(|| format!("board symmetry ({order}-fold)"));
        let conflicts = (size > 1).then(|| format!("conflicts of up to {size} pieces"));
        always.map(String::from).into_iter().chain(symmetry).chain(conflicts).collect()
    }
}

fn surveyor<'s>(
    slot: &'s mut Option<Surveyor>,
    level: &PushLevel,
    budget: &Budget,
) -> Result<&'s Surveyor, Halt> {
    match slot {
        Some(surveyor) => Ok(surveyor),
        None => Ok(slot.insert(Surveyor::new(&level.yard, budget)?)),
    }
}
