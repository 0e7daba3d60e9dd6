//! A program on the first release's public API.

use puzzle_engine::plugin::{
    Condition, Directions, Kind, Modifier, MoveRule, Pieces, Plugin, Refusal, Step, Survey, Terrains, Test,
    Turn, Uses,
};
use puzzle_engine::{Algorithm, Cost, Limit, Outcome, Puzzle, Registry, Rules, Solver, Source, check, solve};

/// Reach 10 by adding one or doubling.
#[derive(PartialEq, Eq, Hash)]
struct Number(u32);

impl Puzzle for Number {
    type Move = char;

    fn is_goal(&self) -> bool {
        self.0 == 10
    }

    fn next(&self) -> Vec<(char, Self)> {
        vec![('+', Self(self.0 + 1)), ('*', Self(self.0 * 2))]
    }

    fn cost(&self, played: &char) -> Cost {
        if *played == '*' { 2 } else { 1 }
    }

    fn lower_bound(&self) -> Cost {
        Cost::from(self.0 != 10)
    }
}

#[test]
fn a_puzzle_written_by_hand() {
    let (moves, goal) = solve(Number(1)).unwrap();
    assert!(goal.is_goal() && check(Number(1), &moves).is_some());
    let solver = Solver::new().algorithm(Algorithm::AStar).timeout(std::time::Duration::from_secs(600));
    let report = solver.solve(Number(1)).unwrap();
    assert!(report.stats.expanded > 0 && report.stats.stored > 0);
    assert_eq!(report.outcome.solution().unwrap().cost, 6);
    let stopped = Solver::new().max_states(50).solve(Number(11)).unwrap().outcome;
    assert!(matches!(stopped, Outcome::Stopped { limit: Limit::States, .. }));
}

#[test]
fn a_board_under_bundled_rules() {
    let rules = Rules::load("sokoban").unwrap();
    let level = rules.level(&rules.board("######\n#@$ .#\n######").unwrap()).unwrap();
    let solution = level.solve(&Solver::new()).unwrap().outcome.solution().unwrap();
    assert_eq!(rules.notation().write(&level, &solution.moves).unwrap().to_string(), "RR");
    assert!(check(level.start(), &solution.moves).is_some());
}

#[derive(serde::Deserialize)]
struct Stride {
    piece: Pieces,
}

impl Plugin for Stride {
    const NAME: &str = "Stride";
    const SUMMARY: &str = "Two steps in one.";
    const PARAMETERS: &[(&str, &str)] = &[("piece", "who strides")];
    const EXAMPLE: &str = r#"Stride("player")"#;
}

impl MoveRule for Stride {
    fn prepare(&mut self, uses: &mut Uses) -> Result<(), String> {
        uses.moves(&self.piece);
        uses.needs_lines(&Directions::default())
    }

    fn movers(&self) -> &[Kind] {
        &self.piece
    }

    fn play(&self, turn: &mut Turn) -> Result<(), Refusal> {
        let direction = turn.choose_direction(&Directions::default())?;
        let piece = turn.step(turn.piece()?, direction)?;
        turn.step(piece, direction).map(drop)
    }
}

#[derive(serde::Deserialize)]
struct Toll {
    at: Terrains,
}

impl Plugin for Toll {
    const NAME: &str = "Toll";
    const SUMMARY: &str = "Entering costs 5.";
    const PARAMETERS: &[(&str, &str)] = &[("at", "where")];
    const EXAMPLE: &str = r#"Toll("goal")"#;
}

impl Modifier for Toll {
    fn prepare(&mut self, uses: &mut Uses) -> Result<(), String> {
        uses.needs_some("at", &self.at)
    }

    fn permit(&self, turn: &mut Turn, step: &Step) -> Result<(), Refusal> {
        if turn.has(&self.at, step.to().cell()) {
            turn.price(5);
        }
        Ok(())
    }
}

#[derive(serde::Deserialize)]
struct Last {
    piece: Pieces,
}

impl Plugin for Last {
    const NAME: &str = "Last";
    const SUMMARY: &str = "The piece is on the last cell.";
    const PARAMETERS: &[(&str, &str)] = &[("piece", "which")];
    const EXAMPLE: &str = r#"Last("player")"#;
}

impl Condition for Last {
    fn test(&self, board: &Survey) -> Result<Test, String> {
        Ok(Test::all(board.cells().last().map(|cell| board.has(&self.piece, cell))))
    }
}

#[test]
fn plugins_of_each_family() {
    let mut registry = Registry::default();
    registry.add_move::<Stride>().add_modifier::<Toll>().add_condition::<Last>();
    let text = r#"Rules(extends: "sokoban", moves: [Stride("player")], modifiers: [Toll("goal")], goal: Last("player"))"#;
    let rules = Rules::parse_with(&Source::new("strides.ron", text), &registry).unwrap();
    let level = rules.level(&rules.board("#######\n#@ .  #\n#######").unwrap()).unwrap();
    assert_eq!(level.solve(&Solver::new()).unwrap().outcome.solution().unwrap().cost, 6);
}
