//! The simple way: an ordinary struct on `pathfinding`'s breadth-first search.

use std::hash::Hash;

use super::Answer;

pub fn bfs<S: Clone + Eq + Hash>(
    start: &S,
    successors: impl Fn(&S) -> Vec<S>,
    is_goal: impl Fn(&S) -> bool,
) -> Answer {
    let mut expanded = 0;
    let counting = |state: &S| {
        expanded += 1;
        successors(state)
    };
    let path = pathfinding::prelude::bfs(start, counting, is_goal);
    Answer { cost: path.map(|path| path.len() - 1), expanded, stored: 0 }
}
