//! Lints for a chance on a family whose members are equally likely, though a real draw's are not.

use num_bigint::BigUint;

use crate::counting::budget;
use crate::counting::family::{Boxes, Family, Source};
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
    pub fn warn_of_unreal_draw(&self, subject: &Subject, span: Span) {
        self.warn_of_identical_boxes(subject, span);
        self.warn_of_uneven_stages(subject, span);
    }

    /// A throw cannot tell whether the boxes look alike.
    fn warn_of_identical_boxes(&self, subject: &Subject, span: Span) {
        let family = &subject.vocabulary.family;
        if !matches!(family, Family::Distributions(own) if matches!(own.boxes, Boxes::Identical(2..)))
        {
            return;
        }
        let message =
            "each way to split the items is equally likely here, as it is not when they are thrown";
        let help = "for items that each fall in any box, leave out `identical` after the boxes";
        self.warn(Problem::warning(span, message).with_help(help));
    }

    /// In `tuples n in 1..6, c in (coins n)` all tuples are equally likely, so the values of n are not.
    fn warn_of_uneven_stages(&self, subject: &Subject, span: Span) {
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
