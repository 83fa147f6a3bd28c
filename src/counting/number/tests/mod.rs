//! Each function against its plain definition, on both sides of every size at which its method
//! changes.

mod arithmetic;
mod counts;
mod limits;

use num_bigint::BigUint;

fn u(n: usize) -> BigUint {
    n.into()
}

fn ten_to(exponent: u32) -> BigUint {
    u(10).pow(exponent)
}

fn plain_factorial(n: usize) -> BigUint {
    (1..=n).map(u).product()
}

/// A number of exactly this many bits, the same in every run.
fn arbitrary(bits: usize) -> BigUint {
    let top = u(1) << (bits - 1);
    super::Random::seeded(&bits.into()).below(&top) + top
}
