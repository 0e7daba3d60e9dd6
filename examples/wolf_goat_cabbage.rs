//! The river crossing, as a puzzle written in Rust. Its state is not `Clone`.
//!
//! A farmer's boat holds one passenger. Left alone, the wolf eats the goat and the goat eats the
//! cabbage. Run it with `cargo run --example wolf_goat_cabbage`.

use puzzle_engine::{Puzzle, solve};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Cargo {
    Nothing,
    Wolf,
    Goat,
    Cabbage,
}

/// Who has crossed to the far bank.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
struct Crossed {
    farmer: bool,
    wolf: bool,
    goat: bool,
    cabbage: bool,
}

impl Crossed {
    /// The banks after the farmer rows over, if the cargo is on the farmer's side.
    fn row(&self, cargo: Cargo) -> Option<Self> {
        let mut after = Self { farmer: !self.farmer, ..*self };
        let passenger = match cargo {
            Cargo::Nothing => return Some(after),
            Cargo::Wolf => &mut after.wolf,
            Cargo::Goat => &mut after.goat,
            Cargo::Cabbage => &mut after.cabbage,
        };
        let was_beside_farmer = *passenger == self.farmer;
        *passenger = !self.farmer;
        was_beside_farmer.then_some(after)
    }

    fn is_safe(&self) -> bool {
        self.goat == self.farmer || (self.goat != self.wolf && self.goat != self.cabbage)
    }
}

impl Puzzle for Crossed {
    type Move = Cargo;

    fn is_goal(&self) -> bool {
        self.farmer && self.wolf && self.goat && self.cabbage
    }

    fn next(&self) -> Vec<(Cargo, Self)> {
        [Cargo::Nothing, Cargo::Wolf, Cargo::Goat, Cargo::Cabbage]
            .into_iter()
            .filter_map(|cargo| Some((cargo, self.row(cargo).filter(Self::is_safe)?)))
            .collect()
    }
}

fn main() {
    let Some((moves, _)) = solve(Crossed::default()) else {
        println!("no solution");
        return;
    };
    for (cargo, direction) in moves.iter().zip(["over", "back"].iter().cycle()) {
        println!("{direction}: {cargo:?}");
    }
}

#[cfg(test)]
mod tests {
    use puzzle_engine::check;

    use super::*;

    #[test]
    fn it_takes_seven_crossings() {
        let (moves, goal) = solve(Crossed::default()).unwrap();
        assert_eq!(moves.len(), 7);
        assert_eq!(check(Crossed::default(), &moves), Some(goal));
    }

    #[test]
    fn check_refuses_illegal_and_unfinished_moves() {
        assert_eq!(check(Crossed::default(), &[Cargo::Wolf]), None);
        assert_eq!(check(Crossed::default(), &[Cargo::Goat]), None);
    }
}
