//! `numbers`, `tuples`, `solutions`, `compositions` and `partitions`.

use itertools::Itertools;

use super::{Alphabet, Chance, Entry, Family, Member, Pool, sequences};

const NAMES: [&str; 4] = ["y", "x", "z", "w"];

fn of_numbers(
    text: String,
    all: impl IntoIterator<Item = Vec<Entry>>,
    separator: &str,
) -> Option<Family> {
    let members = all
        .into_iter()
        .map(|it| Member::new(it.clone(), Alphabet::Numbers.join(&it, separator)));
    Family::new(text, Alphabet::Numbers, members)
}

pub fn numbers(chance: &Chance) -> Option<Family> {
    let low = chance.pick(&[
        0,
        1,
        100,
        chance.between(-3, 120),
        chance.between(500, 1100),
        chance.between(9500, 99999),
    ]);
    let high = low
        + chance.pick(&[
            899,
            chance.between(-2, 30),
            chance.between(0, 900),
            chance.between(0, 900),
        ]);
    let digits = |number: i64| {
        number
            .to_string()
            .bytes()
            .map(|digit| Entry::from(digit - b'0'))
            .collect()
    };
    of_numbers(
        format!("numbers {low}..{high}"),
        (low.max(0)..=high).map(digits),
        "",
    )
}

pub fn tuples(chance: &Chance) -> Option<Family> {
    let names = NAMES[..chance.size(3) + 1].to_vec();
    if chance.one_in(2) {
        let pool = Pool::any(chance, chance.size(6));
        let all = sequences(names.len()..=names.len(), &pool.items(), |_| true)?;
        let copies = |item: &Entry| pool.written.iter().filter(|copy| *copy == item).count() as u64;
        let members = all.into_iter().map(|it| Member {
            weight: it.iter().map(copies).product(),
            ..Member::new(it.clone(), pool.alphabet.join(&it, " "))
        });
        let text = format!("tuples {} in {}", names.join(", "), pool.text);
        return Some(Family {
            names,
            ..Family::new(text, pool.alphabet.clone(), members)?
        });
    }
    let mut all = vec![Vec::new()];
    let mut clauses = Vec::new();
    for (at, name) in names.iter().enumerate() {
        let (low, high) = (chance.between(-1, 2), chance.between(1, 7));
        let earlier = (at > 0 && chance.one_in(2)).then(|| chance.below(at));
        let start = earlier.map_or(low.to_string(), |earlier| {
            format!("{} + {low}", names[earlier])
        });
        clauses.push(format!("{name} in {start}..{high}"));
        let extend = |tuple: Vec<Entry>| {
            (earlier.map_or(0, |at| tuple[at]) + low..=high)
                .map(move |entry| [&tuple[..], &[entry]].concat())
        };
        all = all.into_iter().flat_map(extend).collect();
    }
    Some(Family {
        names,
        ..of_numbers(format!("tuples {}", clauses.join(", ")), all, " ")?
    })
}

pub fn solutions(chance: &Chance) -> Option<Family> {
    let names = NAMES[..chance.size(3) + 1].to_vec();
    let weights = names
        .iter()
        .map(|_| chance.pick(&[1, 1, 1, 1, 2, 3, 5]))
        .collect_vec();
    let relation = chance.pick(&["=", "=", "=", "<=", "<"]);
    let total = chance.between(-1, 14);
    let sum = |values: &[Entry]| {
        values
            .iter()
            .zip(&weights)
            .map(|(value, weight)| value * weight)
            .sum::<i64>()
    };
    let all = sequences(
        names.len()..=names.len(),
        &(0..=total).collect_vec(),
        |values| sum(values) <= total,
    )?;
    let all = all
        .into_iter()
        .filter(|values| relation == "<=" || (sum(values) == total) == (relation == "="));
    let term = |(name, weight): (&&str, &i64)| {
        if *weight == 1 {
            name.to_string()
        } else {
            format!("{weight}{name}")
        }
    };
    let text = format!(
        "solutions {} {relation} {total}",
        names.iter().zip(&weights).map(term).join(" + ")
    );
    Some(Family {
        names,
        ..of_numbers(text, all, " ")?
    })
}

/// The sums that make `total`, perhaps of a set number of parts, in dictionary order.
fn sums(
    chance: &Chance,
    total: usize,
    passes: fn(&[Entry]) -> bool,
) -> Option<(String, Vec<Vec<Entry>>)> {
    let parts = chance.one_in(2).then(|| chance.size(5));
    let lengths = parts.map_or(0..=total, |parts| parts..=parts);
    let total = total as i64;
    let all = sequences(lengths, &(1..=total).collect_vec(), |it| {
        it.iter().sum::<i64>() <= total && passes(it)
    })?;
    let text = parts.map_or(total.to_string(), |parts| format!("{total} into {parts}"));
    Some((
        text,
        all.into_iter()
            .filter(|it| it.iter().sum::<i64>() == total)
            .sorted()
            .collect(),
    ))
}

pub fn compositions(chance: &Chance) -> Option<Family> {
    let (text, all) = sums(chance, chance.size(10), |_| true)?;
    of_numbers(format!("compositions {text}"), all, "+")
}

pub fn partitions(chance: &Chance) -> Option<Family> {
    let (text, all) = sums(chance, chance.size(17), |parts| {
        parts.is_sorted_by(|a, b| a >= b)
    })?;
    of_numbers(format!("partitions {text}"), all.into_iter().rev(), "+")
}
