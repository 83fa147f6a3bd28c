//! Numbers as rows of digits.

use itertools::Itertools;

use super::logic::added;
use crate::counting::explanation::condition::{
    IT, MeasureTest, entry, is, is_among, measure_of, narrowed, period, replaced,
};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::pool;
use crate::counting::explanation::english::choice_of;
use crate::counting::explanation::formula::number;
use crate::counting::explanation::method::INSPECTION;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::family::{Family, Numbers, Words};
use crate::counting::measure::{Measure, Op, Reduce, Term};
use crate::counting::tree::natural;
use crate::counting::value::{Value, belongs};

/// Numbers are below this, which leaves room for arithmetic on them.
pub(super) const NUMBER_LIMIT: i128 = 1 << 120;
/// The most digits in a number below the limit.
const MOST_DIGITS: u32 = 37;
const LONGEST_ROW: i128 = 30;
const MOST_BLOCKS: usize = 24;
/// A range that ends below this gains nothing from leading zeros.
const LEAST_WORTH_PADDING: i128 = 99;

/// The number that a member's digits spell.
pub(super) fn value_of_digits() -> Term {
    Term::of(Measure::Value, [IT])
}

/// The first and the last number, if the family is `numbers`.
pub(super) fn first_and_last(problem: &Problem) -> Option<(i128, i128)> {
    let Family::Numbers(numbers) = &problem.family else {
        return None;
    };
    let first = i128::try_from(&numbers.first).ok()?;
    let beyond = i128::try_from(&numbers.beyond).ok()?;
    (beyond < NUMBER_LIMIT).then_some((first, beyond - 1))
}

/// The length of a member, if the family draws a short row of digits.
fn row_length(problem: &Problem) -> Option<u32> {
    let draw = problem.draw()?;
    if !draw.is_ordered || !(1..=LONGEST_ROW).contains(&draw.size) {
        return None;
    }
    let is_digit = |object: &Value| matches!(object.to_i128(), Some(0..=9));
    if !draw.objects()?.iter().all(is_digit) {
        return None;
    }
    u32::try_from(draw.size).ok()
}

/// Every row of so many digits, leading zeros included.
fn all_rows(length: u32) -> Words {
    Words(pool((0..=9).map(Value::number), length.into()))
}

fn power_of_ten(exponent: u32) -> i128 {
    10_i128.pow(exponent)
}

/// A remainder by a divisor of 10 is that of the last digit, and one by a divisor of 100 is that of
/// the last two.
pub(super) fn last_digits(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let length = row_length(problem)? as usize;
    let (of_ending, mut tests) = problem.partition_tests(sees_only_last_two_digits);
    let modulus = period(&of_ending, &value_of_digits()).filter(|modulus| *modulus > 1)?;
    let units = entry(length - 1);
    let (name, ending) = if 10 % modulus == 0 || length == 1 {
        ("digit", units)
    } else {
        let tens = Term::of(Op::Multiply, [Term::number(10), entry(length - 2)]);
        ("two digits", Term::of(Op::Add, [tens, units]))
    };
    tests.extend(replaced(&of_ending, &value_of_digits(), &ending));
    let derivation = solver.solve(&problem.with(tests))?;
    let clauses = solver.wording.clauses(&of_ending);
    Some(derivation.prefaced(format!("Whether {clauses} depends only on the last {name}")))
}

fn sees_only_last_two_digits(test: &Term) -> bool {
    let modulus = period(std::slice::from_ref(test), &value_of_digits());
    modulus.is_some_and(|modulus| modulus > 1 && 100 % modulus == 0)
}

/// Numbers of one length that share their first digits, have the next in a range, and go on in any
/// way, as 3200 to 3799 do.
struct Block {
    first: i128,
    last: i128,
    length: u32,
    /// How many of the last digits are free.
    free: u32,
}

/// A range of numbers, by the sum rule over blocks in which the digits are free of each other.
pub(super) fn by_blocks(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let (blocks, tests) = match first_and_last(problem) {
        Some(range) => blocks_of_numbers(problem, range),
        None => blocks_of_rows(problem)?,
    };
    if let [only] = &blocks[..] {
        let derivation = only.derive(solver, problem, &tests)?;
        let (_, of_range) = problem.partition_tests(|test| tests.contains(test));
        if of_range.is_empty() || only.free + 1 < only.length {
            return Some(derivation);
        }
        let clauses = solver.wording.clauses(&of_range);
        return Some(derivation.prefaced(format!(
            "Since {clauses}, it has {} digits and the first is {}",
            only.length,
            only.first_digits()
        )));
    }
    if blocks.len() > MOST_BLOCKS {
        return None;
    }
    let mut cases = Vec::new();
    for block in &blocks {
        cases.push((block.heading(), block.derive(solver, problem, &tests)?));
    }
    let words = "Take cases on how the number begins";
    added(words, cases)
}

/// The blocks of the part of a range that the bounds on `value` leave, and the other tests.
fn blocks_of_numbers(problem: &Problem, range: (i128, i128)) -> (Vec<Block>, Vec<Term>) {
    let (wanted, tests) = narrowed(&problem.tests, &value_of_digits(), range);
    let is_member = |whole: i128| {
        problem.passes(&tests, whole.to_string().chars().map(Value::character)) != Some(false)
    };
    let (first, last) = rounded(wanted, range, is_member);
    let mut blocks = Vec::new();
    for length in 1..=MOST_DIGITS {
        let least = if length == 1 {
            0
        } else {
            power_of_ten(length - 1)
        };
        let greatest = power_of_ten(length) - 1;
        blocks.extend(cut_into_blocks(
            first.max(least),
            last.min(greatest),
            length,
        ));
    }
    (blocks, tests)
}

/// The same for rows of digits, if some test does bound their `value`.
fn blocks_of_rows(problem: &Problem) -> Option<(Vec<Block>, Vec<Term>)> {
    let length = row_length(problem)?;
    let range = (0, power_of_ten(length) - 1);
    let (wanted, tests) = narrowed(&problem.tests, &value_of_digits(), range);
    if tests.len() == problem.tests.len() {
        return None;
    }
    let draw = problem.draw()?;
    let is_member = |whole: i128| {
        let digits = format!("{whole:0width$}", width = length as usize)
            .chars()
            .map(Value::character)
            .collect_vec();
        let can_supply = |(digit, times): (&Value, usize)| {
            let copies = draw
                .items
                .letter_of(digit)
                .map_or(0, |letter| draw.items.copies(letter));
            copies >= times as i128 || (draw.repeats && copies > 0)
        };
        digits.iter().counts().into_iter().all(can_supply)
            && problem.passes(&tests, digits.clone()) != Some(false)
    };
    let (first, last) = rounded(wanted, range, is_member);
    Some((cut_into_blocks(first, last, length), tests))
}

/// Moves each end of a range by one to a round number, where the number that is gained or lost is
/// no member. So "more than 4000" starts at 4000, and "at most 5000" ends at 4999.
fn rounded(
    (first, last): (i128, i128),
    widest: (i128, i128),
    is_member: impl Fn(i128) -> bool,
) -> (i128, i128) {
    if first >= last {
        return (first, last);
    }
    let is_spare = |whole: i128| whole % 10 == 0 && whole >= widest.0 && !is_member(whole);
    (
        first - i128::from(is_spare(first - 1)),
        last - i128::from(is_spare(last)),
    )
}

/// Cuts a range of numbers, written with `length` digits, by always taking the largest block that
/// starts it. There are at most two blocks for each digit.
fn cut_into_blocks(mut first: i128, last: i128, length: u32) -> Vec<Block> {
    let mut blocks = Vec::new();
    while first <= last {
        let remaining = last + 1 - first;
        let fits = |unit: i128| first % unit == 0 && unit <= remaining;
        let mut free = 0;
        while free + 1 < length && fits(power_of_ten(free + 1)) {
            free += 1;
        }
        let unit = power_of_ten(free);
        let units_before_carry = 10 - first / unit % 10;
        let beyond = first + unit * units_before_carry.min(remaining / unit);
        blocks.push(Block {
            first,
            last: beyond - 1,
            length,
            free,
        });
        first = beyond;
    }
    blocks
}

impl Block {
    /// Counts the members in the block that pass `tests`.
    fn derive(&self, solver: &Solver, problem: &Problem, tests: &[Term]) -> Option<Derivation> {
        let all_tests = self.digit_tests().chain(tests.iter().cloned());
        let is_row = first_and_last(problem).is_none();
        if is_row {
            return solver.solve(&problem.with(all_tests));
        }
        if self.first < self.last {
            return solver.solve(&problem.with_family(all_rows(self.length), all_tests));
        }
        let digits = self.first.to_string();
        let passes = problem.passes(tests, digits.chars().map(Value::character))?;
        let words = format!("Check {digits} against the condition");
        Some(Derivation::one_step(
            INSPECTION,
            words,
            number(i128::from(passes)),
        ))
    }

    /// For each digit that is not free, the test that keeps a number in the block.
    fn digit_tests(&self) -> impl Iterator<Item = Term> {
        (0..self.length - self.free).map(|place| {
            let digit = |whole: i128| whole / power_of_ten(self.length - 1 - place) % 10;
            let digits = digit(self.first)..=digit(self.last);
            is_among(entry(place as usize), digits.map(Value::number))
        })
    }

    fn heading(&self) -> String {
        if self.first == self.last {
            return "Take one number by itself".to_owned();
        }
        format!("Take the numbers from {} to {}", self.first, self.last)
    }

    /// The values of its first digit, in words.
    fn first_digits(&self) -> String {
        let unit = power_of_ten(self.length - 1);
        choice_of(&(self.first / unit..=self.last / unit).collect_vec())
    }
}

/// Numbers from 0 or 1, under tests that leading zeros do not change. Those below a power of ten
/// are just the rows of so many digits, and any others are a case of their own.
pub(super) fn padded(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let (first, last) = first_and_last(problem)?;
    let tests = &problem.tests;
    if first > 1 || last < LEAST_WORTH_PADDING {
        return None;
    }
    if MeasureTest::of(tests, ignores_zeros)?.measures.is_empty() {
        return None;
    }
    let length = (last + 1).ilog10();
    let rows = solver.solve(&problem.with_family(all_rows(length), tests.clone()))?;
    let beyond = power_of_ten(length);
    let zero_passes = problem.passes(tests, [Value::number(0)])?;
    let mut words = format!(
        "Leading zeros make no difference, so write each number with exactly {length} digits"
    );
    // One case of several is put briefly.
    if first == 1 && !zero_passes && beyond > last {
        words += ". That lets in 0, but it fails the condition";
    }
    let mut short = rows.prefaced(words);
    if first == 1 && zero_passes {
        short = short.followed_by("Leave out 0, which is not in the range", |all| all - 1);
    }
    if beyond > last {
        return Some(short);
    }
    let longer_numbers = Numbers::new(natural(beyond), natural(last + 1));
    let long = solver.solve(&problem.with_family(longer_numbers, tests.clone()))?;
    let cases = vec![
        (format!("Take the numbers below {beyond}"), short),
        (format!("Take those from {beyond} on"), long),
    ];
    added("Split the range by the number of digits", cases)
}

/// Whether a measure of the digits stays the same when zeros are added.
fn ignores_zeros(term: &Term) -> bool {
    let Some((Measure::CountOf | Measure::Has, kinds)) = measure_of(term) else {
        return is(term, Reduce::Sum);
    };
    let zero = Value::number(0);
    kinds.iter().all(|kind| belongs(&zero, kind) == Ok(false))
}
