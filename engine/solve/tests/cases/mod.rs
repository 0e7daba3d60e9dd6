//! Random small rule files and boards, as text.

mod blocks;
mod bodies;
mod dice;
mod families;
mod mixed;
mod places;
mod sketch;
mod wider;

use std::fmt;

use crate::model::plugins::kit::TestGame;
pub(crate) use dice::Dice;
pub(crate) use sketch::{Sketch, Tiling};

/// A rule file and a board that loads under it.
pub(crate) struct Case {
    pub family: Family,
    pub seed: u64,
    pub rules: String,
    pub board: String,
    pub game: TestGame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// Any plugins at all, on a square, edged or hexagonal grid.
    Mixed,
    /// Any plugins that suit a list of places.
    Places,
    Boxes,
    Tiles,
    Shooting,
    Robots,
    Pegs,
    Lights,
    /// Large boards with few pieces or many, whose keys take several words.
    Wide,
    /// The terms of format 2.
    Wider,
    /// Coloured blocks that fall, and vanish when they touch.
    Blocks,
    /// Boards full of coloured blocks, whose keys have a field for each cell.
    Crowded,
    /// Pieces that fuse.
    Bodies,
}

impl Family {
    pub const ALL: [Self; 13] = [
        Self::Mixed,
        Self::Places,
        Self::Boxes,
        Self::Tiles,
        Self::Shooting,
        Self::Robots,
        Self::Pegs,
        Self::Lights,
        Self::Wide,
        Self::Wider,
        Self::Blocks,
        Self::Crowded,
        Self::Bodies,
    ];

    /// The same seed always gives the same case.
    pub fn case(self, seed: u64) -> Case {
        let dice = &mut Dice::new(seed.wrapping_mul(16) + self as u64);
        let mut refusal = String::new();
        // Some combinations have no meaning and are refused.
        for _ in 0..100 {
            let (rules, board) = self.texts(dice);
            match loaded(&rules, board, dice) {
                Ok((board, game)) => return Case { family: self, seed, rules, board, game },
                Err(error) => refusal = error.render(false),
            }
        }
        panic!("{self:?} {seed} never loads:\n{refusal}");
    }

    /// The first cases. The variable `CASES` multiplies their number, for a longer run by hand.
    pub fn cases(self, count: u64) -> impl Iterator<Item = Case> {
        seeds(count).map(move |seed| self.case(seed))
    }

    fn texts(self, dice: &mut Dice) -> (String, String) {
        match self {
            Self::Mixed => mixed::texts(dice),
            Self::Places => places::texts(dice),
            Self::Boxes => families::boxes(dice),
            Self::Tiles => families::tiles(dice),
            Self::Shooting => families::shooting(dice),
            Self::Robots => families::robots(dice),
            Self::Pegs => families::pegs(dice),
            Self::Lights => families::lights(dice),
            Self::Wide => families::wide(dice),
            Self::Wider => wider::texts(dice),
            Self::Blocks => blocks::sparse(dice),
            Self::Crowded => blocks::crowded(dice),
            Self::Bodies => bodies::texts(dice),
        }
    }
}

pub(crate) fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("CASES").map_or(1, |factor| factor.parse().expect("CASES is a number"))
}

/// Loads a board. Where the goal is a picture, a random walk draws one that can be reached.
fn loaded(rules: &str, mut board: String, dice: &mut Dice) -> Result<(String, TestGame), crate::Error> {
    if rules.contains("Picture()") {
        let game = TestGame::load(rules, &format!("{board}goal:\n{board}"))?;
        let (mut state, mut picture) = (game.level.start(), board.clone());
        let mut seen = vec![state.clone()];
        for _ in 0..dice.between(4, 24) {
            let mut steps = state.steps().unwrap_or_default();
            steps.retain(|(_, next)| !seen.contains(next));
            if steps.is_empty() {
                break;
            }
            state = steps.swap_remove(dice.below(steps.len())).1;
            seen.push(state.clone());
            let drawing = game.board.draw(&state);
            if drawing.is_exact() {
                picture =
                    drawing.text().lines().take(board.lines().count()).flat_map(|row| [row, "\n"]).collect();
            }
        }
        board = format!("{board}goal:\n{picture}");
    }
    TestGame::load(rules, &board).map(|game| (board, game))
}

/// All that is needed to run the case again by hand.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} {}\n{}\n{}", self.family, self.seed, self.rules, self.board)
    }
}
