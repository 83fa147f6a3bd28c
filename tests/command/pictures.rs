//! `show` and `trace` in plain text. After a deliberate change, run `INSTA_UPDATE=always cargo test --test command`,
//! and read the difference.

use crate::run::{piped, written};

fn transcript(queries: &[&str]) -> String {
    queries
        .iter()
        .map(|query| format!("> {query}\n{}\n", written("plain", query)))
        .collect()
}

#[test]
fn heat_maps() {
    insta::assert_snapshot!(transcript(&[
        "show paths king a1 -> h1",
        "show paths king a2 -> e2 on 5x3 avoid c2",
        "show paths lattice (0,0) -> (3,3) where all((x, y) in it: y <= x)",
        "show paths lattice a1 -> d3 on 4x3 via b2",
        "show paths knight a1 -> anywhere on 4x4 in 2 moves",
        "show paths wazir a1 -> c3 on 3x3 any length",
        "show paths bishop a1 -> a2 on 2x2",
    ]));
}

#[test]
fn members() {
    insta::assert_snapshot!(transcript(&[
        "show nth 1 of paths king a2 -> d2 on 4x3",
        "show place 4 queens on 4x4",
        "show tilings dominoes on 3x2",
        "show partitions 4",
        "show distribute 2 identical into 3",
        "show necklaces 4 of \"BW\"",
        "show nth 1 of necklaces 9",
        "show perm 5",
    ]));
}

#[test]
fn grids_tiles_and_diagrams() {
    insta::assert_snapshot!(transcript(&[
        "show grids 2x2 of \"AB\" up to symmetry",
        "show nth 1 of tilings \"##/#.\" on 4x4 avoid b2",
        "show tilings {red: \"#\", blue: \"##\"} on 3x1",
        "show venn 100 into {tea, coffee} where tea = 60 and coffee = 50 and count(tea or coffee) = 80",
        "show nth 5000 of venn 12 into {art, biology, chemistry}",
    ]));
}

#[test]
fn charts() {
    insta::assert_snapshot!(transcript(&[
        "show dice 2d4 by sum",
        "show prob coins 3 by count(H)",
        "show n^2 - 4 for n in 0..4",
        "show C(n, k) for n in 0..5, k in 0..n",
        "show a * b for a in 1..3, b in 1..4",
    ]));
}

#[test]
fn traces() {
    insta::assert_snapshot!(transcript(&[
        "trace perm 1..3",
        "trace perm 1..3 where fixed = 0",
        "trace choose 2 of 4 where sum >= 5",
        "trace necklaces 3 of \"BW\"",
        "trace place 4 queens on 4x4",
        "trace distribute 2 into 2",
    ]));
}

#[test]
fn a_trace_finds_the_members_that_are_listed() {
    for family in [
        "perm 4 where fixed = 0",
        "subsets 4 where sum = 5",
        "partitions 6 where unique",
        "necklaces 4 of 2",
    ] {
        let (trace, listing) = (
            written("plain", &format!("trace {family} limit 99")),
            written("plain", &format!("list {family}")),
        );
        let found: Vec<_> = trace
            .lines()
            .filter(|line| line.contains("✓ member"))
            .collect();
        assert_eq!(found.len(), listing.lines().count(), "{trace}");
        assert!(
            found
                .iter()
                .zip(listing.lines())
                .all(|(line, member)| line.contains(member)),
            "{trace}"
        );
    }
}

#[test]
fn a_long_trace_stops_and_its_advice_shows_more() {
    let trace = written("plain", "trace perm 9");
    assert!(trace.lines().count() < 50, "{trace}");
    let advice = trace.split('`').nth(1).unwrap();
    let longer = written("plain", &format!("trace perm 9 {advice}"));
    assert!(
        longer.matches("member").count() > trace.matches("member").count(),
        "{longer}"
    );
    let onward = written(
        "plain",
        &format!("trace perm 9 {}", trace.split('`').nth(3).unwrap()),
    );
    let last = trace.matches('✓').count();
    assert!(
        onward.contains(&format!("member {}\n", last + 1))
            && !onward.contains(&format!("member {last}\n"))
    );
}

#[test]
fn a_board_is_drawn_up_to_64_squares_a_side() {
    assert!(written("plain", "show paths lattice (1,1) -> (64,2)").contains("[64]"));
    piped("show paths lattice (1,1) -> (65,2)").failed(1, "limit of 64");
}
