//! The number of solutions as a coefficient of a generating function.
//!
//! Each unknown has a factor whose powers of x are the amounts that it can be. Multiplying out
//! picks one power from each factor, so x^total turns up once for each solution.

use itertools::Itertools;
use num_bigint::BigUint;

use super::unknown::Unknown;
use crate::counting::algebra::Polynomial;
use crate::counting::budget;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::Formula;
use crate::counting::explanation::method::GENERATING_FUNCTION;
use crate::counting::explanation::rules::recurrence::equation_step;
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;
use crate::counting::number::Number;

const LARGEST_TOTAL: i128 = 5000;
const MOST_FACTORS: usize = 200;
/// The table of coefficients is left out if it has more rows than this, or wider numbers.
const MOST_ROWS: usize = 8;
const MOST_BITS_SHOWN: u64 = 22;
/// The table shows so many of the highest powers.
const COLUMNS: usize = 8;

/// The ways for unknowns that start from 0 to add up to `total`.
pub(super) fn by_generating_function(
    wording: &Wording,
    unknowns: &[Unknown],
    total: i128,
) -> Option<Derivation> {
    if total > LARGEST_TOTAL || unknowns.len() > MOST_FACTORS {
        return None;
    }
    let expansion = Expansion::of(unknowns, usize::try_from(total).ok()?)?;
    let recurrence = Recurrence::of(wording, unknowns, total);
    let factors = unknowns.len() as i128;
    let value = Number::from(expansion.product.last()?.clone());
    let count = recurrence.call(factors, total, value);

    let opening = format!(
        "Give each a factor, with a power of x for each amount that it can add. \
         The count is the coefficient of x^{total} in {}",
        written_product(unknowns)
    );
    let mut steps = vec![Step::says(opening), recurrence.step()];
    if expansion.fits_in_table() {
        steps.push(expansion.table_step(unknowns));
    }
    let closing = format!("After all {factors} factors, the coefficient of x^{total} is");
    steps.push(Step::gives(closing, &count));
    Some(Derivation::new(GENERATING_FUNCTION, steps, count))
}

/// The product of the factors up to some power, with a record of how it grew.
struct Expansion {
    product: Polynomial<BigUint>,
    /// The lowest power in the table.
    first_shown: usize,
    /// After each factor, the coefficients from that power on.
    rows: Vec<Vec<BigUint>>,
}

impl Expansion {
    /// A factor with stride s and cap c is (1 - x^(s (c + 1))) / (1 - x^s), so it costs two passes
    /// over the coefficients.
    fn of(unknowns: &[Unknown], degree: usize) -> Option<Expansion> {
        let mut product = Polynomial::<BigUint>::one_up_to(degree);
        let first_shown = (degree + 1).saturating_sub(COLUMNS);
        let mut rows = Vec::new();
        for unknown in unknowns {
            budget::poll().ok()?;
            let stride = usize::try_from(unknown.stride).ok()?;
            product.divide_by_one_minus_x_to(stride).ok()?;
            if let Some(cap) = unknown.cap {
                let too_much = usize::try_from((cap + 1) * unknown.stride).ok()?;
                product.multiply_by_one_minus_x_to(too_much).ok()?;
            }
            rows.push(product[first_shown..].to_vec());
        }
        Some(Expansion {
            product,
            first_shown,
            rows,
        })
    }

    fn fits_in_table(&self) -> bool {
        let is_narrow = |coefficient: &BigUint| coefficient.bits() <= MOST_BITS_SHOWN;
        self.rows.len() <= MOST_ROWS && self.product.iter().all(is_narrow)
    }

    fn table_step(&self, unknowns: &[Unknown]) -> Step {
        let mut headings = vec!["after".to_owned()];
        let exponents = self.first_shown..self.product.len();
        headings.extend(exponents.map(|exponent| format!("x^{exponent}")));
        let mut rows = Vec::new();
        for (unknown, coefficients) in unknowns.iter().zip(&self.rows) {
            let mut row = vec![written_factor(unknown)];
            row.extend(coefficients.iter().map(BigUint::to_string));
            rows.push(row);
        }
        Step::says("The coefficients that lead up to it").with_table(headings, rows)
    }
}

/// The factors side by side, with equal ones as a power, and the middle of a long list left out.
fn written_product(unknowns: &[Unknown]) -> String {
    const MOST_WRITTEN: usize = 5;
    let mut factors = Vec::new();
    for (times, factor) in unknowns.iter().map(written_factor).dedup_with_count() {
        factors.push(match times {
            1 => factor,
            _ => format!("{factor}^{times}"),
        });
    }
    match &factors[..] {
        [first, second, .., last] if factors.len() > MOST_WRITTEN => {
            format!("{first}{second} … {last}")
        }
        few => few.concat(),
    }
}

/// Such as `(1 + x^2 + x^4 + …)`.
fn written_factor(unknown: &Unknown) -> String {
    let term = |strides: i128| power_of_x(strides * unknown.stride);
    match unknown.cap {
        Some(cap @ ..=2) => format!("({})", (0..=cap).map(term).join(" + ")),
        Some(cap) => format!("(1 + {} + … + {})", term(1), term(cap)),
        None => format!("(1 + {} + {} + …)", term(1), term(2)),
    }
}

fn power_of_x(exponent: i128) -> String {
    match exponent {
        0 => "1".to_owned(),
        1 => "x".to_owned(),
        _ => format!("x^{exponent}"),
    }
}

/// The recurrence for g(i, n), the coefficient of x^n after i factors. It holds the names of its
/// letters, of which j counts the strides of factor i.
struct Recurrence {
    g: String,
    i: String,
    n: String,
    j: String,
    stride: Parameter,
    /// None if no unknown has a cap.
    cap: Option<Parameter>,
}

impl Recurrence {
    fn of(wording: &Wording, unknowns: &[Unknown], total: i128) -> Recurrence {
        let [g, i, n, j, a, m] =
            ["g", "i", "n", "j", "a", "m"].map(|name| wording.unused_name(name));
        let strides = unknowns.iter().map(|unknown| unknown.stride).collect_vec();
        let caps = unknowns.iter().map(|unknown| unknown.most_strides(total));
        let has_cap = unknowns.iter().any(|unknown| unknown.cap.is_some());
        Recurrence {
            stride: Parameter::of(&a, "step", &i, &strides),
            cap: has_cap.then(|| Parameter::of(&m, "number of steps", &i, &caps.collect_vec())),
            g,
            i,
            n,
            j,
        }
    }

    /// The formula `g(factors, total)`, which has this value.
    fn call(&self, factors: i128, total: i128, value: Number) -> Formula {
        let Recurrence { g, i, n, .. } = self;
        let cap = self.cap.as_ref().map(|cap| cap.written_out.as_str());
        let definition = format!(
            "({i}, {n}) = if {n} = 0 then 1 else if {n} < 0 or {i} = 0 then 0 else {}",
            self.right_side(&self.stride.written_out, cap)
        );
        Formula::recurrence(g, &definition, &[factors, total], value)
    }

    /// The step that states the recurrence.
    fn step(&self) -> Step {
        let Recurrence { g, i, n, .. } = self;
        let mut words = format!(
            "Multiply in one factor at a time. Let {g}({i}, {n}) be the coefficient of x^{n} \
             after {i} factors, starting from {g}(0, 0) = 1"
        );
        for parameter in self.cap.iter().chain([&self.stride]) {
            words += &parameter.legend;
        }
        let cap = self.cap.as_ref().map(|cap| cap.shown.as_str());
        let right_side = self.right_side(&self.stride.shown, cap);
        equation_step(words, format!("{g}({i}, {n}) = {right_side}"))
    }

    /// Cases on how many strides factor i takes. With no cap, it takes none or at least one.
    fn right_side(&self, stride: &str, cap: Option<&str>) -> String {
        let Recurrence { g, i, n, j, .. } = self;
        match (cap, stride) {
            (None, _) => format!("{g}({i} - 1, {n}) + {g}({i}, {n} - {stride})"),
            (Some("1"), _) => format!("{g}({i} - 1, {n}) + {g}({i} - 1, {n} - {stride})"),
            (Some(cap), "1") => format!("sum({j} in 0..{cap}: {g}({i} - 1, {n} - {j}))"),
            (Some(cap), _) => format!("sum({j} in 0..{cap}: {g}({i} - 1, {n} - {j} * {stride}))"),
        }
    }
}

/// A number that may differ from one factor to the next.
struct Parameter {
    /// As the steps have it.
    shown: String,
    /// As the formula has it, which must stand by itself.
    written_out: String,
    /// A sentence that says what `shown` is, if one is needed.
    legend: String,
}

impl Parameter {
    /// The number that is each of `values` in turn, as `index` goes up from 1. It is called `name`
    /// if it follows no pattern.
    fn of(name: &str, meaning: &str, index: &str, values: &[i128]) -> Parameter {
        if let Some(text) = progression(index, values) {
            return Parameter {
                shown: text.clone(),
                written_out: text,
                legend: String::new(),
            };
        }
        let branches = (1_usize..)
            .zip(values)
            .map(|(factor, value)| format!("if {index} = {factor} then {value} else "))
            .join("");
        let in_turn = listed(values.iter().map(i128::to_string));
        Parameter {
            shown: format!("{name}({index})"),
            written_out: format!("({branches}0)"),
            legend: format!(". The {meaning} {name}({index}) is {in_turn} in turn"),
        }
    }
}

/// The values as an expression in `index`, if they are constant or go up evenly.
fn progression(index: &str, values: &[i128]) -> Option<String> {
    if let Ok(constant) = values.iter().all_equal_value() {
        return Some(constant.to_string());
    }
    let neighbours = values.iter().tuple_windows();
    let mut gaps = neighbours.map(|(value, next)| next - value);
    let gap = gaps.all_equal_value().ok()?;
    let first = *values.first()?;
    if first == 1 && gap == 1 {
        return Some(index.to_owned());
    }
    // Any two values go up evenly, and are plainer as a list.
    (gap > 0 && values.len() > 2).then(|| format!("({first} + {gap} * ({index} - 1))"))
}
