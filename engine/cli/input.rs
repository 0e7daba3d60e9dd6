//! From arguments to rules, and to the levels that a command works on.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use super::page::Page;
use super::record::Subject;
use super::values::{LevelSet, counted};
use crate::board::{Board, Entry, Pack};
use crate::diagnostic::{Diagnostic, Error, ErrorKind, Source, quoted};
use crate::grid::Level;
use crate::notation::Notation;
use crate::rules::{Bundled, Registry, Rules};

const STANDARD_INPUT: &str = "-";

pub(super) fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == STANDARD_INPUT
}

fn is_rule_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

/// Loads the rules of a command that takes them before `boards`, and checks that they have `metric`.
pub(super) fn rules(
    registry: &Registry,
    path: &Path,
    boards: &[PathBuf],
    metric: Option<&str>,
) -> Result<Arc<Rules>, Error> {
    let rules = Rules::load_with(path, registry).map_err(|error| {
        let names_rules = |board: &&PathBuf| {
            is_rule_file(board) || !board.is_file() && Bundled::find(&board.to_string_lossy()).is_some()
        };
        let Some(other) = boards.iter().find(names_rules).filter(|_| !is_rule_file(path)) else {
            return error;
        };
        let (other, path) = (other.display().to_string(), path.display().to_string());
        let message =
            format!("the arguments are swapped: {} names rules, and they come first", quoted(&other));
        Diagnostic::in_file(ErrorKind::Value, &path, message)
            .with_help(format!("write {other} {path}"))
            .into()
    })?;
    metric.map(|name| rules.metric(name)).transpose()?;
    Ok(Arc::new(rules))
}

/// A list of moves: the argument itself, `-` for standard input, or the file that it names.
pub(super) fn moves(argument: &str, file: Option<&Path>, board: &Path) -> Result<Source, Error> {
    let named = Path::new(argument);
    let looks_like_file = || argument.contains(['.', '/']) && named.is_file();
    match file.or((is_standard_input(named) || looks_like_file()).then_some(named)) {
        None => Ok(Source::new("moves", argument)),
        Some(path) if !is_standard_input(path) => Source::from_path_within(path, Notation::MAX_BYTES),
        Some(_) if is_standard_input(board) => {
            let message = "the board and the moves can't both come from standard input";
            Err(Diagnostic::new(ErrorKind::Value, message).with_help("put one of them in a file").into())
        }
        Some(_) => Source::from_reader(STANDARD_INPUT, io::stdin().lock(), Notation::MAX_BYTES),
    }
}

/// Board files. Standard input is read at once, and each file only when its turn comes.
pub(super) struct Boards<'a> {
    paths: &'a [PathBuf],
    standard_input: Option<Result<Source, Error>>,
}

impl<'a> Boards<'a> {
    pub fn new(paths: &'a [PathBuf]) -> Self {
        let read = || Source::from_reader(STANDARD_INPUT, io::stdin().lock(), Pack::MAX_BYTES);
        Self { paths, standard_input: paths.iter().any(|path| is_standard_input(path)).then(read) }
    }

    pub fn sources(&self) -> impl Iterator<Item = Result<Source, Error>> + Send {
        self.paths.iter().map(|path| match &self.standard_input {
            Some(source) if is_standard_input(path) => source.clone(),
            _ if is_rule_file(path) => {
                let name = path.display().to_string();
                let mistake = Diagnostic::in_file(ErrorKind::Value, name, "this is a rule file, not a board");
                Err(mistake.with_help("give the rules first, and then the boards").into())
            }
            _ => Source::from_path_within(path, Pack::MAX_BYTES),
        })
    }

    /// The wanted levels of every file, in order.
    pub fn jobs(&self, rules: &Arc<Rules>, wanted: Option<&LevelSet>) -> impl Iterator<Item = Job> + Send {
        let all = self.sources().flat_map(move |source| Job::all_in(source, Arc::clone(rules), wanted));
        let (mut all, mut is_first) = (all.peekable(), true);
        std::iter::from_fn(move || {
            let job = all.next()?;
            Some(Job { is_only: std::mem::take(&mut is_first) && all.peek().is_none(), ..job })
        })
    }
}

/// A level that is yet to be read, or the reason why there is none where one was asked for.
pub(super) struct Job {
    pub subject: Subject,
    pub entry: Result<(Arc<Rules>, Entry), Error>,
    /// The command has no other, so its output needn't say which level it is about.
    pub is_only: bool,
}

/// A level that is ready to play.
pub(super) struct Loaded<'a> {
    pub subject: &'a Subject,
    pub rules: &'a Rules,
    pub entry: &'a Entry,
    pub board: Board,
    pub level: Level,
    /// When reading it began. Its time limit runs from then.
    pub started: Instant,
}

impl Job {
    pub fn failed(subject: Subject, error: Error) -> Self {
        Self { subject, entry: Err(error), is_only: false }
    }

    /// The wanted levels of one file, and then an error if it lacks one.
    pub fn all_in(
        source: Result<Source, Error>,
        rules: Arc<Rules>,
        wanted: Option<&LevelSet>,
    ) -> Box<dyn Iterator<Item = Self> + Send + '_> {
        let (source, pack) = match source.and_then(|source| Ok((source.clone(), rules.pack(&source)?))) {
            Ok(read) => read,
            Err(error) => {
                return Box::new(std::iter::once(Self::failed(Subject::file(error.first().file()), error)));
            }
        };
        let (mut pack, mut count) = (Some(pack.take(wanted.map_or(usize::MAX, LevelSet::last))), 0);
        Box::new(std::iter::from_fn(move || {
            let subject = |level| Subject { level: Some(level), ..Subject::file(Some(source.name())) };
            for entry in pack.as_mut()? {
                count = entry.number();
                if wanted.is_none_or(|wanted| wanted.contains(count)) {
                    let subject = Subject { title: entry.title().map(Into::into), ..subject(count) };
                    return Some(Self { subject, entry: Ok((Arc::clone(&rules), entry)), is_only: false });
                }
            }
            pack = None;
            let missing = wanted?.first_missing(count)?;
            let message = format!("there is no level {missing}: this file has {}", counted(count, "level"));
            Some(Self::failed(
                subject(missing),
                Diagnostic::in_file(ErrorKind::Value, source.name(), message).into(),
            ))
        }))
    }

    /// Reads the level. A `metric` outranks the board's header.
    pub fn load(&self, metric: Option<&str>) -> Result<Loaded<'_>, Error> {
        let started = Instant::now();
        let (rules, entry) = self.entry.as_ref().map_err(Error::clone)?;
        let board = entry.board()?;
        let level =
            metric.map_or_else(|| rules.level(&board), |name| rules.level_with_metric(&board, name))?;
        Ok(Loaded { subject: &self.subject, rules, entry, board, level, started })
    }

    /// The page that `work` writes about the level, with its warnings, or else with what is wrong.
    pub fn page(
        &self,
        json: bool,
        metric: Option<&str>,
        work: impl FnOnce(&mut Page, &Loaded) -> Result<(), Error>,
    ) -> Page {
        let mut page = Page::new(json);
        let result = self.load(metric).and_then(|loaded| {
            page.show(loaded.board.warnings());
            work(&mut page, &loaded).map_err(|error| loaded.place(error))
        });
        if let Err(error) = result {
            page.error(&self.subject, error);
        }
        page
    }
}

impl Loaded<'_> {
    /// Points an error that has no place of its own at the level.
    pub fn place(&self, error: Error) -> Error {
        if error.first().file().is_some() {
            error
        } else {
            error.first().clone().or_at(self.board.span()).into()
        }
    }
}
