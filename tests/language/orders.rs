//! Long listings of permutations, against another library's generator.

use itertools::Itertools;

use super::command;

#[test]
fn every_order_of_nine_is_listed_in_dictionary_order() {
    let expected: String = (1..=9)
        .permutations(9)
        .map(|order| order.iter().join(" ") + "\n")
        .collect();
    assert!(command(&[], "list perm 1..9").out == expected);
}

#[test]
fn entries_of_different_widths_are_listed_from_any_place() {
    let orders = (7..=14).permutations(6).skip(777).take(15_000);
    let expected: String = orders.map(|order| order.iter().join(" ") + "\n").collect();
    assert!(command(&[], "perm 6 of 7..14 skip 777 limit 15000").out == expected);
}
