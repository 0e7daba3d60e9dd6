//! The layers of `engine/` import one way only, as `docs/architecture.md` lists them.

use std::fs;
use std::path::{Path, PathBuf};

/// Each layer, with all that it may import.
const LAYERS: &[(&str, &[&str])] = &[
    ("search", &[]),
    ("diagnostic", &[]),
    ("grid", &["search", "diagnostic"]),
    ("plugins", &["grid"]),
    ("packed", &["search", "grid"]),
    ("shortcuts", &["search", "grid", "packed"]),
    ("solving", &["search", "grid", "packed", "shortcuts"]),
    ("board", &["search", "diagnostic", "grid"]),
    ("notation", &["search", "diagnostic", "grid"]),
    ("looks", &["diagnostic", "grid", "board"]),
    ("rules", &["diagnostic", "grid", "plugins", "board", "notation", "looks"]),
    ("analysis", &["search", "diagnostic", "grid", "packed", "shortcuts", "solving", "board", "notation"]),
    (
        "generate",
        &[
            "search",
            "diagnostic",
            "grid",
            "packed",
            "solving",
            "board",
            "notation",
            "looks",
            "rules",
            "analysis",
        ],
    ),
    ("render", &["search", "diagnostic", "grid", "board", "notation", "looks", "rules"]),
    ("play", &["search", "diagnostic", "grid", "board", "notation", "looks", "rules"]),
    (
        "cli",
        &[
            "search",
            "diagnostic",
            "grid",
            "board",
            "notation",
            "looks",
            "rules",
            "analysis",
            "generate",
            "render",
            "play",
        ],
    ),
];

fn engine() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("engine")
}

/// The code under a folder, less its tests and comments.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match (path.file_stem().unwrap().to_str().unwrap(), path.extension()) {
        ("tests" | "kit", _) => Vec::new(),
        (_, None) if path.is_dir() => sources(&path),
        (_, Some(extension)) if extension == "rs" => {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
            vec![(
                path,
                lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
            )]
        }
        _ => Vec::new(),
    };
    paths.flat_map(read).collect()
}

#[test]
fn each_layer_imports_only_what_it_may() {
    let mut faults = Vec::new();
    for (index, (layer, allowed)) in LAYERS.iter().enumerate() {
        assert!(
            allowed.iter().all(|name| LAYERS[..index].iter().any(|(above, _)| above == name)),
            "{layer} imports from below"
        );
        for (path, code) in sources(&engine().join(layer)) {
            for rest in code.split("crate::").skip(1) {
                let name: String = rest.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
                if name != *layer && !allowed.contains(&name.as_str()) {
                    faults.push(format!(
                        "{} imports crate::{}",
                        path.display(),
                        rest.lines().next().unwrap_or("")
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_folder_is_a_layer() {
    for entry in fs::read_dir(engine()).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir()) {
        assert!(
            LAYERS.iter().any(|(layer, _)| entry.file_name() == *layer),
            "{:?} is not listed",
            entry.path()
        );
    }
}

#[test]
fn no_layer_names_a_puzzle() {
    let names = ["jumpin", "snatcher", "biathlon", "sokoban", "klotski", "rush-hour", "ricochet", "lunar"];
    // The command line's help has examples, which do.
    for (layer, _) in LAYERS.iter().filter(|(layer, _)| *layer != "cli") {
        for (path, code) in sources(&engine().join(layer)) {
            let named = names.iter().find(|name| code.to_lowercase().replace("jumping", "").contains(*name));
            assert_eq!(named, None, "{}", path.display());
        }
    }
}
