//! The verbs that pick members at random: `sample` and `draw`.

use super::scope::Scope;
use super::stop::{At, Result};
use super::subject::Subject;
use crate::counting::fault::{self, OrInternal};
use crate::counting::number::Random;
use crate::counting::tree::Choice;
use crate::counting::value::Value;
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Manner, Sample};

impl Scope {
    /// One member's entries, or a list of them if the number of draws is written.
    pub fn sample_value(&self, sample: &Sample, span: Span) -> Result<Value> {
        let subject = self.subject(&sample.family)?;
        if sample.draws.is_none() {
            let member = self.sample_one(sample, &subject, span)?;
            return subject.entries(&member).at(span);
        }
        let mut members = Vec::new();
        self.sample(sample, &subject, span, &mut |member| {
            members.push(subject.entries(member)?);
            Ok(())
        })?;
        Ok(Value::list(members))
    }

    /// The choices that spell the member, for a sample with no number of draws.
    pub fn sample_one(
        &self,
        sample: &Sample,
        subject: &Subject,
        span: Span,
    ) -> Result<Vec<Choice>> {
        let mut drawn = None;
        self.sample(sample, subject, span, &mut |member| {
            drawn = Some(member.to_vec());
            Ok(())
        })?;
        drawn.or_internal("one draw gives one member").at(span)
    }

    /// Draws members of `subject`, which is the sample's family, and hands each to `take`.
    pub fn sample(
        &self,
        sample: &Sample,
        subject: &Subject,
        span: Span,
        take: &mut dyn FnMut(&[Choice]) -> fault::Result<()>,
    ) -> Result<()> {
        let draws = match &sample.draws {
            Some(draws) => self.size(draws)?.unsigned_abs(),
            None => 1,
        };
        let mut random = match &sample.seed {
            Some(seed) => seeded(&self.value(seed)?).at(seed.span)?,
            None => Random::unseeded(),
        };
        if sample.manner == Manner::Uniform && subject.is_uneven() {
            let message = "each different member is equally likely here, though in a real draw, \
                           and in `prob`, some are more likely";
            let help = "to model a real draw, write `draw` in place of `sample`";
            self.warn(Problem::warning(span, message).with_help(help));
        }
        let query = self.query(subject);
        let outcome = match sample.manner {
            Manner::Uniform => query.sample(draws, &mut random, take),
            Manner::WithoutRepeats => query.sample_without_repeats(draws, &mut random, take),
            Manner::ByChance => query.draw(draws, &mut random, take),
        };
        outcome.at(span)
    }
}

/// The source of chance for a seed, which must be a whole number.
fn seeded(seed: &Value) -> fault::Result<Random> {
    let integer = seed.as_integer()?.to_integer();
    let integer = integer.or_internal("a whole number has no denominator")?;
    Ok(Random::seeded(&integer))
}
