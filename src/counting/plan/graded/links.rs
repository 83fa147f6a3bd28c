//! The ways to choose k links that one order can have together: they must form paths. The links, with their directions
//! ignored, must form a forest, so that no choice closes a cycle and each tree can be counted from its leaves.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use itertools::{Itertools, iproduct};
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::polynomial::{self, Polynomial};

/// The sides of an item that links can use, as bits.
type Sides = usize;
const IN: Sides = 1;
const OUT: Sides = 2;

pub(super) struct Links {
    /// For each item, its neighbours, each with the sides of this item by which they can be linked.
    neighbours: Vec<Vec<(usize, Sides)>>,
    /// For each shape of tree, and each set of its root's sides that are used: the choices, by their number of links.
    shapes: IndexMap<Shape, [Polynomial; 4], FxBuildHasher>,
}

/// The sides of a root that are used already, and the shape of each branch with how it can be linked.
type Shape = (Sides, Vec<(usize, Sides)>);

/// The sides that are used of each item, or `None` if it is gone.
type Stock = Vec<Option<Sides>>;

impl Links {
    pub fn of(size: usize, links: &BTreeSet<(usize, usize)>) -> Option<Links> {
        let (mut neighbours, mut tree_of) = (vec![Vec::new(); size], (0..size).collect_vec());
        for (x, y) in links
            .iter()
            .copied()
            .filter(|(x, y)| x < y || !links.contains(&(*y, *x)))
        {
            let (kept, merged) =
                Some((tree_of[x], tree_of[y])).filter(|(one, other)| one != other)?;
            tree_of
                .iter_mut()
                .filter(|tree| **tree == merged)
                .for_each(|tree| *tree = kept);
            let back = usize::from(links.contains(&(y, x)));
            neighbours[x].push((y, OUT + IN * back));
            neighbours[y].push((x, IN + OUT * back));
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
    ) -> Result<Polynomial> {
        let stock: Stock = is_free.iter().map(|is_free| is_free.then_some(0)).collect();
        if !is_free.contains(&true) {
            let closes = last
                .zip(first)
                .is_some_and(|(last, first)| self.linked(last, OUT).contains(&first));
            return Ok(vec![1_u8.into(), u8::from(closes).into()]);
        }
        let options = |end: Option<usize>, side| {
            let linked = end
                .into_iter()
                .flat_map(|end| self.linked(end, side))
                .filter(|item| is_free[*item]);
            linked.map(Some).chain([None]).collect_vec()
        };
        let (mut all, mut too_short) = (Polynomial::new(), Polynomial::new());
        for (opener, closer) in iproduct!(options(last, OUT), options(first, IN)) {
            let mut stock = stock.clone();
            for (item, side) in opener
                .map(|item| (item, IN))
                .into_iter()
                .chain(closer.map(|item| (item, OUT)))
            {
                stock[item] = stock[item].map(|used| used | side);
            }
            let ends = opener.iter().chain(&closer).count();
            polynomial::add_shifted(&mut all, &self.forest(stock.clone())?, ends);
            // A path from the one to the other would close the ring, which it may do only with every item.
            if let Some(path) = opener
                .zip(closer)
                .and_then(|(from, to)| self.path(&stock, from, from, to))
            {
                path.iter().for_each(|item| stock[*item] = None);
                if stock.iter().any(Option::is_some) {
                    polynomial::add_shifted(&mut too_short, &self.forest(stock)?, path.len() + 1);
                }
            }
        }
        all.iter_mut()
            .zip(too_short)
            .for_each(|(all, too_short)| *all -= too_short);
        Ok(all)
    }

    fn linked(&self, item: usize, side: Sides) -> impl Iterator<Item = usize> {
        self.neighbours[item]
            .iter()
            .filter(move |(_, sides)| sides & side != 0)
            .map(|(other, _)| *other)
    }

    /// The items on the way from `from` to `to`, not going back to `before`.
    fn path(&self, stock: &Stock, before: usize, from: usize, to: usize) -> Option<Vec<usize>> {
        let mut onward = self
            .linked(from, OUT)
            .filter(|next| *next != before && stock[*next].is_some());
        let rest = |next| budget::deeper(|| self.path(stock, from, next, to));
        let mut path = if from == to {
            Vec::new()
        } else {
            onward.find_map(rest)?
        };
        path.push(from);
        Some(path)
    }

    fn forest(&mut self, mut stock: Stock) -> Result<Polynomial> {
        let mut choices = vec![BigUint::from(1_u8)];
        for root in 0..stock.len() {
            if let Some(shape) = self.take_tree(&mut stock, root)? {
                choices =
                    polynomial::product(&choices, &without(&self.shapes[shape], 0), usize::MAX)?;
            }
        }
        Ok(choices)
    }

    /// Takes an item and all that hangs from it out of the stock, and gives its shape.
    fn take_tree(&mut self, stock: &mut Stock, root: usize) -> Result<Option<usize>> {
        let Some(used) = stock[root].take() else {
            return Ok(None);
        };
        let mut branches = Vec::new();
        for (next, sides) in self.neighbours[root].clone() {
            branches.extend(
                budget::deeper(|| self.take_tree(stock, next))?.map(|shape| (shape, sides)),
            );
        }
        let shape = (used, branches);
        if let Some(known) = self.shapes.get_index_of(&shape) {
            return Ok(Some(known));
        }
        let mut choices: [Polynomial; 4] = Default::default();
        choices[used].push(1_u8.into());
        for (branch, sides) in &shape.1 {
            let mut more: [Polynomial; 4] = Default::default();
            for (used, (own, other)) in iproduct!(0..4, [(0, 0), (IN, OUT), (OUT, IN)]) {
                if own & sides == own && own & used == 0 {
                    let ways = polynomial::product(
                        &choices[used],
                        &without(&self.shapes[*branch], other),
                        usize::MAX,
                    )?;
                    polynomial::add_shifted(&mut more[used | own], &ways, own.min(1));
                }
            }
            choices = more;
        }
        Ok(Some(self.shapes.insert_full(shape, choices).0))
    }
}

/// The choices in a tree that leave these sides of its root unused.
fn without(choices: &[Polynomial; 4], sides: Sides) -> Polynomial {
    let mut sum = Polynomial::new();
    (0..4)
        .filter(|used| used & sides == 0)
        .for_each(|used| polynomial::add_shifted(&mut sum, &choices[used], 0));
    sum
}
