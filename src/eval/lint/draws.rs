//! The lint for a chance on `tuples n in 1..6, c in (coins n)`, where all tuples are equally likely
//! and so the values of n are not.

use num_bigint::BigUint;

use crate::counting::budget;
use crate::counting::family::{Family, Source};
use crate::counting::fault::Result;
use crate::counting::measure::Member;
use crate::counting::query::Query;
use crate::counting::value::Value;
use crate::diagnostic::{Problem, Span};
use crate::eval::scope::Scope;
use crate::eval::subject::Subject;

/// The lint gives up after so many steps, or so many tuples.
const MOST_STEPS: i64 = 100_000;
const MOST_TUPLES: usize = 2000;

impl Scope {
    /// Warns if drawing the names in turn would give other chances than the family has.
    pub fn warn_of_uneven_stages(&self, subject: &Subject, span: Span) {
        let family = &subject.vocabulary.family;
        let Family::Tuples(tuples) = family else {
            return;
        };
        if self.is_dry_run() || self.is_in_condition() || family.has_chances() {
            return;
        }
        let mut dependent = tuples.sources.iter().filter(|it| it.items.reads_member());
        let varies = |source: &&Source| {
            let outcome = budget::within_steps(MOST_STEPS, || varies_in_size(family, source));
            matches!(outcome, Ok(Ok(true)))
        };
        let Some(source) = dependent.find(varies) else {
            return;
        };
        let message = format!(
            "this draws a whole tuple at once, so earlier values that leave more choices for `{}` \
             are more likely",
            source.name
        );
        let help = "to draw the names in turn, give the first its chances, as in `{1..6: 1/6}`";
        self.warn(Problem::warning(span, message).with_help(help));
    }
}

/// Whether a source weighs more for some of the first tuples than for others.
fn varies_in_size(family: &Family, source: &Source) -> Result<bool> {
    let mut weights: Vec<BigUint> = Vec::new();
    Query::of(family.clone()).each_member(&mut |entries| {
        let member = Member {
            entries,
            contents: Value::Missing,
        };
        weights.push(
            source
                .items
                .evaluate(&member)?
                .to_collection()?
                .total_weight()?,
        );
        Ok(weights.first() == weights.last() && weights.len() < MOST_TUPLES)
    })?;
    Ok(weights.first() != weights.last())
}
