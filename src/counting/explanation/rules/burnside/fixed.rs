//! How many members each symmetry leaves unchanged.
//!
//! A symmetry moves the places round in cycles. It leaves a member unchanged just if that has one
//! item all round each cycle, so only the lengths of the cycles matter.

use indexmap::IndexMap;
use itertools::Itertools;

use super::motions::MotionKind;
use crate::counting::explanation::condition::{ignores_order, sees_only_which};
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::formula::{Formula, multinomial, number, product, sum};
use crate::counting::explanation::listing::{bounded_compositions, try_filter};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::Term;
use crate::counting::question::Question;
use crate::counting::symmetry::{Burnside, Group};

/// A formula for each kind of symmetry, if there is one for all. The tests must be the same across
/// a class.
pub(super) fn derived(
    solver: &Solver,
    problem: &Problem,
    draw: &Draw,
    kinds: &[MotionKind],
) -> Option<Vec<Formula>> {
    let mut by_cycles: IndexMap<&[i128], Formula> = IndexMap::new();
    let mut counts = Vec::new();
    for kind in kinds {
        let cycles = &kind.cycles[..];
        if !by_cycles.contains_key(cycles) {
            by_cycles.insert(cycles, constant_on_cycles(solver, problem, draw, cycles)?);
        }
        counts.push(by_cycles.get(cycles)?.clone());
    }
    Some(counts)
}

/// Whether it does not matter how many places an item fills, so that a cycle is like one place.
pub(super) fn has_free_cycles(problem: &Problem, draw: &Draw) -> bool {
    draw.repeats && problem.tests.iter().all(sees_only_which)
}

/// The members that have one item all round each cycle, for cycles of these ascending lengths.
fn constant_on_cycles(
    solver: &Solver,
    problem: &Problem,
    draw: &Draw,
    cycles: &[i128],
) -> Option<Formula> {
    if has_free_cycles(problem, draw) {
        // Such a member uses just the items of the shorter one that has a place for each cycle.
        let pool = draw.pool_of_size(cycles.len() as i128);
        let shorter = problem.drawing(draw, pool, problem.tests.clone());
        return Some(solver.solve(&shorter.with_symmetry(None))?.formula);
    }
    if draw.is_permutation() && problem.tests.is_empty() {
        return dealing_copies(draw.copies_of_each()?, cycles);
    }
    if !draw.is_word() || draw.items.has_copies() || !problem.tests.iter().all(ignores_order) {
        return None;
    }
    let deals = passing_mixes(problem, draw)?
        .into_iter()
        .map(|mix| dealing_copies(mix, cycles));
    Some(sum(deals.collect::<Option<Vec<_>>>()?))
}

/// The numbers of each item with which a word passes, if those are few.
fn passing_mixes(problem: &Problem, draw: &Draw) -> Option<Vec<Vec<i128>>> {
    const MOST_MIXES: usize = 3;
    let items = draw.objects()?;
    let mixes = bounded_compositions(draw.size, &vec![draw.size; items.len()])?;
    let passing = try_filter(mixes, |mix| {
        let shares = items.iter().zip(mix);
        problem.passes(
            &problem.tests,
            shares.flat_map(|(item, times)| (0..*times).map(|_| item.clone())),
        )
    })?;
    (passing.len() <= MOST_MIXES).then_some(passing)
}

/// One way to settle how many of the longer cycles each item fills.
struct Deal {
    /// Of each item.
    copies_left: Vec<i128>,
    /// For each length so far, the ways to say which cycles get which item.
    factors: Vec<Formula>,
}

/// The ways to fill the cycles with exactly these numbers of copies. The longest cycles take their
/// items first, and the copies that are left must fill the rest.
fn dealing_copies(copies: Vec<i128>, cycles: &[i128]) -> Option<Formula> {
    const MOST_DEALS: usize = 200;
    let mut deals = vec![Deal {
        copies_left: copies,
        factors: Vec::new(),
    }];
    for (how_many, &length) in cycles.iter().rev().dedup_with_count() {
        let mut later = Vec::new();
        for deal in &deals {
            let can_fill = deal
                .copies_left
                .iter()
                .map(|copies| copies / length)
                .collect_vec();
            let shares = bounded_compositions(how_many as i128, &can_fill)?;
            if later.len() + shares.len() > MOST_DEALS {
                return None;
            }
            later.extend(shares.iter().map(|share| deal.filling(share, length)));
        }
        deals = later;
    }
    let terms = deals.into_iter().map(|deal| product(deal.factors));
    let runs = terms
        .sorted_by_key(|term| term.text.clone())
        .dedup_with_count();
    Some(sum(runs.map(|(alike, term)| number(alike) * term)))
}

impl Deal {
    /// Goes on by giving each item its share of the cycles of this length.
    fn filling(&self, share: &[i128], length: i128) -> Deal {
        let items = self.copies_left.iter().zip(share);
        Deal {
            copies_left: items
                .map(|(copies, cycles)| copies - cycles * length)
                .collect(),
            factors: [&self.factors[..], &[multinomial(share)]].concat(),
        }
    }
}

/// The engine's count for each kind of symmetry, if it counts the classes by one such table.
pub(super) fn counted_directly(problem: &Problem, group: &Group) -> Option<Vec<Formula>> {
    const MOST_COUNTED: usize = 200;
    let condition = Term::all(problem.tests.clone());
    let question = Question::of(problem.family.clone()).with_condition(condition);
    let Burnside(tables) = Burnside::of(&question, group).ok()??;
    let mut table = tables.into_iter().exactly_one().ok()?;
    if table.rows.len() > MOST_COUNTED {
        return None;
    }
    let mut counts = Vec::new();
    for row in &mut table.rows {
        counts.push(number(row.count().ok()?));
    }
    Some(counts)
}
