//! The limits on digits and memory, and stopping.

use num_bigint::BigUint;

use super::{plain_factorial, ten_to, u};
use crate::counting::budget::{Budget, Caps};
use crate::counting::fault::{Cause, Fault, Result};
use crate::counting::number::*;

fn largest(row: Result<Vec<BigUint>>) -> Result<BigUint> {
    Ok(row?.into_iter().max().unwrap())
}

/// Functions whose answers grow at least about as fast as 10^sqrt(n).
const GROWING: &[fn(&BigUint) -> Result<BigUint>] = &[
    factorial,
    double_factorial,
    |n| double_factorial(&(n + 1u8)),
    catalan,
    fibonacci,
    bell,
    motzkin,
    derangements,
    partitions,
    |n| power(&u(10), n),
    |n| power(&u(7), n),
    |n| binomial(n, &(n / 3u8)),
    |n| binomial(&(n * ten_to(30)), n),
    |n| falling(&(n * 100_000u32), n),
    |n| multinomial(&[n.clone(), u(3), n * 2u8, n.clone()]),
    |n| stirling1(n, &u(2)),
    |n| stirling1(n, &(n / 2u8)),
    |n| stirling2(n, &u(2)),
    |n| stirling2(n, &(n * 3u8 / 4u8)),
    |n| eulerian(n, &(n / 3u8)),
    |n| partitions_into(n, &(n / 4u8)),
];

type Row = fn(usize) -> Result<Vec<BigUint>>;

const ROWS: [Row; 6] = [
    binomial_row,
    stirling1_row,
    stirling2_row,
    eulerian_row,
    mahonian_row,
    partitions_row,
];

fn assert_refused<T>(outcome: Result<T>, flag: &str) {
    let fault = outcome.err().expect("a refusal");
    assert_eq!(fault.cause(), Cause::Limit);
    assert!(fault.help().unwrap().contains(flag), "{fault:?}");
}

/// The answer is given with a limit of exactly its length, and refused with one less.
fn check_both_sides(compute: impl Fn() -> Result<BigUint>) {
    let value = compute().unwrap();
    let length = value.to_string().len() as u64;
    let under = |digits| {
        Budget::new(Caps {
            digits,
            ..Caps::default()
        })
        .enter(&compute)
    };
    assert_eq!(under(length), Ok(value));
    assert_refused(under(length - 1), "--max-digits");
}

#[test]
fn the_limit_on_digits_is_exact() {
    for n in (10..90).chain([200, 300]) {
        GROWING
            .iter()
            .for_each(|function| check_both_sides(|| function(&u(n))));
        check_both_sides(|| product((1..n).map(u).collect()));
        check_both_sides(|| ratio_sum(&u(1), n as u64, |_| (u(3), u(1))));
        check_both_sides(|| {
            Ok(Number::from(u(3).pow(n as u32))
                .times(&7.into())?
                .to_natural()
                .unwrap())
        });
    }
    for n in [5, 20, 70] {
        ROWS.iter()
            .for_each(|row| check_both_sides(|| largest(row(n))));
    }
}

#[test]
fn astronomical_answers_are_refused_at_once() {
    for n in [ten_to(18), ten_to(30), ten_to(305), ten_to(400)] {
        GROWING
            .iter()
            .for_each(|function| assert_refused(function(&n), "--max-digits"));
    }
    ROWS.iter()
        .for_each(|row| assert_refused(row(usize::MAX), "--max-"));
    assert_refused(Number::ONE.decimal(usize::MAX), "--max-digits");
    assert_refused(Number::from(2).pow(&i64::MIN.into()), "--max-digits");
    let fault = power(&u(10), &ten_to(9)).unwrap_err();
    assert_eq!(
        fault.message(),
        "this number would have about 1000000001 digits, and the limit is 100000000"
    );
}

#[test]
fn tables_are_refused_before_they_fill_memory() {
    ROWS[..5]
        .iter()
        .for_each(|row| assert_refused(row(1_000_000), "--max-memory"));
    let any_length = Budget::new(Caps {
        digits: u64::MAX,
        ..Caps::default()
    });
    assert_refused(
        any_length.enter(|| power(&u(3), &ten_to(12))),
        "--max-memory",
    );
    let too_many = partitions(&(ten_to(10) + 1_u8));
    assert_eq!(too_many.map_err(|fault| fault.cause()), Err(Cause::Limit));
    assert_refused(divisors(&plain_factorial(100)), "--max-memory");
}

#[test]
fn long_work_stops_when_asked() {
    let (budget, reason) = (
        Budget::default(),
        Fault::new(Cause::Interrupted, "interrupted"),
    );
    budget.stop(reason.clone());
    for function in GROWING {
        assert_eq!(budget.enter(|| function(&u(20_000))), Err(reason.clone()));
    }
}
