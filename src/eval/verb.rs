//! The verbs, as values. What they print as whole statements is in `statement`.

use num_bigint::BigUint;

use super::expression::{Want, bare};
use super::scope::{At, Object, Result, Scope, refuse};
use super::subject::Subject;
use crate::counting::fault::{self, Fault};
use crate::counting::measure::{Reduce, Term};
use crate::counting::number::{Number, Random};
use crate::counting::query::{Place, Query};
use crate::counting::tree::{Choice, Layout, plural};
use crate::counting::value::{Value, sort};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, ExprKind, Verb};

impl Scope {
    pub fn verb_value(&self, verb: &Verb, span: Span) -> Result<Value> {
        match verb {
            Verb::Count(expr) => match self.object_as(expr, Want::Members)? {
                family @ Object::Family(_) => {
                    self.settle(self.coerce(family, Want::Count, span)?, span)
                }
                Object::Term(_) => {
                    self.settle(self.apply(Reduce::Size, [self.list(expr)?], span)?, span)
                }
            },
            Verb::List(expr) => {
                self.settle(self.apply(Reduce::List, [self.list(expr)?], span)?, span)
            }
            Verb::Nth { position, family } => {
                let subject = self.subject(family)?;
                subject
                    .entries(&self.nth(position, &subject, span)?)
                    .at(span)
            }
            Verb::Rank { member, family } => self
                .rank(member, &self.subject(family)?, span)
                .map(|(_, rank)| Value::number(rank)),
            Verb::Sample {
                draws,
                family,
                seed,
            } => {
                let (subject, mut members) = (self.subject(family)?, Vec::new());
                self.sample(
                    draws.as_ref(),
                    &subject,
                    seed.as_ref(),
                    span,
                    &mut |member| subject.entries(member).map(|entries| members.push(entries)),
                )?;
                Ok(if draws.is_some() {
                    Value::list(members)
                } else {
                    members.pop().unwrap_or(Value::Missing)
                })
            }
            Verb::Prob {
                family,
                event,
                given,
            } => {
                let subject = self.drawn(family, given.as_ref())?;
                let (favourable, possible) = self
                    .query(&subject)
                    .chances(&self.inside(&subject.vocabulary).test(event)?)
                    .at(span)?;
                share(favourable.into(), &possible.into())
                    .map(Value::Number)
                    .at(span)
            }
            Verb::Mean { measure, family } => self.moment(measure, family, false, span),
            Verb::Variance { measure, family } => self.moment(measure, family, true, span),
            Verb::Distinct { measure, family } => Ok(Value::number(
                self.tally(&self.subject(family)?, measure, false)?.len(),
            )),
            Verb::By { .. } | Verb::ProbBy { .. } => Ok(Value::list(
                self.rows(verb, span)?.into_iter().map(Value::list),
            )),
            Verb::Check(_) | Verb::Explain(_) | Verb::Show(_) | Verb::Trace(_) => {
                refuse(Problem::error(
                    span,
                    "this has no value to use, so it must stand at the start of a statement",
                ))
            }
        }
    }

    pub fn nth(&self, position: &Expr, subject: &Subject, span: Span) -> Result<Vec<Choice>> {
        let value = self.value(position)?;
        let (query, index) = (
            self.query(subject),
            (value.as_integer().at(position.span)? - &Number::ONE).to_natural(),
        );
        if let Some(index) = &index
            && let Some(member) = query.member_at(index).at(span)?
        {
            return Ok(member);
        }
        let members = plural(Value::number(query.count().at(span)?).brief(), "member");
        let numbering = if index.is_none() {
            ", numbered from 1"
        } else {
            ""
        };
        let message = format!(
            "there is no member {}: the family has {members}{numbering}",
            value.brief()
        );
        refuse(Problem::error(position.span, message))
    }

    pub fn rank(
        &self,
        expr: &Expr,
        subject: &Subject,
        span: Span,
    ) -> Result<(Vec<Choice>, BigUint)> {
        let (query, family) = (self.query(subject), &subject.vocabulary.family);
        let choices = match self.member_as_written(expr, subject)? {
            Value::Text(text) => family.read(&text).at(expr.span)?,
            Value::Number(number) => family
                .read(
                    &self
                        .digits_written(expr)
                        .unwrap_or_else(|| number.to_string()),
                )
                .at(expr.span)?,
            _ if family.gatherer().is_some() => {
                return refuse(Problem::error(
                    expr.span,
                    "give this member as it is printed, in quotes, such as \"{1, 2} {3}\"",
                ));
            }
            Value::Collection(items) if family.layout().open != Layout::SELECTION.open => {
                items.reserve().at(expr.span)?;
                if !items.as_written().eq(items.iter()) {
                    let meant = Value::list(items.as_written()).brief();
                    let problem = Problem::error(
                        expr.span,
                        "a collection has no order, and these members do",
                    );
                    return refuse(problem.did_you_mean(&meant));
                }
                items
                    .to_vec()
                    .and_then(|entries| family.choices_of(&entries))
                    .at(expr.span)?
            }
            entries => entries
                .to_entries()
                .and_then(|entries| family.choices_of(&entries))
                .at(expr.span)?,
        };
        let absent = |why: String| Err(Fault::undefined(why)).at(expr.span);
        match choices
            .as_ref()
            .map_or(Ok(Place::Absent), |choices| query.place_of(choices))
            .at(span)?
        {
            Place::At(index) => Ok((choices.unwrap_or_default(), index + 1_u8)),
            Place::Absent => absent(format!(
                "{} is not a member of this family",
                self.text(expr.span)
            )),
            Place::StoodForBy(member) => absent(format!(
                "{} does not stand for its class; \"{}\" does",
                self.text(expr.span),
                family.print(&member).at(span)?
            )),
        }
    }

    /// The digits of a number as it is written, since the zeros of `0012` are entries too.
    fn digits_written(&self, expr: &Expr) -> Option<String> {
        let digits = self.text(bare(expr).span).replace('_', "");
        digits
            .bytes()
            .all(|digit| digit.is_ascii_digit())
            .then_some(digits)
    }

    /// A member's text or entries, in which the family's items and squares need no quotes.
    fn member_as_written(&self, expr: &Expr, subject: &Subject) -> Result<Value> {
        let mut vocabulary = super::subject::Vocabulary::clone(&subject.vocabulary);
        (vocabulary.entry_names, vocabulary.boxes) = (Vec::new(), None);
        let scope = self.inside(&vocabulary.into());
        scope.term(expr).and_then(|term| match term.constant() {
            Some(_) => scope.settle(term, expr.span),
            None => refuse(Problem::error(
                expr.span,
                "expected a member: its printed form in quotes, or its list of entries",
            )),
        })
    }

    pub fn sample(
        &self,
        draws: Option<&Expr>,
        subject: &Subject,
        seed: Option<&Expr>,
        span: Span,
        take: &mut dyn FnMut(&[Choice]) -> fault::Result<()>,
    ) -> Result<()> {
        let draws = draws.map_or(Ok(1), |draws| self.size(draws))?;
        let mut random = match seed {
            Some(seed) => Random::seeded(
                &self
                    .value(seed)?
                    .as_integer()
                    .at(seed.span)?
                    .to_integer()
                    .unwrap_or_default(),
            ),
            None => Random::unseeded(),
        };
        if subject.query.symmetry.is_none() && subject.vocabulary.family.is_uneven() {
            let warning = Problem::warning(
                span,
                "each different member is equally likely here, though in a real draw, and in `prob`, copies make some more likely",
            );
            self.warn(
                warning.with_help(
                    "to model a real draw, write `distinct` after each number of copies",
                ),
            );
        }
        self.query(subject)
            .sample(draws.unsigned_abs(), &mut random, take)
            .at(span)
    }

    /// The family that `prob` draws from.
    pub fn drawn(&self, family: &Expr, given: Option<&Expr>) -> Result<Subject> {
        if matches!(&family.kind, ExprKind::Family(inner) if inner.skip.is_some() || inner.limit.is_some())
        {
            let problem = Problem::error(
                family.span,
                "in `prob`, a family with `skip` or `limit` needs brackets",
            );
            return refuse(problem.did_you_mean(&format!("({})", self.text(family.span))));
        }
        let mut subject = self.subject(family)?;
        if let Some(given) = given {
            subject.query = self.query(&subject).unwindowed().at(family.span)?;
            self.add_condition(&mut subject, given)?;
        }
        Ok(subject)
    }

    fn moment(
        &self,
        measure: &Expr,
        family: &Expr,
        is_variance: bool,
        span: Span,
    ) -> Result<Value> {
        let subject = self.subject(family)?;
        let key = self.inside(&subject.vocabulary).number(measure)?;
        let [members, sum, squares] = self
            .query(&subject)
            .moments(&key, is_variance)
            .at(measure.span)?;
        let mean = share(sum, &members).at(span)?;
        Ok(Value::Number(if is_variance {
            &share(squares, &members).at(span)? - &(&mean * &mean)
        } else {
            mean
        }))
    }

    /// Each value of `key` with how many members have it, in order.
    pub fn tally(
        &self,
        subject: &Subject,
        key: &Expr,
        as_drawn: bool,
    ) -> Result<Vec<(Value, BigUint)>> {
        let scope = self.inside(&subject.vocabulary);
        let term: Term = scope.term(key)?;
        scope.check_key(key, &term)?;
        let query: Query = if as_drawn {
            self.query(subject)
        } else {
            self.counted(subject, key.span)
        };
        let mut rows = query.tally(&term, as_drawn).at(key.span)?;
        sort(&mut rows, |row| &row.0, subject.vocabulary.order.as_deref());
        Ok(rows)
    }

    /// The rows of `F by EXPR`, with counts or with probabilities.
    pub fn rows(&self, verb: &Verb, span: Span) -> Result<Vec<Vec<Value>>> {
        match verb {
            Verb::By { family, key } => Ok(self
                .tally(&self.subject(family)?, key, false)?
                .into_iter()
                .map(|(value, count)| vec![value, Value::number(count)])
                .collect()),
            Verb::ProbBy { family, key, given } => {
                let rows = self.tally(&self.drawn(family, given.as_ref())?, key, true)?;
                let total: Number = rows.iter().map(|row| &row.1).sum::<BigUint>().into();
                share(Number::ZERO, &total).at(span)?;
                rows.into_iter()
                    .map(|(value, count)| {
                        Ok(vec![
                            value,
                            Value::Number(share(count.into(), &total).at(span)?),
                        ])
                    })
                    .collect()
            }
            _ => Ok(vec![vec![self.verb_value(verb, span)?]]),
        }
    }
}

impl Subject {
    /// A member, as an expression sees it.
    pub fn entries(&self, member: &[Choice]) -> fault::Result<Value> {
        Ok(self.vocabulary.family.member(member)?.entries)
    }
}

pub(super) fn share(part: Number, whole: &Number) -> fault::Result<Number> {
    if whole.is_zero() {
        Err(Fault::undefined(
            "this family has no members, so there is nothing to draw",
        ))
    } else {
        part.over(whole)
    }
}
