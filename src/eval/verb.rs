//! The verbs as values, and the two that pick members: `nth` and `sample`.

use super::object::{Object, Want};
use super::scope::Scope;
use super::statistics::{Moment, Weighing};
use super::stop::{At, Result, refuse};
use super::subject::Subject;
use crate::counting::fault::{self, OrInternal};
use crate::counting::measure::Reduce;
use crate::counting::number::{Number, Random};
use crate::counting::tree::{Choice, plural};
use crate::counting::value::{ListStyle, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, Verb};

impl Scope {
    /// What a verb stands for inside an expression. A member is the list of its entries, and a
    /// table is the list of its rows.
    pub fn verb_value(&self, verb: &Verb, span: Span) -> Result<Value> {
        match verb {
            Verb::Count(expr) => self.count_verb(expr, span),
            Verb::List(expr) => {
                let list = self.apply(Reduce::List, [self.list(expr)?], span)?;
                self.settle(list, span)
            }
            Verb::Nth { position, family } => {
                let subject = self.subject(family)?;
                let member = self.nth(position, &subject, span)?;
                subject.entries(&member).at(span)
            }
            Verb::Rank { member, family } => {
                let ranked = self.rank(member, &self.subject(family)?, span)?;
                Ok(Value::number(ranked.rank))
            }
            Verb::Sample {
                draws,
                family,
                seed,
            } => self.sample_value(draws.as_ref(), &self.subject(family)?, seed.as_ref(), span),
            Verb::Prob {
                family,
                event,
                given,
            } => self.probability(&self.drawn(family, given.as_ref())?, event, span),
            Verb::Mean { measure, family } => self.moment(Moment::Mean, measure, family, span),
            Verb::Variance { measure, family } => {
                self.moment(Moment::Variance, measure, family, span)
            }
            Verb::Distinct { measure, family } => {
                let rows = self.tally(&self.subject(family)?, measure, Weighing::EachMember)?;
                Ok(Value::number(rows.len()))
            }
            Verb::By { .. } | Verb::ProbBy { .. } => {
                let rows = self.rows(verb, span)?;
                Ok(Value::list(rows.into_iter().map(Value::list)))
            }
            Verb::Check(_) | Verb::Explain(_) | Verb::Show(_) | Verb::Trace(_) => {
                let message =
                    "this has no value to use, so it must stand at the start of a statement";
                refuse(Problem::error(span, message))
            }
        }
    }

    /// `count X`: the members of a family, or the entries of a list.
    fn count_verb(&self, expr: &Expr, span: Span) -> Result<Value> {
        let count = match self.object_as(expr, Want::Members)? {
            family @ Object::Family(_) => self.coerce(family, Want::Count, span)?,
            Object::Term(_) => self.apply(Reduce::Size, [self.list(expr)?], span)?,
        };
        self.settle(count, span)
    }

    /// The choices that spell the member at a position from 1.
    pub fn nth(&self, position: &Expr, subject: &Subject, span: Span) -> Result<Vec<Choice>> {
        let value = self.value(position)?;
        let query = self.query(subject);
        let index = (value.as_integer().at(position.span)? - &Number::ONE).to_natural();
        if let Some(index) = &index
            && let Some(member) = query.member_at(index).at(span)?
        {
            return Ok(member);
        }
        let members = plural(Value::number(query.count().at(span)?).brief(), "member");
        let wanted = value.brief();
        let mut message = format!("there is no member {wanted}: the family has {members}");
        if index.is_none() {
            message.push_str(", numbered from 1");
        }
        refuse(Problem::error(position.span, message))
    }

    /// One member's entries, or a list of them if the number of draws is written.
    fn sample_value(
        &self,
        draws: Option<&Expr>,
        subject: &Subject,
        seed: Option<&Expr>,
        span: Span,
    ) -> Result<Value> {
        if draws.is_none() {
            let member = self.sample_one(subject, seed, span)?;
            return subject.entries(&member).at(span);
        }
        let mut members = Vec::new();
        self.sample(draws, subject, seed, span, &mut |member| {
            members.push(subject.entries(member)?);
            Ok(())
        })?;
        Ok(Value::list(members))
    }

    /// The choices that spell one member, drawn at random.
    pub fn sample_one(
        &self,
        subject: &Subject,
        seed: Option<&Expr>,
        span: Span,
    ) -> Result<Vec<Choice>> {
        let mut drawn = None;
        self.sample(None, subject, seed, span, &mut |member| {
            drawn = Some(member.to_vec());
            Ok(())
        })?;
        drawn.or_internal("one draw gives one member").at(span)
    }

    /// Draws members at random, one unless `draws` says how many, and hands each to `take`.
    pub fn sample(
        &self,
        draws: Option<&Expr>,
        subject: &Subject,
        seed: Option<&Expr>,
        span: Span,
        take: &mut dyn FnMut(&[Choice]) -> fault::Result<()>,
    ) -> Result<()> {
        let draws = match draws {
            Some(draws) => self.size(draws)?.unsigned_abs(),
            None => 1,
        };
        let mut random = match seed {
            Some(seed) => seeded(&self.value(seed)?).at(seed.span)?,
            None => Random::unseeded(),
        };
        if subject.query.symmetry.is_none() && subject.vocabulary.family.is_uneven() {
            let message = "each different member is equally likely here, though in a real draw, \
                           and in `prob`, copies make some more likely";
            let help = "to model a real draw, write `distinct` after each number of copies";
            self.warn(Problem::warning(span, message).with_help(help));
        }
        let query = self.query(subject);
        query.sample(draws, &mut random, take).at(span)
    }
}

/// The source of chance for a seed, which must be a whole number.
fn seeded(seed: &Value) -> fault::Result<Random> {
    let integer = seed.as_integer()?.to_integer();
    let integer = integer.or_internal("a whole number has no denominator")?;
    Ok(Random::seeded(&integer))
}

impl Subject {
    /// A member, as an expression sees it.
    pub fn entries(&self, member: &[Choice]) -> fault::Result<Value> {
        Ok(self
            .vocabulary
            .family
            .member(member)?
            .into_value(ListStyle::Brackets))
    }
}
