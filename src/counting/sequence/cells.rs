//! Families whose members are a fixed number of integers, between bounds that are linear in n.
//!
//! Where the condition only adds and compares those integers and takes their remainders, it picks
//! whole cells of an [`Arrangement`], so the count is a quasi-polynomial.

use itertools::Itertools;

use super::arrangement::Arrangement;
use super::bound::Bound;
use super::domain::Domain;
use super::known::Known;
use super::linear::Linear;
use super::piecewise::Reading;
use super::question::{Base, Items, OpenQuestion};
use crate::counting::algebra::Expression;
use crate::counting::board::Piece;
use crate::counting::measure::Term;
use crate::counting::value::Value;

const MOST_VARIABLES: usize = 30;
const MOST_PIECES: usize = 4;

const WHY: &str = "A member is a fixed number of integers, which are only added and compared. \
                   That counts the integer points of a region whose corners move steadily";

pub(super) fn prove(question: &OpenQuestion, domain: &mut Domain) -> Option<Known> {
    if question.weights.is_some() {
        return None;
    }
    let bound = match &question.base {
        Base::Words { .. } | Base::Orders { .. } | Base::Selections { .. } | Base::Tuples(_) => {
            of_draws(question, domain)?
        }
        _ if question.symmetry.is_some() => return None,
        Base::Solutions { .. } | Base::Compositions { .. } | Base::Partitions { .. } => {
            of_sums(question, domain)?
        }
        Base::Pieces {
            piece,
            number,
            sides,
        } if question.is_unconditional() && question.is_plain_count() => {
            of_pieces(piece, few(number, MOST_PIECES)?, sides, domain)?
        }
        _ => return None,
    };
    bound.fit(question.count_at, domain)
}

/// A number that is fixed, and no more than `most`.
fn few(number: &Expression, most: usize) -> Option<usize> {
    usize::try_from(number.as_integer()?)
        .ok()
        .filter(|number| *number <= most)
}

fn new_variables(number: usize, arrangement: &mut Arrangement) -> Vec<Linear> {
    (0..number).map(|_| arrangement.new_variable()).collect()
}

fn of_draws(question: &OpenQuestion, domain: &Domain) -> Option<Bound> {
    let mut arrangement = Arrangement::default();
    let length = few(&question.base.length()?, MOST_VARIABLES)?;
    let entries = new_variables(length, &mut arrangement);
    let sources = match &question.base {
        Base::Tuples(sources) => sources.clone(),
        Base::Words { items, .. } | Base::Orders { items, .. } | Base::Selections { items, .. } => {
            wall_in(&entries, items, &mut arrangement, domain)?
        }
        _ => return None,
    };
    match question.base {
        Base::Orders { .. } => arrangement.cut_among(&entries),
        Base::Selections { .. } => keep_sorted(entries.iter(), &mut arrangement),
        _ => {}
    }
    let mut member = entries.clone();
    let mut reading = Reading::new(question, domain.name(), &mut member, &mut arrangement);
    for (entry, source) in entries.iter().zip(&sources) {
        reading.draw_from(entry, source)?;
    }
    let degree = reading.settle_question()?;
    if question.symmetry.is_some() {
        arrangement.close_under_permutations()?;
    }
    arrangement.bound(degree, WHY)
}

/// Keeps the entries among the items, or gives the sources that are still to be read for that.
fn wall_in(
    entries: &[Linear],
    items: &Items,
    arrangement: &mut Arrangement,
    domain: &Domain,
) -> Option<Vec<Term>> {
    match items {
        Items::Range(first, last) => {
            for entry in entries {
                arrangement.wall(&domain.size_of(first)?.into(), entry);
                arrangement.wall(entry, &domain.size_of(last)?.into());
            }
            Some(Vec::new())
        }
        Items::Fixed(items) if !items.has_copies() => {
            Some(vec![
                Term::Const(Value::Collection(items.clone()));
                entries.len()
            ])
        }
        _ => None,
    }
}

fn keep_sorted<'a>(ascending: impl Iterator<Item = &'a Linear>, arrangement: &mut Arrangement) {
    for (lower, upper) in ascending.tuple_windows() {
        arrangement.wall(lower, upper);
    }
}

/// Unknowns or parts that add up to a total.
fn of_sums(question: &OpenQuestion, domain: &Domain) -> Option<Bound> {
    let length = few(&question.base.length()?, MOST_VARIABLES).filter(|length| *length > 0)?;
    let mut weights = vec![1; length];
    let (total, least) = match &question.base {
        Base::Solutions {
            coefficients,
            total,
            at_most,
        } => {
            weights.clone_from(coefficients);
            // One more unknown takes up the slack.
            weights.extend(at_most.then_some(1));
            (total, 0)
        }
        Base::Compositions { total, .. } => (total, 1),
        Base::Partitions {
            total, allows_zero, ..
        } => (total, i64::from(!allows_zero)),
        _ => return None,
    };
    let total = domain.growing(total)?;
    let is_sorted = matches!(question.base, Base::Partitions { .. });
    if is_sorted && question.is_unconditional() && question.is_plain_count() {
        // By conjugation, these are the partitions into parts of at most that size.
        return Some(Bound::product_of_series(
            (1..=length).collect(),
            total.reaches(1),
        ));
    }

    let mut arrangement = Arrangement::default();
    let mut entries = new_variables(weights.len(), &mut arrangement);
    let mut equation = Linear::default().minus(&total.into());
    for (entry, weight) in entries.iter().zip(&weights) {
        arrangement.wall(&Linear::number(least), entry);
        equation = equation.plus_times(&(*weight).into(), entry);
    }
    arrangement.equation = Some(equation);
    if is_sorted {
        keep_sorted(entries.iter().rev(), &mut arrangement);
    }
    entries.truncate(length);
    let mut reading = Reading::new(question, domain.name(), &mut entries, &mut arrangement);
    let degree = reading.settle_question()?;
    if degree == 0
        && let Some(bound) = arrangement.product_of_series(&weights, total)
    {
        return Some(bound);
    }
    arrangement.bound(degree, WHY)
}

/// Each piece is a file and a rank, and an attack is a linear equation or two between them.
fn of_pieces(
    piece: &Piece,
    number: usize,
    sides: &[Expression; 2],
    domain: &Domain,
) -> Option<Bound> {
    let mut arrangement = Arrangement::default();
    let files = new_variables(number, &mut arrangement);
    let ranks = new_variables(number, &mut arrangement);
    for (coordinates, side) in [&files, &ranks].into_iter().zip(sides) {
        let range = Items::Range(1.into(), side.clone());
        wall_in(coordinates, &range, &mut arrangement, domain)?;
        arrangement.cut_among(coordinates);
    }
    for [one, other] in files.iter().zip(&ranks).array_combinations() {
        let across = one.0.minus(other.0);
        let up = one.1.minus(other.1);
        for &(x, y) in &piece.steps {
            if piece.slides {
                arrangement.cut(&across.scaled(&y.into()), &up.scaled(&x.into()));
            } else {
                arrangement.cut(&across, &Linear::number(x));
                arrangement.cut(&up, &Linear::number(y));
            }
        }
    }
    arrangement.bound(0, WHY)
}
