//! The families of integers: numbers, the solutions of an equation, and sums of parts.

use std::rc::Rc;

use itertools::Itertools;

use super::arithmetic::ONE;
use super::scope::Scope;
use super::sequences::sequences;
use super::stop::{Result, unsettled};
use super::value::{Collection, Family, Member, Traits, Value};
use crate::syntax::tree::{Expr, ExprKind, Relation, chain_operands};

/// A family whose members are these lists of numbers, all equally likely.
pub fn family_of(traits: Traits, members: Vec<Vec<usize>>) -> Family {
    let member =
        |entries: Vec<usize>| Member::new(entries.into_iter().map(Value::count).collect(), Ok(ONE));
    Family::new(traits, members.into_iter().map(member))
}

pub fn numbers(range: &Collection) -> Result<Family> {
    let mut members = Vec::new();
    for item in &range.items {
        let digits = item.value.to_size()?.to_string();
        members.push(
            digits
                .bytes()
                .map(|digit| usize::from(digit - b'0'))
                .collect(),
        );
    }
    Ok(family_of(Traits::default(), members))
}

/// The lists of `length` numbers from `least` up that add up to `total`, in dictionary order.
pub fn sums(total: usize, length: usize, least: usize) -> Result<Vec<Vec<usize>>> {
    let fits = |parts: &[usize], next| next >= least && parts.iter().sum::<usize>() + next <= total;
    let mut sums = sequences(total + 1, length, fits)?;
    sums.retain(|parts| parts.iter().sum::<usize>() == total);
    Ok(sums)
}

fn sums_of_positive_parts(total: usize, parts: Option<usize>) -> Result<Vec<Vec<usize>>> {
    let lengths = parts.map_or(0..=total, |parts| parts..=parts);
    let mut all = Vec::new();
    for length in lengths {
        all.extend(sums(total, length, 1)?);
    }
    all.sort();
    Ok(all)
}

pub fn compositions(total: usize, parts: Option<usize>) -> Result<Family> {
    Ok(family_of(
        Traits::default(),
        sums_of_positive_parts(total, parts)?,
    ))
}

pub fn partitions(total: usize, parts: Option<usize>) -> Result<Family> {
    let mut all = sums_of_positive_parts(total, parts)?;
    all.retain(|parts| parts.iter().rev().is_sorted());
    all.reverse();
    Ok(family_of(Traits::default(), all))
}

impl Scope {
    /// Tries every value up to the total for each unknown, since coefficients are positive.
    pub fn solutions(&self, sum: &Expr, relation: Relation, total: i64) -> Result<Family> {
        let unknowns = self.unknowns(sum).into_iter().unique().collect_vec();
        let choices = usize::try_from(total + 1).or(unsettled("a negative total"))?;
        let mut members = Vec::new();
        for values in sequences(choices, unknowns.len(), |_, _| true)? {
            let mut scope = self.clone();
            for (unknown, value) in unknowns.iter().zip(&values) {
                scope = scope.with_variable(unknown, Value::count(*value));
            }
            let left = scope.integer(sum)?;
            let is_solution = match relation {
                Relation::Less => left < total,
                Relation::AtMost => left <= total,
                _ => left == total,
            };
            if is_solution {
                members.push(values);
            }
        }
        let traits = Traits {
            entry_names: unknowns,
            ..Traits::default()
        };
        Ok(family_of(traits, members))
    }

    /// The unbound names in a linear sum, as written.
    fn unknowns(&self, expr: &Expr) -> Vec<Rc<str>> {
        let operands = match &expr.kind {
            ExprKind::Name(name) if self.look_up(name).is_none() => return vec![Rc::from(&**name)],
            ExprKind::Sum(first, terms) => chain_operands(first, terms).collect(),
            ExprKind::Product(first, factors) => chain_operands(first, factors).collect(),
            _ => Vec::new(),
        };
        operands
            .into_iter()
            .flat_map(|operand| self.unknowns(operand))
            .collect()
    }
}
