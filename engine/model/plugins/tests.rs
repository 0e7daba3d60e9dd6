//! What the plugins say of themselves is true, and the manual says it too.

mod bodies;
mod format_2;
mod precedence;

use crate::{Registry, Rules};

#[test]
fn every_example_loads() {
    const TERRAIN: &str = "light,mud,barn,fence,red door,ledge,rail,gate,plate,red pad,blue pad,thin ice,water,exit,goal,\
        lever,shut door,open door";
    const PIECES: &str = "knight,robot,peg,player,crate,box,target,boat,wolf,goat,farmer,minotaur,frog,toad,UFO,\
        cow,bull,hero,red key,visitor,ball";
    const VARIED: &str = r#""guard": (has: { "facing": Sides }), "tile": (has: { "size": (1, 9) })"#;
    let declared = |names: &str| names.split(',').map(|name| format!("\"{name}\": (), ")).collect::<String>();
    for plugin in Registry::default().plugins() {
        let walkers: Vec<_> = PIECES.split(',').chain(["guard", "tile"]).collect();
        let (example, walk) = (plugin.example, format!("Walk({walkers:?})"));
        let (moves, modifier, goal) = match plugin.family().noun() {
            "move" => (example, "", r#"NoneLeft("cow")"#),
            "modifier" => (walk.as_str(), example, r#"NoneLeft("cow")"#),
            _ => (walk.as_str(), "", example),
        };
        let collect =
            if plugin.name == "WallLimit" { r#"Collect(piece: "UFO", items: "cow"), "# } else { "" };
        let board = if ["Ferry", "Together"].contains(&plugin.name) { "Places()" } else { "Grid()" };
        let text = format!(
            r#"Rules(format: 2, board: {board}, pieces: {{ {} {VARIED} }}, terrain: {{ {} }}, legend: {{ "p": Piece("player") }},
            moves: [{moves}], modifiers: [{collect}{modifier}], goal: {goal})"#,
            declared(PIECES),
            declared(TERRAIN),
        );
        assert!(example.starts_with(plugin.name));
        if let Err(error) = Rules::parse(&text) {
            panic!("{}", error.render(false));
        }
    }
}

#[test]
fn the_manual_has_every_plugin_and_parameter() {
    let manual = include_str!("../../../docs/plugins.md");
    for plugin in Registry::default().plugins() {
        let section = manual.split("\n### ").find(|section| section.lines().next() == Some(plugin.name));
        let section = section.unwrap_or_else(|| panic!("the manual lacks {}", plugin.name));
        for (name, _) in plugin.parameters {
            assert!(section.contains(&format!("`{name}`")), "the manual lacks {}'s `{name}`", plugin.name);
        }
    }
}
