//! Explains `mean`, `variance` and `stddev`: by a rule such as linearity of expectation if one
//! fits, and otherwise from a table of how often each value occurs.

use num_bigint::BigUint;

use super::worked::{ARITHMETIC, MOST_ROWS, Worked, bare_formula, comes_to};
use crate::counting::explanation::formula::{Formula, number, power, sum};
use crate::counting::explanation::{self, DIRECT, Derivation, Step};
use crate::counting::measure::{Function, Term};
use crate::counting::value::Value;
use crate::diagnostic::Span;
use crate::eval::scope::Scope;
use crate::eval::statistics::{Moment, Weighing};
use crate::eval::stop::{At, Result};
use crate::eval::subject::Subject;
use crate::syntax::tree::Expr;

impl Scope {
    /// The mean or the variance of a measure. A derivation is used only if it comes to the value.
    pub(super) fn worked_moment(
        &self,
        moment: Moment,
        measure: &Expr,
        family: &Expr,
        span: Span,
    ) -> Result<Worked> {
        let subject = self.subject(family)?;
        let value = self.moment(moment, measure, family, span)?;
        let key = self.inside(&subject.vocabulary).number(measure)?;
        let name = match moment {
            Moment::Mean => "mean",
            Moment::Variance => "variance",
        };
        let members = subject.reading().at(span)?;
        let reading = format!(
            "the {name} of {}, over {members}",
            self.measure_in_words(&subject, measure)
        );
        let agrees = |derivation: &Derivation| comes_to(&derivation.formula, &value);
        let mut derivation = self.moment_by_rule(moment, &subject, &key).filter(agrees);
        if derivation.is_none() {
            let by_table = self.moment_by_table(moment, &subject, measure, span)?;
            derivation = by_table.filter(agrees);
        }
        let derivation = derivation.unwrap_or_else(|| without_reasons(name, &value));
        Ok(Worked::new(value, reading, derivation))
    }

    /// The variance, and then its root.
    pub(super) fn worked_stddev(
        &self,
        measure: &Expr,
        family: &Expr,
        span: Span,
    ) -> Result<Worked> {
        let variance = self.worked_moment(Moment::Variance, measure, family, span)?;
        let value = Function::Sqrt
            .apply(std::slice::from_ref(&variance.value))
            .at(span)?;
        let parts = vec![("Find the variance".to_owned(), variance.derivation)];
        let mut derivation = Derivation::of_parts(ARITHMETIC, parts, bare_formula(&value));
        let words = format!(
            "Its square root is the standard deviation: {}",
            value.brief()
        );
        derivation.steps.push(Step::says(words));
        let reading = format!("the square root of {}", variance.reading);
        Ok(Worked::new(value, reading, derivation))
    }

    fn moment_by_rule(&self, moment: Moment, subject: &Subject, key: &Term) -> Option<Derivation> {
        let query = &subject.query;
        let wording = self.wording(subject);
        match moment {
            Moment::Mean => explanation::expectation(query, key, &wording)
                .or_else(|| explanation::by_elimination(query, key, &wording)),
            Moment::Variance => explanation::variance(query, key, &wording),
        }
    }

    /// None unless the measure's values are few, and quick to tally.
    fn moment_by_table(
        &self,
        moment: Moment,
        subject: &Subject,
        measure: &Expr,
        span: Span,
    ) -> Result<Option<Derivation>> {
        let tally = || self.tally(subject, measure, Weighing::AsDrawn).ok();
        Ok(match explanation::within_step_limit(tally).at(span)? {
            Some(rows) if rows.len() <= MOST_ROWS => {
                weighted_average(moment, &rows, &self.spelling(measure))
            }
            _ => None,
        })
    }
}

/// Says only that the moment of this name was computed.
fn without_reasons(name: &str, value: &Value) -> Derivation {
    let words = format!(
        "The rules give no short argument for this. \
         The {name} comes from exact totals over all the members"
    );
    Derivation::new(DIRECT, [Step::says(words)], bare_formula(value))
}

/// The mean or the variance of the measure called `name`, from how often each value occurs.
fn weighted_average(moment: Moment, rows: &[(Value, BigUint)], name: &str) -> Option<Derivation> {
    let values = rows.iter().map(|(value, _)| value.as_number().ok());
    let values = values.map(|value| value.cloned().map(number));
    let values: Vec<Formula> = values.collect::<Option<_>>()?;
    if let [only] = &values[..] {
        return Some(of_a_constant(moment, only, name));
    }
    let weights = rows.iter().map(|(_, weight)| weight);
    let total = number(weights.clone().sum::<BigUint>());
    let average_power = |exponent: i128| {
        let pairs = values.iter().cloned().zip(weights.clone().cloned());
        let terms = pairs.map(|(value, weight)| power(value, exponent) * number(weight));
        sum(terms) / total.clone()
    };
    let table = table_of_outcomes(rows, name, &total);
    let mean = Derivation::new("a weighted average", [table], average_power(1))
        .followed_by("Weigh each value by its outcomes, for the mean", |it| it);
    let square_of_mean = power(number(mean.formula.value.clone()?), 2);
    Some(match moment {
        Moment::Mean => mean,
        Moment::Variance => mean.followed_by(
            "The variance is the mean of the squares, less the square of the mean",
            |_| average_power(2) - square_of_mean,
        ),
    })
}

/// The moment of a measure that always has this value.
fn of_a_constant(moment: Moment, value: &Formula, name: &str) -> Derivation {
    let always = &value.text;
    let words = format!("Every member was checked, and `{name}` is always {always}");
    let formula = match moment {
        Moment::Mean => value.clone(),
        Moment::Variance => number(0),
    };
    Derivation::one_step(DIRECT, words, formula)
}

fn table_of_outcomes(rows: &[(Value, BigUint)], name: &str, total: &Formula) -> Step {
    let total = &total.text;
    let words = format!("Count how many of the {total} equally likely outcomes give each value");
    let cells = rows
        .iter()
        .map(|(value, weight)| vec![value.brief(), Value::number(weight.clone()).brief()]);
    Step::says(words).with_table([name, "outcomes"], cells)
}
