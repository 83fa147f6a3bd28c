//! Dice and digits: rows of numbers that are free of each other, but for a test of their sum.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::equations::slack;
use crate::counting::explanation::condition::{IT, allowed, entry, is, period, replaced};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::{number, powers};
use crate::counting::explanation::method::{INSPECTION, PRODUCT_RULE, STARS_AND_BARS};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::equation::{Unknown, solve};
use crate::counting::explanation::rules::logic::added;
use crate::counting::explanation::rules::slots::Row;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Measure, Op, Reduce, Term};
use crate::counting::value::Value;

/// Entries are below this, so that their sums cannot overflow.
const ENTRY_LIMIT: u128 = 1 << 60;
const MOST_CASES: usize = 8;
const MOST_PAIRS_SHOWN: usize = 8;

/// A row of whole numbers.
struct NumberRow {
    /// For each place, the numbers that it may hold, ascending.
    places: Vec<Vec<i128>>,
    /// The tests that tie the places together.
    tests: Vec<Term>,
}

impl NumberRow {
    fn of(problem: &Problem) -> Option<NumberRow> {
        let row = Row::of(problem)?;
        if !row.repeats || row.rest.is_empty() || !row.objects.iter().all_unique() {
            return None;
        }
        let places = row
            .slots
            .iter()
            .map(|slot| ascending_numbers(&row.values(slot)));
        Some(NumberRow {
            places: places.collect::<Option<_>>()?,
            tests: in_terms_of_sum(&row),
        })
    }

    fn least_sum(&self) -> i128 {
        self.places.iter().filter_map(|values| values.first()).sum()
    }

    fn greatest_sum(&self) -> i128 {
        self.places.iter().filter_map(|values| values.last()).sum()
    }

    /// The sums in a range that pass, if the tests see nothing but the sum.
    fn passing_sums(&self, range: RangeInclusive<i128>) -> Option<Vec<i128>> {
        allowed(&self.tests, |part| is(part, Reduce::Sum), range)
    }

    /// Such as "3 dice".
    fn name(&self, wording: &Wording) -> String {
        wording.counted_entries(self.places.len() as i128)
    }
}

fn ascending_numbers(values: &[Value]) -> Option<Vec<i128>> {
    let mut numbers: Vec<i128> = values.iter().map(Value::to_i128).collect::<Option<_>>()?;
    numbers.sort_unstable();
    let are_small = numbers
        .iter()
        .all(|value| value.unsigned_abs() < ENTRY_LIMIT);
    are_small.then_some(numbers)
}

/// The tests of a row, with `sum` in place of all its entries added up by name. It also replaces
/// `value` where only the remainder by 3 or 9 matters, which is that of the sum of the digits.
fn in_terms_of_sum(row: &Row) -> Vec<Term> {
    let whole_sum = Term::of(Reduce::Sum, [IT]);
    let value = Term::of(Measure::Value, [IT]);
    let spelt_out = Term::of(Op::Add, (0..row.slots.len()).map(entry).collect_vec());
    let tests = replaced(&row.rest, &spelt_out, &whole_sum);
    if period(&tests, &value).is_some_and(|modulus| 9 % modulus == 0) {
        return replaced(&tests, &value, &whole_sum);
    }
    tests
}

/// A test of the sum's remainder, where one place gives every remainder equally often. Fill that
/// place last: whatever the others hold, the same number of its values fit.
pub fn even_remainders(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let row = NumberRow::of(problem)?;
    let modulus = period(&row.tests, &Term::of(Reduce::Sum, [IT])).filter(|found| *found > 1)?;
    let remainders = row.passing_sums(0..=modulus - 1)?.len() as i128;
    let last = row
        .places
        .iter()
        .rposition(|values| is_uniform(values, modulus))?;
    let mut choices = row
        .places
        .iter()
        .map(|values| values.len() as i128)
        .collect_vec();
    let last_choices = choices.remove(last);
    let others = powers(choices.into_iter().map(number));
    let fitting = number(last_choices / modulus * remainders);

    let name = solver.wording.entry(last);
    let opening = format!(
        "All that matters is the remainder of the sum of the {} when it is divided by {modulus}",
        row.name(&solver.wording)
    );
    let closing = format!(
        "The {last_choices} values of {name} give each remainder equally often, \
         so whatever the rest are, the number that fit is"
    );
    let steps = [
        Step::says(opening),
        Step::gives(format!("Pick all but {name} freely"), &others),
        Step::gives(closing, &fitting),
    ];
    Some(Derivation::new(PRODUCT_RULE, steps, others * fitting).concluding("Multiply"))
}

/// Whether the values leave every remainder equally often.
fn is_uniform(values: &[i128], modulus: i128) -> bool {
    let counts = values.iter().counts_by(|value| value.rem_euclid(modulus));
    counts.len() as i128 == modulus && counts.values().all_equal()
}

/// A row with a given sum, a sum within a limit, or one of a few sums, as an equation.
pub fn of_entries(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let equation = RowEquation::of(solver, NumberRow::of(problem)?)?;
    let least = equation.row.least_sum();
    let most = equation.row.greatest_sum();
    let totals = equation.row.passing_sums(least..=most)?;
    let (first, last) = match totals[..] {
        [] => {
            let words = format!("The sum is from {least} to {most}, and none of those passes");
            return Some(Derivation::impossible(words));
        }
        [total] => return equation.exactly(total),
        [first, .., last] => (first, last),
    };
    let is_range = last - first + 1 == totals.len() as i128;
    if is_range && first == least {
        equation.at_most(last)
    } else if is_range && last == most && equation.goes_up_in_ones() {
        equation.at_least(first)
    } else {
        equation.sum_by_sum(&totals)
    }
}

/// A row whose places are the unknowns of an equation.
struct RowEquation<'a> {
    solver: &'a Solver,
    row: NumberRow,
    unknowns: Vec<Unknown>,
}

impl RowEquation<'_> {
    /// It declines unless the numbers at each place are evenly spaced.
    fn of(solver: &Solver, row: NumberRow) -> Option<RowEquation<'_>> {
        let mut unknowns = Vec::new();
        for (place, values) in row.places.iter().enumerate() {
            unknowns.push(Unknown::of(solver.wording.entry(place), values, 1)?);
        }
        Some(RowEquation {
            solver,
            row,
            unknowns,
        })
    }

    fn goes_up_in_ones(&self) -> bool {
        self.unknowns.iter().all(|unknown| unknown.stride == 1)
    }

    /// A total near the top is counted by its shortfalls, which are less likely to meet their caps.
    fn exactly(&self, total: i128) -> Option<Derivation> {
        let shortfall = self.row.greatest_sum() - total;
        let widest = self.row.places.iter().map(Vec::len).max()? as i128;
        let is_near_top =
            shortfall / widest.max(1) < (total - self.row.least_sum()) / widest.max(1);
        if !self.goes_up_in_ones() {
            let listing = pairs_with_sum(&self.solver.wording, &self.row.places, total);
            if listing.is_some() {
                return listing;
            }
        } else if is_near_top && self.unknowns.len() > 2 {
            let words = self.about_shortfalls(&shortfall.to_string());
            return self.solved(words, self.shortfalls(), shortfall);
        }
        let words = format!("The {} must add up to {total}", self.name());
        self.solved(words, self.unknowns.clone(), total)
    }

    fn at_most(&self, total: i128) -> Option<Derivation> {
        let mut unknowns = self.unknowns.clone();
        unknowns.push(slack());
        let words = format!(
            "Add one more number for the slack, so that with the {} it makes exactly {total}",
            self.name()
        );
        self.solved(words, unknowns, total)
    }

    /// A lower limit on the sum is an upper limit on the shortfalls.
    fn at_least(&self, total: i128) -> Option<Derivation> {
        let shortfall = self.row.greatest_sum() - total;
        let mut unknowns = self.shortfalls();
        unknowns.push(slack());
        let limit = format!("at most {shortfall}, so add one more number for the slack");
        self.solved(self.about_shortfalls(&limit), unknowns, shortfall)
    }

    /// Solves an equation after the words that set it up. If stars and bars can ignore the upper
    /// limits, it says why.
    fn solved(&self, mut words: String, unknowns: Vec<Unknown>, total: i128) -> Option<Derivation> {
        let left = total - unknowns.iter().map(|unknown| unknown.least).sum::<i128>();
        let has_room =
            |unknown: &Unknown| unknown.cap.is_none_or(|cap| cap * unknown.stride >= left);
        let all_have_room = unknowns.iter().all(has_room);
        let derivation = solve(self.solver, unknowns, total)?;
        if all_have_room && derivation.uses(STARS_AND_BARS) {
            words += ". With so small a total, none can be too large";
        }
        Some(derivation.prefaced(words))
    }

    fn sum_by_sum(&self, totals: &[i128]) -> Option<Derivation> {
        if totals.len() > MOST_CASES {
            return None;
        }
        let mut cases = Vec::new();
        for total in totals {
            let case = solve(self.solver, self.unknowns.clone(), *total)?;
            cases.push((format!("With the sum {total}"), case));
        }
        added("Take each sum that passes in turn", cases)
    }

    /// For each place, how far it falls short of its largest value.
    fn shortfalls(&self) -> Vec<Unknown> {
        let mut shortfalls = self.unknowns.clone();
        for shortfall in &mut shortfalls {
            shortfall.least = 0;
        }
        shortfalls
    }

    fn about_shortfalls(&self, amount: &str) -> String {
        format!(
            "It is easier to count how far each of the {} falls short of its largest value. \
             Those shortfalls add up to {amount}",
            self.name()
        )
    }

    fn name(&self) -> String {
        self.row.name(&self.solver.wording)
    }
}

/// Two places with so few ways to make the total that they can be shown.
fn pairs_with_sum(wording: &Wording, places: &[Vec<i128>], total: i128) -> Option<Derivation> {
    let [firsts, seconds] = places else {
        return None;
    };
    let pairs = firsts
        .iter()
        .filter(|first| seconds.binary_search(&(total - *first)).is_ok())
        .map(|first| format!("({first}, {})", total - first))
        .collect_vec();
    let count = pairs.len();
    if !(1..=MOST_PAIRS_SHOWN).contains(&count) {
        return None;
    }
    let words = format!(
        "Once {} is picked, {} is forced, since they add up to {total}. That leaves {}",
        wording.entry(0),
        wording.entry(1),
        listed(pairs)
    );
    Some(Derivation::one_step(INSPECTION, words, number(count)))
}
