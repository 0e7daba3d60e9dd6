//! A part of a generation or a census, as a file, and such files put together.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::pack::MOST_MISSES;
use super::{Attempt, Census, Plan, digest};
use crate::diagnostic::{Diagnostic, Error, ErrorKind, Source, listed};
use crate::search::{Limit, Solver};

const MAGIC: &str = "puzzle-engine shard";
/// Raise it when the file changes, or when the same request would be shared out or met in another way.
const VERSION: u32 = 1;
const MOST_SHARDS: usize = 1_000_000;

/// One of several parts, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub number: usize,
    pub of: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// Whether the piece of work with this index is this shard's.
    pub(super) fn has(self, index: usize) -> bool {
        index % self.of + 1 == self.number
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers =
            text.split_once('/').and_then(|(i, n)| Some((i.trim().parse().ok()?, n.trim().parse().ok()?)));
        match numbers {
            Some((number, of)) if (1..=of).contains(&number) && of <= MOST_SHARDS => Ok(Self { number, of }),
            _ => Err(format!("write I/N with I from 1 to N, as in 3/8; N is at most {MOST_SHARDS}")),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

/// What a shard found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Part {
    /// By their numbers.
    pub attempts: BTreeMap<usize, Attempt>,
    pub census: Census,
}

impl Plan<'_> {
    /// This shard's share of the first attempts, as many as the pack has levels.
    pub fn share_of_attempts(&self, shard: Shard, solver: &Solver) -> Result<Part, Limit> {
        let numbers: Vec<usize> = (shard.number - 1..self.request.count).step_by(shard.of).collect();
        let (mut part, mut misses) = (Part::default(), 0);
        for numbers in numbers.chunks(Self::attempts_at_once(solver)) {
            for (&number, attempt) in numbers.iter().zip(self.attempts(numbers, solver)) {
                attempt.limit.map_or(Ok(()), Err)?;
                misses = if attempt.result.is_err() { misses + 1 } else { 0 };
                part.attempts.insert(number, attempt);
                if misses == MOST_MISSES {
                    return Ok(part);
                }
            }
        }
        Ok(part)
    }

    /// A few for each thread, since they differ in length.
    pub fn attempts_at_once(solver: &Solver) -> usize {
        match solver.threads {
            1 => 1,
            _ => 4 * rayon::current_num_threads(),
        }
    }
}

/// What shards must agree on.
pub(crate) trait Work: Serialize + for<'de> Deserialize<'de> {
    /// What is different about another, if anything.
    fn difference(&self, other: &Self) -> Option<&'static str>;
}

/// A line with the version, a line of JSON, and a line with the checksum of that.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ShardFile<W> {
    pub work: W,
    pub shard: Shard,
    pub part: Part,
}

impl<W: Work> ShardFile<W> {
    pub const MAX_BYTES: usize = 1 << 30;

    pub fn text(&self) -> String {
        let body = serde_json::to_string(self).expect("a shard has only numbers and strings");
        format!("{MAGIC} {VERSION}\n{body}\nchecksum {}\n", digest(body.bytes()))
    }

    /// Whether a file starts as a shard of this version does, as far as it goes.
    pub fn could_be(source: &Source) -> bool {
        source
            .text()
            .bytes()
            .zip(format!("{MAGIC} {VERSION}\n").bytes())
            .all(|(found, wanted)| found == wanted)
    }

    pub fn read(source: &Source) -> Result<Self, Error> {
        let fault = |message: &str, help: &str| -> Error {
            Diagnostic::in_file(ErrorKind::Value, source.name(), message).with_help(help).into()
        };
        let damaged = |what| fault(what, "delete it, and run that shard again");
        let mut lines = source.text().lines();
        let first = lines.next().unwrap_or_default();
        let version = first.strip_prefix(MAGIC).map(str::trim);
        if version.is_none() && !MAGIC.starts_with(first) {
            return Err(fault("this is not a shard", "`generate --shard I/N` writes them"));
        }
        if version.is_some_and(|version| !version.is_empty() && version != VERSION.to_string()) {
            let message = format!("this shard is not in format {VERSION}, which this version reads");
            return Err(fault(&message, "make and merge all shards with one version"));
        }
        let (body, sum) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
        let expected = format!("checksum {}", digest(body.bytes()));
        if sum != expected || lines.any(|line| !line.is_empty()) {
            let is_short = sum.len() < expected.len();
            return Err(damaged(if is_short {
                "this shard is cut off"
            } else {
                "this shard fails its checksum"
            }));
        }
        let file = serde_json::from_str::<Self>(body).ok();
        file.filter(|file| file.shard.to_string().parse() == Ok(file.shard))
            .ok_or_else(|| damaged("this shard can't be understood"))
    }

    /// The work and all that was found, if the named files are each of its shards once.
    pub fn merge(files: Vec<(String, Self)>, keep: impl Fn(&W) -> usize) -> Result<(W, Part), Error> {
        Self::check_whole(&files)?;
        let mut files = files.into_iter().map(|(_, file)| file);
        let Self { work, mut part, .. } = files.next().expect("whole work has a shard");
        for file in files {
            part.attempts.extend(file.part.attempts);
            part.census.add(file.part.census, keep(&work));
        }
        Ok((work, part))
    }

    fn check_whole(files: &[(String, Self)]) -> Result<(), Error> {
        let (first_name, first) =
            files.first().ok_or_else(|| super::refusal("there are no shards to merge", None))?;
        let (mut names, mut faults) = (BTreeMap::new(), Vec::new());
        for (name, file) in files {
            let other_split = (file.shard.of != first.shard.of).then_some("the number of shards differs");
            let message =
                match (file.work.difference(&first.work).or(other_split), names.get(&file.shard.number)) {
                    (Some(difference), _) => {
                        format!("this shard doesn't belong with {first_name}: {difference}")
                    }
                    (_, Some(earlier)) => {
                        format!("shard {} is repeated: it is also in {earlier}", file.shard)
                    }
                    (None, None) => {
                        names.insert(file.shard.number, name);
                        continue;
                    }
                };
            faults.push(Diagnostic::in_file(ErrorKind::Value, name, message));
        }
        let missing = (1..=first.shard.of).filter(|number| !names.contains_key(number));
        let missing: Vec<String> =
            missing.map(|number| Shard { number, ..first.shard }.to_string()).collect();
        if !missing.is_empty() {
            let (noun, verb) = if missing.len() == 1 { ("shard", "is") } else { ("shards", "are") };
            let message = format!("{noun} {} {verb} missing", listed(missing, "and"));
            faults.push(
                Diagnostic::new(ErrorKind::Value, message)
                    .with_help("run the shards again; finished ones are skipped"),
            );
        }
        Error::check(faults).map(drop)
    }
}
