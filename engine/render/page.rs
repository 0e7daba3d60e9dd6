//! Levels as one HTML file, and the parts that the workbench shows in the same way. The scripts know no rules.
//!
//! A level is watched from its `reel`. It is played from a list of its positions (`graph`) or from its compiled
//! `operators`, and in the workbench from a `view` of each position in turn. `items` numbers what they show,
//! `guide` and `key` say how to play, and `canvas` draws a board that is being painted.

mod bundle;
mod canvas;
mod graph;
mod guide;
mod items;
mod key;
mod operators;
mod reel;
mod view;

use std::collections::BTreeMap;
use std::fmt::Write;

use itertools::Itertools;
use serde::Serialize;

use super::film::Storyboard;
use super::raster::not_encoded;
use super::stage::Stage;
use super::svg::Escaped;
use crate::diagnostic::{Diagnostic, Error, ErrorKind};
use crate::search::{Budget, Halt, Limit};
pub(super) use key::key;
use reel::Reel;

const MOST_BYTES: usize = 100 << 20;
/// Once a page has this much to play with, further levels can only be watched.
const MOST_GAME_BYTES: usize = 20 << 20;
/// Whatever is asked for. So many take about 500 MB to work out, and 50 MB of a page.
const MOST_POSITIONS: usize = 200_000;
/// Up to this many positions are listed even where operators would do, as the list has the puzzle's own notation.
const FEW_POSITIONS: usize = 300;

/// One level of a page, as HTML.
pub(crate) struct Chapter {
    title: String,
    guide: String,
    data: String,
    game: Option<String>,
    /// It stays when the game is dropped, so that the order in which levels come makes no difference.
    game_bytes: usize,
    /// What kept its positions from being worked out, so that it can only be watched.
    pub stopped: Option<Limit>,
}

impl Stage<'_> {
    /// The level can be played if it has at most `most_positions` or, unless that is 0, if it compiles into plain
    /// operators. `note` says what the moves are.
    ///
    /// # Errors
    /// If the moves are too many or not legal, or the rules go wrong.
    pub fn chapter(
        mut self,
        script: Storyboard,
        note: &str,
        most_positions: usize,
        budget: &Budget,
    ) -> Result<Chapter, Error> {
        let mut reel = self.reel(script, note)?;
        let (game, stopped) = match self.game(script, &mut reel, most_positions.min(MOST_POSITIONS), budget) {
            Ok(game) => (game.transpose()?, None),
            Err(Halt::Stopped { limit, .. }) => (None, Some(limit)),
            Err(Halt::Failed(error)) => {
                return Err(Diagnostic::new(ErrorKind::Rules, error.to_string()).into());
            }
        };
        reel.picture = self.backdrop();

        let (data, guide) = (json(&reel)?, json(&self.rules.guide(self.level.metric))?);
        let game_bytes = game.as_ref().map_or(0, String::len);
        Ok(Chapter { title: self.title(), guide, data, game, game_bytes, stopped })
    }

    fn game(
        &mut self,
        script: Storyboard,
        reel: &mut Reel,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<Result<String, Error>>, Halt> {
        if most == 0 {
            return Ok(None);
        }
        if let Some(nodes) = graph::explore(self, &mut reel.items, most.min(FEW_POSITIONS), budget)? {
            return Ok(Some(json(&nodes)));
        }
        if let Some(program) = self.program(script, budget) {
            return Ok(Some(json(&program)));
        }
        Ok(graph::explore(self, &mut reel.items, most, budget)?.map(|nodes| json(&nodes)))
    }
}

impl Chapter {
    /// Whether it can be played, and not only watched.
    pub fn is_playable(&self) -> bool {
        self.game.is_some()
    }
}

/// With no `<`, nothing in it can end the element that holds it.
fn json(value: &impl Serialize) -> Result<String, Error> {
    Ok(serde_json::to_string(value).map_err(not_encoded)?.replace('<', "\\u003c"))
}

/// The levels of a page, by their numbers. They may come in any order.
#[derive(Default)]
pub(crate) struct Book(BTreeMap<usize, Chapter>);

impl Book {
    /// Whether the levels before this one leave room for it to be played.
    pub fn has_room_for(&self, level: usize) -> bool {
        self.0.range(..level).map(|(_, chapter)| chapter.game_bytes).sum::<usize>() < MOST_GAME_BYTES
    }

    /// # Errors
    /// If the page would be too large.
    pub fn add(&mut self, level: usize, chapter: Chapter) -> Result<(), Error> {
        if self.0.values().chain([&chapter]).map(|chapter| chapter.data.len()).sum::<usize>() > MOST_BYTES {
            let message =
                format!("the page's pictures and moves would pass the limit of {} MB", MOST_BYTES >> 20);
            return Err(Diagnostic::new(ErrorKind::Limit, message)
                .with_help("choose fewer levels with --level")
                .into());
        }
        self.0.insert(level, chapter);
        let mut before = 0;
        for chapter in self.0.values_mut() {
            chapter.game.take_if(|_| before >= MOST_GAME_BYTES);
            before += chapter.game_bytes;
        }
        Ok(())
    }

    /// The page, unless it has no level.
    pub fn html(&self, title: &str) -> Option<Vec<u8>> {
        let mut levels = String::new();
        let guides: Vec<&String> = self.0.values().map(|chapter| &chapter.guide).unique().collect();
        for chapter @ Chapter { title, guide, data, game, .. } in self.0.values() {
            let guide = guides.iter().position(|it| *it == guide)?;
            let (title, playable, game) =
                (Escaped(title), chapter.is_playable(), game.as_deref().unwrap_or("null"));
            let _ =
                write!(levels, r#"<template class="level" data-title="{title}" data-playable="{playable}">"#);
            let _ = writeln!(
                levels,
                "<script type=\"application/json\">[{guide},{data},\n{game}]</script></template>"
            );
        }
        let page = format!(
            include_str!("page/frame.html"),
            title = Escaped(title),
            style = bundle::STYLE,
            guides = guides.iter().join(","),
            levels = levels,
            script = bundle::script()
        );
        (!self.0.is_empty()).then(|| page.into_bytes())
    }
}
