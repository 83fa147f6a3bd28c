//! Derivations by a linear recurrence: each term is a sum of multiples of earlier ones.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::counting::budget;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{Formula, number};
use crate::counting::explanation::method::RECURRENCE;
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;
use crate::counting::number::Number;

/// The latest term that is worked out.
pub(super) const LONGEST: i128 = 20_000;
/// The table shows this many terms, or all the first terms if there are more.
const TERMS_SHOWN: usize = 13;

/// `f(n) = weights[0] * f(n - 1) + weights[1] * f(n - 2) + …`, after its first terms.
/// A term before `f(0)` is 0.
pub(super) struct LinearRecurrence {
    pub first_terms: Vec<Number>,
    pub weights: Vec<Number>,
}

impl LinearRecurrence {
    /// Works up to the term `f(wanted)`. `meaning` says what the nth term counts, with `#` for n,
    /// and `reason` why the recurrence holds, with `# - 1` for n - 1.
    pub fn derive(
        &self,
        wording: &Wording,
        meaning: &str,
        reason: &str,
        wanted: i128,
    ) -> Option<Derivation> {
        if wanted > LONGEST {
            return None;
        }
        let last = usize::try_from(wanted).ok()?;
        let terms = self.terms_up_to(last)?;
        let [f, n] = ["f", "n"].map(|name| wording.unused_name(name));
        let right_side = self.right_side(&f, &n)?;
        let definition = format!("({n}) = {}{right_side}", self.base_cases(&n));
        let count = Formula::recurrence(&f, &definition, &[wanted], terms.get(last)?.clone());
        let meaning = meaning.replacen('#', &n, 1);
        let reason = reason.replace("# -", &format!("{n} -"));
        let closing = if last < TERMS_SHOWN {
            format!("Read off the term for {wanted}")
        } else {
            format!("Go on in the same way as far as {wanted}")
        };
        let steps = [
            equation_step(
                format!("Let {f}({n}) count {meaning}. {reason}"),
                format!("{f}({n}) = {right_side}"),
            ),
            self.table_step(&f, &n, &terms),
            Step::gives(closing, &count),
        ];
        Some(Derivation::new(RECURRENCE, steps, count))
    }

    /// The terms from `f(0)` to `f(last)`, and any later ones that are among the first terms.
    /// Each costs one product for each weight.
    pub fn terms_up_to(&self, last: usize) -> Option<Vec<Number>> {
        let mut terms = self.first_terms.clone();
        while terms.len() <= last {
            budget::poll().ok()?;
            let next = dot_product(&self.weights, terms.iter().rev());
            terms.push(next);
        }
        Some(terms)
    }

    /// Such as `4 * f(n - 2) - f(n - 4)`, unless every weight is 0.
    fn right_side(&self, f: &str, n: &str) -> Option<String> {
        let mut terms = Vec::new();
        for (back, weight) in (1_usize..).zip(&self.weights) {
            if weight.is_zero() {
                continue;
            }
            let sign = if weight.is_negative() { '-' } else { '+' };
            let term = multiple_of(&weight.abs(), &format!("{f}({n} - {back})"));
            terms.push(format!("{sign} {term}"));
        }
        if terms.is_empty() {
            return None;
        }
        Some(terms.join(" ").trim_start_matches("+ ").to_owned())
    }

    /// Such as `if n = 0 then 1 else if n = 1 then 2 else `.
    fn base_cases(&self, n: &str) -> String {
        let mut cases = String::new();
        if self.reaches_below_zero() {
            cases += &format!("if {n} < 0 then 0 else ");
        }
        for (index, term) in self.first_terms.iter().enumerate() {
            cases += &format!("if {n} = {index} then {term} else ");
        }
        cases
    }

    /// Whether some term is made from one before `f(0)`.
    fn reaches_below_zero(&self) -> bool {
        self.weights.len() > self.first_terms.len()
    }

    /// States the first terms, over a table of the early ones.
    fn table_step(&self, f: &str, n: &str, terms: &[Number]) -> Step {
        let first_terms = self.first_terms.iter().enumerate();
        let mut start = first_terms
            .map(|(index, term)| format!("{f}({index}) = {term}"))
            .join(", ");
        if self.reaches_below_zero() {
            start += &format!(", with 0 for any {n} below 0");
        }
        let shown = self.first_terms.len().max(TERMS_SHOWN);
        let mut headings = vec![n.to_owned()];
        let mut row = vec![format!("{f}({n})")];
        for (index, term) in terms.iter().take(shown).enumerate() {
            headings.push(index.to_string());
            row.push(term.to_string());
        }
        Step::says(format!("Start from {start}, and work up")).with_table(headings, [row])
    }
}

/// A step whose working is an equation in letters, such as `f(n) = f(n - 1) + f(n - 2)`.
pub(super) fn equation_step(words: String, equation: String) -> Step {
    Step {
        working: Some(equation),
        ..Step::says(words)
    }
}

/// A table of a recurrence has at most this many rows, and as many columns.
const TABLE_SIDE: usize = 8;

/// The corner of the table of a recurrence in n and k, whose letters are `names`.
pub(super) fn table_of_values(
    [n, k]: [&str; 2],
    rows: RangeInclusive<i128>,
    columns: RangeInclusive<i128>,
    value: impl Fn(i128, i128) -> Option<Number>,
) -> Option<Step> {
    let is_cut = |range: &RangeInclusive<i128>| range.clone().nth(TABLE_SIDE).is_some();
    let words = match is_cut(&rows) || is_cut(&columns) {
        true => "Fill in a table row by row. It begins",
        false => "Fill in a table row by row",
    };
    let columns = columns.take(TABLE_SIDE).collect_vec();
    let headings = columns.iter().map(|column| format!("{k} = {column}"));
    let mut cells = Vec::new();
    for row in rows.take(TABLE_SIDE) {
        let values = columns
            .iter()
            .map(|column| Some(value(row, *column)?.to_string()));
        cells.push(
            [Some(row.to_string())]
                .into_iter()
                .chain(values)
                .collect::<Option<_>>()?,
        );
    }
    Some(Step::says(words).with_table([n.to_owned()].into_iter().chain(headings), cells))
}

/// The same for one of the language's functions, from row 1 to row `last`.
pub(super) fn triangle_of_values(
    function: &str,
    last: i128,
    columns: RangeInclusive<i128>,
) -> Option<Step> {
    table_of_values(["n", "k"], 1..=last, columns, |n, k| {
        Formula::call(function, [number(n), number(k)]).value
    })
}

/// The first values of one of the language's sequences, up to the term `last` at most.
pub(super) fn row_of_values(function: &str, last: i128) -> Option<Step> {
    let mut headings = vec!["n".to_owned()];
    let mut row = vec![format!("{function}(n)")];
    for n in (0..=last).take(TERMS_SHOWN) {
        headings.push(n.to_string());
        row.push(Formula::call(function, [number(n)]).value?.to_string());
    }
    Some(Step::says("Work up from 0").with_table(headings, [row]))
}

/// `3 * term`, or just `term` if the factor is 1.
pub(super) fn multiple_of(factor: &Number, term: &str) -> String {
    if *factor == Number::ONE {
        term.to_owned()
    } else {
        format!("{factor} * {term}")
    }
}

/// The sum of each weight times its term, as far as both go.
pub(super) fn dot_product<'a>(
    weights: &[Number],
    terms: impl IntoIterator<Item = &'a Number>,
) -> Number {
    let mut total = Number::ZERO;
    for (weight, term) in weights.iter().zip(terms) {
        total = &total + &(weight * term);
    }
    total
}
