//! Arithmetic, digits, primes and random numbers.

use itertools::{Itertools, iproduct};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::Zero;

use super::{arbitrary, plain_factorial, ten_to, u};
use crate::counting::fault::Cause;
use crate::counting::number::*;

#[test]
fn operations_agree_with_num_bigint() {
    let numbers = [1, 2, 63, 64, 65, 128, 129, 4095, 4096, 8191, 8193, 20_000].map(arbitrary);
    for (a, b) in iproduct!(&numbers, &numbers) {
        assert_eq!(multiply(a, b), a * b);
        assert_eq!(divide(a, b), a.div_rem(b));
        assert_eq!(gcd(&(a * 6u8), &(b * 4u8)), (a * 6u8).gcd(&(b * 4u8)));
    }
    for a in &numbers {
        assert_eq!((gcd(a, &u(0)), gcd(&u(0), a)), (a.clone(), a.clone()));
        assert_eq!(
            (isqrt(&(a * a)), isqrt(&(a * a - 1u8))),
            (a.clone(), a - 1u8)
        );
        assert_eq!(power(&(a * 12u8), &u(5)), Ok((a * 12u8).pow(5)));
    }
    for (base, exponent) in iproduct!(0..13, 0..140) {
        assert_eq!(
            power(&u(base), &u(exponent)),
            Ok(u(base).pow(exponent as u32))
        );
    }
    for n in [0, 1, 30, 500, 600, 25_000] {
        assert_eq!(product((1..=n).map(u).collect()), Ok(plain_factorial(n)));
    }
    let (a, b) = (arbitrary(400_000), arbitrary(300_000));
    assert_eq!(divide(&(multiply(&a, &b) + 7u8), &b), (a, u(7)));
}

#[test]
fn huge_common_divisors_are_found() {
    let term = |n| fibonacci(&u(n)).unwrap();
    assert!(gcd(&term(900_000), &term(899_000)) == term(1000));
    let ones = |n: usize| (u(1) << n) - 1u8;
    assert!(gcd(&ones(700_000), &ones(1_000_300)) == ones(700));
    let (a, b) = (
        power(&u(3), &u(300_000)).unwrap(),
        power(&u(7), &u(170_000)).unwrap(),
    );
    for shared in [u(1), arbitrary(100), arbitrary(500_000)] {
        assert!(gcd(&multiply(&a, &shared), &multiply(&b, &shared)) == shared);
        assert!(gcd(&multiply(&a, &shared), &shared) == shared);
    }
}

fn ratio(above: impl Into<BigInt>, below: impl Into<BigInt>) -> Number {
    BigRational::new(above.into(), below.into()).into()
}

#[test]
fn numbers_agree_with_num_rational() {
    let sizes = [
        u(0),
        u(1),
        u(2),
        u(6),
        u(1) << 63,
        (u(1) << 63) - 1u8,
        arbitrary(200) * 6u8,
    ];
    let positive =
        iproduct!(&sizes, &sizes[1..]).map(|(above, below)| ratio(above.clone(), below.clone()));
    let numbers = positive
        .flat_map(|number| [-&number, number])
        .unique()
        .collect_vec();
    for (a, b) in iproduct!(&numbers, &numbers) {
        let (x, y) = (a.to_ratio(), b.to_ratio());
        assert_eq!(
            [a + b, a - b, a * b],
            [&x + &y, &x - &y, &x * &y].map(Number::from)
        );
        assert_eq!(a.times(b), Ok(a * b));
        assert_eq!((a.cmp(b), a == b), (x.cmp(&y), x == y));
        assert_eq!(a.over(b).ok(), (!y.is_zero()).then(|| (&x / &y).into()));
        assert_eq!(
            a.modulo(b).ok(),
            (!y.is_zero()).then(|| (&x - &y * (&x / &y).floor()).into())
        );
    }
    for (a, exponent) in iproduct!(&numbers, [-3i32, -2, 0, 1, 2, 63, 64]) {
        let x = a.to_ratio();
        assert_eq!(
            (a.floor(), a.ceil(), a.to_string()),
            (x.floor().into(), x.ceil().into(), x.to_string())
        );
        assert_eq!(
            a.pow(&exponent.into()).ok(),
            (exponent >= 0 || !x.is_zero()).then(|| x.pow(exponent).into())
        );
    }
    assert_eq!(
        ratio(4, 1).pow(&ratio(1, 2)).map_err(|fault| fault.cause()),
        Err(Cause::Undefined)
    );
    assert_eq!(
        ratio(-1, 1).pow(&(ten_to(400) + 1u8).into()),
        Ok(ratio(-1, 1))
    );
}

#[test]
fn fractions_with_long_continued_fractions_compare_and_hash() {
    let [a, b, c] = [100_000, 100_001, 100_002].map(|n| Number::from(fibonacci(&u(n)).unwrap()));
    let (below, above) = (c.over(&b).unwrap(), b.over(&a).unwrap());
    assert!(below < above);
    assert_eq!([&below, &above, &below].into_iter().unique().count(), 2);
}

#[test]
fn decimals_round_halves_away_from_zero() {
    let cases = [
        (1, 8, 2, "0.13"),
        (-1, 8, 2, "-0.13"),
        (-1, 30, 1, "0.0"),
        (5, 2, 0, "3"),
        (-1, 3, 0, "0"),
    ];
    for (above, below, places, text) in cases
        .into_iter()
        .chain([(1999, 200, 2, "10.00"), (1, 300, 4, "0.0033")])
    {
        assert_eq!(ratio(above, below).decimal(places).unwrap(), text);
    }
}

#[test]
fn decimal_text_goes_both_ways() {
    for n in [
        1, 64, 3300, 3400, 4095, 4096, 39_800, 39_900, 79_800, 100_000,
    ]
    .map(arbitrary)
    {
        assert_eq!(to_decimal(&n), n.to_string());
        assert_eq!(from_decimal(&n.to_string()), Some(n));
    }
    let huge = power(&u(10), &u(900_000)).unwrap();
    for (n, text) in [
        (&huge - 1u8, "9".repeat(900_000)),
        (huge + 7u8, format!("1{}7", "0".repeat(899_999))),
    ] {
        assert!(to_decimal(&n) == text && from_decimal(&text) == Some(n));
    }
    assert_eq!(
        ["", "+1", "1_0", "٣", "007"].map(from_decimal),
        [None, None, None, None, Some(u(7))]
    );
}

#[test]
fn digits_are_repeated_remainders() {
    let numbers = [
        u(0),
        u(9),
        u(10),
        u(1) << 64,
        ten_to(32),
        ten_to(32) - 1u8,
        arbitrary(3000),
    ];
    for (n, base) in iproduct!(&numbers, &[u(2), u(10), u(257), ten_to(30)]) {
        let leading =
            std::iter::successors(Some(n.clone()), |rest| (rest >= base).then(|| rest / base));
        assert!(
            leading
                .map(|rest| rest % base)
                .eq(digits(n, base).unwrap().into_iter().rev())
        );
    }
    assert!(digits(&u(5), &u(1)).is_err());
}

#[test]
fn mixed_radix_is_horners_rule() {
    let falling = [0, 1, 5, 200, 25_000].map(|n| (1..=n).rev().collect_vec());
    for radices in falling.iter().chain(&[vec![u128::MAX; 30], vec![1; 3000]]) {
        let places = radices.iter().map(|radix| radix / 3 * 2).collect_vec();
        let index = places
            .iter()
            .zip(radices)
            .fold(u(0), |index, (&digit, &radix)| index * radix + digit);
        assert_eq!(to_mixed_radix(&index, radices).as_ref(), Ok(&places));
        assert_eq!(from_mixed_radix(&places, radices), Ok(index));
    }
    assert!(to_mixed_radix(&u(6), &[3, 2]).is_err());
}

#[test]
fn small_factors_agree_with_trial_division() {
    for n in 1..2500 {
        let plain = (1..=n).filter(|d| n % d == 0).map(u).collect_vec();
        assert_eq!(is_prime(&u(n)), Ok(plain.len() == 2));
        assert_eq!(divisors(&u(n)), Ok(plain));
        assert_eq!(
            totient(n as u64),
            (1..=n).filter(|k| k.gcd(&n) == 1).count() as u64
        );
    }
    assert!(is_prime(&u(0)) == Ok(false) && divisors(&u(0)).is_err());
}

#[test]
fn large_primes_are_told_from_strong_pseudoprimes() {
    // OEIS A014233.
    let words = [
        2047,
        1373653,
        25326001,
        3215031751,
        2152302898747,
        341550071728321,
        3825123056546413051u128,
    ];
    for n in words
        .into_iter()
        .chain([318665857834031151167461, 3317044064679887385961981])
    {
        assert_eq!(is_prime(&n.into()), Ok(false), "{n}");
    }
    // Every 2^p - 1 passes the strong test to base 2, so these try the Lucas test. OEIS A000043.
    let mersenne = (2..700)
        .filter(|&p| is_prime(&((u(1) << p) - 1u8)).unwrap())
        .collect_vec();
    assert_eq!(
        mersenne,
        [2, 3, 5, 7, 13, 17, 19, 31, 61, 89, 107, 127, 521, 607]
    );
    // The first prime after each power of ten. OEIS A033873.
    for (exponent, gap) in [(18, 3), (20, 39), (24, 7), (25, 13), (30, 57), (100, 267)] {
        assert_eq!(
            (0..).find(|&gap| is_prime(&(ten_to(exponent) + u(gap))).unwrap()),
            Some(gap)
        );
    }
}

#[test]
fn large_numbers_are_factorised() {
    let count = |n: BigUint| divisors(&n).unwrap().len();
    assert_eq!(
        [ten_to(18), ten_to(40), plain_factorial(20)].map(count),
        [361, 1681, 41040]
    );
    assert_eq!(
        [u(2053).pow(5), u(65537).pow(7), (ten_to(18) + 3u8).pow(2)].map(count),
        [6, 8, 3]
    );
    for (p, q) in [
        (u(2053), u(2063)),
        (u(999_999_937), u(1_000_000_007)),
        (u(1_000_003), ten_to(30) + 57u8),
    ] {
        assert_eq!(
            divisors(&(&p * &q)),
            Ok(vec![u(1), p.clone(), q.clone(), p * q])
        );
    }
    assert_eq!(
        totient(999_999_937 * 1_000_000_007),
        999_999_936 * 1_000_000_006
    );
}

/// The values come from a Python program that follows the comments on [`Random`], with its own
/// ChaCha20.
#[test]
fn seeds_are_pinned() {
    let bounds = [
        u(1) << 32,
        u(6),
        u(1),
        u(6),
        (u(1) << 32) + 1u8,
        ten_to(30),
        u(52),
    ];
    let cases = [
        (
            0.into(),
            "2917185654 0 0 0 451775904 598321978992702816116716435339 42",
        ),
        (
            42.into(),
            "3388395602 3 0 3 2849267451 942772208985195790149134239636 51",
        ),
        (
            (-7).into(),
            "1663996910 5 0 0 2121977441 802767940977302339633876842971 47",
        ),
        (
            BigInt::from(10).pow(200),
            "1404932723 1 0 4 633715605 813412936439634805005171163074 28",
        ),
    ];
    for (seed, drawn) in cases {
        let mut random = Random::seeded(&seed);
        assert_eq!(
            bounds.iter().map(|bound| random.below(bound)).join(" "),
            drawn
        );
    }
    assert_ne!(
        Random::unseeded().below(&ten_to(40)),
        Random::unseeded().below(&ten_to(40))
    );
}
