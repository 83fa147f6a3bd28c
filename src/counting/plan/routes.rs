//! The one list of routes. To add a way of counting, write it and give it a row here.

use super::on_graph;
use super::planner::{Listed, Method, Planner, Shortcut};
use super::race::{DEAR, ModelPlan};
use super::route::Route;
use super::shortcut::{
    avoiding, ballot, chained, complement, corners, cycle_counts, dense, different_lines,
    different_parts, digit_words, distribution, elimination, ferrers, few_pieces, formula, graded,
    intervals, inverse, iterates, lengths, marginals, meeting, mirror, monotone, obstacles,
    openings, pinned, support, swept, tableaux, ties, transfer, with_descents,
};
use crate::counting::model;

pub(super) const PLANNER: Planner = Planner { routes: ROUTES };

/// The routes that are quicker than the proof of a recurrence.
pub(super) const FAR_TERMS: Planner = Planner {
    routes: &[shortcut(Route::Transfer, NOTHING, transfer::by_far_term)],
};

/// The shortcuts are tried in this order. The models are then raced, the cheapest by its own guess
/// first.
const ROUTES: &[Listed] = &[
    shortcut(Route::Marginals, NOTHING, marginals::answer),
    shortcut(Route::FewPieces, NOTHING, few_pieces::answer),
    shortcut(Route::Obstacles, NOTHING, obstacles::answer),
    shortcut(Route::Formula, NOTHING, formula::answer),
    shortcut(Route::Formula, NOTHING, avoiding::answer),
    shortcut(Route::Theorem, NOTHING, on_graph::by_theorem),
    shortcut(Route::Frontier, NOTHING, on_graph::by_frontier),
    shortcut(Route::Distribution, NOTHING, distribution::answer),
    shortcut(Route::Tableaux, NOTHING, monotone::answer),
    shortcut(Route::Iterates, NOTHING, iterates::answer),
    shortcut(Route::CycleCounts, NOTHING, cycle_counts::answer),
    shortcut(Route::Ballot, NOTHING, ballot::answer),
    shortcut(Route::Openings, NOTHING, openings::before_formula),
    shortcut(Route::Ties, NOTHING, ties::answer),
    shortcut(Route::Support, NOTHING, support::answer),
    shortcut(Route::DigitWords, NOTHING, digit_words::answer),
    shortcut(Route::Mirror, NOTHING, mirror::answer),
    shortcut(Route::DownSets, NOTHING, tableaux::answer),
    shortcut(Route::DifferentLines, NOTHING, different_lines::answer),
    shortcut(Route::Swept, NOTHING, swept::answer),
    shortcut(Route::Chained, NOTHING, chained::answer),
    shortcut(Route::Corners, NOTHING, corners::answer),
    shortcut(Route::Elimination, NOTHING, elimination::answer),
    shortcut(Route::DifferentParts, NOTHING, different_parts::answer),
    shortcut(Route::Dense, NOTHING, dense::answer),
    shortcut(Route::Meeting, NOTHING, meeting::answer),
    shortcut(Route::Transfer, NOTHING, transfer::by_far_term),
    shortcut(Route::Transfer, NOTHING, transfer::by_last_entry),
    shortcut(Route::Ferrers, NOTHING, ferrers::answer),
    shortcut(Route::Intervals, NOTHING, intervals::answer),
    shortcut(Route::Blocks, NOTHING, graded::by_blocks),
    shortcut(Route::Assignments, NOTHING, transfer::by_used_items),
    shortcut(Route::Hits, graded::COST, graded::by_hits),
    shortcut(Route::Pinned, NOTHING, pinned::answer),
    shortcut(Route::WithDescents, NOTHING, with_descents::answer),
    shortcut(Route::Inverse, graded::COST, inverse::answer),
    shortcut(Route::Sizes, graded::COST, graded::by_sizes),
    shortcut(Route::Complement, A_SECOND, complement::of_palindromes),
    shortcut(Route::Complement, DEAR, complement::of_squares),
    shortcut(Route::Complement, DEAR, complement::of_easy_test),
    shortcut(Route::Openings, A_SECOND, openings::answer),
    shortcut(Route::Lengths, NOTHING, lengths::answer),
    model(Route::Ranks, model::Ranks::plan),
    model(Route::Cycles, model::Cycles::plan),
    model(Route::Cycles, model::NamedCycles::plan),
    model(Route::Arcs, model::Arcs::plan),
    model(Route::Homes, model::Homes::plan),
    model(Route::Lines, model::Lines::plan),
    model(Route::Slots, model::Slots::plan),
    model(Route::Faces, model::Faces::plan),
    model(Route::Bag, model::Bag::plan),
    model(Route::Merging, model::Bag::plan_merging),
    model(Route::Halves, model::Halves::plan),
    model(Route::Parts, model::Parts::plan),
    model(Route::Product, model::Product::plan),
    model(Route::Sums, model::Sums::plan),
    model(Route::Boxes, model::BoxByBox::plan),
    model(Route::Tree, model::OwnTree::plan),
];

// Costs, in steps of a model.
const NOTHING: f64 = 0.0;
const A_SECOND: f64 = 1e8;

const fn shortcut(route: Route, cost: f64, answer: Shortcut) -> Listed {
    Listed {
        route,
        method: Method::Shortcut { cost, answer },
    }
}

const fn model(route: Route, plan: ModelPlan) -> Listed {
    Listed {
        route,
        method: Method::Model(plan),
    }
}

#[cfg(test)]
impl Route {
    pub fn all() -> std::collections::BTreeSet<Route> {
        let listed = ROUTES.iter().map(|listed| listed.route);
        listed.chain([Route::Search]).collect()
    }
}
