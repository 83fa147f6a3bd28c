//! The counting functions against their recurrences.

use itertools::Itertools;
use num_bigint::BigUint;

use super::{plain_factorial, ten_to, u};
use crate::counting::fault::Result;
use crate::counting::number::*;

/// Rows of T(n, k) = a T(n - 1, k) + b T(n - 1, k - 1), each as far as the column `last`.
fn triangle(
    rows: usize,
    last: usize,
    weights: fn(usize, usize) -> (usize, usize),
) -> Vec<Vec<BigUint>> {
    let mut all = vec![vec![u(1)]];
    for n in 1..rows {
        let above = |k: usize| all[n - 1].get(k).cloned().unwrap_or_default();
        let entry = |k| above(k) * weights(n, k).0 + above(k.wrapping_sub(1)) * weights(n, k).1;
        all.push((0..=n.min(last)).map(entry).collect());
    }
    all
}

type Entry = fn(&BigUint, &BigUint) -> Result<BigUint>;

fn check_triangle(rows: &[Vec<BigUint>], entry: Entry, row: fn(usize) -> Result<Vec<BigUint>>) {
    for (n, expected) in rows
        .iter()
        .enumerate()
        .filter(|&(n, _)| n < 70 || n % 65 == 0)
    {
        assert_eq!(row(n).as_ref(), Ok(expected), "row {n}");
        for k in 0..n + 3 {
            assert_eq!(
                entry(&u(n), &u(k)),
                Ok(expected.get(k).cloned().unwrap_or_default()),
                "({n}, {k})"
            );
        }
    }
}

#[test]
fn triangles_follow_their_recurrences() {
    check_triangle(&triangle(600, 600, |_, _| (1, 1)), binomial, binomial_row);
    check_triangle(
        &triangle(140, 140, |n, _| (n - 1, 1)),
        stirling1,
        stirling1_row,
    );
    check_triangle(&triangle(200, 200, |_, k| (k, 1)), stirling2, stirling2_row);
    let mut descents = triangle(140, 140, |n, k| (k + 1, n - k));
    descents
        .iter_mut()
        .skip(1)
        .for_each(|row| row.truncate(row.len() - 1));
    check_triangle(&descents, eulerian, eulerian_row);
    for (k, expected) in triangle(1501, 6, |n, _| (n - 1, 1))[1500]
        .iter()
        .enumerate()
    {
        assert_eq!(stirling1(&u(1500), &u(k)).as_ref(), Ok(expected));
    }
}

#[test]
fn factorials_are_plain_products() {
    for n in (0..300).chain([4159, 4160, 5000]) {
        assert_eq!(factorial(&u(n)), Ok(plain_factorial(n)));
        assert_eq!(
            double_factorial(&u(n)),
            Ok((1..=n).rev().step_by(2).map(u).product())
        );
        for k in [0, 1, 7, 30, 63, 64, 65, 256] {
            let plain: BigUint = (0..k).map(|i| u(n.saturating_sub(i))).product();
            assert_eq!(binomial(&u(n), &u(k)), Ok(&plain / plain_factorial(k)));
            assert_eq!(falling(&u(n), &u(k)), Ok(plain));
        }
    }
    for parts in (0..4).flat_map(|length| {
        [0, 1, 2, 9, 70, 400]
            .into_iter()
            .combinations_with_replacement(length)
    }) {
        let orders: BigUint = parts.iter().copied().map(plain_factorial).product();
        let expected = plain_factorial(parts.iter().sum()) / orders;
        assert_eq!(
            multinomial(&parts.into_iter().map(u).collect_vec()),
            Ok(expected)
        );
    }
}

/// Values from PARI/GP, modulo 10^9 + 7.
#[test]
fn large_values_agree_with_pari() {
    let cases = [
        (factorial(&u(400_000)), 559805077),
        (binomial(&u(1_000_000), &u(500_000)), 996692777),
        (binomial(&ten_to(30), &u(3000)), 970853617),
        (fibonacci(&u(2_000_001)), 420992894),
        (partitions(&u(10_000)), 17783467),
        (stirling1(&u(700), &u(300)), 98988046),
        (stirling2(&u(2000), &u(700)), 509202863),
        (derangements(&u(30_000)), 729465702),
    ];
    for (value, residue) in cases {
        assert_eq!(value.unwrap() % 1_000_000_007u32, u(residue));
    }
}

fn check_sequence(
    function: fn(&BigUint) -> Result<BigUint>,
    start: &[usize],
    next: impl Fn(&[BigUint]) -> BigUint,
) {
    let mut terms = start.iter().copied().map(u).collect_vec();
    while terms.len() < 300 {
        terms.push(next(&terms));
    }
    for (n, term) in terms.into_iter().enumerate() {
        assert_eq!(function(&u(n)), Ok(term), "term {n}");
    }
}

#[test]
fn sequences_follow_their_recurrences() {
    let convolved = |t: &[BigUint]| {
        t.iter()
            .zip(t.iter().rev())
            .map(|(a, b)| a * b)
            .sum::<BigUint>()
    };
    check_sequence(catalan, &[1], convolved);
    check_sequence(motzkin, &[1], |t| {
        &t[t.len() - 1] + convolved(&t[..t.len() - 1])
    });
    check_sequence(fibonacci, &[0, 1], |t| &t[t.len() - 1] + &t[t.len() - 2]);
    check_sequence(derangements, &[1, 0], |t| {
        (&t[t.len() - 1] + &t[t.len() - 2]) * (t.len() - 1)
    });
    let blocks = triangle(300, 300, |_, k| (k, 1));
    check_sequence(bell, &[1], |t| blocks[t.len()].iter().sum());
}

#[test]
fn partitions_follow_their_recurrence() {
    let mut rows = vec![vec![u(1)]];
    for n in 1..530 {
        let at = |n: usize, k: usize| rows[n].get(k).cloned().unwrap_or_default();
        rows.push(
            (0..=n)
                .map(|k| {
                    if k == 0 {
                        u(0)
                    } else {
                        at(n - 1, k - 1) + at(n - k, k)
                    }
                })
                .collect(),
        );
    }
    check_triangle(&rows[..270], partitions_into, partitions_row);
    for (n, row) in rows.iter().enumerate() {
        assert_eq!(partitions(&u(n)), Ok(row.iter().sum()));
        assert!(
            row.iter()
                .take(9)
                .enumerate()
                .all(|(k, count)| partitions_into(&u(n), &u(k)).as_ref() == Ok(count))
        );
    }
}

#[test]
fn mahonian_numbers_count_inversions() {
    for n in 0..8 {
        let inversions = |order: Vec<usize>| -> usize {
            (0..n)
                .map(|i| order[..i].iter().filter(|&&a| a > order[i]).count())
                .sum()
        };
        let counts = (0..n).permutations(n).map(inversions).counts();
        assert_eq!(
            mahonian_row(n),
            Ok((0..counts.len()).map(|k| u(counts[&k])).collect())
        );
    }
}

#[test]
fn ratio_sums_add_up_a_row_of_binomials() {
    for n in [0, 1, 2, 50, 700, 20_000] {
        let ratio = |s| (BigUint::from(n - s), BigUint::from(s + 1));
        assert_eq!(ratio_sum(&u(3), n + 1, ratio), Ok(u(3) << n));
        assert_eq!(ratio_sum(&u(3), n, ratio), Ok((u(3) << n) - 3u8));
        assert_eq!(ratio_sum(&u(3), u64::MAX, ratio), Ok(u(3) << n));
    }
    assert!(ratio_sum(&u(1), 2, |_| (u(1), u(0))).is_err());
}

#[test]
fn arguments_may_be_astronomical_where_the_answer_is_not() {
    for n in [ten_to(18), u(1) << 64, ten_to(30), ten_to(400)] {
        let (pairs, triples) = (&n * (&n - 1u8) / 2u8, &n * (&n - 1u8) * (&n - 2u8) / 6u8);
        let less = |gap: u8| &n - gap;
        for entry in [binomial, stirling1, stirling2, partitions_into] {
            assert_eq!(entry(&n, &n), Ok(u(1)));
        }
        for one in [
            power(&u(1), &n),
            stirling2(&n, &u(1)),
            eulerian(&n, &u(0)),
            eulerian(&n, &less(1)),
        ] {
            assert_eq!(one, Ok(u(1)));
        }
        for found in [
            binomial(&n, &less(2)),
            multinomial(&[u(2), less(2)]),
            stirling1(&n, &less(1)),
        ] {
            assert_eq!(found.as_ref(), Ok(&pairs));
        }
        assert_eq!(falling(&n, &u(3)), Ok(&triples * 6u8));
        assert_eq!(
            stirling1(&n, &less(2)),
            Ok(&triples * (&n * 3u8 - 1u8) / 4u8)
        );
        assert_eq!(
            stirling2(&n, &less(2)),
            Ok(&triples * (&n * 3u8 - 5u8) / 4u8)
        );
        assert_eq!(partitions_into(&n, &u(3)), Ok((&n * &n + 6u8) / 12u8));
        assert_eq!(partitions_into(&n, &less(5)), Ok(u(7)));
    }
}
