//! Explains the verbs that are about one member: `nth`, `rank` and `sample`.

use super::worked::{EQUALLY_LIKELY, Worked, unshown_formula};
use crate::counting::explanation::{self, DIRECT, Derivation, Step};
use crate::counting::fault;
use crate::counting::tree::Choice;
use crate::counting::value::Value;
use crate::diagnostic::Span;
use crate::eval::rank::Ranked;
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result};
use crate::eval::subject::Subject;
use crate::syntax::tree::{Expr, Manner, Sample};

impl Scope {
    /// `nth`, by counting the members that come before the one that it gives.
    pub(super) fn worked_nth(&self, position: &Expr, family: &Expr, span: Span) -> Result<Worked> {
        let subject = self.subject(family)?;
        let choices = self.nth(position, &subject, span)?;
        let place = self.natural(position)?;
        let before = &place - 1_u8;
        let query = self.query(&subject);
        let mut derivation = explanation::earlier(&query, &choices, &before).at(span)?;
        let place = Value::number(place).brief();
        let before = Value::number(before).brief();
        if !derivation.methods.contains(&DIRECT) {
            derivation = derivation.prefaced(format!(
                "Member {place} has {before} before it. So at each place, \
                 take the last choice that passes over no more than {before} in all"
            ));
        }
        let reading = format!("member {place} of the {}", subject.reading().at(span)?);
        worked_member(&subject, &choices, reading, derivation).at(span)
    }

    /// `rank`, by counting the members that come before the one that it is given.
    pub(super) fn worked_rank(&self, member: &Expr, family: &Expr, span: Span) -> Result<Worked> {
        let subject = self.subject(family)?;
        let Ranked { choices, rank } = self.rank(member, &subject, span)?;
        let before = &rank - 1_u8;
        let derivation = explanation::earlier(&self.query(&subject), &choices, &before)
            .at(span)?
            .followed_by("It comes just after all of those", |before| before + 1);
        let members = subject.reading().at(span)?;
        let reading = format!("the place of {} among the {members}", self.spelling(member));
        Ok(Worked::new(Value::number(rank), reading, derivation))
    }

    /// `sample` or `draw` of one member, by counting those that it is drawn from.
    pub(super) fn worked_sample(&self, sample: &Sample, span: Span) -> Result<Worked> {
        let subject = self.subject(&sample.family)?;
        let drawn = self.sample_one(sample, &subject, span)?;
        let reading = format!("one at random of the {}", subject.reading().at(span)?);
        if sample.manner == Manner::ByChance && subject.is_uneven() {
            let words = "The members are not equally likely. \
                         One was drawn with the chance that `prob` gives it";
            let derivation = Derivation::new(DIRECT, [Step::says(words)], unshown_formula());
            return worked_member(&subject, &drawn, reading, derivation).at(span);
        }
        let count = self.worked_count(&subject, span)?;
        let parts = vec![("Count the members".to_owned(), count.derivation)];
        let mut derivation = Derivation::of_parts(EQUALLY_LIKELY, parts, unshown_formula());
        let draw = Step::says("Draw one of them, each with the same chance");
        derivation.steps.push(draw);
        worked_member(&subject, &drawn, reading, derivation).at(span)
    }
}

/// An answer that is a member: its value is its entries, and it prints as in a listing.
fn worked_member(
    subject: &Subject,
    choices: &[Choice],
    reading: String,
    derivation: Derivation,
) -> fault::Result<Worked> {
    Ok(Worked {
        printed: Some(subject.vocabulary.family.print(choices)?),
        value: subject.entries(choices)?,
        reading,
        derivation,
    })
}
