//! The built-in mechanics. They use nothing that a plugin from another crate can't.

mod conditions;
mod modifiers;
mod moves;

pub(crate) use moves::{Chase, Ferry, Jump, Pattern, Pull, Push, Shoot, Slide, Toggle, Walk};
pub(crate) use modifiers::{Barrier, Collect, Locks, NoRevisit, OneWay, Teleport, TerrainCost, Trail, WallLimit};
pub(crate) use conditions::{Adjacent, Count, NoneLeft, InLine, OnTargets, Picture, AllOn, Covered, On, Together};
