//! `rank MEMBER in F`: reads a member as the user writes it, and finds its position.

use std::sync::Arc;

use num_bigint::BigUint;

use super::scope::Scope;
use super::stop::{At, Result, refuse};
use super::subject::{Subject, Vocabulary};
use super::written::bare;
use crate::counting::fault::Fault;
use crate::counting::query::Place;
use crate::counting::tree::{Choice, Layout};
use crate::counting::value::{Collection, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::Expr;

/// A member, and its position from 1.
pub(super) struct Ranked {
    pub choices: Vec<Choice>,
    pub rank: BigUint,
}

impl Scope {
    /// The member that `expr` spells, with its position. It is an error if it is no member.
    pub fn rank(&self, expr: &Expr, subject: &Subject, span: Span) -> Result<Ranked> {
        let text = self.text(expr.span);
        let no_rank = |reason: String| Err(Fault::undefined(reason)).at(expr.span);
        let not_a_member = || no_rank(format!("{text} is not a member of this family"));
        let Some(choices) = self.choices_written(expr, subject)? else {
            return not_a_member();
        };
        match self.query(subject).place_of(&choices).at(span)? {
            Place::At(index) => Ok(Ranked {
                choices,
                rank: index + 1_u8,
            }),
            Place::Absent => not_a_member(),
            Place::StoodForBy(member) => {
                let printed = subject.vocabulary.family.print(&member).at(span)?;
                no_rank(format!(
                    "{text} does not stand for its class; \"{printed}\" does"
                ))
            }
        }
    }

    /// The choices that spell what is written, or none if the family has no such choices.
    fn choices_written(&self, expr: &Expr, subject: &Subject) -> Result<Option<Vec<Choice>>> {
        let family = &subject.vocabulary.family;
        let span = expr.span;
        match self.member_as_written(expr, subject)? {
            Value::Text(text) => family.read(&text).at(span),
            Value::Number(number) => {
                let digits = self.digits_written(expr);
                let digits = digits.unwrap_or_else(|| number.to_string());
                family.read(&digits).at(span)
            }
            _ if subject.vocabulary.has_contents() => {
                let message =
                    "give this member as it is printed, in quotes, such as \"{1, 2} {3}\"";
                refuse(Problem::error(span, message))
            }
            Value::Collection(items) if family.layout().open != Layout::SELECTION.open => {
                check_written_in_order(&items, span)?;
                family.choices_of(&items.to_vec().at(span)?).at(span)
            }
            list => family.choices_of(&list.to_entries().at(span)?).at(span),
        }
    }

    /// The digits of a number as it is written, since the zeros of `0012` are entries too.
    fn digits_written(&self, expr: &Expr) -> Option<String> {
        let digits = self.text(bare(expr).span).replace('_', "");
        let is_literal = digits.bytes().all(|byte| byte.is_ascii_digit());
        is_literal.then_some(digits)
    }

    /// A member's text or entries, in which the family's items and squares need no quotes.
    fn member_as_written(&self, expr: &Expr, subject: &Subject) -> Result<Value> {
        let mut vocabulary = Vocabulary::clone(&subject.vocabulary);
        // These names would stand for parts of some other member.
        vocabulary.entry_names.clear();
        vocabulary.boxes = None;
        let scope = self.inside(&Arc::new(vocabulary));
        let term = scope.term(expr)?;
        if term.constant().is_none() {
            let message = "expected a member: its printed form in quotes, or its list of entries";
            return refuse(Problem::error(expr.span, message));
        }
        scope.settle(term, expr.span)
    }
}

/// Refuses braces for a member that has an order, if they would lose the order as it is written.
fn check_written_in_order(items: &Collection, span: Span) -> Result<()> {
    items.reserve().at(span)?;
    if items.as_written().eq(items.iter()) {
        return Ok(());
    }
    let meant = Value::list(items.as_written()).brief();
    let problem = Problem::error(span, "a collection has no order, and these members do");
    refuse(problem.did_you_mean(&meant))
}
