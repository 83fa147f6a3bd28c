//! A limit on the law that a count obeys, under which enough real counts determine it.

use num_bigint::BigUint;

use super::domain::Domain;
use super::known::Known;
use crate::counting::algebra::{Polynomial, Recurrent};
use crate::counting::board::Gait;
use crate::counting::family::Family;
use crate::counting::number::{self, Number};

/// A bound that needs more counts than this is declined.
const MOST_TERMS: usize = 3000;
const WIDEST_SWEEP: u32 = 30;

/// A linear recurrence with constant coefficients that is proved to hold among the counts.
#[derive(Clone, Debug)]
pub(crate) struct Bound {
    /// It relates only the counts from this n on.
    pub from: i64,
    law: Law,
    /// The method, and why the law holds.
    reason: (&'static str, String),
}

#[derive(Clone, Debug)]
enum Law {
    /// Only the order is known, as from the size of a transfer matrix (Cayley-Hamilton).
    Order(usize),
    /// The series has the denominator (1 - x^p)(1 - x^q)…, for these periods.
    Periods(Vec<usize>),
}

impl Bound {
    /// A sweep with so many states, whose moves are the same at each step from this n on.
    pub fn of_sweep(states: usize, from: i64) -> Bound {
        let words = format!(
            "Sweep along it one step at a time. At most {states} states matter for what comes \
             next, and the moves between them do not depend on the size, so the counts obey a \
             recurrence of at most that order"
        );
        Bound {
            from,
            law: Law::Order(states),
            reason: ("a transfer matrix", words),
        }
    }

    /// How many states a sweep needs along a board that is so many squares across, if it has a bound.
    pub fn states_across(family: &Family, across: u32) -> Option<usize> {
        let states = match family {
            Family::Tilings(tilings) if tilings.board.avoided().is_empty() => {
                return tilings.recurrence_order(across.into()).ok();
            }
            // The kings in the last file, no two of which are side by side.
            Family::Placements(placements)
                if placements.piece.gait() == Some(Gait::King) && across <= WIDEST_SWEEP =>
            {
                number::fibonacci(&BigUint::from(across + 2)).ok()?
            }
            // The pieces in as many files as a move can cross.
            Family::Placements(placements) if !placements.piece.slides => {
                let reach = u32::try_from(placements.piece.stride()).ok()?;
                return 2_usize.checked_pow(across.checked_mul(reach)?);
            }
            _ => return None,
        };
        usize::try_from(states).ok()
    }

    /// On each class of remainders by `period`, a polynomial of at most this degree. `why` says what
    /// makes it so.
    pub fn polynomial(degree: usize, period: usize, from: i64, why: &str) -> Bound {
        let classes = match period {
            1 => String::new(),
            _ => format!(", for each remainder by {period}"),
        };
        let words = format!("{why}, so it is a polynomial of degree at most {degree}{classes}");
        Bound {
            from,
            law: Law::Periods(vec![period; degree + 1]),
            reason: ("a polynomial of known degree", words),
        }
    }

    /// Parts that are chosen independently, each of which repeats with one of these periods.
    pub(super) fn product_of_series(periods: Vec<usize>, from: i64) -> Bound {
        let factor = |period: &usize| match period {
            1 => "(1 - x)".to_owned(),
            _ => format!("(1 - x^{period})"),
        };
        let denominator: Vec<String> = periods.iter().map(factor).collect();
        let words = format!(
            "Each part has a series with x^j for each amount j that it can add. \
             Their product counts the totals, and its denominator is {}",
            denominator.join(" * ")
        );
        Bound {
            from,
            law: Law::Periods(periods),
            reason: ("a product of series", words),
        }
    }

    /// The one sequence that obeys the law and starts with these counts.
    pub(super) fn fit(
        &self,
        count_at: &dyn Fn(i64) -> Option<Number>,
        domain: &mut Domain,
    ) -> Option<Known> {
        let needed = match &self.law {
            Law::Order(order) => order.checked_mul(2)?,
            Law::Periods(periods) => periods.iter().copied().try_fold(0, usize::checked_add)?,
        };
        if needed > MOST_TERMS {
            return None;
        }
        domain.start_from(self.from);
        let from = domain.from();
        let terms = (from..).take(needed).map(count_at).collect::<Option<_>>()?;
        let sequence = match &self.law {
            Law::Order(order) => Recurrent::with_order_at_most(from, *order, terms).ok()?,
            Law::Periods(periods) => with_periods(periods, terms, from)?,
        };
        let (method, words) = &self.reason;
        domain.because(method, words);
        let name = domain.name();
        let words = format!("So the {needed} exact counts from {name} = {from} on determine it");
        domain.because(method, words);
        Some(Known::Sequence(sequence))
    }
}

/// The numerator of the series is the start of the product of the terms and the denominator.
fn with_periods(periods: &[usize], terms: Vec<Number>, from: i64) -> Option<Recurrent> {
    let mut denominator = Polynomial::<Number>::one_up_to(terms.len());
    let mut numerator = Polynomial::from(terms);
    for period in periods {
        numerator.multiply_by_one_minus_x_to(*period).ok()?;
        denominator.multiply_by_one_minus_x_to(*period).ok()?;
    }
    let sequence = Recurrent::of_series(&numerator, &denominator).ok()?;
    sequence.along(1, -from).ok()
}
