//! Counts more members than are wanted, where that is easier, and takes the others away. It does so
//! under any prefix, so it serves `nth` and `rank` too.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::CheckedSub;

use super::{graded, mirror, pinned};
use crate::counting::fault::{OrInternal, Result};
use crate::counting::measure::{Measure, Op, Term};
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::index::Index;
use crate::counting::plan::narrow::{ForAll, narrowed};
use crate::counting::plan::planner::{Answer, Planner, Request};
use crate::counting::plan::race::DEAR;
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter};

/// "Some square is…" is all the members, less those on a board without such squares.
pub(in crate::counting::plan) fn of_squares(request: &Request) -> Result<Option<Answer>> {
    /// Each test doubles the work.
    const MOST_TESTS: usize = 8;
    let tests = request.question.condition.conjuncts();
    let denial = |test: &Term| Term::of(Op::Not, [test.clone()]);
    let says_some = |test: &&Term| ForAll::of(&denial(test)).is_some();
    if !request.is_plain_count() || tests.len() > MOST_TESTS || !tests.iter().all(says_some) {
        return Ok(None);
    }
    let Some((first, rest)) = tests.split_first() else {
        return Ok(None);
    };
    let rest = request
        .question
        .with_condition(Term::all(rest.iter().copied().cloned()));
    let all = Index::planned_by(request.planner, &rest)?;
    let without = Index::planned_by(request.planner, &rest.and(&denial(first)))?;
    let is_built_into_board = without.question.condition == all.question.condition;
    if !is_built_into_board {
        return Ok(None);
    }
    difference(vec![all], vec![without])
}

/// Where `palindrome` is under `not` or `or`: judge every member as if it were none, and then put
/// the palindromes right.
pub(in crate::counting::plan) fn of_palindromes(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let is_palindrome = |part: &Term| part.is_of_entries(Measure::Palindrome);
    let Some(palindrome) = question.condition.find(&is_palindrome) else {
        return Ok(None);
    };
    // A part that can fail may have been safe only because `palindrome` was tested first.
    if !request.is_plain_count() || question.condition.may_fail() {
        return Ok(None);
    }
    let supposing = |truth: Term| {
        let replace = &mut |part: &Term| is_palindrome(part).then(|| truth.clone());
        question.with_condition(question.condition.rewrite(replace))
    };
    let as_if_none = supposing(Term::FALSE);
    let judged_wrongly = as_if_none.and(palindrome);
    let judged_rightly = supposing(Term::TRUE).and(palindrome);
    if mirror::halves(&judged_wrongly)?.is_none() {
        return Ok(None);
    }
    let index = |question: &Question| Index::planned_by(request.planner, question);
    difference(
        vec![index(&as_if_none)?, index(&judged_rightly)?],
        vec![index(&judged_wrongly)?],
    )
}

/// Where no model suits a whole condition, takes out a part that is easy by itself: `A or B` is `A`
/// and then `B and not A`, and `A and not B` is `A` less `A and B`. What is left is never harder
/// than the whole, and it prunes where the whole could not.
pub(in crate::counting::plan) fn of_easy_test(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let is_for_search = request.model_cost()?.is_none();
    if !request.is_plain_count() || question.condition.may_fail() || is_for_search {
        return Ok(None);
    }
    for parts in Parts::all_of(question) {
        if is_easy(request.planner, &narrowed(&parts.easy)?)? {
            return parts.answer(request);
        }
    }
    Ok(None)
}

/// Whether some route can count a question quickly, under any prefix.
fn is_easy(planner: Planner, question: &Question) -> Result<bool> {
    // A test's small questions are all easy, and would be split again and again.
    if is_forcing() {
        return Ok(Parts::all_of(question).is_empty());
    }
    let needs_prefixes = true;
    let request = &planner.request(question, None, needs_prefixes);
    let has_model = request.model_cost()?.is_some_and(|cost| cost < DEAR);
    Ok(has_model || graded::fits(request)? || pinned::fits(request)?)
}

/// The members of a question are those of the easy part, with or without those of the other.
struct Parts {
    easy: Question,
    other: Question,
    is_other_added: bool,
}

impl Parts {
    /// The first few ways to split a question. Each copies the condition, and is planned for.
    fn all_of(question: &Question) -> Vec<Parts> {
        const MOST_WAYS: usize = 12;
        let tests = question.condition.conjuncts().into_iter();
        let ways = tests.flat_map(|test| Parts::at(test, question));
        ways.take(MOST_WAYS).collect()
    }

    /// The ways to split a question at one of its tests.
    fn at(test: &Term, question: &Question) -> Vec<Parts> {
        const MOST_OPTIONS: usize = 3;
        let without_test = || question.split(|own| own == test).1;
        if let Some(denied) = test.denied() {
            let rest = without_test();
            return vec![Parts {
                other: rest.and(denied),
                easy: rest,
                is_other_added: false,
            }];
        }
        let options = match test {
            Term::Apply(Op::Or, options) if options.len() <= MOST_OPTIONS => options,
            _ => return Vec::new(),
        };
        let rest = without_test();
        let split_off = |easy: &Term| {
            let others = options.iter().filter(|option| *option != easy).cloned();
            let others = Term::of(Op::Or, others.collect_vec());
            Parts {
                easy: rest.and(easy),
                other: rest.and(&others).and(&easy.negated()),
                is_other_added: true,
            }
        };
        options.iter().map(split_off).collect()
    }

    fn answer(self, request: &Request) -> Result<Option<Answer>> {
        let planner = request.planner;
        if !request.needs_prefixes {
            let easy = planner.count(&self.easy)?;
            let other = planner.count(&self.other)?;
            let count = if self.is_other_added {
                easy + other
            } else {
                less(easy, other)?
            };
            return Ok(Some(Answer::count(count)));
        }
        let easy = Index::planned_by(planner, &self.easy)?;
        let other = Index::planned_by(planner, &self.other)?;
        if self.is_other_added {
            return difference(vec![easy, other], Vec::new());
        }
        difference(vec![easy], vec![other])
    }
}

/// `None` unless each part has a counter.
fn difference(mut added: Vec<Index>, mut taken: Vec<Index>) -> Result<Option<Answer>> {
    let mut searches = false;
    for part in added.iter_mut().chain(&mut taken) {
        let Some(part_searches) = part.searches()? else {
            return Ok(None);
        };
        searches |= part_searches;
    }
    Ok(Some(Answer::counter(Complement {
        added,
        taken,
        searches,
    })))
}

struct Complement {
    added: Vec<Index>,
    taken: Vec<Index>,
    searches: bool,
}

impl Counter for Complement {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let total = |parts: &mut [Index]| {
            parts
                .iter_mut()
                .map(|part| part.extending(prefix))
                .sum::<Result<_>>()
        };
        less(total(&mut self.added)?, total(&mut self.taken)?)
    }

    fn searches(&self) -> bool {
        self.searches
    }
}

fn less(added: BigUint, taken: BigUint) -> Result<BigUint> {
    let left = added.checked_sub(&taken);
    left.or_internal("only members that were counted are taken away")
}
