//! `venn`: a size for each region of a diagram.

use itertools::Itertools;

use super::{Alphabet, Chance, Count, Entry, Family, Member, sequences};

const SETS: [&str; 3] = ["tea", "coffee", "milk"];

pub fn venn(chance: &Chance) -> Option<Family> {
    let sets = &SETS[..chance.size(2) + 1];
    let regions = 1 << sets.len();
    let total = chance.size(32 / regions) as i64;
    let sum = |sizes: &[Entry]| sizes.iter().sum::<i64>();
    let sizes = (0..=total).collect_vec();
    let all = sequences(regions..=regions, &sizes, |it| sum(it) <= total)?;
    let all = all.into_iter().filter(|it| sum(it) == total);
    let members = all.map(|it| Member::new(it.clone(), Alphabet::Numbers.join(&it, " ")));
    let text = format!("venn {total} into {{{}}}", sets.join(", "));

    let mut counts = Vec::new();
    let mut count = |text: String, holds: &dyn Fn(usize) -> bool| {
        // The regions count from 1 in binary, and the outside is last.
        let wanted = (1..=regions).map(|at| holds(at % regions)).collect_vec();
        counts.push(Count::new(format!("count({text})"), move |it| {
            let sizes = it.iter().zip(&wanted);
            sizes
                .map(|(size, is_wanted)| size * i64::from(*is_wanted))
                .sum()
        }));
    };
    let is_in = |region: usize, set: usize| region >> set & 1 == 1;
    for (a, one) in sets.iter().enumerate() {
        count(one.to_string(), &|at| is_in(at, a));
        count(format!("not {one}"), &|at| !is_in(at, a));
        for (b, other) in sets[..a].iter().enumerate() {
            count(format!("{one} and {other}"), &|at| {
                is_in(at, a) && is_in(at, b)
            });
            count(format!("{one} or not {other}"), &|at| {
                is_in(at, a) || !is_in(at, b)
            });
        }
    }
    Some(Family {
        counts,
        ..Family::new(text, Alphabet::Numbers, members)?
    })
}
