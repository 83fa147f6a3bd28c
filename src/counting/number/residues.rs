//! The classic counts modulo any number that fits in a word, without their whole values.

use num_bigint::BigUint;
use num_integer::Integer;

use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};

/// Arithmetic modulo a positive number. Each result is below it.
#[derive(Clone, Copy)]
pub(crate) struct Modulo(pub u64);

impl Modulo {
    pub fn of(self, number: &BigUint) -> u64 {
        (number % self.0).iter_u64_digits().sum()
    }

    /// Both must be residues already, as for `minus`.
    pub fn plus(self, a: u64, b: u64) -> u64 {
        self.minus(a, self.0 - b)
    }

    pub fn minus(self, a: u64, b: u64) -> u64 {
        if a >= b { a - b } else { a + (self.0 - b) }
    }

    pub fn times(self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.0)) as u64
    }

    /// `None` if the number shares a factor with the modulus.
    pub(super) fn inverse(self, number: u64) -> Option<u64> {
        let modulus = i128::from(self.0);
        let bezout = i128::from(number).extended_gcd(&modulus);
        (bezout.gcd == 1).then(|| bezout.x.rem_euclid(modulus) as u64)
    }

    fn one(self) -> u64 {
        1 % self.0
    }

    /// By repeated squaring.
    pub fn power(self, mut base: u64, mut exponent: usize) -> u64 {
        let mut power = self.one();
        while exponent > 0 {
            if exponent % 2 == 1 {
                power = self.times(power, base);
            }
            base = self.times(base, base);
            exponent /= 2;
        }
        power
    }

    /// The derangements of 0 to n items, by d(n) = n d(n - 1) ± 1.
    pub fn derangements(self, n: usize) -> Result<Vec<u64>> {
        reserve_words(n)?;
        let mut row = vec![self.one()];
        for size in 1..=n {
            budget::poll()?;
            let multiple = self.times(row[size - 1], size as u64);
            row.push(self.with_sign(multiple, self.one(), size));
        }
        Ok(row)
    }

    /// The permutations of n items by their inversions, up to `most` of those. Each item multiplies
    /// the row by (1 - x^item) / (1 - x), in two passes.
    pub fn mahonian_row(self, n: usize, most: usize) -> Result<Vec<u64>> {
        reserve_words(most)?;
        let mut row = vec![self.one()];
        for item in 2..=n {
            budget::poll()?;
            row.resize((row.len() + item - 1).min(most + 1), 0);
            for at in (item..row.len()).rev() {
                row[at] = self.minus(row[at], row[at - item]);
            }
            let mut sum = 0;
            for term in &mut row {
                sum = self.plus(sum, *term);
                *term = sum;
            }
        }
        row.resize(most + 1, 0);
        Ok(row)
    }

    /// For each number of targets, the functions from n things onto them. Inclusion and exclusion
    /// over the targets that are used takes a step for each.
    pub fn surjections(self, n: usize, targets: &[usize]) -> Result<Vec<u64>> {
        let most = targets.iter().fold(0, |most, targets| most.max(*targets));
        let binomials = Binomials::up_to(most, self)?;
        let power = |base: usize| budget::poll().map(|()| self.power(base as u64, n));
        let powers: Vec<u64> = (0..=most).map(power).collect::<Result<_>>()?;
        let onto = |targets: &usize| {
            let mut sum = 0;
            for (used, power) in powers[..=*targets].iter().enumerate() {
                budget::poll()?;
                let functions = self.times(binomials.of(*targets, used), *power);
                sum = self.with_sign(sum, functions, targets - used);
            }
            Ok(sum)
        };
        targets.iter().map(onto).collect()
    }

    /// `sum` plus (-1)^exponent times `term`.
    fn with_sign(self, sum: u64, term: u64, exponent: usize) -> u64 {
        if exponent.is_multiple_of(2) {
            self.plus(sum, term)
        } else {
            self.minus(sum, term)
        }
    }
}

/// Binomial coefficients modulo a number, in a few products each.
///
/// A factorial is a unit, which has an inverse, times powers of the primes of the modulus, whose
/// exponents Legendre's formula gives. So the modulus need not be prime.
pub(crate) struct Binomials {
    modulo: Modulo,
    /// The primes of the modulus that some factorial has.
    primes: Vec<usize>,
    /// The unit of each factorial, and its inverse.
    units: Vec<u64>,
    inverses: Vec<u64>,
}

impl Binomials {
    pub fn up_to(last: usize, modulo: Modulo) -> Result<Binomials> {
        reserve_words(last.saturating_mul(2))?;
        let mut primes = Vec::new();
        let mut units = vec![modulo.one()];
        for number in 1..=last {
            budget::poll()?;
            let is_new = number > 1 && without(number, &primes) == number as u64;
            if is_new && modulo.0.is_multiple_of(number as u64) {
                primes.push(number);
            }
            units.push(modulo.times(units[number - 1], without(number, &primes)));
        }
        let inverse = modulo.inverse(units[last]);
        let mut inverses = vec![inverse.or_internal("a unit has an inverse")?; last + 1];
        for number in (1..=last).rev() {
            inverses[number - 1] = modulo.times(inverses[number], without(number, &primes));
        }
        Ok(Binomials {
            modulo,
            primes,
            units,
            inverses,
        })
    }

    /// C(n, k), where k is at most n, and n is in the table.
    pub fn of(&self, n: usize, k: usize) -> u64 {
        let modulo = self.modulo;
        let inverse = modulo.times(self.inverses[k], self.inverses[n - k]);
        let mut binomial = modulo.times(self.units[n], inverse);
        for &prime in &self.primes {
            let exponent = legendre(n, prime) - legendre(k, prime) - legendre(n - k, prime);
            binomial = modulo.times(binomial, modulo.power(prime as u64, exponent));
        }
        binomial
    }
}

/// A positive number with these primes divided out.
fn without(mut number: usize, primes: &[usize]) -> u64 {
    for &prime in primes {
        while number.is_multiple_of(prime) {
            number /= prime;
        }
    }
    number as u64
}

/// How often a prime divides n!.
fn legendre(mut n: usize, prime: usize) -> usize {
    let mut exponent = 0;
    while n > 0 {
        n /= prime;
        exponent += n;
    }
    exponent
}

fn reserve_words(words: usize) -> Result<()> {
    let bytes = words as f64 * size_of::<u64>() as f64;
    budget::reserve(bytes, "the table of remainders")
}
