//! `random(S)`: one item of a collection, or one member of a family.
//!
//! Each call that is written draws once. It is refused wherever the evaluator is free to work it
//! out once or many times, since what a seed gives would then depend on the route.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::lottery::Draw;
use super::object::{Object, Want};
use super::scope::Scope;
use super::stop::{At, Result, refuse};
use crate::counting::fault::{self, Fault, OrInternal};
use crate::counting::measure::Term;
use crate::counting::value::{Collection, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::Expr;

impl Scope {
    /// `span` is that of the whole call.
    pub fn random(&self, source: &Expr, span: Span) -> Result<Term> {
        if self.function.is_some() || self.locals.is_some() || self.is_in_condition() {
            let message =
                "`random` draws once, so it cannot be in a function, a loop or a condition";
            let help = "draw first, as in `let n = random(1..6)`; \
                        for several draws, write `let roll = random(dice 3d6)`";
            return refuse(Problem::error(span, message).with_help(help));
        }
        self.skip_in_dry_run()?;
        let randomness = &self.context.names.random_source;
        let call = self.text(span).to_owned();
        if let Some(value) = randomness.recall(span, &call) {
            return Ok(Term::Const(value));
        }
        let value = self.draw_from(source)?;
        randomness.record(Draw {
            span,
            call,
            value: value.clone(),
        });
        Ok(Term::Const(value))
    }

    /// A family is never listed: its member is found by its index.
    fn draw_from(&self, source: &Expr) -> Result<Value> {
        let span = source.span;
        let subject = match self.object_as(source, Want::Members)? {
            Object::Family(subject) => subject,
            Object::Term(term) => {
                let items = self.settle(term, span)?.to_collection().at(span)?;
                return self.draw_item(&items).at(span);
            }
        };
        let query = self.query(&subject);
        let index = self.draw_index(&query.count().at(span)?).at(span)?;
        let member = query.member_at(&index).at(span)?;
        let member = member.or_internal("an index below the count has a member");
        subject.entries(&member.at(span)?).at(span)
    }

    /// Copies do not make an item more likely, so that different draws give different items.
    fn draw_item(&self, items: &Collection) -> fault::Result<Value> {
        const IS_THERE: &str = "an index below the size has an item";
        let index = self.draw_index(&items.different())?;
        if !items.has_copies() {
            return items.at(index.into()).or_internal(IS_THERE);
        }
        items.check_letters()?;
        let letter = index.to_u64().map(i128::from);
        Ok(items.item(letter.or_internal(IS_THERE)?))
    }

    fn draw_index(&self, size: &BigUint) -> fault::Result<BigUint> {
        if size.is_zero() {
            return Err(Fault::undefined("there is nothing here to draw from"));
        }
        Ok(self.context.names.random_source.pick(size))
    }
}
