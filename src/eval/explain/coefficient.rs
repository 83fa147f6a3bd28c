//! `explain coeff`: the binomial theorem where it applies, and otherwise the series itself.

use itertools::Itertools;

use super::worked::{MOST_ROWS, Worked, bare_formula};
use crate::counting::algebra::{self, Expression, Monomial, PowerOfSum};
use crate::counting::explanation::formula::Formula;
use crate::counting::explanation::{Derivation, Step};
use crate::counting::fault::{self, Cause};
use crate::counting::value::Value;
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result};
use crate::syntax::tree::Expr;

const BINOMIAL_THEOREM: &str = "the binomial theorem";
const MULTINOMIAL_THEOREM: &str = "the multinomial theorem";
const POWER_SERIES: &str = "power series";

/// The start of a series is shown up to this power.
const HIGHEST_SHOWN: i64 = 8;

impl Scope {
    pub(super) fn worked_coefficient(&self, wanted: &Expr, series: &Expr) -> Result<Worked> {
        let span = wanted.span.to(series.span);
        let value = self.coefficient(wanted, series, span)?;
        let reading = format!(
            "the coefficient of {} in {}",
            self.quoted(wanted),
            self.quoted(series)
        );
        let monomial = self.monomial(wanted)?;
        let series = self.formal(series, monomial.keys())?;
        let derivation = derivation(&series, &monomial, &value).at(span)?;
        Ok(Worked::new(value, reading, derivation))
    }
}

fn derivation(series: &Expression, wanted: &Monomial, value: &Value) -> fault::Result<Derivation> {
    if let Some(theorem) = PowerOfSum::of(series, wanted)? {
        return Ok(by_theorem(&theorem));
    }
    match by_theorem_for_each_term(series, wanted) {
        Ok(Some(derivation)) => Ok(derivation),
        Err(fault) if fault.cause() == Cause::Interrupted => Err(fault),
        _ => by_expanding(series, wanted, value),
    }
}

fn by_theorem(theorem: &PowerOfSum) -> Derivation {
    let power = &theorem.power;
    let chosen = theorem
        .choices
        .iter()
        .filter(|choice| !choice.times.is_zero());
    let mut chosen = chosen.map(|choice| format!("{} must supply `{}`", choice.times, choice.term));
    let (method, words) = match &theorem.choices[..] {
        [first, second] if power.to_natural().is_none() => (
            BINOMIAL_THEOREM,
            format!(
                "For any r, (a + b)^r is the sum of binomial(r, k) a^(r - k) b^k. Here a is `{}`, \
                 b is `{}` and r is {power}, and the wanted power has k = {}",
                first.term, second.term, second.times
            ),
        ),
        choices => (
            if choices.len() == 2 {
                BINOMIAL_THEOREM
            } else {
                MULTINOMIAL_THEOREM
            },
            format!(
                "Each of the {power} factors supplies one of its terms. To get the wanted power, {}. \
                 Choose which factors supply which",
                chosen.join(" and ")
            ),
        ),
    };
    let ways = Formula::of_tree(&theorem.ways());
    let whole = Formula::of_tree(&theorem.coefficient());
    let mut steps = vec![Step::gives(words, &ways)];
    if whole != ways {
        steps.push(Step::gives(
            "Multiply by the coefficients of those terms",
            &whole,
        ));
    }
    Derivation::new(method, steps, whole)
}

/// A short polynomial times a power of a sum: each of its terms needs one term of the power.
fn by_theorem_for_each_term(
    series: &Expression,
    wanted: &Monomial,
) -> fault::Result<Option<Derivation>> {
    let (Ok((name, degree)), [others @ .., power]) =
        (wanted.iter().exactly_one(), series.factors())
    else {
        return Ok(None);
    };
    let polynomial = algebra::expand(&Expression::product(others.to_vec()))?;
    let mut rows = Vec::new();
    let mut parts = Vec::new();
    for term in polynomial.terms() {
        let (multiple, own) = match term.split_coefficient() {
            (multiple, []) => (multiple, 0),
            (multiple, [Expression::Name(own)]) if own == name => (multiple, 1),
            (multiple, [Expression::Power(base, exponent)]) if base.mentions(name) => {
                (multiple, exponent.as_integer().unwrap_or(i64::MAX))
            }
            _ => return Ok(None),
        };
        let needed = Monomial::from([(name.clone(), degree.saturating_sub(own))]);
        match PowerOfSum::of(power, &needed)? {
            Some(theorem) if rows.len() < MOST_ROWS => {
                let part = Expression::from(multiple) * theorem.coefficient();
                let working = Formula::of_tree(&part).working();
                rows.push(vec![term.to_string(), spelt(&needed).to_string(), working]);
                parts.push(part);
            }
            None if algebra::coefficient(power, &needed)?.as_integer() == Some(0) => {}
            _ => return Ok(None),
        }
    }
    if rows.is_empty() {
        return Ok(None);
    }
    let words = format!(
        "Each term of `{polynomial}` needs one power from `{power}`, whose coefficient the theorem \
         gives"
    );
    let table = Step::says(words).with_table(["term", "needs", "product"], rows);
    let total = Formula::of_tree(&Expression::sum(parts));
    Ok(Some(
        Derivation::new(BINOMIAL_THEOREM, [table], total).concluding("Add"),
    ))
}

fn by_expanding(
    series: &Expression,
    wanted: &Monomial,
    value: &Value,
) -> fault::Result<Derivation> {
    let mut steps = Vec::new();
    if let Ok((name, degree)) = wanted.iter().exactly_one() {
        let shown = Monomial::from([(name.clone(), HIGHEST_SHOWN.min(*degree))]);
        let start = algebra::expand_to(series, &shown)?;
        steps.push(Step::says(format!(
            "Up to `{}`, the series is `{start}`",
            spelt(&shown)
        )));
    }
    let words = format!(
        "Multiply out as far as `{}`, and read off its coefficient",
        spelt(wanted)
    );
    steps.push(Step::says(words));
    Ok(Derivation::new(POWER_SERIES, steps, bare_formula(value)))
}

fn spelt(monomial: &Monomial) -> Expression {
    let power =
        |(name, exponent): (&std::sync::Arc<str>, &i64)| Expression::name(name).pow(*exponent);
    Expression::product(monomial.iter().map(power))
}
