//! `--shard K/N`: listings join and counts add up, whether or not there is a quick way to count.

use super::command;

const FAMILIES: &[&str] = &[
    "perm 6",
    "perm 6 where fixed = 0 skip 11 limit 200",
    "subsets {a, a, b, c, c, c} where size != 2",
    "paths king a1 -> h1",
    "bracelets 7 of 3 where count(1) = 2",
    "place 6 queens on 6x6",
    "perm 3 of 2",
    SEARCHED,
];

/// No fold can follow a function of the whole member, so this is counted by search.
const SEARCHED: &str = "perm 7 where isqrt(value(reverse(it))) mod 3 = 1";

fn in_shards(shards: usize, query: &str) -> Vec<String> {
    let run = |index| command(&["--shard", &format!("{index}/{shards}")], query);
    (1..=shards)
        .map(run)
        .inspect(|ran| assert_eq!(ran.status, Some(0), "{ran:?}"))
        .map(|ran| ran.out)
        .collect()
}

fn counts(shards: usize, family: &str) -> Vec<usize> {
    in_shards(shards, &format!("count {family}"))
        .iter()
        .map(|count| count.trim().parse().unwrap())
        .collect()
}

#[test]
fn listings_join_and_counts_add_up() {
    for family in FAMILIES {
        let whole = command(&[], &format!("list {family}")).out;
        for shards in [1, 2, 5] {
            assert_eq!(
                in_shards(shards, &format!("list {family}")).concat(),
                whole,
                "{family}"
            );
            assert_eq!(
                counts(shards, family).iter().sum::<usize>(),
                whole.lines().count(),
                "{family}"
            );
        }
    }
}

#[test]
fn slices_are_near_equal_where_counting_is_cheap() {
    assert!(
        counts(7, "perm 6")
            .iter()
            .all(|count| [102, 103].contains(count))
    );
}

#[test]
fn a_search_is_shared_out() {
    assert!(counts(4, SEARCHED).iter().all(|count| *count > 0));
}
