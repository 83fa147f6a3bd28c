//! The functions that a formula may call, with the meanings that the language gives them.

use num_bigint::BigUint;

use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::{self, Number};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Named {
    Factorial,
    DoubleFactorial,
    /// `C(n, k)`, for a natural n.
    Binomial,
    /// `binomial(a, k)`, for any rational a.
    GeneralBinomial,
    Falling,
    Catalan,
    Fibonacci,
    Bell,
    Motzkin,
    Derangements,
    Stirling1,
    Stirling2,
    Eulerian,
    Floor,
    Ceil,
    Abs,
    Mod,
    Min,
    Max,
    Gcd,
    Sqrt,
    Exp,
    Log,
    /// `[a, b, c][n mod 3 + 1]`, whose arguments are n and then the entries.
    Cycle,
}

/// Counts that are looked up by natural numbers.
enum Table {
    Sequence(Sequence),
    Triangle(Triangle),
}

type Sequence = fn(&BigUint) -> Result<BigUint>;
type Triangle = fn(&BigUint, &BigUint) -> Result<BigUint>;

/// Those that are written as a word before their arguments.
const WORDS: &[(&str, Named)] = &[
    ("factorial", Named::Factorial),
    ("C", Named::Binomial),
    ("choose", Named::Binomial),
    ("binomial", Named::GeneralBinomial),
    ("P", Named::Falling),
    ("catalan", Named::Catalan),
    ("fib", Named::Fibonacci),
    ("bell", Named::Bell),
    ("motzkin", Named::Motzkin),
    ("derangements", Named::Derangements),
    ("stirling1", Named::Stirling1),
    ("stirling2", Named::Stirling2),
    ("eulerian", Named::Eulerian),
    ("floor", Named::Floor),
    ("ceil", Named::Ceil),
    ("abs", Named::Abs),
    ("min", Named::Min),
    ("max", Named::Max),
    ("gcd", Named::Gcd),
    ("sqrt", Named::Sqrt),
    ("exp", Named::Exp),
    ("log", Named::Log),
];

impl Named {
    /// The function of this name, in any letter case.
    pub fn spelt(name: &str) -> Option<Named> {
        let mut words = WORDS.iter();
        let (_, named) = words.find(|(word, _)| word.eq_ignore_ascii_case(name))?;
        Some(*named)
    }

    /// Its name, unless it is written with signs.
    pub fn word(self) -> Option<&'static str> {
        let (word, _) = WORDS.iter().find(|(_, named)| *named == self)?;
        Some(word)
    }

    /// How many arguments it takes, if it is a sequence or a triangle of counts.
    pub fn indices(self) -> Option<usize> {
        self.table().map(|table| match table {
            Table::Sequence(_) => 1,
            Table::Triangle(_) => 2,
        })
    }

    fn table(self) -> Option<Table> {
        Some(match self {
            Named::Factorial => Table::Sequence(number::factorial),
            Named::DoubleFactorial => Table::Sequence(number::double_factorial),
            Named::Catalan => Table::Sequence(number::catalan),
            Named::Fibonacci => Table::Sequence(number::fibonacci),
            Named::Bell => Table::Sequence(number::bell),
            Named::Motzkin => Table::Sequence(number::motzkin),
            Named::Derangements => Table::Sequence(number::derangements),
            Named::Binomial => Table::Triangle(number::binomial),
            Named::Falling => Table::Triangle(number::falling),
            Named::Stirling1 => Table::Triangle(number::stirling1),
            Named::Stirling2 => Table::Triangle(number::stirling2),
            Named::Eulerian => Table::Triangle(number::eulerian),
            _ => return None,
        })
    }

    pub fn apply(self, arguments: &[Number]) -> Result<Number> {
        match (self, arguments) {
            (Named::DoubleFactorial, [Number::Small(-1)]) => Ok(Number::ONE),
            (_, [n]) if let Some(Table::Sequence(sequence)) = self.table() => of_one(sequence, n),
            (_, [n, k]) if let Some(Table::Triangle(triangle)) = self.table() => {
                of_two(triangle, n, k)
            }
            (Named::GeneralBinomial, [a, k]) => general_binomial(a, k),
            (Named::Floor, [x]) => Ok(x.floor()),
            (Named::Ceil, [x]) => Ok(x.ceil()),
            (Named::Abs, [x]) => Ok(x.abs()),
            (Named::Mod, [x, modulus]) => x.modulo(modulus),
            (Named::Min, [first, rest @ ..]) => Ok(rest.iter().fold(first, Ord::min).clone()),
            (Named::Max, [first, rest @ ..]) => Ok(rest.iter().fold(first, Ord::max).clone()),
            (Named::Gcd, [_, ..]) => gcd(arguments),
            (Named::Sqrt, [x]) => rational_power(x, &Number::ONE.over(&2.into())?),
            (Named::Exp, [Number::Small(0)]) => Ok(Number::ONE),
            (Named::Log, [Number::Small(1)]) => Ok(Number::ZERO),
            (Named::Exp | Named::Log, [_]) => Err(Fault::undefined("this is not an exact number")),
            (Named::Cycle, [n, entries @ ..]) => {
                let place = n.modulo(&entries.len().into())?.to_i128();
                let entry = place.and_then(|place| entries.get(place as usize));
                entry.cloned().ok_or_else(|| not_an_integer(n))
            }
            _ => Err(Fault::mistake("wrong number of arguments")),
        }
    }
}

/// `base^exponent` for any rational exponent, if the result is rational.
pub(in crate::counting::algebra) fn rational_power(
    base: &Number,
    exponent: &Number,
) -> Result<Number> {
    if exponent.is_integer() || *base == Number::ONE {
        return base.pow(&exponent.floor());
    }
    let irrational = || Fault::undefined(format!("({base})^({exponent}) is not a rational number"));
    let (power, degree) = exponent.to_ratio().into_raw();
    let degree = u32::try_from(degree).map_err(|_| irrational())?;
    if base.is_negative() && degree % 2 == 0 {
        return Err(irrational());
    }
    let (above, below) = base.to_ratio().into_raw();
    let root = Number::from(above.nth_root(degree)).over(&below.nth_root(degree).into())?;
    if root.pow(&u64::from(degree).into())? != *base {
        return Err(irrational());
    }
    root.pow(&power.into())
}

/// a (a - 1) … (a - k + 1) / k!, which is 0 for a negative k.
fn general_binomial(a: &Number, k: &Number) -> Result<Number> {
    if a.is_integer() && !a.is_negative() {
        return of_two(number::binomial, a, k);
    }
    if integer(k)?.is_negative() {
        return Ok(Number::ZERO);
    }
    if a.is_integer() {
        let size = of_two(number::binomial, &(&(k - a) - &Number::ONE), k)?;
        return Ok(&size * &Number::from(-1).pow(k)?);
    }
    let factors = number::to_length(natural(k)?, "a binomial coefficient")?;
    let (above, below) = a.to_ratio().into_raw();
    let height = number::log10(above.magnitude().max(below.magnitude()));
    number::check_digits(height * factors as f64 + number::log10_factorial(factors as f64))?;
    let mut sizes = Vec::new();
    let mut is_negative = false;
    for taken in 0..factors {
        budget::poll()?;
        let factor = &above - &below * taken;
        is_negative ^= factor.sign() == num_bigint::Sign::Minus;
        sizes.push(factor.into_parts().1);
    }
    let size = Number::from(number::product(sizes)?)
        .over(&Number::from(below).pow(k)?)?
        .over(&of_one(number::factorial, k)?)?;
    Ok(if is_negative { -&size } else { size })
}

fn of_one(sequence: Sequence, n: &Number) -> Result<Number> {
    sequence(&natural(n)?).map(Number::from)
}

/// An entry of a triangle, which is 0 where k is negative.
fn of_two(triangle: Triangle, n: &Number, k: &Number) -> Result<Number> {
    let n = natural(n)?;
    match integer(k)?.to_natural() {
        Some(k) => triangle(&n, &k).map(Number::from),
        None => Ok(Number::ZERO),
    }
}

fn gcd(integers: &[Number]) -> Result<Number> {
    let mut gcd = BigUint::ZERO;
    for next in integers {
        gcd = number::gcd(&gcd, &natural(&next.abs())?);
    }
    Ok(gcd.into())
}

pub(super) fn integer(number: &Number) -> Result<&Number> {
    if !number.is_integer() {
        return Err(not_an_integer(number));
    }
    Ok(number)
}

fn natural(number: &Number) -> Result<BigUint> {
    integer(number)?.to_natural().ok_or_else(|| {
        Fault::undefined(format!(
            "this is not defined for a negative number, such as {number}"
        ))
    })
}

fn not_an_integer(number: &Number) -> Fault {
    Fault::undefined(format!("expected an integer, but found {number}"))
}
