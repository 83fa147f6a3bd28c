//! The one question that counting, indexing and sampling all come down to.

use num_bigint::BigUint;

use super::choices::Choice;
use crate::counting::fault::{Fault, Result};

/// Counts the members that extend a prefix, in whatever order suits it. That one answer serves
/// every verb.
pub(crate) trait Counter {
    /// How many members start with `prefix`, itself included. The prefix is a path of the tree. The
    /// empty prefix is the plain count, and should not pay for tables that only longer prefixes
    /// need.
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint>;

    /// How many members follow `prefix` with a choice below `bound`, if that is quicker than asking
    /// choice by choice. The engine then finds a choice by bisection, so a state may have 10^18 of
    /// them.
    fn below(&mut self, _prefix: &[Choice], _bound: Choice) -> Result<Option<BigUint>> {
        Ok(None)
    }

    /// The member at `index`, from 0, if it can be had faster than by descending. The index is
    /// below the count.
    fn member_at(&mut self, _index: &BigUint) -> Result<Option<Vec<Choice>>> {
        Ok(None)
    }

    /// The inverse of `member_at`.
    fn index_of(&mut self, _member: &[Choice]) -> Result<Option<BigUint>> {
        Ok(None)
    }

    /// Whether `by_size` is worth asking.
    fn tells_sizes(&self) -> bool {
        false
    }

    /// How many of the members that start with `prefix` have each number of entries, from 0. It may
    /// give up.
    fn by_size(&mut self, _prefix: &[Choice]) -> Result<Vec<BigUint>> {
        Err(Fault::outgrown())
    }

    /// Whether counting is itself a search, so that a listing should not ask and a shard should
    /// take subtrees.
    fn searches(&self) -> bool {
        false
    }
}

/// A number of things as a big number, where a negative number means that there are none.
pub(crate) fn natural(count: i128) -> BigUint {
    count.max(0).unsigned_abs().into()
}
