//! `perm`, `choose`, `subsets`, `words`, `dice` and `coins`.

use std::ops::RangeInclusive;

use itertools::Itertools;
use num_integer::binomial;

use super::{Chance, Entry, Family, Member, Pool, copies, sequences};

type Sizes = RangeInclusive<usize>;

/// One size, or now and then a range of them.
pub fn sizes(chance: &Chance, most: usize) -> (String, Sizes) {
    let (low, high) = (chance.below(3), chance.size(most));
    if chance.one_in(6) {
        (format!("{low}..{high}"), low..=high)
    } else {
        (high.to_string(), high..=high)
    }
}

pub fn perm(chance: &Chance) -> Option<Family> {
    let pool = if chance.one_in(15) {
        Pool::cards(13)
    } else {
        Pool::any(chance, chance.size(7))
    };
    let size = pool.written.len();
    if chance.one_in(2) {
        return orders(format!("perm {}", pool.text), size..=size, pool);
    }
    let (text, sizes) = sizes(chance, size.min(4) + 1);
    orders(format!("perm {text} of {}", pool.text), sizes, pool)
}

/// The orders of a whole collection without copies, on which most of the classic statistics are
/// defined.
pub fn permutations(chance: &Chance) -> Option<Family> {
    let size = chance.size(6);
    let pool = Pool::without_copies(chance, size);
    orders(format!("perm {}", pool.text), size..=size, pool).map(|family| Family {
        has_cycles: true,
        ..family
    })
}

pub fn orders(text: String, sizes: Sizes, pool: Pool) -> Option<Family> {
    let left = |drawn: &[Entry]| {
        let (last, earlier) = drawn.split_last().expect("a prefix is not empty");
        copies(&pool.written, *last).saturating_sub(copies(earlier, *last))
    };
    let all = sequences(sizes, &pool.items(), |drawn| left(drawn) > 0)?;
    in_a_row(text, all, &pool, |drawn| {
        (1..=drawn.len())
            .map(|length| left(&drawn[..length]))
            .product()
    })
}

pub fn words(chance: &Chance) -> Option<Family> {
    let pool = Pool::any(chance, chance.size(5));
    let (text, sizes) = sizes(chance, chance.pick(&[4, 6, 9]));
    match sizes.clone().exactly_one() {
        Ok(size) if chance.one_in(8) => {
            strings(format!("functions {size} -> {}", pool.text), sizes, pool)
        }
        _ => strings(format!("words {text} of {}", pool.text), sizes, pool),
    }
}

pub fn dice(chance: &Chance) -> Option<Family> {
    let size = chance.size(6);
    let faces = chance.between(2, 6);
    let die = Pool::numbers(String::new(), (1..=faces).collect());
    let coin = Pool {
        kinds: vec![("heads", vec![0]), ("tails", vec![1])],
        ..Pool::string("HT")
    };
    match chance.below(3) {
        0 => strings(format!("coins {}", size + 3), size + 3..=size + 3, coin),
        1 => strings(format!("dice {size} of {faces}"), size..=size, die),
        _ => strings(format!("dice {size}d{faces}"), size..=size, die),
    }
}

pub fn strings(text: String, sizes: Sizes, pool: Pool) -> Option<Family> {
    let all = sequences(sizes, &pool.items(), |_| true)?;
    in_a_row(text, all, &pool, |drawn| {
        drawn
            .iter()
            .map(|item| copies(&pool.written, *item))
            .product()
    })
}

fn in_a_row(
    text: String,
    all: Vec<Vec<Entry>>,
    pool: &Pool,
    weight: impl Fn(&[Entry]) -> usize,
) -> Option<Family> {
    let print = |entries: &[Entry]| {
        pool.alphabet
            .join(entries, if pool.is_string { "" } else { " " })
    };
    drawn(text, all, pool, print, weight).map(|family| Family {
        is_sequence: true,
        ..family
    })
}

pub fn choose(chance: &Chance) -> Option<Family> {
    let pool = if chance.one_in(6) {
        Pool::cards(chance.between(11, 13))
    } else {
        Pool::any(chance, chance.size(9))
    };
    let (text, sizes) = sizes(chance, 5);
    let text = format!("choose {text} of {}", pool.text);
    if !chance.one_in(3) {
        return selections(text, sizes, &pool);
    }
    let all = sequences(sizes, &pool.items(), <[Entry]>::is_sorted)?;
    drawn(
        text + " with repeats",
        all,
        &pool,
        |entries| pool.alphabet.braces(entries),
        |_| 1,
    )
}

/// A few items from a long range, which is where items fall into large classes.
pub fn few_of_many(chance: &Chance) -> Option<Family> {
    let low = chance.pick(&[1, 1, 0, -7, 95]);
    let size = chance.between(1, 3) as usize;
    let high = low + chance.between(8, [0, 200, 30, 16][size]);
    let pool = Pool::numbers(format!("({low}..{high})"), (low..=high).collect());
    let text = |base| format!("{base} {size} of {}", pool.text);
    match chance.below(3) {
        0 => orders(text("perm"), size..=size, pool.clone()),
        1 => strings(text("words"), size..=size, pool.clone()),
        _ => selections(text("choose"), size..=size, &pool),
    }
}

pub fn subsets(chance: &Chance) -> Option<Family> {
    let pool = Pool::any(chance, chance.size(9));
    selections(
        format!("subsets {}", pool.text),
        0..=pool.written.len(),
        &pool,
    )
}

fn selections(text: String, sizes: Sizes, pool: &Pool) -> Option<Family> {
    let ways = |chosen: &[Entry]| -> usize {
        chosen
            .iter()
            .dedup_with_count()
            .map(|(taken, item)| binomial(copies(&pool.written, *item), taken))
            .product()
    };
    let all = sequences(sizes, &pool.items(), |chosen| {
        chosen.is_sorted() && ways(chosen) > 0
    })?;
    drawn(
        text,
        all,
        pool,
        |entries| pool.alphabet.braces(entries),
        ways,
    )
}

fn drawn(
    text: String,
    all: Vec<Vec<Entry>>,
    pool: &Pool,
    print: impl Fn(&[Entry]) -> String,
    weight: impl Fn(&[Entry]) -> usize,
) -> Option<Family> {
    let members = all.iter().map(|it| Member {
        weight: weight(it) as u64,
        ..Member::new(it.clone(), print(it))
    });
    Family::new(text, pool.alphabet.clone(), members).map(|family| Family {
        pool: Some(pool.clone()),
        ..family
    })
}
