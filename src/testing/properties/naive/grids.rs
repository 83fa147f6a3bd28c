//! `grids`, perhaps up to their turns and flips.

use itertools::Itertools;

use super::draws::strings;
use super::symmetry::{closure, grid_flips, moved, renamings};
use super::{Chance, Entry, Family, Neighbours, Pool};

pub fn grids(chance: &Chance) -> Option<Family> {
    let pool = Pool::without_copies(chance, chance.size(2) + 1);
    let items = pool.items();
    let family = filled(chance, pool)?;
    let (width, height) = family.grid?;
    let group = closure(&grid_flips(width as i64, height as i64));
    let moved = |it: &[Entry]| group.iter().map(|motion| moved(it, motion)).collect_vec();
    Some(match chance.below(4) {
        0 => family.up_to("symmetry", moved),
        1 => family.up_to("symmetry and relabeling", |it| {
            let images = moved(it);
            images.iter().flat_map(|it| renamings(it, &items)).collect()
        }),
        _ => family,
    })
}

/// Sometimes with an item for each cell, as a tableau has.
pub fn of_numbers(chance: &Chance) -> Option<Family> {
    let (low, high) = chance.pick(&[(0, 1), (0, 2), (1, 3), (1, 4), (1, 4)]);
    let items = (low..=high).collect();
    filled(chance, Pool::numbers(format!("{low}..{high}"), items))
}

fn filled(chance: &Chance, pool: Pool) -> Option<Family> {
    let (width, height) = (chance.size(2) + 1, chance.size(2) + 1);
    let (within, between) = if pool.is_string {
        ("", "/")
    } else {
        (" ", " / ")
    };
    let text = format!("grids {width}x{height} of {}", pool.text);
    let mut family = strings(text, width * height..=width * height, pool)?;
    for member in &mut family.members {
        let rows = member.entries.chunks(width);
        member.printed = rows
            .map(|row| family.alphabet.join(row, within))
            .join(between);
    }
    Some(Family {
        grid: Some((width, height)),
        neighbours: Neighbours::Unknown,
        ..family
    })
}
