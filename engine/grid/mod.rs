//! Boards of cells and pieces, the plugin traits, and the plain way to play a level.

mod amount;
mod direction;
mod kind;
mod names;
mod setup;
mod topology;

pub use amount::Amount;
pub use direction::{Direction, Directions};
pub(crate) use direction::{Geometry, Heading};
pub use kind::Kind;
pub(crate) use kind::{Catalog, Fate, KindInfo, Role, Shape};
pub(crate) use names::{AnyKinds, EdgeName, KIND_REQUESTS, PieceName, TerrainName};
pub use names::{ByGround, ByName, ByThing, Grounds, Names, Pieces, Terrains, Things};
pub(crate) use setup::{Arrangement, PlacedPiece, PlacedTerrain, Setup, Word};
pub use topology::Cell;
pub(crate) use topology::{Edge, Floor, Place, Topology};
