//! Loads bundled rules, reads a board and prints an optimal solution.

use puzzle_engine::{Rules, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = Rules::load("sokoban")?;
    let level = rules.level(&rules.board("######\n#@$ .#\n######")?)?;
    let solution = level.solve(&Solver::new())?.outcome.solution().ok_or("no solution")?;
    println!("{}", rules.notation().write(&level, &solution.moves)?);
    Ok(())
}
