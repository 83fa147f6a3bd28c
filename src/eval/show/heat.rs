//! The heat map of a family of paths.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;

use super::{brief, patch, warmth};
use crate::counting::board::{self, Length, Paths, Square};
use crate::counting::fault::Result;
use crate::counting::measure::{Op, Sort, Term};
use crate::counting::query::Query;
use crate::counting::tree::plural;
use crate::eval::picture::{Figure, Heat, HeatMap, Picture, Stop};
use crate::eval::subject::Subject;

/// Where no table gives the numbers, the paths are gone through one by one, up to so many squares in all.
const MOST_SQUARES_LISTED: usize = 5_000_000;

/// What the number on a square counts.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// The different beginnings of the paths, as far as this square.
    Reaching,
    Ending,
    Visiting,
}

type Tally = BTreeMap<Square, BigUint>;

/// `None` if the family is better shown by its first members.
pub(super) fn picture(subject: &Subject, query: &Query) -> Result<Option<Picture>> {
    let Some(paths) = query
        .question
        .family
        .downcast::<Paths>()
        .filter(|_| query.window.is_whole())
    else {
        return Ok(None);
    };
    let trip = &paths.trip;
    // Ends that are too far apart are refused before any table is built.
    patch::around(&trip.board, trip.stops())?;
    let Some((meaning, tally)) = tally(paths, query)? else {
        return Ok(None);
    };
    let patch = patch::around(&trip.board, trip.stops().chain(tally.keys().copied()))?;
    let count = match trip.to {
        Some(end) => tally.get(&end).cloned().unwrap_or_default(),
        None => tally.values().sum(),
    };
    let largest = tally.values().max().cloned().unwrap_or_default();
    let heat = |(square, ways): (&Square, &BigUint)| Heat {
        square: *square,
        ways: ways.to_string(),
        warmth: warmth(ways, &largest),
    };
    let start = trip.from.map(|square| (square, Stop::Start));
    let via = trip.via.iter().map(|square| (*square, Stop::Via));
    let stops = start
        .into_iter()
        .chain(via)
        .chain(trip.to.map(|square| (square, Stop::End)))
        .collect();
    let key = match meaning {
        _ if tally.is_empty() => "",
        Meaning::Reaching => " Each square shows the number of ways to reach it.",
        Meaning::Ending => " Each square shows how many of them end there.",
        Meaning::Visiting => " Each square shows how many of them visit it.",
    };
    Ok(Some(Picture {
        caption: subject.reading()?,
        figure: Figure::HeatMap(HeatMap {
            patch,
            squares: tally.iter().map(heat).collect(),
            stops,
        }),
        notes: vec![format!("{}.{key}", plural(brief(&count), "path"))],
    }))
}

fn tally(paths: &Paths, query: &Query) -> Result<Option<(Meaning, Tally)>> {
    let trip = &paths.trip;
    if trip.to.is_none() {
        let last = Term::of(
            Op::Index,
            [Term::Entries(Sort::Number.list()), Term::number(-1_i64)],
        );
        let rows = query.tally(&last, false)?.into_iter();
        return Ok(Some((
            Meaning::Ending,
            rows.filter_map(|(end, ways)| Some((end.to_pair()?, ways)))
                .collect(),
        )));
    }
    let table = match trip.length {
        Length::Shortest | Length::Any => paths.ways_to_reach()?,
        _ => None,
    };
    // Where paths can come to one square at different stages, the ways to reach it would add up to nothing useful.
    let table = table.filter(|table| table.iter().map(|(square, _)| square).all_unique());
    Ok(match table {
        Some(table) if query.question.is_unconditional() => {
            Some((Meaning::Reaching, table.into_iter().collect()))
        }
        Some(_) => by_listing(query, Meaning::Reaching)?,
        None => by_listing(query, Meaning::Visiting)?,
    })
}

fn by_listing(query: &Query, meaning: Meaning) -> Result<Option<(Meaning, Tally)>> {
    let (mut tally, mut previous, mut listed) = (BTreeMap::<_, u64>::new(), Vec::new(), 0);
    query.visit(&mut |path| {
        // Paths come in dictionary order, so a beginning is new unless the path before had it.
        let shared = path
            .iter()
            .zip(&previous)
            .take_while(|(here, before)| here == before)
            .count();
        let counted = if meaning == Meaning::Reaching {
            &path[shared..]
        } else {
            path
        };
        counted
            .iter()
            .sorted()
            .dedup()
            .for_each(|code| *tally.entry(*code).or_default() += 1);
        path.clone_into(&mut previous);
        listed += path.len();
        Ok(listed <= MOST_SQUARES_LISTED)
    })?;
    let tally = tally
        .into_iter()
        .map(|(code, ways)| (board::square_of(code), ways.into()));
    Ok((listed <= MOST_SQUARES_LISTED).then(|| (meaning, tally.collect())))
}
