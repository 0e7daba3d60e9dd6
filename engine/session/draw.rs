//! Drawing levels: as a picture, a sheet of several, an animation, a page to play, or a booklet.

mod booklet;
mod featured;
mod options;

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;

use super::answer::{Answer, Status, Stop};
use super::open::OpenLevel;
use super::replay::Checked;
use super::solve::SearchResult;
use crate::diagnostic::{Diagnostic, Error, ErrorKind};
use crate::formats::notation::Verdict;
use crate::render::{self, Book, Booklet, BookletLevel, Scene, Stage, Storyboard};
use crate::search::{Budget, Cost, Solver};
use featured::FeaturedMoves;
pub use options::{DrawOptions, PictureFormat};

/// Gathers the levels of one file. Several threads may add them, in any order.
pub(crate) struct Studio {
    pub options: DrawOptions,
    portfolio: Mutex<Portfolio>,
}

/// What has been drawn of each level, by its number.
#[derive(Default)]
struct Portfolio {
    scenes: BTreeMap<usize, Scene>,
    book: Book,
    plates: BTreeMap<usize, BookletLevel>,
    animation: Option<Vec<u8>>,
}

/// How drawing one level went.
pub(crate) enum Drawn {
    /// One of the given moves is illegal, so nothing was drawn.
    Refused(Answer<Checked>),
    /// With the search for a solution to show, if there was one. The level is drawn whatever that found.
    Added(Option<Box<Answer<SearchResult>>>, Answer<Shown>),
}

#[derive(Serialize)]
pub(crate) struct Shown {
    /// Of the moves that are shown.
    cost: Option<Cost>,
    /// If they are a solution that isn't proved optimal, the least that one could cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<Cost>,
    /// In a page, whether the level can be played as well as watched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub playable: Option<bool>,
}

impl Studio {
    pub const USUAL_PLAYABLE: u64 = 25_000;
    pub const A4: (f32, f32) = (595.28, 841.89);
    pub const LETTER: (f32, f32) = (612.0, 792.0);

    pub fn new(options: DrawOptions) -> Self {
        let cell = options.cell.map(|cell| cell.clamp(1, 1000));
        Self { options: DrawOptions { cell, ..options }, portfolio: Mutex::default() }
    }

    /// `is_numbered` is for a level that is one of several.
    pub fn add(&self, open: &OpenLevel, is_numbered: bool, solver: &Solver) -> Result<Drawn, Error> {
        let (OpenLevel { rules, board, level, .. }, options) = (open, &self.options);
        let (stage, budget) = (Stage::new(rules, board, level)?, Budget::start(solver));
        // In a file of several puzzles, a board counts only the levels of its own.
        let number = open.subject.level.unwrap_or(board.number());
        let replay = options.moves.as_ref().map(|moves| rules.notation().check(level, moves)).transpose()?;
        let featured = match &replay {
            Some(replay) if matches!(replay.verdict(), Verdict::Illegal { .. }) => {
                return Ok(Drawn::Refused(Checked::of(replay)));
            }
            Some(replay) => FeaturedMoves::given(open, replay)?,
            None => FeaturedMoves::found(open, options, solver)?,
        };
        let (story, path) = (featured.storyboard(), featured.storyboard().filter(|_| options.path));
        let state = replay.as_ref().filter(|_| !options.path).map_or(level.start(), |it| it.state().clone());
        let (mut playable, mut stop) = (None, None);
        match (options.format, story) {
            (PictureFormat::Gif, None) => {}
            (PictureFormat::Gif, Some(story)) => {
                self.portfolio().animation = Some(stage.gif(story, options.cell)?)
            }
            (PictureFormat::Html, _) => {
                let story = story.unwrap_or(Storyboard { moves: &[], texts: &[] });
                let chapter = stage.chapter(story, &featured.note, self.most_positions(number), &budget)?;
                let lower_bound = featured.cost.filter(|_| replay.is_none()).unwrap_or(0);
                stop = chapter.stopped.map(|limit| Stop { limit, lower_bound });
                playable = Some(chapter.is_playable());
                self.portfolio().book.add(number, chapter)?;
            }
            (PictureFormat::Pdf, _) => {
                let (shown, search) = ([path, story.filter(|_| options.answers)], featured.search.as_deref());
                let (plate, stopped) = open.for_booklet(&state, search, shown, solver)?;
                self.portfolio().plates.insert(number, plate);
                stop = stopped;
            }
            (PictureFormat::Svg | PictureFormat::Png, _) => {
                let scene = stage.still(&state, path, options.path.then_some(&featured.note), is_numbered)?;
                self.portfolio().scenes.insert(number, scene);
            }
        }
        let FeaturedMoves { cost, search, .. } = featured;
        let shown =
            Shown { cost, lower_bound: search.as_ref().and_then(|it| it.value.lower_bound), playable };
        Ok(Drawn::Added(search, Answer::new(Status::Rendered, shown).unless(stop)))
    }

    fn portfolio(&self) -> MutexGuard<'_, Portfolio> {
        self.portfolio.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How many positions of this level a page may list.
    fn most_positions(&self, number: usize) -> usize {
        let most = self.options.playable.unwrap_or(Self::USUAL_PLAYABLE).try_into().unwrap_or(usize::MAX);
        if self.portfolio().book.has_room_for(number) { most } else { 0 }
    }

    /// The file's contents, unless no level could be drawn.
    pub fn finish(self, title: &str) -> Result<Option<Vec<u8>>, Error> {
        let Portfolio { scenes, book, plates, animation } =
            self.portfolio.into_inner().unwrap_or_else(PoisonError::into_inner);
        if !plates.is_empty() {
            let DrawOptions { paper, columns, answers: has_answers, .. } = self.options;
            let paper = paper.unwrap_or(Self::A4);
            return Ok(Some(Booklet { title, paper, columns, has_answers, levels: plates }.pdf()));
        }
        let (mut scenes, DrawOptions { format, cell, columns, .. }) =
            (Vec::from_iter(scenes.into_values()), self.options);
        let scene = match scenes.len() {
            0 => return Ok(animation.or_else(|| book.html(title))),
            1 => scenes.remove(0),
            _ => render::sheet(title, scenes, columns),
        };
        if format == PictureFormat::Png { scene.png(cell) } else { scene.svg(cell) }.map(Some)
    }
}

impl OpenLevel {
    /// The contents of a file that shows the level. The solver is for a solution, where one is shown. If it finds
    /// none, the status says why, and a picture shows the level alone while an animation is `None`.
    ///
    /// # Errors
    /// If a given move is illegal, or the picture would be too large.
    pub fn draw(&self, options: &DrawOptions, solver: &Solver) -> Result<Answer<Option<Vec<u8>>>, Error> {
        let studio = Studio::new(options.clone());
        let (status, stop) = match studio.add(self, false, &solver.running())? {
            Drawn::Refused(checked) => {
                return Err(self.place(Diagnostic::new(ErrorKind::Moves, checked.value.description).into()));
            }
            Drawn::Added(Some(search), _) if search.value.cost.is_none() => (search.status, search.stop),
            Drawn::Added(_, picture) => (picture.status, picture.stop),
        };
        Ok(Answer::new(status, studio.finish(self.rules.name())?).unless(stop))
    }
}
