//! Requests as the browser sends them, and their replies.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::Workbench;
use crate::formats::rules::Registry;
use crate::search::Solver;

fn replies(request: &Value) -> Vec<(String, Value)> {
    let sent = Arc::new(Mutex::new(Vec::new()));
    let outbox = Arc::clone(&sent);
    let send =
        move |bytes: &[u8]| outbox.lock().unwrap().extend(serde_json::from_slice::<(String, Value)>(bytes));
    Workbench::new(Registry::default()).reply(
        request.to_string().as_bytes(),
        &Solver::new(),
        &|_, _| None,
        send,
    );
    sent.lock().unwrap().clone()
}

/// The first reply of a kind to a request about one level of a pack.
fn asked(base: &str, pack: &str, level: usize, ask: Value, kind: &str) -> Value {
    let rules = json!({ "path": "rules.ron", "text": format!(r#"Rules(extends: "{base}")"#) });
    let about = json!({ "rules": rules, "pack": { "path": "pack.txt", "text": pack }, "level": level });
    let all = replies(&json!({ "ask": ask, "about": about }));
    all.iter().find(|reply| reply.0 == kind).unwrap_or_else(|| panic!("{ask} for {base}: {all:?}")).1.clone()
}

fn edited(pack: &str, level: usize, edit: Value) -> String {
    asked("biathlon", pack, level, json!({ "edit": edit }), "value")["text"].as_str().unwrap().into()
}

const PACK: &str =
    "; mine\n\nrules: biathlon\nOne\n@.T\n\n; hard\ntitle: Two ; really\nexpect: 9\nsolution: R\nT@\n";

#[test]
fn levels_are_added_copied_moved_renamed_and_deleted_with_their_comments() {
    let [head, one, two] =
        ["; mine\n\n", "rules: biathlon\nOne\n@.T\n", &PACK[PACK.find("; hard").unwrap()..]];
    assert_eq!(edited(PACK, 0, json!({ "rename": "Uno" })), PACK.replace("One", "title: Uno"));
    assert_eq!(edited(PACK, 0, json!({ "add": "New" })), format!("{head}{one}\ntitle: New\n...\n\n{two}"));
    assert_eq!(edited(PACK, 1, json!("copy")), format!("{PACK}\n{}", two.replace("really", "really copy")));
    assert_eq!(edited(PACK, 1, json!({ "moveTo": 0 })), format!("{head}rules: biathlon\n\n{two}\n{one}"));
    assert_eq!(edited(PACK, 0, json!("delete")), format!("{head}rules: biathlon\n\n{two}"));
    assert_eq!(edited(PACK, 1, json!("delete")), format!("{head}{one}"));
    assert_eq!(edited(PACK, 1, json!({ "record": [2, "S"] })), PACK.replace('9', "2").replace(": R", ": S"));
    assert_eq!(edited(PACK, 0, json!({ "adopt": "my.ron" })), PACK.replace("biathlon", "my.ron"));
}

#[test]
fn a_stroke_that_could_not_be_read_back_is_refused() {
    let text =
        r#"Rules(format: 2, extends: "tiles", board: Grid(ragged: true), goal: Picture(anywhere: true))"#;
    let pack = json!({ "path": "pack.txt", "text": "1 2 3\n4 5 0\ngoal:\n1 2\n4 5\n" });
    let about = json!({ "rules": { "path": "rules.ron", "text": text }, "pack": pack, "level": 0 });
    let take_off = |cell, of_goal| {
        let paint = json!({ "paint": [{ "tool": "symbol", "symbol": "", "spots": [cell] }, of_goal] });
        replies(&json!({ "ask": { "edit": paint }, "about": about })).remove(0)
    };
    assert_eq!(take_off(2, false).1["text"], "1 2\n4 5 0\ngoal:\n1 2\n4 5\n");
    assert_eq!([take_off(1, false).0, take_off(0, true).0], ["error", "error"]);
}

#[test]
fn a_new_rules_header_goes_below_a_banner() {
    let adopted = asked(
        "sokoban",
        "::\n\nOne\n#####\n#@$.#\n#####\n",
        0,
        json!({ "edit": { "adopt": "my.ron" } }),
        "value",
    );
    assert_eq!(adopted["text"], "::\n\nrules: my.ron\n\nOne\n#####\n#@$.#\n#####\n");
}

#[test]
fn a_line_that_gives_the_size_stays_with_its_level() {
    let edited = |pack, edit| asked("tiles", pack, 0, json!({ "edit": edit }), "value")["text"].clone();
    assert_eq!(edited("4x1\n1 0 2 3\n", json!({ "rename": "Strip" })), "title: Strip\n4x1\n1 0 2 3\n");
    assert_eq!(edited("2 3\n\n1 2 3 4 0 5\n\n1 2\n0 3\n", json!("delete")), "1 2\n0 3\n");
}

#[test]
fn faults_are_placed_as_a_browser_counts() {
    let found = asked("biathlon", "title: 😀\n@@T\n", 0, json!({ "inspect": false }), "value");
    assert_eq!(found["level"]["problems"][0]["range"], json!([11, 12]));
    assert_eq!(found["level"]["easel"]["size"], json!([3, 1]), "a faulty board is still drawn");
    let found = asked("nothing", "@T", 0, json!({ "inspect": false }), "value");
    assert_eq!((&found["problems"][0]["range"], &found["pack"]), (&json!([15, 24]), &Value::Null));
}

#[test]
fn a_game_is_replayed_and_hinted() {
    let ask = |ask| asked("sokoban", "######\n#@$ .#\n######", 0, ask, "value");
    assert_eq!(ask(json!({ "outlook": [] })), json!([{ "step": 0, "rest": 2 }, { "step": 1, "rest": 1 }]));
    assert_eq!(ask(json!({ "position": [0, 1] }))["solved"], true);
    assert_eq!(
        asked("sokoban", "#@$.#", 0, json!({ "position": [7] }), "error")["message"],
        "that step is not legal"
    );
}

#[test]
fn nonsense_is_refused() {
    assert_eq!(replies(&json!({ "ask": "nothing" }))[0].0, "error");
    for edit in [json!({ "moveTo": 9 }), json!({ "resize": [0, 5, false] }), json!("delete")] {
        assert!(asked("biathlon", "@T", 0, json!({ "edit": edit }), "error")["message"].is_string());
    }
}

/// Every brush goes on a board and leaves one that can still be painted, and a stroke on nothing changes nothing.
#[test]
fn every_bundled_puzzle_can_be_painted() {
    let gallery = replies(&json!({ "ask": "gallery" })).remove(0).1;
    for puzzle in gallery["puzzles"].as_array().unwrap() {
        let (name, pack) =
            (puzzle["name"].as_str().unwrap(), puzzle["packs"][0]["text"].as_str().unwrap_or_default());
        let edit = |pack: &str, level, edit| asked(name, pack, level, json!({ "edit": edit }), "value");
        let inspect = |edited: &Value| {
            let (text, level) = (edited["text"].as_str().unwrap(), edited["level"].as_u64().unwrap());
            let found = asked(name, text, level as usize, json!({ "inspect": false }), "value");
            assert!(found["level"]["easel"].is_object(), "{name}: {text}");
            found
        };
        inspect(&edit("", 0, json!({ "add": "First" })));
        inspect(&edit(pack, 0, json!({ "add": "Second" })));
        if pack.is_empty() {
            continue;
        }
        assert!(puzzle["picture"].is_string(), "{name}");
        let same = edit(pack, 0, json!({ "paint": [{ "tool": "move", "symbol": "", "spots": [] }, false] }));
        let (found, optimum) =
            (inspect(&same), |pack| asked(name, pack, 0, json!({ "survey": [0] }), "optimum"));
        assert_eq!(optimum(same["text"].as_str().unwrap())["solution"], optimum(pack)["solution"], "{name}");
        let cells = found["level"]["easel"]["cells"].as_array().unwrap();
        for brush in found["rules"]["palette"].as_array().unwrap().iter().filter(|it| it["name"] != "no cell")
        {
            let stroke = json!({ "tool": brush["tool"], "symbol": brush["symbol"], "spots": [cells[cells.len() / 2][0]] });
            inspect(&edit(pack, 0, json!({ "paint": [stroke, false] })));
        }
    }
}

#[test]
fn a_level_takes_its_numbers_with_it() {
    let pack = "fuel: 3\n\n@.E\n\nfuel: 5\n\n@..E\n";
    let left = asked("fuel-maze", pack, 0, json!({ "edit": "delete" }), "value");
    assert!(left["text"].as_str().is_some_and(|text| !text.contains('3') && text.contains('5')), "{left}");
}
