//! The verbs as values, and the one that picks a member by its position.

use super::object::{Object, Want};
use super::scope::Scope;
use super::statistics::Moment;
use super::stop::{At, Result, refuse};
use super::subject::Subject;
use crate::counting::fault;
use crate::counting::measure::{Function, Reduce};
use crate::counting::number::Number;
use crate::counting::tree::{Choice, plural};
use crate::counting::value::{Collection, ListStyle, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, Verb};

impl Scope {
    /// What a verb stands for inside an expression. A member is the list of its entries, and a
    /// table is the list of its rows.
    pub fn verb_value(&self, verb: &Verb, span: Span) -> Result<Value> {
        match verb {
            Verb::Count(expr) => self.count_verb(expr, span),
            Verb::Coefficient { monomial, series } => self.coefficient(monomial, series, span),
            Verb::Expand { series, last } => self.expansion(series, last.as_ref(), span),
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
            Verb::Sample(sample) => self.sample_value(sample, span),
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
                let values = self.values_taken(&self.subject(family)?, measure)?;
                Ok(Value::number(values.len()))
            }
            Verb::Stddev { measure, family } => {
                let variance = self.moment(Moment::Variance, measure, family, span)?;
                Function::Sqrt.apply(&[variance]).at(span)
            }
            Verb::Median { measure, family } => self
                .middle(&self.subject(family)?, measure, span)?
                .median()
                .at(span),
            Verb::Values { measure, family } => {
                let values = self.values_taken(&self.subject(family)?, measure)?;
                Ok(Collection::from_iter(values).into())
            }
            Verb::By { .. } | Verb::ProbBy { .. } => {
                let rows = self.rows(verb, span)?;
                Ok(Value::list(rows.into_iter().map(Value::list)))
            }
            Verb::Check(_)
            | Verb::Explain(_)
            | Verb::Using { .. }
            | Verb::Show(_)
            | Verb::Trace(_)
            | Verb::Open(_) => {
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
