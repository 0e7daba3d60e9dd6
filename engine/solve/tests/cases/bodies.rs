//! Fused bodies across rims and beside walls on edges, with modifiers that can tell the order of their cells' steps.

use super::{Dice, Sketch, Tiling};

pub(super) fn texts(dice: &mut Dice) -> (String, String) {
    let moves = [
        "Walk(piece: 'box'<, pushes: 'gem'¦, when: Not(On('mover', 'key'))¦¦>)",
        "Slide(piece: 'box', until: Blocked)",
        "Push('box', 'gem')",
        "Tilt(piece: ['box', 'gem']<, until: Blocked¦>)",
        "Shift(['box', 'gem'])",
        "Sequence(piece: 'box', directions: Sides, steps: [Walk('box'), Pattern(['box', 'gem'], ['box', 'empty'])]<, play: First¦>)",
    ];
    let tiling = dice.pick(&[Tiling::Square, Tiling::Square, Tiling::Edged]);
    let board = if tiling == Tiling::Square {
        dice.fill("board: Grid(<wrap: Sides¦wrap: Horizontal¦>)")
    } else {
        tiling.fields().into()
    };
    let modifier =
        dice.fill("<Locks(opens: { 'key': 'door' })¦Teleport('key')¦Trail(removes: 'key', adds: 'door')¦>");
    let rules = format!(
        r##"Rules(format: 2, {board}, pieces: {{ "box": (), "gem": () }},
        legend: {{ ".": Empty, "#": Wall, "$": Piece("box"), "*": Piece("gem"), "k": Terrain("key"), "D": Terrain("door"), "E": Terrain("exit") }},
        moves: [{}], modifiers: [{modifier}], reactions: [Group("box", Fuse)], goal: {})"##,
        dice.some(1, 2, &moves),
        dice.fill("<On('box', 'exit')¦On('gem', 'exit')¦NoneLeft('gem')>"),
    );
    let mut sketch = Sketch::new(tiling, dice.between(3, 4), 3);
    sketch.scatter("$$$*kkDE", dice);
    sketch.fence("||", dice);
    (rules.replace('\'', "\""), sketch.text())
}
