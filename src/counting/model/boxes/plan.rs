//! Which distributions can be counted box by box, their lots, and what that costs.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::key::Lot;
use super::model::BoxByBox;
use crate::counting::automaton::{Classes, Field};
use crate::counting::family::{Boxes, Distributions, Family};
use crate::counting::fault::{OrInternal, Result};
use crate::counting::model::candidate::Candidate;
use crate::counting::model::lists::Lists;
use crate::counting::model::task::Task;
use crate::counting::value::{Value, belongs};

/// The most items, and the most boxes. A state holds their numbers in 32 bits.
const LARGEST: i128 = 100_000;

impl BoxByBox {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        let family = &task.question.family;
        let Family::Distributions(distributions) = family else {
            return Ok(None);
        };
        let boxes = distributions.boxes;
        let has_copies = distributions.items.has_copies();
        let has_identical_items = has_copies && !task.question.as_drawn;
        let is_too_large = distributions.size > LARGEST || boxes.number() > Some(LARGEST);
        // Among identical items there is no first one for an unnamed box to take.
        if is_too_large || has_identical_items && !boxes.are_named() {
            return Ok(None);
        }
        let Some(mut program) = task.compile(&[Field::Contents]) else {
            return Ok(None);
        };
        let sizes = family
            .alphabet()
            .or_internal("boxes have a range of sizes")?;
        let Some(classes) = Classes::of(&mut program, &sizes)? else {
            return Ok(None);
        };
        // Where the order of unnamed boxes matters, so does the order of the items that begin them.
        let keeps_order = program.is_ordered && !boxes.are_named();
        if keeps_order && has_copies {
            return Ok(None);
        }
        let (lots, lot_of_item) = sort_into_lots(
            distributions,
            &program.kinds,
            has_identical_items,
            keeps_order,
        )?;
        let least_size = u32::from(matches!(boxes, Boxes::Groups(_)));
        let is_allowed = |size: &u32| !classes.barred[classes.class_of((size - least_size).into())];
        let largest_allowed = (least_size..=distributions.size as u32).rfind(is_allowed);
        let cost = guess_cost(&lot_of_item, boxes);
        let model = BoxByBox {
            distributions: distributions.clone(),
            classes,
            least_size,
            // If every size is barred, no box can take an item.
            largest_size: largest_allowed.unwrap_or(0),
            lots,
            lot_of_item,
            lists: Lists::new(),
            binomial_rows: FxHashMap::default(),
        };
        Ok(Some(Candidate::new(model, program, cost)))
    }
}

/// The lots, and the lot of each item in turn. Items share a lot if they are of the same kinds, but
/// the copies of one item are a lot of their own, and where order is kept a lot is one run of
/// items.
fn sort_into_lots(
    distributions: &Distributions,
    kinds: &[Value],
    are_copies_identical: bool,
    keeps_order: bool,
) -> Result<(Vec<Lot>, Vec<usize>)> {
    let mut lots = IndexSet::<Lot>::new();
    let mut lot_of_item = Vec::new();
    for letter in distributions.letters() {
        let item = distributions.items.item(letter);
        let kinds: Vec<bool> = kinds
            .iter()
            .map(|kind| belongs(&item, kind))
            .try_collect()?;
        let is_identical = are_copies_identical && distributions.items.copies(letter) > 1;
        let first = match lots.last() {
            _ if is_identical => Some(letter),
            _ if !keeps_order => None,
            Some(last) if last.kinds == kinds => last.first,
            _ => Some(letter),
        };
        let (lot, _) = lots.insert_full(Lot {
            kinds,
            is_identical,
            first,
        });
        lot_of_item.push(lot);
    }
    Ok((lots.into_iter().collect(), lot_of_item))
}

/// Each box has an edge for every number of each lot's items that is left and every number that it
/// takes.
fn guess_cost(lot_of_item: &[usize], boxes: Boxes) -> f64 {
    let lot_sizes = lot_of_item.iter().sorted().dedup_with_count();
    let edges: f64 = lot_sizes
        .map(|(items, _)| (items as f64 + 1.0).powi(2))
        .product();
    edges * boxes.number().unwrap_or(1) as f64
}
