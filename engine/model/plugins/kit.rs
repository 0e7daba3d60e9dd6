//! Small games for tests, played through the notation.

use crate::formats::notation::{Replay, Verdict};
use crate::model::Level;
use crate::search::{Cost, Outcome, Puzzle, Solver};
use crate::{Board, Error, Rules, Source};

const PIECES: &str = r#"pieces: { "player": (), "box": (), "gem": (), "guard": (), "log": (shape: Any) },"#;
const LEGEND: &str = r##"legend: {
    ".": Empty, "#": Wall, "@": Piece("player"), "$": Piece("box"), "*": Piece("gem"), "G": Piece("guard"),
    "A-C": One("log"), "a": Target("A"), "&": [Piece("player"), Terrain("exit")], "%": [Piece("box"), Terrain("exit")],
    "E": Terrain("exit"), "~": Terrain("mud"), "_": Terrain("ice"), "o": Terrain("pad"),
    "k": Terrain("key"), "D": Terrain("door"),
},"##;
const EDGES: &str = r#"board: EdgeGrid(), edges: { " ": Open, "|": Wall, "-": Wall, "f": Edge("fence"), "h": Edge("hedge") },"#;
const PLACES: &str = r#"board: Places(), pieces: { "player": (), "box": (), "gem": (), "guard": () },
    legend: {
        "player": Piece("player"), "box": Piece("box"), "gem": Piece("gem"), "guard": Piece("guard"),
        "exit": Terrain("exit"), "key": Terrain("key"), "door": Terrain("door"), "pad": Terrain("pad"),
    },"#;

/// A rule file with these fields. Unless they say otherwise, the player walks to the exit.
fn rule_file(kinds: &str, notation: &str, fields: &str) -> String {
    let defaults = [("moves:", r#"Walk("player")"#), ("goal:", r#"On("player", "exit")"#)];
    let missing = defaults.iter().filter(|(field, _)| !fields.split([' ', ',']).any(|word| word == *field));
    let defaults: String = missing.map(|(field, value)| format!("{field} {value}, ")).collect();
    format!("Rules(format: 1, {kinds} notation: ({notation}), {defaults}{fields})")
}

/// Rules for a square grid, or with `board: HexGrid()` a hexagonal one. Moves are written `U D L R`.
pub(crate) fn grid(fields: &str) -> RuleFile {
    RuleFile(rule_file(&format!("{PIECES}{LEGEND}"), r#"move: "{LETTER}""#, fields))
}

/// As [`grid`], with edges.
pub(crate) fn edged(fields: &str) -> RuleFile {
    grid(&format!("{EDGES}{fields}"))
}

/// Rules for a list of places. A move is written as the place that it leads to.
pub(crate) fn places(fields: &str) -> RuleFile {
    RuleFile(rule_file(PLACES, r#"move: "{to}", separator: " ""#, fields))
}

/// Whether a condition holds on each of some grids.
pub(crate) fn holds<const N: usize>(condition: &str, boards: [&str; N]) -> [bool; N] {
    boards.map(|board| grid(&format!("goal: {condition}")).on(board).is_solved())
}

#[track_caller]
pub(crate) fn assert_says(message: String, words: &str) {
    assert!(message.contains(words), "{message:?} doesn't say {words:?}");
}

/// The text of a rule file.
pub(crate) struct RuleFile(pub String);

impl RuleFile {
    pub fn in_format_2(self) -> Self {
        Self(self.0.replace("format: 1", "format: 2"))
    }

    /// On a board whose left and right sides meet, where no piece may have a shape.
    pub fn wrapping(self) -> Self {
        Self(
            self.0
                .replace("shape: Any", "")
                .replace("format: 1,", "format: 2, board: Grid(wrap: Horizontal),"),
        )
    }

    /// The game on a board whose rows are apart by `/`.
    #[track_caller]
    pub fn on(&self, board: &str) -> TestGame {
        TestGame::new(&self.0, &board.replace('/', "\n"))
    }

    /// Why the rules don't load.
    #[track_caller]
    pub fn error(&self) -> String {
        Rules::parse(&self.0).map(drop).expect_err("the rules should be refused").first().message().to_owned()
    }

    /// Why the rules refuse a board.
    #[track_caller]
    pub fn error_on(&self, board: &str) -> String {
        let game = TestGame::load(&self.0, &board.replace('/', "\n"));
        game.err().expect("the board should be refused").first().message().to_owned()
    }
}

pub(crate) struct TestGame {
    pub rules: Rules,
    pub board: Board,
    pub level: Level,
}

impl TestGame {
    pub fn load(rules: &str, board: &str) -> Result<Self, Error> {
        let rules = Rules::parse(rules)?;
        let board = rules.board(board)?;
        Ok(Self { level: rules.level(&board)?, rules, board })
    }

    #[track_caller]
    pub fn new(rules: &str, board: &str) -> Self {
        match Self::load(rules, board) {
            Ok(game) => game,
            Err(error) => panic!("{}", error.render(false)),
        }
    }

    #[track_caller]
    pub fn replay(&self, moves: &str) -> Replay<'_> {
        self.rules.notation().check(&self.level, &Source::new("moves", moves)).unwrap()
    }

    #[track_caller]
    fn play(&self, moves: &str) -> Replay<'_> {
        let replay = self.replay(moves);
        assert!(!matches!(replay.verdict(), Verdict::Illegal { .. }), "{:?}", replay.verdict());
        replay
    }

    /// The board after these legal moves, with `/` between its rows.
    #[track_caller]
    pub fn after(&self, moves: &str) -> String {
        self.board.draw(self.play(moves).state()).text().trim_end_matches('\n').replace('\n', "/")
    }

    /// The board after each step that is legal at the start, sorted.
    pub fn outcomes(&self) -> Vec<String> {
        let draw = |(_, state)| self.board.draw(&state).text().trim_end_matches('\n').replace('\n', "/");
        let mut boards: Vec<_> = self.level.start().steps().unwrap().into_iter().map(draw).collect();
        boards.sort();
        boards
    }

    /// The cost of these legal moves.
    #[track_caller]
    pub fn cost(&self, moves: &str) -> Cost {
        self.play(moves).cost()
    }

    /// Why one of these moves is illegal.
    #[track_caller]
    pub fn refusal(&self, moves: &str) -> String {
        match self.replay(moves).verdict() {
            Verdict::Illegal { reason, .. } => reason.clone(),
            verdict => panic!("the moves should be illegal, but are {verdict:?}"),
        }
    }

    /// Whether the goal holds at the start.
    pub fn is_solved(&self) -> bool {
        self.level.start().is_goal()
    }

    #[track_caller]
    pub fn optimum(&self) -> Option<Cost> {
        match self.level.solve(&Solver::new()).unwrap().outcome {
            Outcome::Solved(solution) => Some(solution.cost),
            Outcome::Unsolvable => None,
            _ => panic!("the search was given no limit"),
        }
    }
}
