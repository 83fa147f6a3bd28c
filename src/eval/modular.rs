//! `X mod m`, where X is too large to work out: the modulus is pushed down to its huge parts.
//!
//! Taking remainders of integers commutes with `+`, `-`, `*` and natural powers. So each *huge part*
//! is replaced by its remainder, and the rest is evaluated as usual. A huge part is any count; or a
//! power, `fib` or a user's function whose exponent or argument is plainly written and large.
//! Whatever has none, or does not fit, is left to the ordinary evaluator.

use num_bigint::BigUint;

use super::object::Object;
use super::scope::Scope;
use super::sequence::{FAR_NAME, within};
use super::stop::{At, Result};
use super::written::{bare, operands};
use crate::builtins::FamilyWord;
use crate::counting::algebra::{Expression, Named, Recurrent};
use crate::counting::budget;
use crate::counting::fault::OrInternal;
use crate::counting::number::Number;
use crate::syntax::tree::{Base, Expr, ExprKind, Extent, Factor, Length, Operand, Sign, Verb};

/// Below this size the whole number is about as quick.
const LEAST_HUGE: u32 = 100_000;
const LEAST_HUGE_IN_A_LOOP: u32 = 10_000_000;
/// Up to this total, a table of sums modulo the number is quicker than any but a short recurrence.
const LARGEST_TABLED_TOTAL: u32 = 2_000_000;
const STEPS_FOR_A_SHORT_RECURRENCE: i64 = 20_000;

/// The modulus, as both kinds of number.
struct Modulus {
    number: Number,
    natural: BigUint,
}

impl Scope {
    /// If a chain such as `a * b mod m * c` has a huge part before its first `mod`: its value up to
    /// there, and how many of its links that takes.
    #[inline(never)]
    pub fn huge_remainder(
        &self,
        first: &Expr,
        rest: &[(Factor, Expr)],
    ) -> Result<Option<(Number, usize)>> {
        let mut links = rest.iter().enumerate();
        let Some((place, (Factor::Mod, modulus))) =
            links.find(|(_, (link, _))| *link != Factor::Times)
        else {
            return Ok(None);
        };
        let factors = || operands(first, rest).take(place + 1);
        let is_ordinary = self.is_in_condition() || self.is_dry_run() || self.mood.is_plain;
        if is_ordinary || !factors().any(|factor| self.has_huge_part(factor)) {
            return Ok(None);
        }
        let Some(natural) = self
            .natural_constant(modulus)
            .filter(|modulus| *modulus > BigUint::ZERO)
        else {
            return Ok(None);
        };
        let number = natural.clone().into();
        let remainder = self.remainder_of_product(factors(), &Modulus { number, natural })?;
        Ok(remainder.map(|remainder| (remainder, place + 1)))
    }

    fn natural_constant(&self, expr: &Expr) -> Option<BigUint> {
        self.value(expr).ok()?.as_number().ok()?.to_natural()
    }

    /// The value of plain arithmetic, which is quick to work out twice, if it is large.
    fn huge(&self, expr: &Expr) -> Option<BigUint> {
        if !self.is_arithmetic(expr) {
            return None;
        }
        self.natural_constant(expr)
            .filter(|size| *size >= BigUint::from(LEAST_HUGE))
    }

    /// The same for a size that needs a proof, which in a loop would be made on every pass.
    fn worth_a_proof(&self, size: &Expr) -> Option<BigUint> {
        let least = if self.locals.is_some() {
            LEAST_HUGE_IN_A_LOOP
        } else {
            LEAST_HUGE
        };
        self.huge(size).filter(|size| *size >= BigUint::from(least))
    }

    fn is_arithmetic(&self, expr: &Expr) -> bool {
        budget::deeper(|| match &bare(expr).kind {
            ExprKind::Number(_) => true,
            ExprKind::Name(name) => self
                .bound_to(name)
                .is_some_and(|object| object.constant().is_some()),
            ExprKind::Sum(first, rest) => {
                operands(first, rest).all(|term| self.is_arithmetic(term))
            }
            ExprKind::Product(first, rest) => {
                operands(first, rest).all(|part| self.is_arithmetic(part))
            }
            ExprKind::Power(base, exponent) => {
                self.is_arithmetic(base) && self.is_arithmetic(exponent)
            }
            _ => false,
        })
    }

    fn has_huge_part(&self, expr: &Expr) -> bool {
        let is_huge = |part: &Expr| self.has_huge_part(part);
        budget::deeper(|| match &bare(expr).kind {
            ExprKind::Negate(inner) => is_huge(inner),
            ExprKind::Sum(first, rest) => operands(first, rest).any(is_huge),
            ExprKind::Product(first, rest) => {
                rest.iter().all(|(link, _)| *link == Factor::Times)
                    && operands(first, rest).any(is_huge)
            }
            ExprKind::Power(base, exponent) => is_huge(base) || self.huge(exponent).is_some(),
            ExprKind::Call(name, arguments) => match &arguments[..] {
                [family] if name.text.eq_ignore_ascii_case("count") => is_huge(family),
                // A function that is building its own table needs each of its terms anyway.
                [_] if self
                    .function
                    .as_ref()
                    .is_some_and(|own| own.name == name.text) =>
                {
                    false
                }
                [argument] if self.defined_function(&name.text).is_some() => {
                    let is_likely =
                        || self.locals.is_none() || self.is_linear_or_family(&name.text);
                    self.worth_a_proof(argument).is_some() && is_likely()
                }
                [argument] => {
                    name.text.eq_ignore_ascii_case("fib") && self.huge(argument).is_some()
                }
                _ => false,
            },
            ExprKind::Family(_) => true,
            ExprKind::Name(name) => matches!(self.bound_to(name), Some(Object::Family(_))),
            ExprKind::Verb(verb) => {
                matches!(&**verb, Verb::Count(family) if self.is_family(family))
            }
            _ => false,
        })
    }

    /// The remainder of an integer, from 0. It is `None` for any other value, which the ordinary
    /// evaluator then takes, or refuses in its own words.
    fn remainder(&self, expr: &Expr, modulus: &Modulus) -> Result<Option<Number>> {
        let expr = bare(expr);
        let whole = match &expr.kind {
            _ if !self.has_huge_part(expr) => {
                let value = self.value(expr).ok();
                value.and_then(|value| value.as_integer().ok().cloned())
            }
            ExprKind::Negate(inner) => self.remainder(inner, modulus)?.map(|inner| -&inner),
            ExprKind::Sum(first, rest) => self.remainder_of_sum(first, rest, modulus)?,
            ExprKind::Product(first, rest) => {
                self.remainder_of_product(operands(first, rest), modulus)?
            }
            ExprKind::Power(base, exponent) => {
                let base = self
                    .remainder(base, modulus)?
                    .and_then(|base| base.to_natural());
                let power = base.zip(self.natural_constant(exponent));
                power.map(|(base, exponent)| base.modpow(&exponent, &modulus.natural).into())
            }
            ExprKind::Call(name, arguments) if self.defined_function(&name.text).is_none() => {
                match (name.text.eq_ignore_ascii_case("fib"), &arguments[..]) {
                    (true, [index]) => self.remainder_of_fibonacci(index, modulus)?,
                    (_, [family]) => self.remainder(family, modulus)?,
                    _ => None,
                }
            }
            ExprKind::Verb(verb) if let Verb::Count(family) = &**verb => {
                self.remainder(family, modulus)?
            }
            _ => self.remainder_of_count(expr, modulus)?,
        };
        whole
            .map(|whole| whole.modulo(&modulus.number).at(expr.span))
            .transpose()
    }

    fn remainder_of_sum(
        &self,
        first: &Expr,
        rest: &[(Sign, Expr)],
        modulus: &Modulus,
    ) -> Result<Option<Number>> {
        let mut sum = Number::ZERO;
        let rest = rest.iter().map(|(sign, term)| (*sign, term));
        for (sign, term) in std::iter::once((Sign::Plus, first)).chain(rest) {
            sum = match (sign, budget::deeper(|| self.remainder(term, modulus))?) {
                (_, None) => return Ok(None),
                (Sign::Plus, Some(term)) => &sum + &term,
                (Sign::Minus, Some(term)) => &sum - &term,
            };
        }
        Ok(Some(sum))
    }

    fn remainder_of_product<'e>(
        &self,
        factors: impl Iterator<Item = &'e Expr>,
        modulus: &Modulus,
    ) -> Result<Option<Number>> {
        let mut product = Number::ONE;
        for factor in factors {
            let Some(remainder) = budget::deeper(|| self.remainder(factor, modulus))? else {
                return Ok(None);
            };
            product = (&product * &remainder)
                .modulo(&modulus.number)
                .at(factor.span)?;
        }
        Ok(Some(product))
    }

    fn remainder_of_fibonacci(&self, index: &Expr, modulus: &Modulus) -> Result<Option<Number>> {
        let Some(far) = self.natural_constant(index) else {
            return Ok(None);
        };
        let formula = Expression::call(Named::Fibonacci, vec![Expression::name("n")]);
        let sequence = Recurrent::of(&formula, "n", 0).at(index.span)?;
        let sequence = sequence
            .or_internal("fib has a recurrence")
            .at(index.span)?;
        Ok(sequence
            .term_modulo(&far, &modulus.natural)
            .at(index.span)?
            .map(Number::from))
    }

    /// A far term if a recurrence is proved, and otherwise a count that is made modulo the number.
    fn remainder_of_count(&self, expr: &Expr, modulus: &Modulus) -> Result<Option<Number>> {
        if let Some(term) = self.remainder_by_recurrence(expr, modulus)? {
            return Ok(Some(term));
        }
        if !self.is_family(expr) {
            return Ok(None);
        }
        let Ok(Object::Family(subject)) = self.object(expr) else {
            return Ok(None);
        };
        let count = self
            .counted(&subject, expr.span)
            .count_modulo(&modulus.natural);
        Ok(Some(count.at(expr.span)?.into()))
    }

    fn remainder_by_recurrence(&self, expr: &Expr, modulus: &Modulus) -> Result<Option<Number>> {
        let Some((open, size)) = self.with_size_open(expr) else {
            return Ok(None);
        };
        let word = match &expr.kind {
            ExprKind::Family(family) => family.base.word(),
            _ => None,
        };
        if word == Some(FamilyWord::Words)
            && let Ok(Object::Family(subject)) = self.object(expr)
            && let Ok(Some(count)) = self.query(&subject).far_count_modulo(&modulus.natural)
        {
            return Ok(Some(count.into()));
        }
        let is_of_parts = matches!(
            word,
            Some(FamilyWord::Partitions | FamilyWord::Compositions)
        );
        let far_term = || self.far_term(&open, &size, &modulus.natural);
        if is_of_parts && size <= BigUint::from(LARGEST_TABLED_TOTAL) {
            return within(STEPS_FOR_A_SHORT_RECURRENCE, expr.span, || {
                far_term().ok()?
            });
        }
        far_term()
    }

    /// A count or a call with its first huge size replaced by an open name, and that size.
    fn with_size_open(&self, expr: &Expr) -> Option<(Expr, BigUint)> {
        let mut open = bare(expr).clone();
        let (place, size) = sizes_of(&mut open)
            .into_iter()
            .find_map(|place| self.worth_a_proof(place).map(|size| (place, size)))?;
        place.kind = ExprKind::Name(FAR_NAME.into());
        Some((open, size))
    }
}

/// The places in a count or a call that can make it grow exponentially.
fn sizes_of(expr: &mut Expr) -> Vec<&mut Expr> {
    use FamilyWord::*;
    let (word, operands) = match &mut expr.kind {
        ExprKind::Group(inner) => return sizes_of(inner),
        ExprKind::Call(_, arguments) => return arguments.iter_mut().collect(),
        ExprKind::Family(family) => match &mut family.base {
            Base::Given(given) => return sizes_of(given),
            Base::Spelt { word, operands } => (*word, operands),
        },
        _ => return Vec::new(),
    };
    let has_long_members = matches!(
        word,
        Words
            | Dice
            | Coins
            | Functions
            | Subsets
            | Compositions
            | Partitions
            | Distribute
            | Groups
    );
    let mut sizes = Vec::new();
    for (place, operand) in operands.iter_mut().enumerate() {
        match operand {
            Operand::Value(size) | Operand::Items(size) if place == 0 && has_long_members => {
                sizes.push(size)
            }
            Operand::Length(Length::Exactly(moves) | Length::Within(moves)) => sizes.push(moves),
            Operand::Board(board) if word != Paths => {
                if let Some(Extent::Sized { width, height }) = &mut board.extent {
                    sizes.extend([width, height]);
                }
            }
            _ => {}
        }
    }
    sizes
}
