//! Moves to watch, as the browser's player takes them.

use serde::Serialize;

use super::items::PageItems;
use crate::diagnostic::Error;
use crate::render::film::Storyboard;
use crate::render::stage::Stage;
use crate::render::svg::Element;
use crate::search::Cost;

#[derive(Serialize)]
pub(crate) struct Reel {
    /// The backdrop, with every sprite that the items use.
    pub(super) picture: String,
    note: String,
    pub(super) items: PageItems,
    moves: Vec<String>,
    /// For the start and after each step: cast, glides, moves started, cost and whether it is solved.
    frames: Vec<ReelFrame>,
}

type ReelFrame = (Vec<usize>, Vec<[usize; 2]>, usize, Cost, bool);

impl Stage<'_> {
    /// `note` says what the moves are.
    ///
    /// # Errors
    /// If the moves are too many or not legal.
    pub fn reel(&mut self, script: Storyboard, note: &str) -> Result<Reel, Error> {
        let (film, mut items) = (self.film(script, 1)?, PageItems::default());
        let earlier = std::iter::once(&film[0]).chain(&film);
        let frames = earlier.zip(&film).map(|(before, frame)| {
            let glides = items.glides(&before.cast, &frame.cast);
            (items.numbers(&frame.cast), glides, frame.moves, frame.cost, frame.is_solved)
        });
        let (frames, moves) = (frames.collect(), script.texts.to_vec());
        Ok(Reel { picture: self.backdrop(), note: note.into(), items, moves, frames })
    }

    /// As SVG, with the sprites of all that has been cast so far.
    pub(super) fn backdrop(&self) -> String {
        Element { scene: &self.scene, size: None }.to_string()
    }
}
