//! `sample` is uniform, and what a seed gives never changes.

use itertools::Itertools;

use super::members;

const DRAWS_FOR_EACH_MEMBER: usize = 100;

/// How many standard deviations Pearson's statistic lies from its mean, by the Wilson-Hilferty approximation.
fn deviation(family: &str) -> f64 {
    let all = members(&format!("list {family}"));
    let drawn = members(&format!(
        "sample {} of {family} seed 1",
        all.len() * DRAWS_FOR_EACH_MEMBER
    ));
    assert!(drawn.iter().all(|member| all.contains(member)), "{family}");
    let (times, expected) = (drawn.iter().counts(), DRAWS_FOR_EACH_MEMBER as f64);
    let misses = all
        .iter()
        .map(|member| times.get(member).map_or(0.0, |times| *times as f64) - expected);
    let (chi_square, freedom) = (
        misses.map(|miss| miss * miss / expected).sum::<f64>(),
        all.len() as f64 - 1.0,
    );
    let variance = 2.0 / (9.0 * freedom);
    ((chi_square / freedom).cbrt() - 1.0 + variance) / variance.sqrt()
}

#[test]
fn samples_pass_a_chi_square_test() {
    // Each has subtrees or classes of very different sizes, which a fair choice at each step would get wrong.
    for family in [
        "perm 5 where fixed = 0",
        "words 8 of \"01\" where not contains(\"11\")",
        "subsets {a, a, a, b, b, c, d} where has(a)",
        "partitions 14 where unique",
        "groups 5 where apart(1, 2)",
        "bracelets 6 of 3 where count(1) <= 3",
        "paths king a1 -> f1 avoid c2",
        "paths wazir a1 -> d4 on 4x4 any length where turns <= 5",
        "perm 5 where isqrt(value(reverse(it))) mod 3 = 1",
    ] {
        let deviation = deviation(family);
        assert!(deviation.abs() < 3.5, "{family}: {deviation}");
    }
}

/// These were worked out apart from this crate, with another ChaCha20 and plain lists of the members.
#[test]
fn seeds_are_pinned() {
    for (query, expected) in [
        (
            "3 of perm 6 seed 1",
            "3 5 2 6 1 4; 2 3 6 4 5 1; 2 1 4 5 3 6",
        ),
        (
            "3 of perm 6 where fixed = 0 seed 2024",
            "2 1 6 5 3 4; 6 1 5 3 4 2; 5 6 4 3 1 2",
        ),
        (
            "3 of choose 4 of 20 where sum = 40 seed -7",
            "{1, 9, 11, 19}; {1, 5, 16, 18}; {3, 10, 11, 16}",
        ),
        ("3 of perm \"BANANA\" seed 0", "NBANAA; BAANNA; AAABNN"),
        (
            "3 of paths king a4 -> d4 seed 5",
            "a4-b4-c3-d4; a4-b5-c4-d4; a4-b4-c3-d4",
        ),
        (
            "1 of coins 70 seed 42",
            "TTHHTTTTTTTHTTHHHHHTHTHTHTHHTTHHTTHHTTTTHHTHHTTTTTHTTHTTHTHHHHHTHTHHTH",
        ),
    ] {
        assert_eq!(
            members(&format!("sample {query}")).join("; "),
            expected,
            "{query}"
        );
    }
}

#[test]
fn a_sample_without_repeats_makes_each_sequence_equally_likely() {
    // By index, by rejection among classes, and from a listing of classes.
    for (family, members) in [
        ("perm 3", 6),
        ("necklaces 4 of 2", 6),
        ("necklaces 3 of 2", 4),
    ] {
        let sequences: usize = members * (members - 1);
        let seeds = sequences * DRAWS_FOR_EACH_MEMBER;
        let query = format!("sample 2 of {family} without repeats seed s for s in 1..{seeds}");
        let drawn = super::rows(&query);
        let times = drawn
            .chunks(2)
            .map(|pair| (&pair[0][1], &pair[1][1]))
            .counts();
        assert_eq!(times.len(), sequences, "{family}");
        for ((first, second), times) in times {
            // The standard deviation is a little under 10.
            assert!(
                first != second && times.abs_diff(DRAWS_FOR_EACH_MEMBER) < 40,
                "{family}"
            );
        }
    }
}

#[test]
fn a_draw_follows_the_chances() {
    let drawn = members("draw 1600 of words 2 of {H: 0.75, T: 0.25} seed 1");
    for (expected, member) in [(900, "HH"), (300, "HT"), (300, "TH"), (100, "TT")] {
        let times = drawn
            .iter()
            .filter(|text| text.replace(' ', "") == member)
            .count();
        assert!(
            times.abs_diff(expected).pow(2) < 16 * expected,
            "{member}: {times}"
        );
    }
}
