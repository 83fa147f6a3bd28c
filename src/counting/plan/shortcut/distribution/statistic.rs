//! A measure whose values are 0, 1, 2, …, with formulas for how many members have each.

use num_bigint::BigUint;

use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::{Term, Test, Variable};
use crate::counting::number::Modulo;

pub(super) struct Statistic<'a> {
    pub largest: usize,
    spellings: Vec<Spelling<'a>>,
    /// How many members have one value.
    one: Option<Box<dyn Fn(usize) -> Result<BigUint> + 'a>>,
    /// The same for every value at once. Zeros at the end may be left out.
    row: Option<Box<dyn Fn() -> Result<Vec<BigUint>> + 'a>>,
    residues: Option<Box<Residues<'a>>>,
}

/// How many members have each of some ascending values, modulo a number.
type Residues<'a> = dyn Fn(&[usize], Modulo) -> Result<Vec<u64>> + 'a;

/// A way in which a term speaks of the statistic.
struct Spelling<'a> {
    is_it: Box<dyn Fn(&Term) -> bool + 'a>,
    /// The term is this comparison of the statistic with a number, or else the statistic itself.
    comparison: Option<(Test, usize)>,
}

impl<'a> Statistic<'a> {
    /// A statistic with no spelling and no formula yet.
    pub fn up_to(largest: usize) -> Statistic<'a> {
        Statistic {
            largest,
            spellings: Vec::new(),
            one: None,
            row: None,
            residues: None,
        }
    }

    /// Adds the terms that are the statistic.
    pub fn spelt(mut self, is_it: impl Fn(&Term) -> bool + 'a) -> Statistic<'a> {
        self.spellings.push(Spelling {
            is_it: Box::new(is_it),
            comparison: None,
        });
        self
    }

    /// Adds the terms that hold just when the statistic compares so with a number.
    pub fn tested_by(
        mut self,
        is_it: impl Fn(&Term) -> bool + 'a,
        test: Test,
        number: usize,
    ) -> Statistic<'a> {
        self.spellings.push(Spelling {
            is_it: Box::new(is_it),
            comparison: Some((test, number)),
        });
        self
    }

    /// Adds the formula for how many members have one value.
    pub fn one(self, formula: impl Fn(usize) -> Result<BigUint> + 'a) -> Statistic<'a> {
        Statistic {
            one: Some(Box::new(formula)),
            ..self
        }
    }

    /// Adds the formula for the whole distribution.
    pub fn row(self, formula: impl Fn() -> Result<Vec<BigUint>> + 'a) -> Statistic<'a> {
        Statistic {
            row: Some(Box::new(formula)),
            ..self
        }
    }

    /// Adds the formula for the remainders of the counts.
    pub fn residues(
        self,
        formula: impl Fn(&[usize], Modulo) -> Result<Vec<u64>> + 'a,
    ) -> Statistic<'a> {
        Statistic {
            residues: Some(Box::new(formula)),
            ..self
        }
    }

    /// The term, with `variable` in place of the statistic.
    pub fn restate(&self, term: &Term, variable: &Variable) -> Term {
        term.rewrite(&mut |part| {
            let spelling = self
                .spellings
                .iter()
                .find(|spelling| (spelling.is_it)(part))?;
            let value = Term::Var(variable.clone());
            Some(match spelling.comparison {
                Some((test, number)) => Term::of(test, [value, Term::number(number)]),
                None => value,
            })
        })
    }

    /// How many members have each of these values. For more than a few, the whole row is quicker.
    /// With a modulus, the counts may be right only modulo that.
    pub fn counts(&self, values: &[usize], modulus: Option<u64>) -> Result<Vec<BigUint>> {
        const FEW: usize = 3;
        if let (Some(residues), Some(modulus)) = (&self.residues, modulus) {
            let residues = residues(values, Modulo(modulus))?;
            return Ok(residues.into_iter().map(BigUint::from).collect());
        }
        match (&self.one, &self.row) {
            (Some(one), row) if row.is_none() || values.len() <= FEW => {
                let count = |value: &usize| budget::poll().and_then(|()| one(*value));
                values.iter().map(count).collect()
            }
            (_, Some(row)) => {
                let mut row = row()?;
                let count =
                    |value: &usize| row.get_mut(*value).map_or(BigUint::ZERO, std::mem::take);
                Ok(values.iter().map(count).collect())
            }
            _ => Err(Fault::internal("a statistic has a formula")),
        }
    }
}
