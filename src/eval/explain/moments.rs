//! Explains `mean`, `variance` and `stddev`: by a rule such as linearity of expectation if one
//! fits, and otherwise from a table of how often each value occurs.

use num_bigint::BigUint;

use super::cases::{Cases, by_example};
use super::worked::{ARITHMETIC, MOST_ROWS, Worked, bare_formula, comes_to};
use crate::counting::explanation::formula::{Formula, number, power, sum};
use crate::counting::explanation::{self, DIRECT, Derivation, Step};
use crate::counting::measure::{Function, Term};
use crate::counting::number::Number;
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
        let reading = self.reading_of_measure(name, measure, &subject).at(span)?;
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
        let rows = explanation::within_step_limit(tally).at(span)?;
        let Some(rows) = rows.filter(|rows| rows.len() <= MOST_ROWS) else {
            return Ok(None);
        };
        if let [(Value::Number(only), _)] = &rows[..] {
            return Ok(Some(of_a_constant(
                moment,
                &number(only.clone()),
                &self.spelling(measure),
            )));
        }
        let steps = self.outcomes_by_value(subject, measure, &rows, span)?;
        Ok(weighted_average(moment, &rows, steps))
    }

    /// The steps that count the outcomes for each value of a measure, with one row worked in full.
    fn outcomes_by_value(
        &self,
        subject: &Subject,
        measure: &Expr,
        rows: &[(Value, BigUint)],
        span: Span,
    ) -> Result<Vec<Step>> {
        let total = number(rows.iter().map(|(_, weight)| weight).sum::<BigUint>()).text;
        let row =
            |(value, weight): &(Value, BigUint)| vec![value.clone(), Value::number(weight.clone())];
        let rows: Vec<Vec<Value>> = rows.iter().map(row).collect();
        let name = self.measure_in_words(subject, measure);
        let words = format!(
            "For each value, count how many of the {total} equally likely outcomes give it"
        );
        let headings = [self.heading(subject, measure), "outcomes".to_owned()];
        // A window on a family is not split into cases, so its rows have their counts alone.
        let Ok(query) = self.outcomes(subject, span) else {
            let cells = rows
                .iter()
                .map(|row| row.iter().map(Value::brief).collect());
            return Ok(vec![Step::says(words).with_table(headings, cells)]);
        };
        let table = Cases {
            query,
            wording: self.wording(subject),
            key: self.inside(&subject.vocabulary).term(measure)?,
            total: Number::ONE,
        };
        let cases = explanation::within_step_limit(|| table.first_cases(&rows)).at(span)?;
        let cells = cases.iter().map(|case| table.cells(case));
        let mut steps = vec![Step::says(words).with_table(headings, cells)];
        steps.extend(by_example(cases, rows.len(), &name).steps);
        Ok(steps)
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

/// The mean or the variance, after the `steps` that find how often each value occurs.
fn weighted_average(
    moment: Moment,
    rows: &[(Value, BigUint)],
    steps: Vec<Step>,
) -> Option<Derivation> {
    let values = rows.iter().map(|(value, _)| value.as_number().ok());
    let values = values.map(|value| value.cloned().map(number));
    let values: Vec<Formula> = values.collect::<Option<_>>()?;

    let weights = rows.iter().map(|(_, weight)| weight);
    let total = number(weights.clone().sum::<BigUint>());
    let average_power = |exponent: i128| {
        let pairs = values.iter().cloned().zip(weights.clone().cloned());
        let terms = pairs.map(|(value, weight)| power(value, exponent) * number(weight));
        sum(terms) / total.clone()
    };

    let mean = Derivation::new("a weighted average", steps, average_power(1)).followed_by(
        "For the mean, multiply each value by its count, add, and divide by all the outcomes",
        |it| it,
    );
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
