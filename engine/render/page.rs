//! Levels as one HTML file. Its script shows what was worked out here, and knows no rules.

use std::fmt::Write;

use serde::Serialize;

use super::film::Script;
use super::graph::{self, Items};
use super::raster::not_encoded;
use super::stage::Stage;
use super::svg::{Element, Escaped};
use crate::diagnostic::{Diagnostic, Error, ErrorKind};
use crate::search::Cost;

const MOST_BYTES: usize = 100 << 20;
/// Once a page has this much, further levels can only be watched.
const MOST_GRAPH_BYTES: usize = 30 << 20;

/// One level of a page, as HTML.
pub(crate) struct Chapter {
    picture: String,
    data: String,
    graph: Option<String>,
}

#[derive(Serialize)]
struct Data<'a> {
    note: &'a str,
    items: Items,
    moves: &'a [String],
    /// For the start and after each step: cast, glides, moves started, cost and whether it is solved.
    frames: Vec<Frame>,
}

type Frame = (Vec<usize>, Vec<[usize; 2]>, usize, Cost, bool);

impl Stage<'_> {
    /// The level can be played if it has at most `most_positions`. `note` says what the moves are.
    ///
    /// # Errors
    /// If the moves are too many or not legal, or the rules go wrong.
    pub fn chapter(mut self, script: Script, note: &str, most_positions: usize) -> Result<Chapter, Error> {
        let (film, mut items) = (self.film(script, 1)?, Items::default());
        let earlier = std::iter::once(&film[0]).chain(&film);
        let frames = earlier.zip(&film).map(|(before, frame)| {
            let glides = items.glides(&before.cast, &frame.cast);
            (items.numbers(&frame.cast), glides, frame.moves, frame.cost, frame.is_solved)
        });
        let frames = frames.collect();
        let graph = graph::explore(&mut self, &mut items, most_positions)?.as_ref().map(json).transpose()?;
        let data = json(&Data { note, items, moves: script.texts, frames })?;
        Ok(Chapter { picture: Element { scene: &self.scene, size: None }.to_string(), data, graph })
    }
}

/// With no `<`, nothing in it can end the element that holds it.
fn json(value: &impl Serialize) -> Result<String, Error> {
    Ok(serde_json::to_string(value).map_err(not_encoded)?.replace('<', "\\u003c"))
}

/// # Errors
/// If the page is too large.
pub(crate) fn page(title: &str, chapters: &[Chapter]) -> Result<Vec<u8>, Error> {
    let (mut levels, mut graph_bytes) = (String::new(), 0);
    for Chapter { picture, data, graph } in chapters {
        let graph =
            graph.as_deref().filter(|graph| graph_bytes + graph.len() <= MOST_GRAPH_BYTES).unwrap_or("null");
        graph_bytes += graph.len();
        let _ = writeln!(levels, r#"<template class="level">{picture}<script type="application/json">"#);
        let _ = writeln!(levels, "[{data},\n{graph}]</script></template>");
        if levels.len() > MOST_BYTES {
            let message = format!("the page would be larger than the limit of {} MB", MOST_BYTES >> 20);
            return Err(Diagnostic::new(ErrorKind::Limit, message)
                .with_help("choose fewer levels with --level")
                .into());
        }
    }
    let (style, script) = (include_str!("page/style.css"), include_str!("page/script.js"));
    Ok(format!(
        include_str!("page/frame.html"),
        title = Escaped(title),
        style = style,
        levels = levels,
        script = script
    )
    .into_bytes())
}
