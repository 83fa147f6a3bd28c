//! All the rational roots of a polynomial. Proofs rely on none being missed.

use num_bigint::BigInt;
use num_integer::Integer;

use super::division::whole;
use super::ring::Univariate;
use crate::counting::algebra::attempt::OrDecline;
use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::number::{self, Number};

const FIRST_PRIME: u32 = 101;

impl Univariate {
    /// The different rational roots, ascending, by Loos's p-adic method.
    ///
    /// Take a prime modulo which every root is simple. A rational root is then one of those, and
    /// Newton's iteration lifts each until the modulus is large enough to read the fraction off.
    pub fn rational_roots(&self) -> Result<Vec<Number>> {
        match &self[..] {
            [] | [_] => return Ok(Vec::new()),
            [constant, slope] => return Ok(vec![-&constant.over(slope)?]),
            _ => {}
        }
        let squarefree = self.over(&self.gcd(&self.derivative())?)?.primitive()?;
        let integers = Integers::of(&squarefree)?;
        let (prime, residues) = integers.simple_roots()?;
        let mut roots = Vec::new();
        for residue in residues {
            let candidate = integers.lifted(residue, prime)?;
            if squarefree.at(&candidate).is_zero() {
                roots.push(candidate);
            }
        }
        roots.sort();
        Ok(roots)
    }

    /// The least integer from `from` on that is past every integer root.
    pub fn past_roots(&self, from: i64) -> Result<i64> {
        let mut roots = self.rational_roots()?.into_iter();
        match roots.rfind(|root| root.is_integer() && *root >= from.into()) {
            Some(last) => (&last + &Number::ONE).to_i64().or_decline(),
            None => Ok(from),
        }
    }
}

/// A squarefree polynomial with integer coefficients, and its derivative.
struct Integers {
    value: Vec<BigInt>,
    slope: Vec<BigInt>,
    leading: BigInt,
}

impl Integers {
    fn of(polynomial: &Univariate) -> Result<Integers> {
        let integers = |p: &Univariate| p.iter().map(whole).collect::<Result<Vec<BigInt>>>();
        Ok(Integers {
            value: integers(polynomial)?,
            slope: integers(&polynomial.derivative())?,
            leading: whole(&polynomial.leading())?,
        })
    }

    /// A prime that keeps the degree and repeats no root, with the roots modulo it. Only the
    /// divisors of the discriminant and of the leading coefficient fail.
    fn simple_roots(&self) -> Result<(u32, Vec<u32>)> {
        for prime in FIRST_PRIME.. {
            if !number::is_prime(&prime.into())? || self.leading.is_multiple_of(&prime.into()) {
                continue;
            }
            let [value, slope] = [&self.value, &self.slope].map(|p| residues(p, prime));
            let roots: Vec<u32> = (0..prime).filter(|x| vanishes(&value, *x, prime)).collect();
            if !roots.iter().any(|root| vanishes(&slope, *root, prime)) {
                return Ok((prime, roots));
            }
            budget::poll()?;
        }
        None.or_internal("some prime keeps the roots of a squarefree polynomial apart")
    }

    /// The only rational that can be a root with this residue. By Cauchy's bound, a root times
    /// the leading coefficient is an integer no larger than the sum of the coefficients' sizes.
    fn lifted(&self, residue: u32, prime: u32) -> Result<Number> {
        let bound: num_bigint::BigUint = self.value.iter().map(BigInt::magnitude).sum();
        let mut root = BigInt::from(residue);
        let mut modulus = BigInt::from(prime);
        while modulus.bits() <= bound.bits() + 1 {
            budget::poll()?;
            modulus = &modulus * &modulus;
            let inverse = value_modulo(&self.slope, &root, &modulus).modinv(&modulus);
            let inverse = inverse.or_internal("a simple root has a slope")?;
            let step = value_modulo(&self.value, &root, &modulus) * inverse;
            root = (root - step).mod_floor(&modulus);
        }
        let half: BigInt = &modulus / 2;
        let multiple = (root * &self.leading + &half).mod_floor(&modulus) - half;
        Number::from(multiple).over(&self.leading.clone().into())
    }
}

fn residues(coefficients: &[BigInt], prime: u32) -> Vec<u64> {
    let residue = |term: &BigInt| term.mod_floor(&prime.into()).iter_u64_digits().sum();
    coefficients.iter().map(residue).collect()
}

fn vanishes(residues: &[u64], x: u32, prime: u32) -> bool {
    let step = |higher, term| (higher * u64::from(x) + term) % u64::from(prime);
    residues.iter().rfold(0, step) == 0
}

fn value_modulo(coefficients: &[BigInt], x: &BigInt, modulus: &BigInt) -> BigInt {
    let step = |higher: BigInt, term| Integer::mod_floor(&(higher * x + term), modulus);
    coefficients.iter().rfold(BigInt::ZERO, step)
}
