//! A family under a condition: the unit that the planner counts.

use std::sync::Arc;

use num_bigint::BigUint;

use super::family::Family;
use super::fault::Result;
use super::measure::{Term, normal_form};
use super::value::{Collection, Value};
use crate::counting::tree::Choice;

#[derive(Clone)]
pub(crate) struct Question {
    pub family: Family,
    pub condition: Term,
    /// What `<` and `sorted` go by.
    pub order: Option<Arc<Collection>>,
    /// Parts of the condition as the user wrote them, for messages.
    pub wording: Vec<(Term, Arc<str>)>,
    /// Each member counts as often as a real draw gives it.
    pub as_drawn: bool,
}

impl Question {
    /// The whole family.
    pub fn of(family: Family, order: Option<Arc<Collection>>) -> Question {
        Question {
            family,
            condition: Term::TRUE,
            order,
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
        normal_form(test, self.family.facts().size, self.order.as_deref())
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
        term.evaluate(&self.family.member(member)?, self.order.as_deref())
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
