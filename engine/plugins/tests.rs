//! What the plugins say of themselves is true, and the manual says it too.

use serde::de::{Deserializer, Error as _, Visitor, value::Error};

use super::*;
use crate::grid::Plugin;
use crate::{Registry, Rules};

/// Notes the fields that a struct asks for.
struct Fields<'a>(&'a mut &'static [&'static str]);

impl<'de> Deserializer<'de> for Fields<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("there are no values to read"))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        *self.0 = fields;
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

fn fields<T: Plugin>() -> (&'static str, Vec<&'static str>) {
    let mut fields = &[][..];
    assert!(T::deserialize(Fields(&mut fields)).is_err());
    (T::NAME, fields.to_vec())
}

#[test]
fn the_listed_parameters_are_the_fields_in_order() {
    macro_rules! fields_of {
        ($($plugin:ident)*) => { [$(fields::<$plugin>()),*] };
    }
    let actual = fields_of!(
        Walk Slide Tilt Jump Push Pull Shoot Ferry Toggle Chase Pattern
        TerrainCost WallLimit Collect Locks NoRevisit OneWay Barrier Teleport Trail Switch
        On AllOn Covered Count NoneLeft Adjacent Together InLine Picture OnTargets
    );
    for plugin in Registry::default().plugins() {
        let listed = (plugin.name, plugin.parameters.iter().map(|&(name, _)| name).collect());
        assert!(actual.contains(&listed), "{listed:?}");
    }
}

#[test]
fn every_example_loads() {
    const TERRAIN: &str = "light,mud,barn,fence,red door,ledge,rail,gate,plate,red pad,blue pad,thin ice,water,exit,goal,\
        lever,shut door,open door";
    const PIECES: &str = "knight,robot,peg,player,crate,box,target,boat,wolf,goat,farmer,minotaur,frog,toad,UFO,\
        cow,bull,hero,red key,visitor,guard,tile,ball";
    let declared = |names: &str| names.split(',').map(|name| format!("\"{name}\": (), ")).collect::<String>();
    for plugin in Registry::default().plugins() {
        let (example, walk) = (plugin.example, format!("Walk({:?})", PIECES.split(',').collect::<Vec<_>>()));
        let (moves, modifier, goal) = match plugin.family().noun() {
            "move" => (example, "", r#"NoneLeft("cow")"#),
            "modifier" => (walk.as_str(), example, r#"NoneLeft("cow")"#),
            _ => (walk.as_str(), "", example),
        };
        let collect =
            if plugin.name == "WallLimit" { r#"Collect(piece: "UFO", items: "cow"), "# } else { "" };
        let board = if ["Ferry", "Together"].contains(&plugin.name) { "Places()" } else { "Grid()" };
        let text = format!(
            r#"Rules(format: 1, board: {board}, pieces: {{ {} }}, terrain: {{ {} }}, legend: {{ "p": Piece("player") }},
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
    let manual = include_str!("../../docs/plugins.md");
    for plugin in Registry::default().plugins() {
        let section = manual.split("\n### ").find(|section| section.lines().next() == Some(plugin.name));
        let section = section.unwrap_or_else(|| panic!("the manual lacks {}", plugin.name));
        for (name, _) in plugin.parameters {
            assert!(section.contains(&format!("`{name}`")), "the manual lacks {}'s `{name}`", plugin.name);
        }
    }
}
