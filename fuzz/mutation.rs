//! Changes that tend to keep a file well formed, so that they reach the code behind the parsers.

use std::ops::Range;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Where a text has stretches of one sort.
type Finder = fn(&str) -> Vec<Range<usize>>;

const FINDERS: [Finder; 8] = [calls, calls, strings, words, numbers, lines, characters, last_characters];

/// Replaces, adds or removes one stretch of `input`. What is new is a like stretch of `donor`.
pub fn mutate(input: &[u8], donor: &[u8], seed: u64) -> Vec<u8> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let (mut text, donor) = (String::from_utf8_lossy(input).into_owned(), String::from_utf8_lossy(donor));
    let find = FINDERS[below(FINDERS.len())];
    let (places, offers) = (find(&text), find(&donor));
    if !places.is_empty() && !offers.is_empty() {
        let (place, offer) =
            (places[below(places.len())].clone(), &donor[offers[below(offers.len())].clone()]);
        let comma = if offer.len() > 1 && offer.ends_with([')', '"']) { ", " } else { "" };
        match below(6) {
            0 => text.replace_range(place, ""),
            1 | 2 => text.insert_str(place.start, &[offer, comma].concat()),
            _ => text.replace_range(place, offer),
        }
    }
    text.into_bytes()
}

/// The longest stretches of such characters.
fn runs(text: &str, belongs: fn(char) -> bool) -> Vec<Range<usize>> {
    let place = |run: &str| run.as_ptr().addr() - text.as_ptr().addr();
    let runs = text.split(|character| !belongs(character)).filter(|run| !run.is_empty());
    runs.map(|run| place(run)..place(run) + run.len()).collect()
}

fn words(text: &str) -> Vec<Range<usize>> {
    runs(text, |character| character.is_alphabetic() || character == '_')
}

fn numbers(text: &str) -> Vec<Range<usize>> {
    runs(text, |character| character.is_ascii_digit())
}

fn lines(text: &str) -> Vec<Range<usize>> {
    let with_end =
        |line: Range<usize>| line.start..line.end + usize::from(text[line.end..].starts_with('\n'));
    runs(text, |character| !matches!(character, '\n' | '\x0c')).into_iter().map(with_end).collect()
}

fn strings(text: &str) -> Vec<Range<usize>> {
    let quotes: Vec<usize> = text.match_indices('"').map(|(at, _)| at).collect();
    quotes.chunks_exact(2).map(|pair| pair[0]..pair[1] + 1).collect()
}

/// Words with their brackets, such as `Walk(piece: "hero")`.
fn calls(text: &str) -> Vec<Range<usize>> {
    let (mut open, mut calls) = (Vec::new(), Vec::new());
    for (at, bracket) in text.match_indices(['(', ')']) {
        if bracket == "(" {
            open.push(text[..at].trim_end_matches(char::is_alphabetic).len());
        } else if let Some(start) = open.pop().filter(|&start| !text[start..].starts_with('(')) {
            calls.push(start..at + 1);
        }
    }
    calls
}

fn characters(text: &str) -> Vec<Range<usize>> {
    text.char_indices().map(|(at, character)| at..at + character.len_utf8()).collect()
}

/// Those of an input's last part.
fn last_characters(text: &str) -> Vec<Range<usize>> {
    let start = text.rfind('\x0c').map_or(0, |at| at + 1);
    characters(text).into_iter().filter(|character| character.start >= start).collect()
}
