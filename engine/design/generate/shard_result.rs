//! What one shard of a generation or a census finds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::pack::MOST_MISSES;
use super::parallel::attempts_at_once;
use super::{Attempt, Census, Generator, Ladder, Shard};
use crate::search::{Limit, Solver};

/// What a shard found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ShardResult {
    /// By their numbers.
    pub attempts: BTreeMap<usize, Attempt>,
    pub census: Census,
}

impl ShardResult {
    /// Of a census, the `count` hardest boards are kept.
    pub fn add(&mut self, other: Self, count: usize) {
        self.attempts.extend(other.attempts);
        self.census.add(other.census, count);
    }
}

impl Generator<'_> {
    /// This shard's share of the first attempts, as many as the pack has levels.
    pub fn share_of_attempts(&self, shard: Shard, solver: &Solver) -> Result<ShardResult, Limit> {
        if self.request.graded {
            let mut ladder =
                Ladder { request: self.request, made: BTreeMap::new(), plan: &|| Ok(self), solver };
            ladder.climb(shard).expect("only asking for the plan can fail");
            ladder.limit().map_or(Ok(()), Err)?;
            return Ok(ShardResult { attempts: ladder.made, ..ShardResult::default() });
        }
        let numbers: Vec<usize> = (shard.number - 1..self.request.count).step_by(shard.of).collect();
        let (mut part, mut misses) = (ShardResult::default(), 0);
        for numbers in numbers.chunks(attempts_at_once(solver)) {
            for (&number, attempt) in numbers.iter().zip(self.attempts(numbers, solver)) {
                attempt.limit.map_or(Ok(()), Err)?;
                misses = if attempt.result.is_err() { misses + 1 } else { 0 };
                part.attempts.insert(number, Attempt { runners_up: None, ..attempt });
                if misses == MOST_MISSES {
                    return Ok(part);
                }
            }
        }
        Ok(part)
    }
}
