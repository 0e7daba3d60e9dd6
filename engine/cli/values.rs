//! The values that options take: levels, sizes, counts and times.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

/// Level numbers, such as `1,4,7-9` or `10-`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct LevelSet(Vec<RangeInclusive<usize>>);

impl LevelSet {
    const OPEN: usize = usize::MAX;

    pub fn contains(&self, level: usize) -> bool {
        self.0
            .get(self.0.partition_point(|range| *range.end() < level))
            .is_some_and(|range| range.contains(&level))
    }

    pub fn last(&self) -> usize {
        self.0.last().map_or(0, |range| *range.end())
    }

    /// The first level that is asked for by number and that a file of this many lacks.
    pub fn first_missing(&self, levels: usize) -> Option<usize> {
        let named = |range: &&RangeInclusive<usize>| {
            levels < if *range.end() == Self::OPEN { *range.start() } else { *range.end() }
        };
        self.0.iter().find(named).map(|range| (levels + 1).max(*range.start()))
    }
}

impl FromStr for LevelSet {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| match text.trim().parse() {
            Ok(0) => Err("levels are numbered from 1".to_owned()),
            Ok(number) => Ok(number),
            Err(_) => Err("write levels as in 1,4,7-9".to_owned()),
        };
        let mut ranges = Vec::new();
        for item in text.split(',') {
            let (first, last) = item.split_once(['-', '–']).unwrap_or((item, item));
            let range = number(first)?..=if last.trim().is_empty() { Self::OPEN } else { number(last)? };
            if range.is_empty() {
                return Err("a range of levels starts with the smaller number".into());
            }
            ranges.push(range);
        }
        ranges.sort_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let overlaps = next.start() <= kept.end();
            if overlaps {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            overlaps
        });
        Ok(Self(ranges))
    }
}

/// A number with a suffix that stands for a power of `base`.
fn scaled(text: &str, base: f64) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase().replace('_', "");
    let power =
        ['k', 'm', 'g', 't'].iter().position(|&unit| text.ends_with(unit)).map_or(0, |index| index + 1);
    let number: f64 = text[..text.len() - power.min(1)].trim().parse().ok()?;
    let value = number * base.powi(power as i32);
    (value.is_finite() && value >= 1.0).then_some(value.round() as u64)
}

/// `2G`, `512MB`, `1.5GiB` or a number of bytes.
pub(super) fn size(text: &str) -> Result<usize, String> {
    let lower = text.trim().to_ascii_lowercase();
    let bytes = scaled(lower.strip_suffix("ib").or(lower.strip_suffix('b')).unwrap_or(&lower), 1024.0);
    bytes
        .map(|bytes| bytes.try_into().unwrap_or(usize::MAX))
        .ok_or_else(|| "write a size as in 500M or 2G".into())
}

/// `50000`, `50k` or `1e6`.
pub(super) fn count(text: &str) -> Result<u64, String> {
    scaled(text, 1000.0).ok_or_else(|| "write a number of at least 1, as in 50000 or 2M".into())
}

/// `10s`, `1m 30s`, or a number of seconds.
pub(super) fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let duration = seconds.or_else(|| humantime::parse_duration(text).ok());
    duration.ok_or_else(|| "write a time as in 500ms, 10s or 2m".into())
}

/// A size as people read it.
pub(super) fn show_size(bytes: usize) -> String {
    match bytes {
        ..0x10_0000 => format!("{} kB", bytes.div_ceil(1 << 10)),
        0x10_0000..0x4000_0000 => format!("{:.1} MB", bytes as f64 / f64::from(1 << 20)),
        _ => format!("{:.2} GB", bytes as f64 / f64::from(1 << 30)),
    }
}

/// A number with commas between its thousands.
pub(super) fn show_count(count: u64) -> String {
    show_digits(&count.to_string())
}

/// The same for a number of any size, given its digits.
pub(super) fn show_digits(digits: &str) -> String {
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// "1 level" or "2 levels".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", show_count(count as u64), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn level_ranges_may_overlap_or_be_open() {
        let set: LevelSet = "7-9, 1,8,4,12-".parse().unwrap();
        assert_eq!((1..14).filter(|&level| set.contains(level)).collect::<Vec<_>>(), [1, 4, 7, 8, 9, 12, 13]);
        assert_eq!(
            [2, 7, 11, 12].map(|levels| set.first_missing(levels)),
            [Some(4), Some(8), Some(12), None]
        );
        for bad in ["", "0", "3-1", "a", "-2", "1,,2"] {
            assert!(bad.parse::<LevelSet>().is_err(), "{bad}");
        }
    }

    #[test]
    fn sizes_counts_and_times_take_units() {
        assert_eq!(["2G", "1.5 MiB", "64mb", "100"].map(size), [2 << 30, 3 << 19, 64 << 20, 100].map(Ok));
        assert_eq!(["50k", "1e6", "1_000", "4.1M"].map(count), [50_000, 1_000_000, 1000, 4_100_000].map(Ok));
        assert_eq!(
            ["1.5", "1500ms", "1.5s"].map(duration),
            [1500; 3].map(|ms| Ok(Duration::from_millis(ms)))
        );
        assert!(["0", "-1G", "G", "inf", "ä"].map(size).iter().all(Result::is_err));
        assert!(["-1", "soon", "nan"].map(duration).iter().all(Result::is_err));
        assert_eq!(show_count(1_002_003), "1,002,003");
    }
}
