//! Cuts a question that no model fits well into ones that something does: by how a member begins, or by a complement.
//! It also tries the other ways to put a question, in `chained` and `graded`.

use num_bigint::BigUint;

use super::avoiding::Avoiding;
use super::chained::Chained;
use super::graded::Graded;
use super::narrow::of_every;
use super::race::Race;
use super::{Index, Route, is_forcing};
use crate::counting::family::{Choice, Counter};
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::{Measure, Op, Term};
use crate::counting::model::Task;
use crate::counting::question::Question;
use crate::counting::walk::{Step, Walk};

/// A model that is guessed to take so many steps is a last resort.
const DEAR: f64 = 1e12;
/// And one that takes no more than this is not worth improving on.
const SLIGHT: f64 = 1e5;

/// `cost` is that of the best model for the whole question.
pub(super) fn counter(
    question: &Question,
    cost: Option<f64>,
    needs_prefixes: bool,
) -> Result<Option<(Box<dyn Counter>, Route)>> {
    if Route::Chained.is_allowed()
        && !question.as_drawn
        && (is_forcing() || cost.is_none_or(|cost| cost > SLIGHT))
        && let Some(counter) = Chained::of(question, needs_prefixes)?
    {
        return Ok(Some((Box::new(counter), Route::Chained)));
    }
    if let Some(graded) = Graded::of(question, &Term::TRUE, cost)? {
        let route = graded.route;
        return Ok(Some((Box::new(graded), route)));
    } else if question.as_drawn || cost.is_some_and(|cost| cost < DEAR) && !is_forcing() {
        return Ok(None);
    }
    if Route::Complement.is_allowed()
        && let Some(counter) = Complement::of(question)?
    {
        return Ok(Some((Box::new(counter), Route::Complement)));
    }
    let openings = Route::Openings.is_allowed().then(|| Openings::of(question, cost)).transpose()?.flatten();
    Ok(openings.map(|counter| (Box::new(counter) as Box<dyn Counter>, Route::Openings)))
}

/// "Some square is…" is all the members, less those on a board without such squares.
struct Complement {
    all: Index,
    without: Index,
    searches: bool,
}

impl Complement {
    fn of(question: &Question) -> Result<Option<Complement>> {
        const MOST_PARTS: usize = 8;
        let tests = question.condition.conjuncts();
        let denial = |test: &Term| Term::of(Op::Not, [test.clone()]);
        let Some((first, rest)) = tests
            .split_first()
            .filter(|_| tests.len() <= MOST_PARTS && tests.iter().all(|test| of_every(&denial(test)).is_some()))
        else {
            return Ok(None);
        };
        let rest = question.with_condition(Term::all(rest.iter().copied().cloned()));
        let (mut all, mut without) = (Index::of(&rest)?, Index::of(&rest.and(&denial(first)))?);
        if without.question.condition != all.question.condition {
            return Ok(None);
        }
        Ok(all.searches()?.zip(without.searches()?).map(|(one, other)| Complement {
            all,
            without,
            searches: one || other,
        }))
    }
}

impl Counter for Complement {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        Ok(self.all.extending(prefix)? - self.without.extending(prefix)?)
    }

    fn searches(&self) -> bool {
        self.searches
    }
}

/// Walks the openings that one part of the condition allows, and counts what follows each under the other part.
struct Openings {
    walk: Walk,
    rest: Index,
    searches: bool,
}

/// Whether a test looks at the first few entries alone.
fn is_about_opening(test: &Term) -> bool {
    let is_early = |part: &Term| match part {
        Term::Apply(Op::Index, sides) if part.is_of_entries(Op::Index) => {
            sides[1].constant().and_then(|at| at.to_i128()).is_some_and(|at| (1..=3).contains(&at))
        }
        _ => part.is_of_entries(Measure::Starts),
    };
    !test.rewrite(&mut |part| is_early(part).then_some(Term::TRUE)).reads_member()
}

/// Whether the rest of a question is worth asking for each opening, where the best model for the whole has this cost.
fn is_far_cheaper(question: &Question, cost: Option<f64>) -> Result<bool> {
    let own = Race::of(Task { question, key: None, needs_prefixes: true })?.cost();
    Ok(cost.is_none()
        || Avoiding::of(question).is_some()
        || Graded::of(question, &Term::TRUE, own)?.is_some()
        || !question.is_unconditional() && own.is_some_and(|own| own < DEAR))
}

impl Openings {
    fn of(question: &Question, cost: Option<f64>) -> Result<Option<Openings>> {
        let (opening, rest): (Vec<&Term>, Vec<&Term>) =
            question.condition.conjuncts().into_iter().partition(|test| is_about_opening(test));
        let [opening, rest] =
            [opening, rest].map(|tests| question.with_condition(Term::all(tests.into_iter().cloned())));
        if opening.is_unconditional()
            || question.family.gatherer().is_some()
            || !is_forcing() && !is_far_cheaper(&rest, cost)?
        {
            return Ok(None);
        }
        let mut rest = Index::of(&rest)?;
        Ok(rest.searches()?.map(|searches| Openings { walk: Walk::pruned(&opening), rest, searches }))
    }
}

impl Counter for Openings {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        const MOST_STEPS: u64 = 50_000;
        let (mut openings, mut count, start) = (Vec::new(), BigUint::ZERO, self.walk.steps);
        self.walk.confine(prefix)?;
        loop {
            match self.walk.step()? {
                _ if self.walk.steps - start > MOST_STEPS => return Err(Fault::outgrown()),
                Step::Entered if self.walk.is_sure() => {
                    openings.push(self.walk.choices().to_vec());
                    self.walk.skip_subtree();
                }
                Step::Entered => {
                    count += u8::from(self.walk.is_member()? && self.rest.question.holds(self.walk.choices())?)
                }
                Step::Finished => {
                    return openings.iter().try_fold(count, |count, opening| Ok(count + self.rest.extending(opening)?));
                }
                Step::Cut | Step::Left => {}
            }
        }
    }

    fn searches(&self) -> bool {
        self.searches
    }
}
