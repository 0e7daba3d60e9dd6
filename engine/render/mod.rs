//! Pictures of levels, for any rule file.
//!
//! A [`Stage`] turns a level's positions into a [`Scene`] (`grid`, `places`, `costume`, `figures`).
//! `svg` and `raster`, for PNG, know only scenes. `animation` for GIF and `page` for HTML also follow the moves.
//! A `booklet` lays scenes and text out on pages, for `pdf`.

mod animation;
mod booklet;
mod costume;
mod figures;
mod film;
mod font;
mod grid;
mod markings;
mod page;
mod pdf;
mod places;
mod raster;
mod scene;
mod stage;
mod still;
mod svg;

pub(crate) use booklet::{Booklet, BookletLevel};
pub(crate) use film::Storyboard;
pub(crate) use page::Book;
pub(crate) use scene::Scene;
pub(crate) use stage::Stage;
pub(crate) use still::sheet;
