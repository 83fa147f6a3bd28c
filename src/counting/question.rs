//! A family under a condition: the unit that the planner counts.

use std::sync::Arc;

use num_bigint::BigUint;

use super::family::Family;
use super::fault::Result;
use super::measure::{Term, normal_form};
use super::value::Value;
use crate::counting::tree::Choice;

#[derive(Clone)]
pub(crate) struct Question {
    pub family: Family,
    pub condition: Term,
    /// Parts of the condition as the user wrote them, for messages.
    pub wording: Vec<(Term, Arc<str>)>,
    /// Each member counts as often as a real draw gives it.
    pub as_drawn: bool,
}

impl Question {
    /// The whole family.
    pub fn of(family: Family) -> Question {
        Question {
            family,
            condition: Term::TRUE,
            wording: Vec::new(),
            as_drawn: false,
        }
    }

    pub fn with_condition(&self, condition: Term) -> Question {
        Question {
            condition,
            ..self.clone()
        }
    }

    /// The members that also pass `test`.
    pub fn and(&self, test: &Term) -> Question {
        self.with_condition(Term::all([self.condition.clone(), test.clone()]))
    }

    /// The same family under the tests that pass `is_taken`, and under the others.
    pub fn split(&self, is_taken: impl Fn(&Term) -> bool) -> (Question, Question) {
        let tests = self.condition.conjuncts().into_iter().cloned();
        let (taken, others): (Vec<Term>, Vec<Term>) = tests.partition(is_taken);
        (
            self.with_condition(Term::all(taken)),
            self.with_condition(Term::all(others)),
        )
    }

    /// A test of this family's members, in normal form.
    pub fn normal_form_of(&self, test: &Term) -> Term {
        normal_form(test, self.family.facts().size)
    }

    /// Whether the condition or the key compares items whose letters are not in the order of `<`. A route
    /// that lets letters stand for items must then decline.
    pub fn compares_unsorted_items(&self, key: Option<&Term>) -> bool {
        let is_unsorted = self
            .family
            .pool()
            .is_some_and(|pool| !pool.items.is_ascending());
        is_unsorted && (self.condition.reads_order() || key.is_some_and(Term::reads_order))
    }

    /// Whether it is beyond the rules of `explain`, which take letters for items and copies for weights.
    pub fn has_weights_or_unsorted_items(&self) -> bool {
        let is_unsorted = self
            .family
            .alphabet()
            .is_some_and(|items| !items.is_ascending());
        let has_weighted_names = self.as_drawn && matches!(self.family, Family::Tuples(_));
        is_unsorted && self.condition.reads_order()
            || self.has_weighted_pool()
            || has_weighted_names
    }

    /// Whether members weigh more than the copies of their items account for.
    pub fn has_weighted_pool(&self) -> bool {
        self.as_drawn
            && self
                .family
                .pool()
                .is_some_and(|pool| pool.items.has_weights())
    }

    /// The same question, with each member weighed as a real draw gives it.
    pub fn drawn(&self) -> Question {
        Question {
            as_drawn: self.family.is_uneven(),
            ..self.clone()
        }
    }

    pub fn is_unconditional(&self) -> bool {
        self.condition == Term::TRUE
    }

    /// Refuses a family with more items than choices can tell apart.
    pub fn check_letters(&self) -> Result<()> {
        self.family
            .alphabet()
            .map_or(Ok(()), |items| items.check_letters())
    }

    /// The value of a term on one member, by the ordinary evaluator.
    pub fn measure(&self, term: &Term, member: &[Choice]) -> Result<Value> {
        term.evaluate(&self.family.member(member)?)
    }

    /// Whether a member of the family meets the condition.
    pub fn holds(&self, member: &[Choice]) -> Result<bool> {
        Ok(self.is_unconditional() || self.measure(&self.condition, member)?.as_bool()?)
    }

    /// How many times a member counts.
    pub fn weight(&self, member: &[Choice]) -> Result<BigUint> {
        if self.as_drawn {
            self.family.draws(member)
        } else {
            Ok(1_u8.into())
        }
    }
}
