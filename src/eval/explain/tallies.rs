//! Explains the verbs that go by the values of a measure: `distinct`, `values` and the tables of `by`.

use itertools::Itertools;

use super::cases::{Cases, by_example};
use super::worked::{MOST_ROWS, Worked, comes_to, unshown_formula};
use crate::counting::explanation::formula::{number, sum};
use crate::counting::explanation::{self, DIRECT, Derivation, Step};

use crate::counting::number::Number;

use crate::counting::value::{Collection, Value};
use crate::diagnostic::Span;
use crate::eval::scope::Scope;
use crate::eval::statistics::Weighing;
use crate::eval::stop::{At, Result};
use crate::eval::subject::Subject;
use crate::syntax::tree::{Expr, Verb};

const MOST_VALUES_LISTED: usize = 24;

impl Scope {
    /// `distinct MEASURE over FAMILY`
    pub(super) fn worked_distinct(
        &self,
        measure: &Expr,
        family: &Expr,
        span: Span,
    ) -> Result<Worked> {
        let subject = self.subject(family)?;
        let rows = self.tally(&subject, measure, Weighing::EachMember)?;
        let values = rows.into_iter().map(|(value, _)| value).collect_vec();
        let reading = self
            .reading_of_measure("different values", measure, &subject)
            .at(span)?;
        let measure = self.measure_in_words(&subject, measure);
        let opening = format!("Work out {measure} in every case, and keep each value once");
        let derivation = as_progression(&values)
            .or_else(|| as_stretches(&values))
            .unwrap_or_else(|| as_list(&values));
        let count = Value::number(values.len());
        Ok(Worked::new(count, reading, derivation.prefaced(opening)))
    }

    /// `values MEASURE of FAMILY`
    pub(super) fn worked_values(
        &self,
        measure: &Expr,
        family: &Expr,
        span: Span,
    ) -> Result<Worked> {
        let subject = self.subject(family)?;
        let rows = self.tally(&subject, measure, Weighing::EachMember)?;
        let key = self.inside(&subject.vocabulary).term(measure)?;
        let name = self.measure_in_words(&subject, measure);
        let reading = match rows.len() {
            1 => format!("{name}, in {}", subject.reading().at(span)?),
            _ => self
                .reading_of_measure("values", measure, &subject)
                .at(span)?,
        };
        let measure = self.spelling(measure);
        let values: Collection = rows.iter().map(|(value, _)| value.clone()).collect();
        // If equations fix the one value, adding them up shows why, which a table would not.
        if let [(only, _)] = &rows[..]
            && let Some(mut derivation) =
                explanation::by_elimination(&subject.query, &key, &self.wording(&subject))
            && comes_to(&derivation.formula, only)
        {
            // The answer is a collection, so no formula for a number may stand as its working.
            derivation.formula = unshown_formula();
            return Ok(Worked::new(values.into(), reading, derivation));
        }
        let mut words = format!("Count the members by {name}, and keep each value that has some");
        if rows.len() > MOST_ROWS {
            words += ". The table begins";
        }
        let cells = rows
            .iter()
            .take(MOST_ROWS)
            .map(|(value, count)| vec![value.brief(), Value::number(count.clone()).brief()]);
        let step = Step::says(words).with_table([measure.as_str(), "members"], cells);
        let derivation = Derivation::new(DIRECT, [step], unshown_formula());
        Ok(Worked::new(values.into(), reading, derivation))
    }

    /// `by` or `prob … by`, which is the `verb`. Each row is a count of its own.
    pub(super) fn worked_table(
        &self,
        verb: &Verb,
        key: &Expr,
        subject: &Subject,
        span: Span,
    ) -> Result<Worked> {
        let rows = self.rows(verb, span)?;
        let term = self.inside(&subject.vocabulary).term(key)?;
        let name = self.measure_in_words(subject, key);
        let key = self.heading(subject, key);
        let mut words = "Count those with each value".to_owned();
        let (query, total, heading);
        if let Verb::ProbBy { .. } = verb {
            query = self.outcomes(subject, span)?;
            total = Number::from(query.count().at(span)?);
            heading = "probability";
            let outcomes = Value::Number(total.clone()).brief();
            words += &format!(", and divide by the {outcomes} outcomes");
        } else {
            query = self.query(subject).unwindowed().at(span)?;
            total = Number::ONE;
            heading = "ways";
        }
        if rows.len() > MOST_ROWS {
            words += ". The table begins";
        }

        let table = Cases {
            query,
            wording: self.wording(subject),
            key: term,
            total,
        };
        let cases = explanation::within_step_limit(|| table.first_cases(&rows)).at(span)?;
        let cells = cases.iter().map(|case| table.cells(case)).collect_vec();
        let mut derivation = by_example(cases, rows.len(), &name);
        let step = Step::says(words).with_table([key.as_str(), heading], cells);
        derivation.steps.push(step);

        let reading = format!("{}, by {name}", subject.reading().at(span)?);
        let value = Value::list(rows.into_iter().map(Value::list));
        Ok(Worked {
            printed: Some(value.brief()),
            value,
            reading,
            derivation,
        })
    }
}

/// The count of three or more whole numbers that go up in equal steps, from the first and the last.
fn as_progression(values: &[Value]) -> Option<Derivation> {
    let numbers: Vec<i128> = values.iter().map(Value::to_i128).collect::<Option<_>>()?;
    let [first, _, .., last] = numbers[..] else {
        return None;
    };
    let neighbours = numbers.iter().tuple_windows();
    let mut steps = neighbours.map(|(one, next)| next.checked_sub(*one));
    let step = steps.all_equal_value().ok()??;
    let words =
        format!("The values run from {first} to {last} in steps of {step}, with none missing");
    let count = (number(last) - first) / step + 1;
    Some(Derivation::one_step(DIRECT, words, count))
}

/// The count of whole numbers that fall into a few unbroken stretches.
fn as_stretches(values: &[Value]) -> Option<Derivation> {
    let numbers: Vec<i128> = values.iter().map(Value::to_i128).collect::<Option<_>>()?;
    let stretches = numbers.chunk_by(|one, next| one.checked_add(1) == Some(*next));
    let stretches = stretches.collect_vec();
    if stretches.len() > MOST_ROWS || 2 * stretches.len() > numbers.len() {
        return None;
    }
    let mut rows = Vec::new();
    for stretch in &stretches {
        let ends = [stretch.first()?, stretch.last()?];
        rows.push(vec![
            ends.iter().dedup().join(" to "),
            stretch.len().to_string(),
        ]);
    }
    let table =
        Step::says("They fall into unbroken stretches").with_table(["values", "how many"], rows);
    let count = sum(stretches.iter().map(|stretch| number(stretch.len())));
    Some(Derivation::new(DIRECT, [table], count).concluding("Add"))
}

/// The count of the values, by naming them.
fn as_list(values: &[Value]) -> Derivation {
    let shown = values.iter().take(MOST_VALUES_LISTED);
    let shown = shown.map(Value::brief).join(", ");
    let words = match values.len() {
        0 => "There are none".to_owned(),
        1..=MOST_VALUES_LISTED => format!("They are {shown}, which makes"),
        _ => format!("They are {shown}, …, which makes"),
    };
    Derivation::one_step(DIRECT, words, number(values.len()))
}
