//! Explains `prob`: count the equally likely outcomes, count the favourable ones, and divide.

use super::worked::{EQUALLY_LIKELY, Worked, count_of};
use crate::counting::explanation::{self, Derivation};
use crate::counting::query::Query;
use crate::counting::value::Value;
use crate::diagnostic::Span;
use crate::eval::scope::Scope;
use crate::eval::statistics::share;
use crate::eval::stop::{At, Result};
use crate::eval::subject::Subject;
use crate::syntax::tree::Expr;

impl Scope {
    /// `prob FAMILY where EVENT given GIVEN`
    pub(super) fn worked_prob(
        &self,
        family: &Expr,
        event: &Expr,
        given: Option<&Expr>,
        span: Span,
    ) -> Result<Worked> {
        let subject = self.drawn(family, given)?;
        let test = self.inside(&subject.vocabulary).test(event)?;
        let outcomes = self.outcomes(&subject, span)?;
        let mut wanted = subject.clone();
        wanted.query = outcomes.clone();
        self.add_condition(&mut wanted, event)?;
        // Under a symmetry the event may differ within a class, which is an error that only the
        // verb itself reports.
        if let Some(group) = &outcomes.symmetry
            && !group.keeps(&test)
        {
            self.query(&subject).chances(&test).at(span)?;
        }

        let wording = self.wording(&subject);
        let possible = explanation::count(&outcomes, &wording).at(span)?;
        let favourable = explanation::count(&wanted.query, &wording).at(span)?;
        let total = count_of(&possible).at(span)?;
        let chance = share(count_of(&favourable).at(span)?, &total).at(span)?;

        let event = self.quoted(event);
        let formula = favourable.formula.clone() / possible.formula.clone();
        let also = if given.is_some() { " also" } else { "" };
        let parts = vec![
            (self.words_for_outcomes(&outcomes, given), possible),
            (format!("Count those where{also} {event}"), favourable),
        ];
        let derivation = Derivation::of_parts(EQUALLY_LIKELY, parts, formula).concluding("Divide");
        let members = subject.reading().at(span)?;
        let reading = format!("the chance that {event}, among {members}");
        Ok(Worked::new(Value::Number(chance), reading, derivation))
    }

    /// The query whose members are the equally likely outcomes of a real draw. Under a symmetry
    /// those are the classes.
    pub(super) fn outcomes(&self, subject: &Subject, span: Span) -> Result<Query> {
        let mut query = self.query(subject).unwindowed().at(span)?;
        if query.symmetry.is_none() {
            query.question = query.question.drawn();
        }
        Ok(query)
    }

    /// The heading of the step that counts all the outcomes.
    fn words_for_outcomes(&self, outcomes: &Query, given: Option<&Expr>) -> String {
        let mut words = "Count the equally likely outcomes".to_owned();
        if let Some(given) = given {
            words += &format!(" where {}", self.quoted(given));
        }
        if outcomes.question.as_drawn {
            words += ", taking copies as separate objects as a real draw does";
        }
        words
    }
}
