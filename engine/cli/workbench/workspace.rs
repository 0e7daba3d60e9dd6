//! The files that the browser may read and write.
//!
//! Those are the files on the command line, the puzzle files found under their folders, and new ones there. A `.txt`
//! file counts only if it names its rules or has the name of a rule file, so that other notes stay out of reach.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::cli::files::{Existing, write_whole};
use crate::cli::input::is_rule_file;
use crate::diagnostic::{Diagnostic, Error, ErrorKind, Source, printable};
use crate::formats::board::rules_headers;
use crate::formats::rules::{Bundled, Registry, Rules};

const MOST_FILE_BYTES: usize = 4 << 20;
/// The search for puzzle files must stay quick in a folder such as the user's home.
const MOST_DEPTH: usize = 3;
const MOST_ENTRIES: usize = 5000;
const MOST_BASES: usize = 20;
const BOARD_EXTENSIONS: [&str; 4] = ["txt", "sok", "xsb", "slc"];
/// What the browser puts before the name of bundled rules.
const BUNDLED: &str = "bundled:";

/// All paths are canonical, so no link or `..` leads out of a root.
pub(super) struct Folders {
    /// New files go into the first.
    roots: Vec<PathBuf>,
    known: BTreeSet<PathBuf>,
    /// What the given rules extend. It may lie elsewhere, and is only read.
    bases: Vec<PathBuf>,
    /// The rules on the command line, by the browser's name for them, and the board files.
    opening: Option<(String, Vec<PathBuf>)>,
}

fn fault(file: impl AsRef<Path>, message: &str) -> Error {
    Diagnostic::in_file(ErrorKind::Io, file.as_ref().display().to_string(), message).into()
}

fn text_of(path: &Path) -> Result<Source, Error> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(fault(path, "the workbench edits files, and this is none"));
    }
    Source::from_path_within(path, MOST_FILE_BYTES)
}

/// Tells one text of a file from another.
fn stamp_of(text: &str) -> String {
    format!("{:016x}", foldhash::quality::FixedState::default().hash_one(text))
}

/// What the first `rules` header of a board file says.
fn rules_named_in(board: &Path) -> Option<String> {
    Some(rules_headers(&text_of(board).ok()?).ok()?.first()?.value().into())
}

/// The rule file that one extends. It is found by the text alone, as the rules may have errors that are yet to be mended.
fn base_of(rules: &Path) -> Option<PathBuf> {
    let source = text_of(rules).ok()?;
    let named = source.text().split("extends").skip(1).filter_map(|rest| rest.split('"').nth(1));
    named.filter_map(|name| beside(rules, name)).find(|path| is_rule_file(path))
}

fn beside(file: &Path, name: &str) -> Option<PathBuf> {
    file.with_file_name("").join(name.replace('\\', "/")).canonicalize().ok()
}

fn is_board_file(path: &Path) -> bool {
    path.extension().is_some_and(|own| BOARD_EXTENSIONS.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

impl Folders {
    /// # Errors
    /// If a file can't be read. Faults in its text are for the workbench to show.
    pub fn given(rules: Option<&Path>, boards: &[PathBuf], registry: &Registry) -> Result<Self, Error> {
        let (mut rules, mut boards) = (rules.map(Path::to_owned), boards.to_vec());
        if let Some(board) = rules.take_if(|path| is_board_file(path)) {
            text_of(&board)?;
            let named = rules_named_in(&board);
            let named = named
                .ok_or_else(|| fault(&board, "this file has no `rules` header, so give the rules first"))?;
            let beside = board.with_file_name("").join(&named);
            rules =
                Some(if beside.is_file() || Bundled::find(&named).is_none() { beside } else { named.into() });
            boards.insert(0, board);
        }
        let real = |path: &Path| {
            text_of(path).and_then(|_| path.canonicalize().map_err(|it| fault(path, &it.to_string())))
        };
        let bundled = rules
            .as_deref()
            .filter(|path| !path.is_file())
            .and_then(|it| Bundled::find(&it.to_string_lossy()));
        let own = rules.as_deref().filter(|_| bundled.is_none());
        if let Some(missing) = own.filter(|path| !path.is_file()) {
            // Its error says which name may have been meant.
            Rules::load_with(missing, registry)?;
        }
        let own = own.map(real).transpose()?;
        if let Some(board) = boards.iter().find(|board| is_rule_file(board)) {
            return Err(fault(
                board,
                "this is a rule file, not a board; give the rules first, and then the boards",
            ));
        }
        let boards = boards.iter().map(|board| real(board)).collect::<Result<Vec<_>, _>>()?;
        let mut roots: Vec<PathBuf> =
            own.iter().chain(&boards).filter_map(|it| Some(it.parent()?.into())).collect();
        if roots.is_empty() {
            roots.push(Path::new(".").canonicalize().map_err(|error| fault(".", &error.to_string()))?);
        }
        let bases = std::iter::successors(own.clone(), |file| base_of(file)).take(MOST_BASES).collect();
        let mut folders =
            Self { roots, known: own.iter().chain(&boards).cloned().collect(), bases, opening: None };
        let name = own
            .map(|path| folders.name_of(&path))
            .or(bundled.map(|it| format!("{BUNDLED}{}", it.short_name())));
        folders.opening = name.map(|name| (name, boards));
        Ok(folders)
    }

    pub fn home(&self) -> &Path {
        &self.roots[0]
    }

    /// What the browser calls a file.
    fn name_of(&self, path: &Path) -> String {
        path.strip_prefix(self.home()).unwrap_or(path).to_string_lossy().into()
    }

    /// Looks for puzzle files, and gives each set of rules with its board files.
    pub fn list(&mut self) -> Value {
        let mut puzzles: BTreeMap<String, Vec<String>> = BTreeMap::new();
        let opening = self.opening.clone().map(|(rules, boards)| {
            puzzles.insert(rules.clone(), boards.iter().map(|board| self.name_of(board)).collect());
            rules
        });
        let files = self.walk();
        let is_rules =
            |path: &&PathBuf| is_rule_file(path) && text_of(path).is_ok_and(|it| it.text().contains("Rules"));
        let rule_files: BTreeSet<&PathBuf> = files.iter().filter(is_rules).collect();
        for &rules in &rule_files {
            puzzles.entry(self.name_of(rules)).or_default();
            self.known.insert(rules.clone());
        }
        for board in files.iter().filter(|path| is_board_file(path)) {
            let named = rules_named_in(board);
            let path = named
                .as_ref()
                .map_or(board.with_extension("ron"), |name| board.with_file_name("").join(name));
            let own = path
                .canonicalize()
                .ok()
                .filter(|path| rule_files.contains(path))
                .map(|path| self.name_of(&path));
            let bundled = || Some(format!("{BUNDLED}{}", Bundled::find(named.as_deref()?)?.short_name()));
            let Some(rules) = own.or_else(bundled) else { continue };
            let (boards, name) = (puzzles.entry(rules).or_default(), self.name_of(board));
            boards.extend(Some(name).filter(|name| !boards.contains(name)));
            self.known.insert(board.clone());
        }
        json!({ "home": self.home().to_string_lossy(), "opening": opening, "puzzles": puzzles })
    }

    /// The files under the roots, nearest first, less hidden ones and links.
    fn walk(&self) -> BTreeSet<PathBuf> {
        let (mut files, mut folders, mut left) = (BTreeSet::new(), self.roots.clone(), MOST_ENTRIES);
        for _ in 0..MOST_DEPTH {
            let entries =
                std::mem::take(&mut folders).into_iter().flat_map(|it| it.read_dir()).flatten().flatten();
            for entry in entries.filter(|it| !it.file_name().to_string_lossy().starts_with('.')).take(left) {
                left -= 1;
                match entry.file_type() {
                    Ok(kind) if kind.is_dir() => folders.push(entry.path()),
                    Ok(kind) if kind.is_file() => drop(files.insert(entry.path())),
                    _ => {}
                }
            }
        }
        files
    }

    /// The path of a file that is known, or of a puzzle file that may be made.
    fn admit(&self, name: &str) -> Result<PathBuf, Error> {
        let path = self.home().join(name);
        let path = path
            .parent()
            .and_then(|it| it.canonicalize().ok())
            .zip(path.file_name())
            .map(|(it, file)| it.join(file));
        let is_allowed = |path: &PathBuf| {
            let inside = self.roots.iter().find_map(|root| path.strip_prefix(root).ok());
            let is_seen =
                inside.is_some_and(|it| it.iter().all(|part| !part.to_string_lossy().starts_with('.')));
            match path.symlink_metadata() {
                Ok(found) => found.is_file() && self.known.contains(path),
                Err(_) => is_seen && printable(name) == name && (is_rule_file(path) || is_board_file(path)),
            }
        };
        path.filter(is_allowed)
            .ok_or_else(|| fault(name, "this is not a puzzle file in the workbench's folders"))
    }

    /// A file's stamp, and its text unless the stamp is `seen`. Both are `null` if it isn't there.
    pub fn read(&self, name: &str, seen: Option<&str>) -> Value {
        let read = self.admit(name).and_then(|path| path.exists().then(|| text_of(&path)).transpose());
        read.map_or_else(
            |error| json!({ "error": error.first() }),
            |source| {
                let (text, stamp) = source.as_ref().map(|it| (it.text(), stamp_of(it.text()))).unzip();
                json!({ "text": text.filter(|_| stamp.as_deref() != seen), "stamp": stamp })
            },
        )
    }

    /// Replaces a file if it still has the stamp `seen`, and otherwise gives what it has now as a `conflict`. Its
    /// line ends and byte-order mark stay as they were.
    pub fn save(&mut self, name: &str, text: &str, seen: Option<&str>) -> Result<Value, Error> {
        let (path, source) = (self.admit(name)?, Source::new(name, text));
        source.check_size(MOST_FILE_BYTES)?;
        let now = path.exists().then(|| text_of(&path)).transpose()?;
        if now.as_ref().is_some_and(|now| Some(stamp_of(now.text()).as_str()) != seen) {
            return Ok(json!({ "conflict": self.read(name, None) }));
        }
        if path.metadata().is_ok_and(|found| found.permissions().readonly()) {
            return Err(fault(name, "this file is read-only"));
        }
        let style = now.as_ref().map(Source::style).unwrap_or_default();
        let existing = if now.is_some() { Existing::Replace } else { Existing::Keep };
        write_whole(&path, style.apply(source.text()).as_bytes(), existing)?;
        self.known.insert(path);
        Ok(json!({ "stamp": stamp_of(source.text()) }))
    }

    /// The rule file that the one called `from` extends as `name`.
    pub fn base(&self, from: &str, name: &str) -> Option<Source> {
        let path = beside(&self.home().join(from), name)?;
        let is_inside = is_rule_file(&path) && self.roots.iter().any(|root| path.starts_with(root));
        let source = (is_inside || self.bases.contains(&path)).then(|| text_of(&path).ok())??;
        Some(Source::new(self.name_of(&path), source.text()))
    }
}
