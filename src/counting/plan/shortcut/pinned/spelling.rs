//! The terms that are a statistic of an order.

use itertools::Itertools;

use super::statistic::Statistic;
use crate::counting::measure::{Measure, Op, Reduce, Term};
use crate::counting::plan::shortcut::graded::{Cells, Meaning, Reader};
use crate::counting::value::Value;

/// The statistic that a term is or tests, and the term with `value` in its place.
pub(in crate::counting::plan::shortcut) fn read_statistic(
    term: &Term,
    value: &Term,
    reader: &Reader,
) -> Option<(Term, Statistic)> {
    let Term::Apply(op, arguments) = term else {
        return None;
    };
    let is_of_entries = term.is_of_entries(*op);
    let statistic = match (op, &arguments[..]) {
        (Op::Measure(Measure::Inversions), _) if is_of_entries => Statistic::Inversions,
        (Op::Measure(Measure::Descents { ring: false }), _) if is_of_entries => Statistic::Descents,
        (Op::Measure(Measure::Ascents { ring: false }), _) if is_of_entries => Statistic::Ascents,
        _ if reader.items.has_copies() => return None,
        (Op::Measure(Measure::Fixed), _) if is_of_entries => Statistic::Fixed(homes(term, reader)?),
        (Op::Reduce(Reduce::Size), [lengths]) if lengths.is_of_entries(Measure::CycleType) => {
            Statistic::Cycles(homes(lengths, reader)?)
        }
        (Op::Reduce(_), [Term::Map(..)]) => {
            let (restated, cells) = reader.in_terms_of_hits(term, value)?;
            return Some((restated, Statistic::Links(successors(&cells, reader.size)?)));
        }
        _ => return None,
    };
    Some((value.clone(), statistic))
}

/// The successor of each letter, if the cells are links that form paths with no branch.
fn successors(cells: &Cells, size: usize) -> Option<Vec<Option<usize>>> {
    let links = || cells.marked.iter();
    let has_no_branch =
        links().map(|(from, _)| from).all_unique() && links().map(|(_, to)| to).all_unique();
    if cells.meaning != (Meaning::Links { ring: false }) || !has_no_branch {
        return None;
    }
    let mut successors = vec![None; size];
    for (from, to) in links() {
        successors[*from] = Some(*to);
    }
    let path_from =
        |start| std::iter::successors(Some(start), |letter: &usize| successors[*letter]);
    let has_cycle = (0..size).any(|start| path_from(start).nth(size).is_some());
    (!has_cycle).then_some(successors)
}

/// The position at which each letter was written, for `fixed` or `cycletype` of just these items.
fn homes(measure: &Term, reader: &Reader) -> Option<Vec<usize>> {
    let Term::Apply(_, arguments) = measure else {
        return None;
    };
    let Value::Collection(written) = arguments.last()?.constant()? else {
        return None;
    };
    if written.has_copies() || written.letters() != reader.items.letters() {
        return None;
    }
    let mut homes = vec![0; reader.size];
    for (position, item) in written.as_written().enumerate() {
        homes[reader.items.letter_of(&item)? as usize] = position;
    }
    Some(homes)
}
