//! The moves that a drawing shows: those that were given, or a solution.

use super::options::{DrawOptions, PictureFormat};
use crate::diagnostic::Error;
use crate::formats::notation::Replay;
use crate::model::Move;
use crate::render::Storyboard;
use crate::search::{Cost, Solver};
use crate::session::answer::Answer;
use crate::session::open::OpenLevel;
use crate::session::solve::SearchResult;
use crate::solve::Quality;

#[derive(Default)]
pub(super) struct FeaturedMoves {
    moves: Vec<Move>,
    /// `None` if there is nothing to show.
    texts: Option<Vec<String>>,
    pub cost: Option<Cost>,
    /// A sentence about them, or about why there are none.
    pub note: String,
    pub search: Option<Box<Answer<SearchResult>>>,
}

impl FeaturedMoves {
    pub fn given(open: &OpenLevel, replay: &Replay) -> Result<Self, Error> {
        let (moves, cost) = (replay.moves(), replay.cost());
        let texts = Some(open.rules.notation().write(&open.level, &moves)?.moves().to_vec());
        Ok(Self { moves, texts, cost: Some(cost), note: format!("These moves cost {cost}."), search: None })
    }

    /// Searches only if a solution would be shown.
    pub fn found(open: &OpenLevel, options: &DrawOptions, solver: &Solver) -> Result<Self, Error> {
        let quality = match options.format {
            PictureFormat::Svg | PictureFormat::Png if !options.path => return Ok(Self::default()),
            PictureFormat::Svg | PictureFormat::Png | PictureFormat::Gif => options.quality,
            PictureFormat::Html | PictureFormat::Pdf => Quality::Optimal,
        };
        let search = open.find(quality, solver)?;
        let SearchResult { cost, lower_bound, ref played, ref moves, .. } = search.value;
        let note = match (cost, lower_bound, search.stop) {
            (Some(cost), Some(_), _) => format!("It costs {cost}, which may not be optimal."),
            (Some(cost), None, _) => format!("The optimum is {cost}."),
            (None, _, Some(_)) => "The search stopped at a limit.".into(),
            (None, _, None) => "There is no solution.".into(),
        };
        let (moves, texts) = (played.clone(), cost.and(moves.clone()));
        Ok(Self { moves, texts, cost, note, search: Some(Box::new(search)) })
    }

    pub fn storyboard(&self) -> Option<Storyboard<'_>> {
        self.texts.as_deref().map(|texts| Storyboard { moves: &self.moves, texts })
    }
}
