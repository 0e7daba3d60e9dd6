//! The items of a page's pictures, numbered so that each is written once.

use std::hash::Hash;

use foldhash::HashMap;
use serde::Serialize;

use crate::render::film::forebears;
use crate::render::scene::SceneItem;
use crate::render::stage::Cast;
use crate::render::svg::rounded;

/// Numbers values in the order of their first use.
pub(super) struct Numbering<T>(pub HashMap<T, usize>);

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<T: Eq + Hash> Numbering<T> {
    pub fn of(&mut self, value: T) -> usize {
        let next = self.0.len();
        *self.0.entry(value).or_insert(next)
    }
}

/// The items that a page uses, each once: sprite, x, y and scale.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(super) struct PageItems {
    list: Vec<(usize, f32, f32, f32)>,
    #[serde(skip)]
    numbers: Numbering<(usize, [u32; 3])>,
}

impl PageItems {
    pub fn number(&mut self, SceneItem { sprite, at, scale, .. }: SceneItem) -> usize {
        let number = self.numbers.of((sprite, [at.x, at.y, scale].map(f32::to_bits)));
        if number == self.list.len() {
            self.list.push((sprite, rounded(at.x), rounded(at.y), scale));
        }
        number
    }

    pub fn numbers(&mut self, cast: &Cast) -> Vec<usize> {
        cast.iter().map(|&(_, item)| self.number(item)).collect()
    }

    /// Each item that moves, and the one that it becomes.
    pub fn glides(&mut self, before: &Cast, after: &Cast) -> Vec<[usize; 2]> {
        let pairs =
            forebears(before, after).into_iter().zip(after).filter_map(|(old, new)| Some([old?, new.1]));
        pairs.filter(|[old, new]| old != new).map(|pair| pair.map(|item| self.number(item))).collect()
    }
}
