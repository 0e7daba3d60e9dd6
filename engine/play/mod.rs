//! Playing any rule file in the terminal.
//!
//! A [`Session`] takes [`Command`](command::Command)s and knows no terminal. It holds the `game` in
//! play (history, and what the background `search` has found) and a `hand` (what is selected, and its
//! `offers`). `view` draws a session, `input` turns events into commands, and `terminal` joins them.

mod command;
mod game;
mod hand;
mod input;
mod offers;
mod palette;
mod playlist;
mod route;
mod search;
mod session;
mod terminal;
#[cfg(test)]
mod tests;
mod view;
mod watch;

pub(crate) use palette::{Palette, Shade, colour_of};
pub(crate) use playlist::{Item, Playlist};
pub(crate) use session::Session;
pub(crate) use terminal::{Ending, Screen, run};
pub(crate) use watch::Watch;
