//! The rules, and the order in which they are tried: the plainest first.

mod boards;
mod boxes;
mod burnside;
mod chains;
mod chances;
mod digits;
mod draws;
mod equation;
mod expectation;
mod forbidden;
mod graphs;
mod integers;
mod king;
mod lattice;
mod links;
mod logic;
mod mixes;
mod neighbours;
mod parts;
mod patterns;
mod permutations;
mod precedence;
mod recurrence;
mod restating;
mod runs;
mod seating;
mod seats;
mod shapes;
mod slots;
mod strings;
mod sums;
mod survey;
mod tally;
mod venn;

pub(crate) use chances::of_trials;
pub(crate) use expectation::{expectation, variance};
pub(crate) use integers::divisors;
pub(crate) use logic::COUNT_ALL;
pub(crate) use venn::by_elimination;

use super::problem::Problem;
use super::solver::{Rule, Tiers};
use crate::counting::symmetry::Group;

/// For a problem with no symmetry.
const PLAIN: &[Rule] = &[
    survey::by_regions,
    logic::impossible,
    draws::unconditional,
    graphs::colourings,
    graphs::spanning_trees,
    graphs::trees_by_degrees,
    graphs::perfect_matchings,
    graphs::connected_graphs,
    seating::gaps_for_copies,
    draws::pinned_copies,
    seating::glue,
    draws::copies,
    logic::by_absence,
    draws::narrowing,
    restating::each_at_most_once,
    integers::in_range,
    integers::among_divisors,
    slots::product_rule,
    chains::of_entries,
    chains::in_selection,
    draws::sorted,
    draws::spaced,
    draws::palindrome,
    draws::palindrome_of_copies,
    seating::gaps,
    precedence::by_symmetry,
    links::joined,
    links::unjoined,
    permutations::by_statistic,
    permutations::by_cycles,
    patterns::avoiding,
    strings::gaps,
    strings::runs,
    strings::parities,
    shapes::onto,
    logic::by_swapping,
    tally::by_kinds,
    tally::places_then_fill,
    tally::kind_by_kind,
    shapes::by_shape,
    sums::solutions,
    sums::with_zeros,
    sums::multiset,
    sums::even_remainders,
    sums::of_entries,
    sums::of_selection,
    parts::compositions,
    parts::partitions,
    boxes::unconditional,
    boxes::glue,
    boxes::filling_with_copies,
    boxes::box_by_box,
    boxes::by_one_group,
    boxes::by_sizes,
    boxes::naming_groups,
    neighbours::by_recurrence,
    neighbours::alternating,
    slots::forced,
    slots::independent,
    lattice::two_steps,
    lattice::ballot,
    king::drifting,
    lattice::walks,
    lattice::by_last_step,
    boards::placements,
    boards::tilings,
    digits::last_digits,
    digits::padded,
    digits::by_blocks,
    restating::as_draw,
    restating::ends_of_selection,
    restating::by_remainder,
    restating::named_items,
    slots::overlap,
    logic::by_size,
    logic::by_parts,
    restating::one_mix,
    restating::unlike_neighbours,
    seating::places,
    forbidden::places,
    forbidden::squares,
];

/// These give sums of plain numbers, which are short but teach little.
const LAST_RESORTS: &[Rule] = &[
    runs::of_two_items,
    seats::one_by_one,
    mixes::listed_out,
    mixes::of_compositions,
    slots::matching_sides,
    slots::by_entry,
    boards::square_by_square,
];

/// These are seldom the lightest, and are tried only when methods are compared.
pub(super) const ON_REQUEST: &[Rule] = &[
    logic::by_sieving,
    logic::by_any_complement,
    lattice::by_grid,
];

/// Those of them that are worth suggesting. Any condition has a complement, but few gain by it.
pub(super) const TO_SUGGEST: &[Rule] = &[logic::by_sieving, lattice::by_grid];

/// For a problem up to a symmetry that changes the outcome of none of its tests.
const SYMMETRIC: &[Rule] = &[
    logic::impossible,
    seating::circle,
    draws::copies,
    seating::glue,
    seating::gaps,
    burnside::division,
    logic::by_parts,
    seats::one_by_one,
    burnside::table,
];

/// The rules that may suit a problem, in tiers.
pub(super) fn for_problem(problem: &Problem) -> Tiers {
    match &problem.symmetry {
        None => &[PLAIN, LAST_RESORTS],
        Some(group) if matches!(**group, Group::Relabeled(..)) => &[&[burnside::relabeling]],
        Some(group) if matches!(**group, Group::Own(_)) => &[&[burnside::automorphisms]],
        Some(group) if problem.tests.iter().all(|test| group.keeps(test)) => {
            &[SYMMETRIC, &[burnside::counted_table]]
        }
        // A class counts if any member passes, so a test that differs across a class cannot be
        // taken apart.
        Some(_) => &[
            &[restating::across_the_table, burnside::table],
            &[burnside::counted_table],
        ],
    }
}
