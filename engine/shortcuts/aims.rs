//! What every goal position is sure to look like.

use crate::grid::Logic;
use crate::packed::{Fact, Program};

/// The plain demands among the goal's conjuncts. The rest is left out, which only weakens a bound.
pub(crate) struct Aims {
    /// For each fact, whether no goal has it.
    pub barred: Vec<bool>,
    /// Every goal has a fact from each of these lists, none of which is barred.
    pub choices: Vec<Vec<Fact>>,
    /// No goal has more than so many of these facts.
    pub caps: Vec<(Vec<Fact>, u32)>,
    /// Whether `barred` and the choices of one fact are the whole goal.
    pub is_whole: bool,
}

impl Aims {
    pub fn new(program: &Program) -> Self {
        let mut aims = Self {
            barred: vec![false; program.facts.len()],
            choices: Vec::new(),
            caps: Vec::new(),
            is_whole: true,
        };
        for part in program.goal.conjuncts() {
            match part {
                Logic::None(things) => {
                    program.facts_of(things).for_each(|fact| aims.barred[fact as usize] = true)
                }
                Logic::Some(things) => aims.choices.push(program.facts_of(things).collect()),
                other => {
                    aims.is_whole = false;
                    aims.caps.extend(cap(other, program));
                }
            }
        }
        aims.choices.iter_mut().for_each(|facts| facts.retain(|&fact| !aims.barred[fact as usize]));
        aims.is_whole &= aims.choices.iter().all(|facts| facts.len() == 1);
        aims
    }

    /// Whether the goal asks for something that is never there.
    pub fn are_hopeless(&self) -> bool {
        self.choices.iter().any(Vec::is_empty)
    }

    /// The facts that every goal has.
    pub fn required(&self) -> impl Iterator<Item = Fact> + '_ {
        self.choices.iter().filter(|facts| facts.len() == 1).map(|facts| facts[0])
    }
}

fn cap(test: &Logic, program: &Program) -> Option<(Vec<Fact>, u32)> {
    let Logic::AtLeast(terms, least) = test else { return None };
    let counted = terms.iter().map(|term| match term {
        (-1, Logic::Some(things)) if things.len() == 1 => program.facts.find(things[0]),
        _ => None,
    });
    let mut facts: Vec<Fact> = counted.collect::<Option<_>>()?;
    facts.sort_unstable();
    Some((facts, u32::try_from(-least).ok()?))
}
