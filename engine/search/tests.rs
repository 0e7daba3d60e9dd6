//! The algorithms against each other and a plain reference, on seeded random graphs.

mod graph;
mod limits;
mod optimality;
mod threads;
