//! Strokes and resizes, by the text that they leave.

use super::*;
use crate::diagnostic::Source;
use crate::formats::board::Entry;
use crate::formats::rules::{Bundled, Rules};
use crate::model::Geometry;

fn entries(rules: &str, text: &str) -> Vec<Entry> {
    Rules::load(rules).unwrap().pack(&Source::new("pack", text)).unwrap().collect()
}

/// In these, `/` ends a line.
fn changed(rules: &str, text: &str, change: impl Fn(&mut Sketch) -> Vec<Splice>) -> String {
    let text = text.replace('/', "\n");
    let splices = change(&mut entries(rules, &text)[0].sketch(false).unwrap());
    spliced(&text, splices).replace('\n', "/")
}

fn painted(rules: &str, text: &str, tool: Tool, symbol: &str, spots: &[usize]) -> String {
    let stroke = Stroke { tool, symbol: symbol.into(), spots: spots.to_vec() };
    changed(rules, text, |sketch| sketch.paint(&stroke).unwrap())
}

#[test]
fn a_piece_keeps_the_ground_under_it_and_the_only_one_moves() {
    let paint = |symbol, spots: &[usize]| painted("sokoban", "#+$ .#", Tool::Symbol, symbol, spots);
    assert_eq!(paint("$", &[3, 4]), "#+$$*#");
    assert_eq!(paint("@", &[2, 3]), "#.$@.#");
    assert_eq!(paint(".", &[2]), "#+* .#");
    assert_eq!(paint(" ", &[5]), "#+$ .-");
    assert_eq!(painted("sokoban", "#+$ .#", Tool::Move, "", &[1, 2]), "#*@ .#");
}

#[test]
fn comments_and_headers_stay() {
    let text = "; mine//title: One/@.X ; a note/..T//; the end/";
    assert_eq!(
        painted("biathlon", text, Tool::Symbol, "M", &[1, 4]),
        text.replace("@.", "@M").replace("..T", ".MT")
    );
}

#[test]
fn long_pieces_are_painted_and_erased_whole() {
    let empty = ["......"; 6].join("/");
    let one = painted("rush-hour", &empty, Tool::Series, "B", &[0, 6, 13]);
    assert!(one.starts_with("B...../B...../B...../......"), "{one}");
    let two = painted("rush-hour", &one, Tool::Series, "B", &[5]);
    assert!(two.starts_with("B...CC/"), "{two}");
    assert!(painted("rush-hour", &two, Tool::Symbol, ".", &[6]).starts_with("....CC/....../......"));
    assert!(painted("rush-hour", &two, Tool::Move, "", &[5, 3]).starts_with("B.CC../"));
    let meadow = "W   H/     /  H  /     /H   H";
    assert_eq!(painted("jumpin", meadow, Tool::Symbol, "F", &[7, 6]), "W   H/ XF  /  H  /     /H   H");
    assert_eq!(painted("jumpin", meadow, Tool::Symbol, "W", &[1]), "HW  H/     /  H  /     /H   H");
}

#[test]
fn edges_hexagons_and_numbers_are_painted() {
    let arena = "+-+-+/|R .|/+ + +/|. r|/+-+-+";
    assert_eq!(painted("ricochet-robots", arena, Tool::Edge, "|", &[0, 3]), "+-+-+/|R|.|/+ +-+/|. r|/+-+-+");
    assert_eq!(painted("triangle-solitaire", " o/. .", Tool::Symbol, "o", &[3, 4]), " o/o .");
    assert_eq!(painted("tiles", "1 0/0 10", Tool::Series, "1", &[1]), " 1  2/ 0 10");
}

#[test]
fn numbers_and_facings_are_painted_and_moved_with_their_pieces() {
    assert_eq!(painted("hanoi", "1 ./2 .", Tool::Symbol, "12", &[3]), " 1  ./ 2 12");
    assert_eq!(painted("patrol", "@.>E", Tool::Move, "", &[2, 1]), "@>.E");
    assert_eq!(painted("die-maze", "@34E", Tool::Symbol, "@", &[2]), ".3@E");
    // With no symbol for an empty cell, what is pushed out takes the free place.
    assert_eq!(painted("loopover", "1 2/3 4", Tool::Symbol, "1", &[3]), "4 2/3 1");
}

#[test]
fn a_goal_picture_gets_the_same_outline_and_size() {
    assert_eq!(painted("knights", "W../goal:/..W", Tool::Symbol, " ", &[1]), "W ./goal:/. W");
    assert_eq!(changed("knights", "W../goal:/..W", |it| it.resize(4, 1).unwrap()), "W.../goal:/..W.");
    assert_eq!(changed("tiles", "1 0/2 3/", |it| it.add_goal_picture()), "1 0/2 3/goal:/1 0/2 3/");
}

#[test]
fn a_board_grows_inside_its_walls() {
    let resized =
        |width, height| changed("sokoban", "#####/#@$.#/#####", |it| it.resize(width, height).unwrap());
    assert_eq!(resized(6, 4), "######/#@$. #/#    #/######");
    assert_eq!(resized(4, 3), "####/#@$#/####");
    assert!(entries("sokoban", "#@$.#")[0].sketch(false).unwrap().resize(usize::MAX, 2).is_err());
}

#[test]
fn a_line_that_gives_the_size_follows_the_board() {
    let resized = |text, width, height| changed("tiles", text, |it| it.resize(width, height).unwrap());
    assert_eq!(resized("1 2/3 0", 9, 1), "9x1/1 2 0 0 0 0 0 0 0");
    assert_eq!(resized("9x1/1 2 3 4 5 6 7 8 0", 2, 2), "2x2/1 2/0 0");
    assert_eq!(resized("2 3//1 2 3 4 5 0", 2, 3), "3x2//1 2/4 5/0 0");
    assert_eq!(resized("3/1 2 3/4 5 6/7 8 0", 2, 2), "2x2/1 2/4 5");
    assert_eq!(resized("2x2 # easy/1 2/3 0", 3, 2), "2x3 # easy/1 2 0/3 0 0");
    assert_eq!(resized("1 2 3/4 5 0/goal:/0 1 2 3 4 5", 2, 2), "1 2/4 5/goal:/0 1/3 4");
}

#[test]
fn a_resized_board_reads_back_at_that_size() {
    let mut tried = 0;
    for bundled in Bundled::all() {
        let rules = Rules::load(bundled.short_name()).unwrap();
        let first = |text: &str| rules.pack(&Source::new("pack", text)).ok()?.next();
        let empty = format!("title: One\n{}\n", rules.format.empty_board(None));
        let entry = first(&empty).unwrap();
        let topology = entry.sketch(false).unwrap().setup().topology;
        if !matches!(topology.geometry, Geometry::Square | Geometry::Edged)
            || rules.format.layout.size().is_some()
        {
            continue;
        }
        for (width, height) in [(4, 1), (9, 1), (1, 4), (2, 2), (3, 4), (4, 3)] {
            let text = spliced(&empty, entry.sketch(false).unwrap().resize(width, height).unwrap());
            // One row of walls reads as a comment, and the workbench refuses an edit that loses a level.
            let Some(again) = first(&text) else { continue };
            let again = again.sketch(false).map(|it| it.setup().topology);
            let size = again.map(|it| (it.width as usize, it.height as usize));
            assert_eq!(size, Some((width, height)), "{}:\n{text}", bundled.short_name());
            tried += 1;
        }
    }
    assert!(tried > 100, "{tried}");
}

#[test]
fn edges_are_painted_with_the_symbols_that_the_legend_has() {
    let rules = r##"Rules(format: 1, board: EdgeGrid(frame: true), legend: { ".": Empty, "@": Piece("walker") },
        edges: { "o": Open }, pieces: { "walker": () }, moves: [Walk("walker")], goal: Count("walker", 0))"##;
    let rules = Rules::parse(rules).unwrap();
    let text = "+o+o+\no@o.o\n+o+o+";
    let entry = rules.pack(&Source::new("pack", text)).unwrap().next().unwrap();
    let stroke = Stroke { tool: Tool::Move, symbol: String::new(), spots: vec![0, 1] };
    let splices = entry.sketch(false).unwrap().paint(&stroke).unwrap();
    assert_eq!(spliced(text, splices), "+o+o+\no.o@o\n+o+o+");
}

#[test]
fn places_get_things_and_exits() {
    let keep = "start: a/goal: b/a  key=x -> b ; first/b   lock=x";
    let paint = |tool, symbol, spots: &[usize]| painted("castle", keep, tool, symbol, spots);
    assert_eq!(paint(Tool::Symbol, "start", &[1]), "start: b/goal: b/a  key=x -> b ; first/b lock=x");
    assert_eq!(paint(Tool::Symbol, "key=y", &[0]), "start: a/goal: b/a key=x,y -> b ; first/b lock=x");
    assert_eq!(paint(Tool::Exit, "", &[1, 0]), "start: a/goal: b/a key=x -> b ; first/b lock=x -> a");
    let miscased = painted("castle", "start: a/goal: b/a -> B/b -> a", Tool::Exit, "", &[0, 1]);
    assert_eq!(miscased, "start: a/goal: b/a ->/b -> a");
    assert_eq!(paint(Tool::Remove, "", &[0]), "start: a/goal: b/a -> b ; first/b lock=x");
    assert!(
        changed("castle", keep, |it| it.resize(3, 1).unwrap()).ends_with("b lock=x -> place3/place3 -> b")
    );
}

#[test]
fn a_level_is_all_that_touches_it() {
    let text = "; about the pack\n\n; about one\ntitle: One\n@.T\n\nexpect: 2\n\nTwo\n@T\n; about two\n";
    let levels: Vec<&str> = extents(&entries("biathlon", text)).into_iter().map(|it| &text[it]).collect();
    assert_eq!(levels, ["; about one\ntitle: One\n@.T\n\nexpect: 2\n", "Two\n@T\n; about two\n"]);
}
