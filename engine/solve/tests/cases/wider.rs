//! The terms of format 2 together: numbers, facings, patterns with variables, stacks, rows, groups and snakes.

use super::{Dice, Sketch, Tiling};

const KINDS: &str = "pieces: {
        'player': (has: { 'facing': Sides }), 'tile': (has: { 'size': (1, 3) }), 'gem': (has: { 'colour': 'A-C' }),
        'head': (), 'tail': (has: { 'facing': Sides }),
    },
    terrain: { 'mud': (has: { 'depth': (0, 2) }) },
    has: { 'fuel': (0, 3) },";
const LEGEND: &str = r##"legend: {
        ".": Empty, "#": Wall, "E": Terrain("exit"), "~": Terrain("mud[depth=2]"), "{size}": Piece("tile"),
        "{colour}": Piece("gem"), "@": Piece("player[facing=right]"), "H": Piece("head"), "r": Piece("tail[facing=right]"),
    },"##;
const MOVES: [&str; 12] = [
    "Walk(piece: 'player'<, pushes: ['tile', 'gem']¦, directions: [Forward, TurnLeft]¦, when: Not(Adjacent('mover', 'gem'))¦>)",
    "Slide(piece: <'tile'¦'tile[size=1]'¦'gem'>, until: Blocked)",
    "Pattern(before: ['tile[size=$n]', 'tile[size=$m]'], after: ['empty', 'tile[size=$n+$m]'], directions: Sides<, price: '$n'¦, if: '$n != $m'¦>)",
    "Pattern(before: ['player', 'empty...', '$a'], after: ['$a', 'empty...', 'player'], directions: Horizontal)",
    "Pattern(before: ['wall', '$row...[length=3]'], after: ['wall', '$row... reversed'])",
    "Sequence(directions: Sides, steps: [Walk('player'), <Walk('tile', Back)¦Tilt('gem')¦Sequence(piece: 'tile', steps: [Walk('tile'), Walk('tile')])>]<, play: First¦, piece: 'player'¦, piece: 'player'¦>)",
    "Stack(piece: 'tile', onto: <Any¦Larger('size')¦Alike>, takes: <Top¦Run¦Pile>)",
    "Shift(piece: ['player', 'tile', 'gem']<, directions: Right¦, rings: 'ring'¦>)",
    "Group(piece: 'gem', then: <Vanish, size: AtLeast(2)¦Change('colour')><, on: 'ring'¦, directions: All¦¦¦>)",
    "Slither(piece: 'head', body: 'tail', eats: 'gem'<, pushes: 'tile'¦, directions: [Right, Down]¦>)",
    "Tilt(piece: ['tile', 'gem'])",
    "Wait(notation: 'wait')",
];
const MODIFIERS: [&str; 5] = [
    "OnStep(piece: 'player', set: 'facing = direction')",
    "OnStep(set: 'fuel = <fuel - 1¦(fuel + 1) % 4>'<, onto: 'mud'¦, directions: Up>)",
    "OnStep(onto: 'mud', price: 'depth + 1'<, set: 'depth = max(0, depth - 1)'¦>)",
    "OnStep(onto: 'exit', then: <Vanish¦Fail>)",
    "OnStep(piece: 'tile', onto: 'mud', needs: 'size != depth')",
];
const REACTIONS: [&str; 4] = [
    "Fall(piece: <'gem'¦['tile', 'gem']>, at_start: <Run¦Skip><, until: NextCell, run: UntilStill¦, past_edge: { 'gem': Vanish }¦>)",
    "Group(piece: 'gem', then: <Fuse¦Vanish, size: AtLeast(2), at_start: Skip>)",
    "Walk(piece: 'player', directions: Forward)",
    "Pattern(before: ['tile[size=3]+exit'], after: ['tile[size=1]+exit'], set: 'fuel = 0')",
];
const GOAL: &str = "<On(<'player'¦'tile[size=2]'¦'head'¦'gem'>, 'exit')¦Connected(of: <'gem', each: true¦'tile'¦'gem', links: 'exit'¦'gem', groups: 1, size: AtLeast(2), directions: All>)\
    ¦Matches(cells: ['tile[size=$n]', 'tile[size=$m]'], mirror: true, if: '$n + 1 = $m')¦Picture(anywhere: true)¦NoneLeft('gem')¦Count(of: 'tile', sum: 'size', is: 3, on: 'exit')\
    ¦All(Count('fuel', 0), On('player', 'mud'))>";

pub(super) fn texts(dice: &mut Dice) -> (String, String) {
    if dice.one_in(5) {
        return permutations(dice);
    }
    let [moves, modifiers, reactions] =
        [dice.some(1, 3, &MOVES), dice.some(0, 2, &MODIFIERS), dice.some(0, 1, &REACTIONS)];
    let (kinds, board, goal) = (
        dice.fill(KINDS),
        dice.fill("Grid(<wrap: Sides, ¦¦¦¦>fixed: { 'ring': [(0, 0), (1, 0), (1, 1), (0, 1)] })"),
        dice.fill(GOAL),
    );
    let first = moves.split('(').next().unwrap_or_default();
    let metric = dice.fill(&format!("<join: '{first}'¦join_straight: '{first}'¦¦>"));
    let rules = format!(
        "Rules(\n    format: 2,\n    board: {board},\n    {kinds}\n    {LEGEND}\n    moves: [{moves}],\n    \
        modifiers: [{modifiers}],\n    reactions: [{reactions}],\n    goal: {goal},\n    metrics: {{ \"cost\": ({metric}) }},\n)"
    );
    let (width, height) = (dice.between(3, 4), 3);
    let mut sketch = Sketch::new(Tiling::Square, width, height);
    if moves.contains("Slither") {
        sketch.cells[..2].copy_from_slice(&['r', 'H']);
    }
    // On the bottom row, where a stack can start.
    for cell in (height - 1) * width..(height - 1) * width + 2 {
        sketch.cells[cell] = dice.pick(&['1', '1', '2', '3']);
    }
    sketch.scatter(&dice.fill("@E~A<A¦B¦AB><#¦¦>"), dice);
    let picture = if goal.contains("Picture") { "goal:\nA\n1\n" } else { "" };
    (rules, format!("fuel: 2\n{}{picture}", sketch.text()))
}

/// Numbered tiles whose moves only permute cells, or nearly so.
fn permutations(dice: &mut Dice) -> (String, String) {
    let moves = [
        "Shift(piece: 'tile'<, directions: Horizontal¦, cost: 2¦>)",
        "Pattern(before: ['wall', '$top...[length!=0]'], after: ['wall', '$top... reversed']<, directions: Sides¦>)",
        "<Pattern(before: ['$a', '$b'], after: ['$b', '$a'], cost: 3)¦Walk('tile')>",
    ];
    let moves = dice.some(1, 2, &moves);
    let rules = format!(
        r#"Rules(format: 2, pieces: {{ "tile": () }}, legend: {{ ".": Empty, "1-9": One("tile") }},
        moves: [{moves}], goal: Picture(or_in_order: "tile"))"#
    );
    let (width, height) = dice.pick(&[(3, 2), (5, 1), (2, 2)]);
    let mut sketch = Sketch::new(Tiling::Square, width, height);
    sketch.scatter(&"123456"[..width * height - dice.below(2)], dice);
    (rules, sketch.text())
}
