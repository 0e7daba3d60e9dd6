//! The built-in mechanics. They use nothing that a plugin from another crate can't.

mod conditions;
#[cfg(test)]
pub(crate) mod kit;
mod modifiers;
mod moves;
#[cfg(test)]
mod tests;

pub(crate) use conditions::{
    Adjacent, AllOn, Count, Covered, InLine, NoneLeft, On, OnTargets, Picture, Together,
};
pub(crate) use modifiers::{
    Barrier, Collect, Locks, NoRevisit, OneWay, Switch, Teleport, TerrainCost, Trail, WallLimit,
};
pub(crate) use moves::{Chase, Ferry, Jump, Pattern, Pull, Push, Shoot, Slide, Tilt, Toggle, Walk};
