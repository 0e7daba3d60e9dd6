//! How many pushes take a box to each target, with no other box but some that count as walls.
//!
//! It matters which side of the box the walker is on, as the box may keep it from the others.

use super::cuts::Cuts;
use super::sites::{Site, SiteSet};
use super::yard::Yard;
use crate::model::Lists;
use crate::search::{Budget, Limit, Reservation};

pub(super) const TOO_FAR: u16 = u16::MAX;

pub(super) struct PushDistances {
    cuts: Cuts,
    /// Each site's first row. It has one for each side.
    firsts: Vec<u32>,
    /// The targets that are no walls.
    pub targets: Vec<Site>,
    rows: Vec<u16>,
    memory: Reservation,
}

impl PushDistances {
    pub fn new(yard: &Yard, walls: SiteSet, budget: &Budget) -> Result<Self, Limit> {
        let (open, mut cuts) = (yard.all - walls, Cuts::default());
        cuts.find(yard, &open, open.iter());
        let mut firsts = vec![0];
        yard.all
            .iter()
            .for_each(|site| firsts.push(firsts[usize::from(site)] + cuts.most_sides(site) as u32));
        let row = |site: Site, walker: Site| firsts[usize::from(site)] + cuts.side(site, walker) as u32;
        let mut pulls = Vec::new();
        for site in open.iter() {
            let possible =
                yard.pulls[site.into()].iter().filter(|pull| open.has(pull.to) && open.has(pull.ends));
            pulls.extend(possible.map(|pull| (row(site, pull.stand), row(pull.to, pull.ends))));
        }
        let pulls = Lists::grouped(firsts[yard.len()] as usize, &pulls);
        let targets: Vec<Site> = (yard.targets - walls).iter().collect();
        let memory =
            budget.reserve(size_of::<u16>() * pulls.len() * targets.len() + 20 * firsts.len() + 256)?;
        let (mut rows, mut queue) = (vec![TOO_FAR; pulls.len() * targets.len()], Vec::new());
        for (column, &target) in targets.iter().enumerate() {
            queue.clear();
            queue.extend((firsts[usize::from(target)]..firsts[usize::from(target) + 1]).map(|row| (row, 0)));
            let mut at = 0;
            while let Some(&(row, distance)) = queue.get(at) {
                let entry = &mut rows[row as usize * targets.len() + column];
                if *entry == TOO_FAR {
                    *entry = distance;
                    queue.extend(pulls[row as usize].iter().map(|&earlier| (earlier, distance + 1)));
                }
                at += 1;
            }
        }
        Ok(Self { cuts, firsts, targets, rows, memory })
    }

    /// A box's distance to each of the targets.
    #[inline]
    pub fn of(&self, site: Site, walker: Site) -> &[u16] {
        let row = self.firsts[usize::from(site)] as usize + self.cuts.side(site, walker);
        &self.rows[row * self.targets.len()..][..self.targets.len()]
    }

    pub fn bytes(&self) -> usize {
        self.memory.size()
    }
}
