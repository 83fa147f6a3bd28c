//! The heat map of a family of paths: a number on each square.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;

use super::patch;
use super::warmth::warmth;
use crate::counting::board::{self, Length, Paths, Square};
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::measure::{Op, Sort, Term};
use crate::counting::query::Query;
use crate::counting::tree::{Choice, plural};
use crate::counting::value::Value;
use crate::eval::picture::{Figure, Heat, HeatMap, Picture, Stop};
use crate::eval::subject::Subject;

/// Where no table gives the numbers, the paths are gone through one by one, up to so many squares
/// in all.
const MOST_SQUARES_LISTED: usize = 5_000_000;

/// The number on each square that has one.
struct Tally {
    meaning: Meaning,
    ways: BTreeMap<Square, BigUint>,
}

/// What the number on a square counts.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// The different beginnings of the paths, as far as this square.
    Reaching,
    /// The paths that end there.
    Ending,
    /// The paths that stand on it at some time.
    Visiting,
}

/// The heat map, or none if the family is better shown by its first members.
pub(super) fn picture(subject: &Subject, query: &Query) -> Result<Option<Picture>> {
    let Family::Paths(paths) = &query.question.family else {
        return Ok(None);
    };
    if !query.window.is_whole() {
        return Ok(None);
    }
    let trip = &paths.trip;
    // Ends that are too far apart are refused before any table is built.
    patch::around(&trip.board, trip.stops())?;
    let Some(tally) = tally(paths, query)? else {
        return Ok(None);
    };
    let squares = trip.stops().chain(tally.ways.keys().copied());
    let map = HeatMap {
        patch: patch::around(&trip.board, squares)?,
        squares: tally.heats(),
        stops: stops_of(paths),
    };
    Ok(Some(Picture {
        caption: subject.reading()?,
        figure: Figure::HeatMap(map),
        notes: vec![tally.note(trip.to)],
    }))
}

/// The squares that the query names, each with its part in the trip.
fn stops_of(paths: &Paths) -> Vec<(Square, Stop)> {
    let trip = &paths.trip;
    let start = trip.from.iter().map(|square| (*square, Stop::Start));
    let via = trip.via.iter().map(|square| (*square, Stop::Via));
    let end = trip.to.iter().map(|square| (*square, Stop::End));
    start.chain(via).chain(end).collect()
}

impl Tally {
    fn heats(&self) -> Vec<Heat> {
        let Some(largest) = self.ways.values().max() else {
            return Vec::new();
        };
        let heat = |(square, ways): (&Square, &BigUint)| Heat {
            square: *square,
            ways: ways.to_string(),
            warmth: warmth(ways, largest),
        };
        self.ways.iter().map(heat).collect()
    }

    /// How many paths there are to this end, or to anywhere, and what the numbers mean.
    fn note(&self, end: Option<Square>) -> String {
        let count = match end {
            // An end that has no number is reached by no path.
            Some(end) => self.ways.get(&end).cloned().unwrap_or(BigUint::ZERO),
            None => self.ways.values().sum(),
        };
        let key = match self.meaning {
            _ if self.ways.is_empty() => "",
            Meaning::Reaching => " Each square shows the number of ways to reach it.",
            Meaning::Ending => " Each square shows how many of them end there.",
            Meaning::Visiting => " Each square shows how many of them visit it.",
        };
        format!("{}.{key}", plural(Value::number(count).brief(), "path"))
    }
}

/// The most telling numbers for these paths, or none if there are too many paths to list.
fn tally(paths: &Paths, query: &Query) -> Result<Option<Tally>> {
    if paths.trip.to.is_none() {
        return by_last_square(query).map(Some);
    }
    let table = match paths.trip.length {
        Length::Shortest | Length::Any => paths.ways_to_reach()?,
        _ => None,
    };
    // Where paths can come to one square at different stages, the ways to reach it would add up to
    // nothing useful.
    let table = table.filter(|table| table.iter().map(|(square, _)| square).all_unique());
    match table {
        Some(table) if query.question.is_unconditional() => Ok(Some(Tally {
            meaning: Meaning::Reaching,
            ways: table.into_iter().collect(),
        })),
        Some(_) => by_listing(query, Meaning::Reaching),
        None => by_listing(query, Meaning::Visiting),
    }
}

/// The table of `by last`.
fn by_last_square(query: &Query) -> Result<Tally> {
    let squares = Term::Entries(Sort::Number.list());
    let last = Term::of(Op::Index, [squares, Term::number(-1_i64)]);
    let rows = query.tally(&last, false)?.into_iter();
    let ways = rows.filter_map(|(end, ways)| Some((end.to_pair()?, ways)));
    Ok(Tally {
        meaning: Meaning::Ending,
        ways: ways.collect(),
    })
}

/// Goes through the paths, and counts on each square those that reach it or visit it.
fn by_listing(query: &Query, meaning: Meaning) -> Result<Option<Tally>> {
    let mut counts = BTreeMap::<Choice, u64>::new();
    let mut previous = Vec::new();
    let mut squares_listed = 0;
    query.visit(&mut |path| {
        let counted = match meaning {
            // Paths come in dictionary order, so a beginning is new unless the last path had it.
            Meaning::Reaching => &path[shared_length(path, &previous)..],
            Meaning::Ending | Meaning::Visiting => path,
        };
        for square in counted.iter().sorted().dedup() {
            *counts.entry(*square).or_insert(0) += 1;
        }
        path.clone_into(&mut previous);
        squares_listed += path.len();
        Ok(squares_listed <= MOST_SQUARES_LISTED)
    })?;
    if squares_listed > MOST_SQUARES_LISTED {
        return Ok(None);
    }
    let counts = counts.into_iter();
    let ways = counts.map(|(code, ways)| (board::square_of(code), ways.into()));
    Ok(Some(Tally {
        meaning,
        ways: ways.collect(),
    }))
}

/// How many squares two paths start with in common.
fn shared_length(path: &[Choice], other: &[Choice]) -> usize {
    let pairs = path.iter().zip(other);
    pairs.take_while(|(here, there)| here == there).count()
}
