//! Explains `prob`: count the equally likely outcomes, count the favourable ones, and divide.

use super::worked::{EQUALLY_LIKELY, Worked, count_of};
use crate::counting::explanation::{self, COUNT_ALL, Derivation, Step, Wording};
use crate::counting::fault;
use crate::counting::number::Number;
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

        let asked = Chance {
            wording: self.wording(&wanted),
            event: self.test_in_words(&wanted, event),
            given: given.map(|given| self.test_in_words(&wanted, given)),
            outcomes,
            favourable: wanted.query,
        };
        let (chance, mut derivation) = asked.derive().at(span)?;
        derivation.steps.extend(roughly(&chance).map(Step::says));
        let reading = asked.reading(subject).at(span)?;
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
}

/// A question of chance, with its event and what is given as clauses.
struct Chance {
    wording: Wording,
    event: String,
    given: Option<String>,
    outcomes: Query,
    favourable: Query,
}

impl Chance {
    /// What is given is the subject's last clause, and is said with the event.
    fn reading(&self, mut subject: Subject) -> fault::Result<String> {
        subject.query.question.as_drawn = self.outcomes.question.as_drawn;
        let mut words = format!("the chance that {}", self.event);
        if let Some(given) = &self.given {
            subject.clauses.pop();
            words += &format!(", given that {given}");
        }
        Ok(format!("{words}, among {}", subject.reading()?))
    }

    /// The chance, which is the ratio of the engine's counts, and the reasons for it.
    fn derive(&self) -> fault::Result<(Number, Derivation)> {
        let by_any_method = Wording {
            method: None,
            ..self.wording.clone()
        };
        let possible = explanation::count(&self.outcomes, &by_any_method)?;
        let favourable = explanation::count(&self.favourable, &self.wording)?;
        let chance = share(count_of(&favourable)?, &count_of(&possible)?)?;
        if self.outcomes.question.has_weighted_pool()
            && let Some(derivation) = explanation::within_step_limit(|| self.by_trials())?
            && derivation.formula.value.as_ref() == Some(&chance)
        {
            return Ok((chance, derivation));
        }
        let rivals = explanation::rivals(&self.favourable, &self.wording, &favourable)?;
        let formula = favourable.formula.clone() / possible.formula.clone();
        let all = possible.formula.working();
        let parts = vec![(self.words_for_outcomes(), possible)];
        let mut derivation = Derivation::of_parts(EQUALLY_LIKELY, parts, formula);
        derivation.methods.extend(&favourable.methods);
        derivation
            .steps
            .extend(self.steps_for_event(favourable, &all));
        derivation.steps.push(Step::sums_up(
            "Divide the favourable outcomes by all of them",
            &derivation.formula,
        ));
        derivation.rivals = rivals;
        Ok((chance, derivation))
    }

    /// The steps that count the favourable outcomes. A longer argument is set out at the top level,
    /// and does not count all the outcomes again, whose working is `all`.
    fn steps_for_event(&self, favourable: Derivation, all: &str) -> Vec<Step> {
        if self.given.is_some() {
            return vec![
                favourable.into_step(format!("Of these, count those where {}", self.event)),
            ];
        }
        let words = format!("The favourable ones are those where {}", self.event);
        let whole = favourable.into_step(words.clone());
        if whole.steps.is_empty() {
            return vec![whole];
        }
        let is_repeated =
            |step: &Step| step.words.starts_with(COUNT_ALL) && step.working.as_deref() == Some(all);
        let mut steps = whole.steps;
        steps.retain(|step| !is_repeated(step));
        if let Some(first) = steps.first_mut() {
            first.words = format!("{words}. {}", first.words);
        }
        steps
    }

    /// Where the items have chances of their own, the outcomes are not equally likely.
    fn by_trials(&self) -> Option<Derivation> {
        let both = explanation::of_trials(&self.favourable, &self.wording)?;
        if self.outcomes.question.is_unconditional() {
            return Some(both);
        }
        let given = explanation::of_trials(&self.outcomes, &self.wording)?;
        let formula = both.formula.clone() / given.formula.clone();
        let parts = vec![
            (
                format!("Find the chance that {}", self.given.as_ref()?),
                given,
            ),
            (
                format!("Find the chance that this holds and {}", self.event),
                both,
            ),
        ];
        Some(Derivation::of_parts("conditional probability", parts, formula).concluding("Divide"))
    }

    /// The heading of the step that counts all the outcomes.
    fn words_for_outcomes(&self) -> String {
        let question = &self.outcomes.question;
        let mut words = "Count the equally likely outcomes".to_owned();
        if let Some(given) = &self.given {
            words += &format!(" where {given}");
        }
        if question.has_weighted_pool() {
            words += ", taking each item as many times as its share of the chances";
        } else if question.as_drawn {
            words += ", treating items that look alike as different";
        }
        words
    }
}

/// The size of a chance whose fraction is too long to judge at a glance.
fn roughly(chance: &Number) -> Option<String> {
    const LEAST_HARD_DENOMINATOR: u32 = 1000;
    const SHORTEST_ODDS: i128 = 100;
    let ratio = chance.to_ratio();
    if *ratio.denom() < LEAST_HARD_DENOMINATOR.into() || *ratio.numer() == 1.into() {
        return None;
    }
    let odds = Number::ONE.over(chance).ok()?;
    if odds.floor().to_i128()? >= SHORTEST_ODDS {
        return Some(format!("That is about 1 in {}", odds.decimal(0).ok()?));
    }
    Some(format!("That is about {}", chance.decimal(4).ok()?))
}
