//! `perm` and `words` under each kind of `up to`.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::draws::{orders, sizes, strings};
use super::{Chance, Entry, Family, Neighbours, Pool};

pub fn necklaces(chance: &Chance) -> Option<Family> {
    let kinds = [
        ("rotation", true, false),
        ("reflection", false, true),
        ("rotation and reflection", true, true),
    ];
    let (symmetry, turns, flips) = chance.pick(&kinds);
    let nickname = if flips { "bracelets" } else { "necklaces" };
    let (family, shorter) = if chance.one_in(2) {
        let pool = Pool::any(chance, chance.size(4));
        let (text, sizes) = sizes(chance, 8);
        let shorter = format!("{nickname} {text} of {}", pool.text);
        (
            strings(format!("words {text} of {}", pool.text), sizes, pool)?,
            Some(shorter),
        )
    } else if chance.one_in(4) {
        let pool = Pool::any(chance, chance.size(6));
        let (text, sizes) = sizes(chance, 4);
        (
            orders(format!("perm {text} of {}", pool.text), sizes, pool)?,
            None,
        )
    } else {
        let size = chance.size(7);
        let pool = Pool::any(chance, size);
        let shorter = format!("{nickname} {}", pool.text);
        (
            orders(format!("perm {}", pool.text), size..=size, pool)?,
            Some(shorter),
        )
    };
    let family = family.up_to(symmetry, |entries| {
        let starts = 0..if turns { entries.len().max(1) } else { 1 };
        let turned = starts
            .map(|start| [&entries[start..], &entries[..start]].concat())
            .collect_vec();
        let flipped = turned
            .iter()
            .filter(|_| flips)
            .map(|it| it.iter().rev().copied().collect())
            .collect_vec();
        [turned, flipped].concat()
    });
    Some(Family {
        text: shorter
            .filter(|_| turns && chance.one_in(2))
            .unwrap_or(family.text),
        neighbours: if turns {
            Neighbours::Ring
        } else {
            Neighbours::Line
        },
        ..family
    })
}

/// For each position, the one that its entry comes from.
type Motion = Vec<usize>;

pub fn under_a_group(chance: &Chance) -> Option<Family> {
    let (symmetry, generators) = match chance.below(8) {
        // Up, down, front, back, left, right: a quarter turn about the upright axis, and one about
        // the crosswise axis.
        0 | 1 => (
            "cube".to_owned(),
            vec![vec![0, 1, 4, 5, 3, 2], vec![2, 3, 1, 0, 4, 5]],
        ),
        2 => ("cube edges".to_owned(), cube_turns(2)),
        3 => ("cube vertices".to_owned(), cube_turns(3)),
        4 | 5 => {
            let (width, height) = (chance.between(1, 3), chance.between(1, 3));
            (
                format!("symmetry of {width}x{height}"),
                grid_flips(width, height),
            )
        }
        _ => {
            let size = chance.size(5) + 1;
            let generators = (0..chance.between(1, 2))
                .map(|_| chance.shuffled(0..size))
                .collect_vec();
            let list = |motion: &Motion| format!("[{}]", motion.iter().map(|at| at + 1).join(", "));
            let all_move = generators
                .iter()
                .all(|motion| !in_cycles(motion).is_empty());
            let text = if all_move && chance.one_in(2) {
                generators.iter().map(in_cycles).join(", ")
            } else {
                generators.iter().map(list).join(", ")
            };
            (text, generators)
        }
    };
    let size = generators[0].len();
    let family = if size < 12 && chance.one_in(2) {
        let pool = Pool::any(chance, chance.size(3));
        strings(format!("words {size} of {}", pool.text), size..=size, pool)?
    } else {
        let few = chance.below(3);
        let pool = if size > 7 {
            Pool::colours([few, size - few - 1, 1].into_iter().filter(|n| *n > 0))
        } else {
            Pool::any(chance, size)
        };
        orders(format!("perm {}", pool.text), size..=size, pool)?
    };
    let group = closure(&generators);
    let images = |entries: &[Entry]| group.iter().map(|motion| moved(entries, motion)).collect();
    Some(Family {
        neighbours: Neighbours::Unknown,
        ..family.up_to(&symmetry, images)
    })
}

/// Words up to a renaming of their items, perhaps with the turns of a ring.
pub fn relabeled(chance: &Chance) -> Option<Family> {
    let pool = Pool::without_copies(chance, chance.size(4));
    let items = pool.items();
    let (text, sizes) = sizes(chance, 6);
    let family = strings(format!("words {text} of {}", pool.text), sizes, pool)?;
    let (symmetry, neighbours) = chance.pick(&[
        ("relabeling", Neighbours::Line),
        ("rotation and relabeling", Neighbours::Ring),
    ]);
    let images = |entries: &[Entry]| {
        let is_ring = neighbours == Neighbours::Ring;
        let starts = 0..if is_ring { entries.len().max(1) } else { 1 };
        let turned = starts.map(|start| [&entries[start..], &entries[..start]].concat());
        turned.flat_map(|it| renamings(&it, &items)).collect()
    };
    Some(Family {
        neighbours,
        ..family.up_to(symmetry, images)
    })
}

pub(super) fn renamings(entries: &[Entry], items: &[Entry]) -> Vec<Vec<Entry>> {
    let orders = items.iter().copied().permutations(items.len());
    let place = |entry| {
        items
            .iter()
            .position(|item| item == entry)
            .expect("an item")
    };
    orders
        .map(|order| entries.iter().map(|entry| order[place(entry)]).collect())
        .collect()
}

/// As in `(1 3)(2 4 5)`.
fn in_cycles(motion: &Motion) -> String {
    let cycle = |start: usize| {
        let after = |at: &usize| Some(motion[*at]).filter(|next| *next != start);
        std::iter::successors(Some(start), after).collect_vec()
    };
    (0..motion.len())
        .map(cycle)
        .filter(|cycle| cycle.len() > 1 && cycle.iter().min() == cycle.first())
        .map(|cycle| format!("({})", cycle.iter().map(|at| at + 1).join(" ")))
        .join("")
}

pub(super) fn moved<T: Copy>(entries: &[T], motion: &Motion) -> Vec<T> {
    motion.iter().map(|at| entries[*at]).collect()
}

pub(super) fn closure(generators: &[Motion]) -> BTreeSet<Motion> {
    let mut group = BTreeSet::from_iter(generators.iter().cloned());
    loop {
        let products = iproduct!(&group, generators)
            .map(|(one, other)| moved(one, other))
            .collect_vec();
        if products.iter().all(|product| group.contains(product)) {
            return group;
        }
        group.extend(products);
    }
}

fn motion<T: PartialEq>(points: &[T], image: impl Fn(&T) -> T) -> Motion {
    points
        .iter()
        .map(|point| {
            points
                .iter()
                .position(|other| *other == image(point))
                .expect("a symmetry")
        })
        .collect()
}

/// A quarter turn and a turn about a long diagonal, of the points with so many coordinates that are
/// not 0.
fn cube_turns(nonzero: i64) -> Vec<Motion> {
    let points = iproduct!(-1..=1, -1..=1, -1..=1)
        .filter(|(x, y, z)| x * x + y * y + z * z == nonzero)
        .collect_vec();
    vec![
        motion(&points, |&(x, y, z)| (z, y, -x)),
        motion(&points, |&(x, y, z)| (y, z, x)),
    ]
}

pub(super) fn grid_flips(width: i64, height: i64) -> Vec<Motion> {
    let cells = iproduct!(1..=height, 1..=width).collect_vec();
    let mut flips = vec![
        motion(&cells, |&(y, x)| (height + 1 - y, x)),
        motion(&cells, |&(y, x)| (y, width + 1 - x)),
    ];
    flips.extend((width == height).then(|| motion(&cells, |&(y, x)| (x, y))));
    flips
}
