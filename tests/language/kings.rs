//! Shortest king paths, against a breadth-first count and against the formula for a board without edges.

use std::collections::HashMap;

use itertools::iproduct;

use super::rows;

type Square = (i64, i64);

/// How many shortest paths lead from one square of a chessboard to each.
fn breadth_first(from: Square) -> HashMap<Square, u128> {
    let (mut known, mut layer) = (HashMap::new(), HashMap::from([(from, 1)]));
    while !layer.is_empty() {
        known.extend(layer.clone());
        let mut next = HashMap::new();
        for ((&(x, y), paths), dx, dy) in iproduct!(&layer, -1..=1, -1..=1) {
            let to = (x + dx, y + dy);
            if (1..=8).contains(&to.0) && (1..=8).contains(&to.1) && !known.contains_key(&to) {
                *next.entry(to).or_default() += paths;
            }
        }
        layer = next;
    }
    known
}

fn without_edges(dx: i64, dy: i64) -> u128 {
    let factorial = |n: i64| (1..=n as u128).product::<u128>();
    let (far, near) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
    let term =
        |s| factorial(far) / (factorial(near + s) * factorial(far - near - 2 * s) * factorial(s));
    (0..=(far - near) / 2).map(term).sum()
}

#[test]
fn all_pairs_of_squares_on_a_chessboard() {
    let table =
        rows("paths king (x, y) -> (u, v) on 8x8 for x in 1..8, y in 1..8, u in 1..8, v in 1..8");
    assert_eq!(table.len(), 4096);
    let mut changed_by_edges = 0;
    for (row, (x, y, u, v)) in table.iter().zip(iproduct!(1..=8, 1..=8, 1..=8, 1..=8)) {
        let paths = breadth_first((x, y))[&(u, v)];
        assert_eq!(row.join(" "), format!("{x} {y} {u} {v} {paths}"));
        changed_by_edges += usize::from(paths != without_edges(u - x, v - y));
    }
    assert_eq!(changed_by_edges, 1008);
}

#[test]
fn the_plane_follows_the_formula() {
    let table =
        rows("paths king (3, -2) -> (3 + dx, dy - 2) on plane for dx in -30..30, dy in -30..30");
    assert_eq!(table.len(), 61 * 61);
    for (row, (dx, dy)) in table.iter().zip(iproduct!(-30..=30, -30..=30)) {
        assert_eq!(
            row.join(" "),
            format!("{dx} {dy} {}", without_edges(dx, dy))
        );
    }
}
