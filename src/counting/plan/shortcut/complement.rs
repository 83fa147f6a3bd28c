//! Counts more members than are wanted, where that is easier, and takes the others away. It does so
//! under any prefix, so it serves `nth` and `rank` too.

use num_bigint::BigUint;
use num_traits::CheckedSub;

use super::mirror;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::measure::{Measure, Op, Term};
use crate::counting::plan::index::Index;
use crate::counting::plan::narrow::ForAll;
use crate::counting::plan::planner::{Answer, Request};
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
    difference(vec![all], without)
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
        index(&judged_wrongly)?,
    )
}

/// `None` unless each part has a counter.
fn difference(mut added: Vec<Index>, mut taken: Index) -> Result<Option<Answer>> {
    let mut searches = false;
    for part in added.iter_mut().chain([&mut taken]) {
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
    taken: Index,
    searches: bool,
}

impl Counter for Complement {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let added = self.added.iter_mut().map(|part| part.extending(prefix));
        let added: BigUint = added.sum::<Result<_>>()?;
        let left = added.checked_sub(&self.taken.extending(prefix)?);
        left.or_internal("only members that were counted are taken away")
    }

    fn searches(&self) -> bool {
        self.searches
    }
}
