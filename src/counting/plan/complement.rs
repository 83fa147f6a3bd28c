//! "Some square is…" is all the members, less those on a board without such squares.

use num_bigint::BigUint;

use super::Index;
use super::narrow::of_every;
use crate::counting::family::{Choice, Counter};
use crate::counting::fault::Result;
use crate::counting::measure::{Op, Term};
use crate::counting::question::Question;

pub(super) struct Complement {
    all: Index,
    without: Index,
    searches: bool,
}

impl Complement {
    pub fn of(question: &Question) -> Result<Option<Complement>> {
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
