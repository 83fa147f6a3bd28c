//! Counts more members than are wanted, where that is easier, and takes the others away.

use num_bigint::BigUint;

use super::narrow::{may_fail, of_every};
use super::{Index, mirror};
use crate::counting::fault::Result;
use crate::counting::measure::{Measure, Op, Term};
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter};
use crate::counting::value::Value;

pub(super) struct Complement {
    added: Vec<Index>,
    taken: Index,
    searches: bool,
}

impl Complement {
    /// "Some square is…" is all the members, less those on a board without such squares.
    pub fn of_squares(question: &Question) -> Result<Option<Complement>> {
        const MOST_PARTS: usize = 8;
        let tests = question.condition.conjuncts();
        let denial = |test: &Term| Term::of(Op::Not, [test.clone()]);
        let Some((first, rest)) = tests.split_first().filter(|_| {
            tests.len() <= MOST_PARTS && tests.iter().all(|test| of_every(&denial(test)).is_some())
        }) else {
            return Ok(None);
        };
        let rest = question.with_condition(Term::all(rest.iter().copied().cloned()));
        let (all, without) = (Index::of(&rest)?, Index::of(&rest.and(&denial(first)))?);
        if without.question.condition == all.question.condition {
            Complement::new(vec![all], without)
        } else {
            Ok(None)
        }
    }

    /// Where `palindrome` is under `not` or `or`: judge every member as if it were none, and then put the palindromes right.
    pub fn of_palindromes(question: &Question) -> Result<Option<Complement>> {
        let mut found = None;
        let [as_if_not, as_if_so] = [false, true].map(|holds| {
            question.with_condition(question.condition.rewrite(&mut |part| {
                part.is_of_entries(Measure::Palindrome).then(|| {
                    found = Some(part.clone());
                    Term::Const(Value::Bool(holds))
                })
            }))
        });
        // A part that can fail may have been safe only because `palindrome` was tested first.
        let Some(palindrome) = found.filter(|_| !question.condition.has(&may_fail)) else {
            return Ok(None);
        };
        let (rightly, wrongly) = (as_if_so.and(&palindrome), as_if_not.and(&palindrome));
        if mirror::halves(&wrongly)?.is_none() {
            return Ok(None);
        }
        Complement::new(
            vec![Index::of(&as_if_not)?, Index::of(&rightly)?],
            Index::of(&wrongly)?,
        )
    }

    fn new(mut added: Vec<Index>, mut taken: Index) -> Result<Option<Complement>> {
        let searches: Option<Vec<bool>> = added
            .iter_mut()
            .chain([&mut taken])
            .map(Index::searches)
            .collect::<Result<_>>()?;
        Ok(searches.map(|searches| Complement {
            added,
            taken,
            searches: searches.contains(&true),
        }))
    }
}

impl Counter for Complement {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let added: BigUint = self
            .added
            .iter_mut()
            .map(|index| index.extending(prefix))
            .sum::<Result<_>>()?;
        Ok(added - self.taken.extending(prefix)?)
    }

    fn searches(&self) -> bool {
        self.searches
    }
}
