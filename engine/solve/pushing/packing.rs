//! An order in which the targets can be filled without shutting any off.
//!
//! It is found backwards. From the goal, boxes are pulled to sites where one starts, and vanish there. Where none can
//! be, some are pulled aside, which forwards is parking a box until its target may be filled. It only guides a search.

use super::agenda::{Agenda, Errand};
use super::distances::{PushDistances, TOO_FAR};
use super::hauls::{Haul, Hauler};
use super::sites::{Site, SiteSet};
use super::yard::{Yard, YardState};
use crate::search::{Budget, Id, Limit};

const MOST_STATES: usize = 3000;

pub(super) struct PackingOrder {
    /// Where the boxes that have arrived stand at each stage. The last is the goal.
    stages: Vec<SiteSet>,
    /// For each stage, the sites from which a box would be shut off from all the targets that are left.
    cut_off: Vec<SiteSet>,
}

#[derive(Clone, Copy)]
struct PackingNode {
    state: YardState,
    /// The start sites that no box has vanished on yet.
    sinks: SiteSet,
    parent: usize,
}

impl PackingOrder {
    pub fn new(yard: &Yard, budget: &Budget) -> Result<Self, Limit> {
        let stages = unpack(yard, budget)?;
        let cut_off = |stage: &SiteSet| {
            let distances = PushDistances::new(yard, *stage & yard.targets, budget)?;
            let is_cut_off = |&site: &Site| {
                let mut sides = yard.neighbours[site.into()].iter().filter(|&&it| !stage.has(it));
                !sides.any(|&walker| distances.of(site, walker).iter().any(|&way| way != TOO_FAR))
            };
            budget.tick().map(|()| (yard.all - *stage - yard.targets).iter().filter(is_cut_off).collect())
        };
        let cut_off = stages.iter().map(cut_off).collect::<Result<_, _>>()?;
        Ok(Self { stages, cut_off })
    }

    /// How far the packing has got.
    pub fn progress(&self, boxes: &SiteSet) -> usize {
        match self.stages.iter().rposition(|stage| stage.is_within(boxes)) {
            Some(stage) => self.stages[0].len() + stage,
            None => (self.stages[0] & *boxes).len(),
        }
    }

    fn stage(&self, progress: usize) -> usize {
        progress.saturating_sub(self.stages[0].len())
    }

    /// The sites of the boxes that count as packed.
    pub fn packed(&self, progress: usize) -> SiteSet {
        self.stages[self.stage(progress)]
    }

    /// How many boxes are shut off from their targets, or would be so many stages on.
    pub fn strays(&self, boxes: &SiteSet, progress: usize, foresight: usize) -> usize {
        let ahead = (self.stage(progress) + foresight).min(self.stages.len().saturating_sub(2));
        (*boxes & self.cut_off[ahead]).len()
    }
}

/// The stages, from the fewest boxes that the search got down to.
fn unpack(yard: &Yard, budget: &Budget) -> Result<Vec<SiteSet>, Limit> {
    let _memory = budget.reserve(MOST_STATES * 4 * size_of::<PackingNode>())?;
    let (mut agenda, mut hauler, mut errands) = (Agenda::new(budget), Hauler::default(), Vec::new());
    let (mut nodes, mut seen) = (Vec::<PackingNode>::new(), foldhash::HashSet::default());
    let sinks = yard.start.boxes - yard.targets;
    let mut roots = yard.regions(yard.all - yard.targets).filter_map(|region| region.first());
    let mut best = 0;
    while nodes.len() < MOST_STATES && nodes.get(best).is_none_or(|node| !node.sinks.is_empty()) {
        budget.tick()?;
        let (mut node, weight) = if let Some(walker) = roots.next() {
            (PackingNode { state: YardState { boxes: yard.targets, walker }, sinks, parent: nodes.len() }, 0)
        } else if let Some((parent, weight, Errand { from, to, walker, .. })) = agenda.take() {
            let PackingNode { state, sinks, .. } = nodes[parent as usize];
            let boxes = state.after(from, to, walker).boxes - sinks;
            (
                PackingNode {
                    state: YardState { boxes, walker },
                    sinks: sinks.without(to),
                    parent: parent as usize,
                },
                weight,
            )
        } else {
            break;
        };
        let reach = yard.settle(&mut node.state);
        if !seen.insert(node.state) {
            continue;
        }
        let regions = yard.regions(yard.all - node.state.boxes).count();
        errands.clear();
        for from in yard.touching(node.state.boxes, &reach).iter() {
            hauler.search(yard, &yard.pulls, &node.state, from);
            let mut exits = hauler.hauls().iter().filter(|haul| node.sinks.has(haul.last.to));
            let errand = |haul: &Haul, weight, rank| Errand {
                weight,
                rank,
                from,
                to: haul.last.to,
                walker: haul.last.ends,
                shoves: haul.shoves,
            };
            if let Some(nearest) = exits.next() {
                // A box that starts on a target may never have to move, and the last to be packed come furthest.
                let stays = if yard.start.boxes.has(from) { 1 << 16 } else { 0 };
                let exit = exits.next_back().unwrap_or(nearest);
                errands.push(errand(
                    exit,
                    0,
                    (node.sinks.len() as u64) << 32 | stays | u64::from(nearest.shoves),
                ));
                continue;
            }
            for haul in hauler.hauls() {
                let more = hauler.more_regions(haul);
                let rank =
                    (node.sinks.len() as u64 + 1) << 32 | (regions.saturating_add_signed(more) as u64) << 16;
                errands.push(errand(
                    haul,
                    if more < 0 { 1 } else { 2 },
                    rank | u64::from(u16::MAX - haul.shoves),
                ));
            }
        }
        // Only the best way out is free, so that a bad order is given up soon.
        errands.sort_unstable();
        errands.iter_mut().skip(1).for_each(|errand| errand.weight = errand.weight.max(1));
        agenda.add((node.sinks.len() << 16 | regions) as u64, nodes.len() as Id, weight, &mut errands)?;
        nodes.push(node);
        if node.sinks.len() < nodes[best].sinks.len() {
            best = nodes.len() - 1;
        }
    }
    let lineage = std::iter::successors(nodes.get(best).map(|_| best), |&at| {
        Some(nodes[at].parent).filter(|&it| it != at)
    });
    let stages: Vec<SiteSet> = lineage.map(|at| nodes[at].state.boxes).collect();
    Ok(if stages.is_empty() { vec![yard.targets] } else { stages })
}
