//! One position with its legal steps, for a browser that asks the engine as it plays.

use serde::Serialize;

use crate::diagnostic::Error;
use crate::model::{Action, Cell, GridState, Thing};
use crate::render::scene::SceneItem;
use crate::render::stage::{Identity, Stage};
use crate::render::svg::rounded;
use crate::search::{Cost, Puzzle};

/// A sprite, x, y and scale.
pub(super) type PlacedSprite = (usize, f32, f32, f32);

/// The `Position` of `game.js`.
#[derive(Serialize)]
pub(crate) struct PositionView {
    picture: String,
    cast: Vec<FigureView>,
    solved: bool,
    steps: Vec<StepView>,
}

#[derive(Serialize)]
struct FigureView {
    id: String,
    item: PlacedSprite,
}

#[derive(Serialize)]
struct StepView {
    text: String,
    cost: Cost,
    continues: bool,
    mover: Option<String>,
    moved: Vec<String>,
    spot: [f32; 2],
    way: Option<(i32, i32)>,
}

pub(super) fn placed(SceneItem { sprite, at, scale, .. }: SceneItem) -> PlacedSprite {
    (sprite, rounded(at.x), rounded(at.y), scale)
}

fn id(identity: Identity) -> String {
    format!("{identity:?}")
}

impl Stage<'_> {
    /// The steps are all those of [`GridState::steps`], in its order. `last` is the step that led here.
    ///
    /// # Errors
    /// If the rules go wrong.
    pub fn view(mut self, state: &GridState, last: Option<&Action>) -> Result<PositionView, Error> {
        let (cast, solved) = (self.cast(state), state.is_goal());
        let choices = if solved { Vec::new() } else { self.rules.notation().choices_by(state, |_| true)? };
        let identity = |piece: Thing| id(Identity::of(piece, state.origin(piece)));
        let steps = choices.into_iter().map(|choice| {
            let (action, after) = (&choice.action, choice.state.position());
            let left = state.position().things().iter().filter(|&&thing| !after.contains(thing));
            StepView {
                cost: action.cost_after(last),
                continues: last.is_some_and(|last| action.continues(last)),
                mover: action.piece.map(identity),
                moved: left.copied().map(identity).collect(),
                spot: self.spot_of(action),
                way: action.direction.and_then(|way| self.level.topology().geometry.compass(way)),
                text: choice.text,
            }
        });
        let cast =
            cast.into_iter().map(|(identity, item)| FigureView { id: id(identity), item: placed(item) });
        Ok(PositionView { steps: steps.collect(), cast: cast.collect(), solved, picture: self.backdrop() })
    }

    /// The point to touch for a step.
    pub(super) fn spot_of(&self, action: &Action) -> [f32; 2] {
        self.touch_point(action.piece, action.lands, action.target.or(action.to).unwrap_or(action.from))
    }

    /// A cell that the mover newly covers, or else the one given.
    pub(super) fn touch_point(&self, before: Option<Thing>, after: Option<Thing>, or: Cell) -> [f32; 2] {
        let cells = |piece: Option<Thing>| piece.into_iter().flat_map(|piece| self.level.cells_of(piece));
        let at = self.centre(cells(after).find(|&cell| cells(before).all(|old| old != cell)).unwrap_or(or));
        [at.x, at.y].map(rounded)
    }
}
