//! How a formula follows from a recurrence, in sentences.

use itertools::Itertools;

use super::modes::{Modes, Root, linear_root};
use super::quotient::{X, rational};
use super::speller::{Speller, differences};
use crate::counting::algebra::attempt::{attempt, found, require};
use crate::counting::algebra::expression::Expression;
use crate::counting::algebra::rational::{Factor, Univariate};
use crate::counting::algebra::recurrent::Recurrent;
use crate::counting::fault::Result;
use crate::counting::number::Number;

/// No more first terms are quoted than this.
const MOST_QUOTED: usize = 8;

impl Recurrent {
    /// The recurrence, and how it is solved.
    pub fn working(&self, name: &str) -> Result<Vec<String>> {
        Ok(attempt(|| self.shortened()?.sentences(name))?.unwrap_or_default())
    }

    fn sentences(&self, name: &str) -> Result<Vec<String>> {
        let mut sentences = vec![format!(
            "From {name} = {} on, {}.",
            self.rule_from(),
            self.rule(name)?
        )];
        match self.constants() {
            Some(_) if self.order() == 0 => {}
            Some(constants) => {
                sentences.extend(characteristic(&constants.reversed(), name)?);
                sentences.push(self.about_first_terms(name));
                if let Some(fractions) = found(self.partial_fractions())? {
                    sentences.push(format!("In partial fractions, the series is {fractions}."));
                }
            }
            None if self.order() == 1 => sentences.push(format!(
                "Each term is the one before times a ratio of polynomials in {name}, so multiply \
                 those ratios together."
            )),
            None => sentences.push(format!(
                "A formula that meets this recurrence, and agrees up to {name} = {}, agrees for \
                 every {name}.",
                self.rule_from() - 1
            )),
        }
        Ok(sentences)
    }

    fn about_first_terms(&self, name: &str) -> String {
        let regular = &self.first_terms()[self.first_terms().len() - self.order()..];
        let from = self.regular_from();
        match regular {
            [only] => format!("The term {only}, at {name} = {from}, fixes the multiple."),
            _ if regular.len() > MOST_QUOTED => {
                format!(
                    "The {} terms from {name} = {from} fix the multiples.",
                    regular.len()
                )
            }
            _ => {
                let terms = regular.iter().join(", ");
                format!("The terms {terms}, from {name} = {from}, fix the multiples.")
            }
        }
    }

    /// The series as multiples of 1 / (1 - r x)^j, whose terms are C(n + j - 1, j - 1) r^n. It
    /// declines unless there are several, and nothing else.
    fn partial_fractions(&self) -> Result<String> {
        let sequence = self.padded()?;
        let modes = Modes::of(&sequence)?;
        require(modes.from == 0 && modes.pairs.is_empty() && modes.classes.is_empty())?;
        let mut fractions = Vec::new();
        for power in &modes.powers {
            // At n = -1 - m, the term C(n + j, j) is (-1)^j C(m, j).
            let mirrored = differences(&power.multiple.composed(&Univariate::linear(-1, -1)));
            let below = X.ascending(&Univariate::new([Number::ONE, -&power.root]));
            for (j, multiple) in mirrored.nonzero_terms() {
                let multiple = multiple * &Number::from(-1).pow(&j.into())?;
                fractions.push(Expression::from(multiple) * below.clone().pow(-1 - j as i64));
            }
        }
        require(fractions.len() > 1)?;
        let whole = rational(&sequence.rational_series()?)?;
        Ok(format!("{whole} = {}", Expression::sum(fractions)))
    }
}

/// The characteristic equation, and what each of its factors gives.
fn characteristic(polynomial: &Univariate, name: &str) -> Result<Vec<String>> {
    let unknown = Speller {
        name: if name == "r" { "t" } else { "r" },
        from: 0,
    };
    let factors = polynomial.factors()?;
    let whole = unknown.descending(&polynomial.primitive()?);
    let power = |factor: &Factor| {
        unknown
            .descending(&factor.polynomial)
            .pow(factor.times as i64)
    };
    let product = Expression::product(factors.iter().map(power));
    let mut equation = format!("The characteristic equation is {whole} = 0");
    if product != whole {
        equation += &format!(", that is, {product} = 0");
    }
    let mut sentences = vec![equation + "."];
    let periods = factors.iter().filter_map(|factor| factor.period);
    let period = periods.fold(1_usize, |a, b| num_integer::lcm(a, b).min(1 << 20));
    for factor in factors
        .iter()
        .filter(|factor| period <= 2 || factor.period.is_none())
    {
        sentences.push(about_roots(factor, unknown, name)?);
    }
    if period > 2 {
        sentences.push(format!(
            "The roots of unity give a polynomial for each remainder of {name} modulo {period}."
        ));
    }
    Ok(sentences)
}

fn about_roots(factor: &Factor, unknown: Speller, name: &str) -> Result<String> {
    let multiple = match factor.times {
        1 => "a multiple of".to_owned(),
        times => format!("a polynomial of degree {} in {name} times", times - 1),
    };
    let repeated = match factor.times {
        1 => String::new(),
        2 => ", taken twice,".to_owned(),
        times => format!(", taken {times} times,"),
    };
    if factor.period == Some(1) {
        let polynomial = match factor.times {
            1 => "a constant".to_owned(),
            times => format!("a polynomial of degree {} in {name}", times - 1),
        };
        return Ok(format!("The root 1{repeated} gives {polynomial}."));
    }
    if let Some(root) = linear_root(factor) {
        let power = Expression::from(root.clone()).pow(Expression::name(name));
        return Ok(format!(
            "The root {root}{repeated} gives {multiple} {power}."
        ));
    }
    Ok(match found(Root::of(&factor.polynomial))? {
        Some(root) => format!(
            "The roots {} and {}{repeated} each give {multiple} that root to the power {name}.",
            root.formula(1)?,
            root.formula(-1)?
        ),
        None => format!(
            "The roots of {} are neither rational nor real roots of quadratics.",
            unknown.descending(&factor.polynomial)
        ),
    })
}
