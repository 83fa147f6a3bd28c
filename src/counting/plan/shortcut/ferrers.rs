//! Partitions under a condition on their largest part and their number of parts.
//!
//! With a largest part m and k parts, the first row and column of the Ferrers diagram are settled,
//! and the rest is any partition that fits in a box of k - 1 by m - 1. A Gaussian binomial counts
//! those, and follows from the one for k - 1 in two passes. That is under n^3 additions in all.

use num_bigint::BigInt;

use crate::counting::algebra::Polynomial;
use crate::counting::budget;
use crate::counting::family::{Family, Partitions};
use crate::counting::fault::{OrInternal, Result};
use crate::counting::measure::{Member, Reduce, Sort, Term, Variable};
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::plan::totals::{Rows, merged};
use crate::counting::value::Value;

const LARGEST_TOTAL: i128 = 5000;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let Family::Partitions(partitions) = &question.family else {
        return Ok(None);
    };
    if request.needs_prefixes || !(1..=LARGEST_TOTAL).contains(&partitions.total) {
        return Ok(None);
    }
    let largest = Variable::fresh(Sort::Number);
    let size = Variable::fresh(Sort::Number);
    let mut restate = |part: &Term| {
        if part.is_of_entries(Reduce::Max) || part.position(None) == Some(0) {
            return Some(Term::Var(largest.clone()));
        }
        let is_size = part.is_of_entries(Reduce::Size);
        is_size.then(|| Term::Var(size.clone()))
    };
    let diagrams = Diagrams {
        partitions,
        condition: question.condition.rewrite(&mut restate),
        key: request.key.unwrap_or(&Term::TRUE).rewrite(&mut restate),
        largest,
        size,
    };
    if question.as_drawn || diagrams.condition.reads_member() || diagrams.key.reads_member() {
        return Ok(None);
    }
    let mut rows = Vec::new();
    for largest in 1..=partitions.total as usize {
        rows.extend(diagrams.with_largest(largest)?);
    }
    Ok(Some(Answer::Rows(merged(rows))))
}

struct Diagrams<'a> {
    partitions: &'a Partitions,
    /// Both are in terms of the two variables.
    condition: Term,
    key: Term,
    largest: Variable,
    size: Variable,
}

impl Diagrams<'_> {
    /// The key and the count for each number of parts that passes beside this largest part.
    fn with_largest(&self, largest: usize) -> Result<Rows> {
        let total = self.partitions.total as usize;
        let mut rows = Vec::new();
        let mut boxed = Polynomial::<BigInt>::one_up_to(total - largest);
        let mut height = 0;
        for parts in total.div_ceil(largest)..=total - largest + 1 {
            budget::poll()?;
            let Some(key) = self.key_at(largest, parts)? else {
                continue;
            };
            let inside = total - largest + 1 - parts;
            boxed.resize(inside + 1);
            while height < parts - 1 {
                budget::poll()?;
                height += 1;
                boxed.multiply_by_one_minus_x_to(largest - 1 + height)?;
                boxed.divide_by_one_minus_x_to(height)?;
            }
            let count = boxed.coefficient(inside).to_biguint();
            rows.push((key, count.or_internal("a count is never negative")?));
        }
        Ok(rows)
    }

    /// The key of the partitions with so many parts above 0, if they are members.
    fn key_at(&self, largest: usize, parts: usize) -> Result<Option<Value>> {
        let parts = parts as i128;
        let size = self.partitions.parts.unwrap_or(parts);
        if parts > size || parts < size && !self.partitions.are_boxes {
            return Ok(None);
        }
        let evaluate = |term: &Term| {
            let values = vec![
                (self.largest.id, Value::number(largest)),
                (self.size.id, Value::number(size)),
            ];
            term.evaluate_with(&Member::of([]), values)
        };
        if !evaluate(&self.condition)?.as_bool()? {
            return Ok(None);
        }
        evaluate(&self.key).map(Some)
    }
}
