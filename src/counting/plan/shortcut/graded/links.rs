//! The ways to choose k links that one order can have together: they must form paths.
//!
//! The links, with their directions ignored, must form a forest, so that no choice closes a cycle.
//! Each tree is then counted from its leaves, by a polynomial in the number of links chosen. Trees
//! of one shape are counted once, so a later prefix costs little.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use itertools::{Itertools, iproduct};
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use crate::counting::algebra::Polynomial;
use crate::counting::budget;
use crate::counting::fault::Result;

/// The sides of an item that links can use, as bits: one link can come in, and one go out.
type Sides = usize;
const NEITHER: Sides = 0;
const IN: Sides = 1;
const OUT: Sides = 2;
const BOTH: Sides = IN | OUT;

/// Choices of links, counted by how many links they have.
type Choices = Polynomial<BigUint>;

/// The choices in a tree, for each set of its root's sides that they use.
type ChoicesBySides = [Choices; BOTH + 1];

/// The sides that are used of each item, or `None` if it is gone.
type Stock = Vec<Option<Sides>>;

pub(super) struct Links {
    /// For each item, its neighbours, each with the sides of this item by which they can be linked.
    neighbours: Vec<Vec<(usize, Sides)>>,
    shapes: IndexMap<Shape, ChoicesBySides, FxBuildHasher>,
}

#[derive(PartialEq, Eq, Hash)]
struct Shape {
    /// The sides of the root that are used already.
    used: Sides,
    /// The index of each branch's shape, with the sides of the root by which it can be linked.
    branches: Vec<(usize, Sides)>,
}

impl Links {
    /// `None` if the links do not form a forest.
    pub fn of(size: usize, links: &BTreeSet<(usize, usize)>) -> Option<Links> {
        let mut neighbours = vec![Vec::new(); size];
        let mut tree_of = (0..size).collect_vec();
        for &(x, y) in links {
            let goes_both_ways = links.contains(&(y, x));
            if goes_both_ways && x > y {
                continue;
            }
            let kept = tree_of[x];
            let merged = tree_of[y];
            if kept == merged {
                return None;
            }
            for tree in tree_of.iter_mut().filter(|tree| **tree == merged) {
                *tree = kept;
            }
            neighbours[x].push((y, if goes_both_ways { BOTH } else { OUT }));
            neighbours[y].push((x, if goes_both_ways { BOTH } else { IN }));
        }
        Some(Links {
            neighbours,
            shapes: IndexMap::default(),
        })
    }

    /// The choices among the free items, which come after `last` and, in a ring, before `first`.
    pub fn together(
        &mut self,
        is_free: &[bool],
        last: Option<usize>,
        first: Option<usize>,
    ) -> Result<Choices> {
        if !is_free.contains(&true) {
            let closes = last
                .zip(first)
                .is_some_and(|(last, first)| self.linked(last, OUT).contains(&first));
            return Ok(vec![1_u8.into(), u8::from(closes).into()].into());
        }
        let mut all = Choices::zero();
        let mut too_short = Choices::zero();
        let openers = self.options(last, OUT, is_free);
        let closers = self.options(first, IN, is_free);
        for (opener, closer) in iproduct!(openers, closers) {
            let mut stock: Stock = is_free
                .iter()
                .map(|is_free| is_free.then_some(NEITHER))
                .collect();
            use_side(&mut stock, opener, IN);
            use_side(&mut stock, closer, OUT);
            let ends = opener.iter().chain(&closer).count();
            all.add_shifted(&self.forest(stock.clone())?, ends);
            // A path from the one to the other would close the ring, which it may do only with
            // every item.
            let Some((from, to)) = opener.zip(closer) else {
                continue;
            };
            let Some(path) = self.path(&stock, from, from, to) else {
                continue;
            };
            for item in &path {
                stock[*item] = None;
            }
            if stock.iter().any(Option::is_some) {
                too_short.add_shifted(&self.forest(stock)?, path.len() + 1);
            }
        }
        all.subtract(&too_short)?;
        Ok(all)
    }

    /// The free items that can be linked to this side of an end, and `None` for no link.
    fn options(&self, end: Option<usize>, side: Sides, is_free: &[bool]) -> Vec<Option<usize>> {
        let linked = end.into_iter().flat_map(|end| self.linked(end, side));
        linked
            .filter(|item| is_free[*item])
            .map(Some)
            .chain([None])
            .collect()
    }

    /// The items that can be linked to this side of `item`.
    fn linked(&self, item: usize, side: Sides) -> impl Iterator<Item = usize> {
        let on_side = self.neighbours[item]
            .iter()
            .filter(move |(_, sides)| sides & side != NEITHER);
        on_side.map(|(other, _)| *other)
    }

    /// The items on the way from `from` to `to`, not going back to `before`.
    fn path(&self, stock: &Stock, before: usize, from: usize, to: usize) -> Option<Vec<usize>> {
        if from == to {
            return Some(vec![from]);
        }
        let mut onward = self
            .linked(from, OUT)
            .filter(|next| *next != before && stock[*next].is_some());
        let mut path =
            onward.find_map(|next| budget::deeper(|| self.path(stock, from, next, to)))?;
        path.push(from);
        Some(path)
    }

    /// The choices among all the items in stock: the product of those in each tree.
    fn forest(&mut self, mut stock: Stock) -> Result<Choices> {
        let mut choices = Choices::one();
        for root in 0..stock.len() {
            if let Some(shape) = self.take_tree(&mut stock, root)? {
                choices = choices.times(&leaving_free(&self.shapes[shape], NEITHER))?;
            }
        }
        Ok(choices)
    }

    /// Takes an item and all that hangs from it out of the stock, and gives the index of its shape.
    fn take_tree(&mut self, stock: &mut Stock, root: usize) -> Result<Option<usize>> {
        let Some(used) = stock[root].take() else {
            return Ok(None);
        };
        let mut shape = Shape {
            used,
            branches: Vec::new(),
        };
        for (next, sides) in self.neighbours[root].clone() {
            if let Some(branch) = budget::deeper(|| self.take_tree(stock, next))? {
                shape.branches.push((branch, sides));
            }
        }
        if let Some(known) = self.shapes.get_index_of(&shape) {
            return Ok(Some(known));
        }
        let mut choices = ChoicesBySides::default();
        choices[used] = Choices::one();
        for (branch, sides) in &shape.branches {
            choices = with_branch(&choices, &self.shapes[*branch], *sides)?;
        }
        Ok(Some(self.shapes.insert_full(shape, choices).0))
    }
}

fn use_side(stock: &mut Stock, item: Option<usize>, side: Sides) {
    if let Some(used) = item.and_then(|item| stock[item].as_mut()) {
        *used |= side;
    }
}

/// The choices in a tree once a branch is added, which may be linked to these `sides` of its root.
fn with_branch(
    tree: &ChoicesBySides,
    branch: &ChoicesBySides,
    sides: Sides,
) -> Result<ChoicesBySides> {
    const LINKINGS: [(Sides, Sides); 3] = [(NEITHER, NEITHER), (IN, OUT), (OUT, IN)];
    let mut grown = ChoicesBySides::default();
    for (own_side, branch_side) in LINKINGS {
        let in_branch = leaving_free(branch, branch_side);
        for (used, in_tree) in tree.iter().enumerate() {
            let is_open = own_side & sides == own_side && own_side & used == NEITHER;
            if is_open && !in_tree.is_empty() {
                let ways = in_branch.times(in_tree)?;
                grown[used | own_side].add_shifted(&ways, usize::from(own_side != NEITHER));
            }
        }
    }
    Ok(grown)
}

/// The choices in a tree that leave these sides of its root unused.
fn leaving_free(choices: &ChoicesBySides, sides: Sides) -> Choices {
    let mut sum = Choices::zero();
    for used in (NEITHER..=BOTH).filter(|used| used & sides == NEITHER) {
        sum.add(&choices[used]);
    }
    sum
}
