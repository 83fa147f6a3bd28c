//! Writes whole scripts: a verb, a family, and the definitions that they need.

use super::draft::{Draft, unmarked};
use super::patterns::ILL_TYPED;
use super::sort::{Sort, typed};
use super::writer::Writer;
use crate::testing::properties::chance::Chance;

/// The most members that the family of a query should have.
const ROOM: usize = 100;

/// In these patterns, `@` is the family.
#[rustfmt::skip]
const OF_CHANCE: &[&str] = &[
    "prob @ where $T", "prob @ where $T", "prob @ where $T", "prob @ where $T given $T",
    "prob @ by $Y", "mean $N of @", "mean $N of @", "variance $N of @", "median $N of @",
    "(stddev $N of @)^2", "distinct $Y of @", "values $Y of @",
];

#[rustfmt::skip]
const OF_COUNTS: &[&str] = &[
    "@ where $T", "@ where $T", "@ where $T", "count @ where $T", "@ where $T where $T", "@ by $Y",
    "@ by $Y", "@ where $T by $Y", "@ by $T",
];

#[rustfmt::skip]
const OF_MEMBERS: &[&str] = &[
    "list @", "list @ where $T", "list @ where $T", "nth $s of @", "nth 2 of @ where $T",
    "rank (nth $s of @) in @", "(@) skip $s limit 3", "sample 3 of @ where $T seed $s",
    "sample @ seed $s", "sample 2 of @ without repeats seed $s", "draw 3 of @ seed $s",
    "draw @ seed $s", "@ where $N $R n for n in 1..3", "@ by $N > n for n in {2, 0}",
];

/// Their results are sentences, which quote the query.
const OF_PROSE: &[&str] = &["check @ where $T", "check @ where $T", "explain @ where $T"];

pub fn query(chance: &Chance) -> Draft {
    match chance.below(100) {
        0..=2 => about_family(chance, chance.pick(OF_PROSE)),
        3 => about_family(chance, &format!("@ where {}", chance.pick(ILL_TYPED))),
        _ => query_without_prose(chance),
    }
}

pub fn query_without_prose(chance: &Chance) -> Draft {
    if chance.one_in(25) {
        let writer = Writer::new(chance);
        let source = writer.source(5);
        let pattern = chance.pick(&[
            "sorted([each in @: each])",
            "[each in @: $N]",
            "max(each in @: each)",
        ]);
        let query = writer
            .fill(pattern, &source.sort)
            .replace('@', &source.text);
        return writer.finish(&query);
    }
    let patterns = chance.pick(&[OF_CHANCE, OF_COUNTS, OF_MEMBERS]);
    about_family(chance, chance.pick(patterns))
}

fn about_family(chance: &Chance, pattern: &str) -> Draft {
    let writer = Writer::new(chance);
    let subject = writer.family(chance.pick(&[ROOM / 8, ROOM / 3, ROOM / 3, ROOM]));
    let mut inside = writer.inside(&subject);
    inside.depth += 1;
    let query = inside.fill(pattern, &subject.entries);
    writer.finish(&query.replace('@', &subject.text))
}

/// A query about two names that are drawn apart, which says nothing of their places in a tuple.
pub struct Question {
    /// Each as `NAME in SOURCE`.
    pub bindings: [String; 2],
    /// With `@` in place of the bindings.
    script: String,
}

impl Question {
    pub fn over(&self, bindings: &[&str]) -> String {
        self.script.replace('@', &bindings.join(", "))
    }
}

pub fn question_of_chance(chance: &Chance) -> Question {
    question(chance, &chance.pick(OF_CHANCE).replace('@', "tuples @"))
}

pub fn question_about_two_names(chance: &Chance) -> Question {
    const OF_BINDERS: &[&str] = &["count(@: $T)", "sum(@: $N)", "distinct(@: $Y)"];
    match chance.below(4) {
        0 => question(chance, chance.pick(OF_BINDERS)),
        1 => question_of_chance(chance),
        _ => question(chance, &chance.pick(OF_COUNTS).replace('@', "tuples @")),
    }
}

fn question(chance: &Chance, pattern: &str) -> Question {
    let mut writer = Writer::new(chance);
    let one = writer.source_with_chances(5);
    let other = if chance.one_in(3) {
        one.clone()
    } else {
        writer.source_with_chances(4)
    };
    writer.variables = vec![typed("left", &one.sort), typed("right", &other.sort)];
    writer.depth += 1;
    let query = writer.fill(pattern, &Sort::Number);
    Question {
        bindings: [
            format!("left in {}", one.text),
            format!("right in {}", other.text),
        ]
        .map(|binding| unmarked(&binding)),
        script: writer.finish(&query).script(),
    }
}
