//! Why a member has its place in the order.
//!
//! This is ranking in lexicographic order. Members that begin alike form a block of the list, so
//! those before a given member are, for each of its places, the blocks that agree with it so far
//! and have an earlier choice there. It costs one count for each such block.

use itertools::Itertools;
use num_bigint::BigUint;

use super::derivation::Derivation;
use super::direct::meaning;
use super::draw::Draw;
use super::formula::{Formula, multinomial, number, sum};
use super::method::DIRECT;
use super::problem::Problem;
use super::step::Step;
use crate::counting::family::Family;
use crate::counting::number::Number;
use crate::counting::plan::Index;
use crate::counting::query::Query;
use crate::counting::tree::{Choice, state_after};

const MOST_ROWS: usize = 12;
/// At one place.
const MOST_BLOCKS: usize = 120;

/// A derivation of how many members come before this one. `before` is the engine's answer.
pub(super) fn earlier(query: &Query, member: &[Choice], before: &BigUint) -> Derivation {
    let skip = &query.window.skip;
    let Some(table) = PassedOver::of(query, member, &Number::from(before + skip)) else {
        let words = "The rules give no short argument for this. \
                     The members before it were counted, in order";
        return Derivation::one_step(DIRECT, words, number(before.clone()));
    };
    let words = "Count those that come before it. Each agrees with it up to some place, and has an \
                 earlier choice there. For each such choice, count the ways to finish";
    let headings = [
        "place",
        "it has",
        "earlier choices",
        "ways to finish them",
        "so far",
    ];
    let step = Step::says(words).with_table(headings, table.rows);
    let derivation = Derivation::new("counting blocks in order", [step], table.total);
    if *skip == BigUint::ZERO {
        return derivation;
    }
    derivation.followed_by("Leave out those that are skipped", |all| {
        all - number(skip.clone())
    })
}

/// A table of the members that are passed over at each place, and their sum.
struct PassedOver {
    rows: Vec<Vec<String>>,
    total: Formula,
}

impl PassedOver {
    /// The table for a member, if it adds up to the engine's answer `expected`.
    fn of(query: &Query, member: &[Choice], expected: &Number) -> Option<PassedOver> {
        if query.symmetry.is_some() {
            return None;
        }
        let family = &query.question.family;
        let mut index = Index::of(&query.question).ok()?;
        let mut table = PassedOver {
            rows: Vec::new(),
            total: number(0),
        };
        let mut place = 0;
        for (at, &taken) in member.iter().enumerate() {
            let prefix = &member[..at];
            let is_size = is_choice_of_size(family, prefix, taken)?;
            if table.rows.len() >= MOST_ROWS {
                return table.cut_short(expected);
            }
            let Some((earlier, passed)) = passed_at(query, &mut index, prefix, taken) else {
                return table.cut_short(expected);
            };
            if is_size && passed.is_zero() {
                continue;
            }
            let mut label = String::new();
            if !is_size {
                place += 1;
                label = place.to_string();
            }
            let choice = meaning(family, prefix, taken).ok()?;
            table = table.with_row([label, choice, earlier], passed)?;
        }
        let is_right = table.total.value.as_ref() == Some(expected);
        (is_right && !table.rows.is_empty()).then_some(table)
    }

    fn with_row(mut self, cells: [String; 3], passed: Formula) -> Option<PassedOver> {
        let working = passed.working();
        self.total = self.total + passed;
        let so_far = number(self.total.value.clone()?).working();
        self.rows.push([&cells[..], &[working, so_far]].concat());
        Some(self)
    }

    /// Ends with one row for all the later places, unless that would be the only row.
    fn cut_short(self, expected: &Number) -> Option<PassedOver> {
        if self.rows.is_empty() {
            return None;
        }
        let rest = number(expected - self.total.value.as_ref()?);
        self.with_row(["later", "…", "…"].map(str::to_owned), rest)
    }
}

/// Whether a choice after `prefix` settles the size of the member, and not one of its places.
fn is_choice_of_size(family: &Family, prefix: &[Choice], choice: Choice) -> Option<bool> {
    let state = state_after(&**family, prefix).ok()?;
    Some(family.gatherer().is_none() && family.entry(&state, choice).ok()?.is_none())
}

/// The choices below `taken` that lead to a member after `prefix`, in words. With them, how many
/// members begin with `prefix` and either end there or go on with such a choice.
fn passed_at(
    query: &Query,
    index: &mut Index,
    prefix: &[Choice],
    taken: Choice,
) -> Option<(String, Formula)> {
    const MOST_NAMED: usize = 8;
    let family = index.question.family.clone();
    let mut blocks = Vec::new();
    let mut names = Vec::new();
    for choice in choices_below(&family, prefix, taken)? {
        let block = block_size(query, index, &[prefix, &[choice]].concat())?;
        if !block.is_zero() {
            blocks.push(block);
            names.push(meaning(&family, prefix, choice).ok()?);
        }
    }
    let state = state_after(&*family, prefix).ok()?;
    let ends_here = family.is_member(&state) && query.question.holds(prefix).ok()?;
    if names.len() > MOST_NAMED {
        names = vec![format!("{} of them", names.len())];
    }
    if ends_here {
        names.push("stopping".to_owned());
    }
    if names.is_empty() {
        names.push("none".to_owned());
    }
    Some((names.join(", "), total_of(blocks)? + i128::from(ends_here)))
}

/// The choices below `taken` that can follow `prefix`, unless there are too many.
fn choices_below(family: &Family, prefix: &[Choice], taken: Choice) -> Option<Vec<Choice>> {
    let state = state_after(&**family, prefix).ok()?;
    let mut choices = Vec::new();
    let mut least = Choice::MIN;
    while let Some(choice) = family.next_choice(&state, least).ok()?
        && choice < taken
    {
        if choices.len() == MOST_BLOCKS {
            return None;
        }
        choices.push(choice);
        least = choice + 1;
    }
    Some(choices)
}

/// How many members begin with `prefix`: a formula if one agrees with the engine, else a number.
fn block_size(query: &Query, index: &mut Index, prefix: &[Choice]) -> Option<Formula> {
    let size = Number::from(index.count_extending(prefix).ok()?);
    match ways_to_finish(query, prefix) {
        Some(formula) if formula.value.as_ref() == Some(&size) => Some(formula),
        _ => Some(number(size)),
    }
}

/// The sum of the blocks, with equal neighbours as a multiple. A long sum is only its value.
fn total_of(blocks: Vec<Formula>) -> Option<Formula> {
    const MOST_TERMS: usize = 3;
    let runs = blocks.into_iter().dedup_with_count();
    let terms = runs
        .map(|(alike, block)| number(alike) * block)
        .collect_vec();
    if terms.len() > MOST_TERMS {
        return Some(number(sum(terms).value?));
    }
    Some(sum(terms))
}

/// The ways to finish a `perm`, `words` or `choose` that has no condition. Its choices are the
/// size, and then the number of each item that is drawn.
fn ways_to_finish(query: &Query, prefix: &[Choice]) -> Option<Formula> {
    if !query.question.is_unconditional() {
        return None;
    }
    let draw = Problem::of(query).draw_of_any_size()?;
    let (size, drawn) = prefix.split_first()?;
    if draw.is_multiset {
        return orders_of_the_rest(&draw, drawn);
    }
    let filled = drawn.len() as i128;
    let ruled_out = match (draw.is_ordered, draw.repeats, drawn.last()) {
        (true, true, _) | (false, _, None) => 0,
        (true, false, _) => filled,
        // A selection rises, so all that lies below its last item is ruled out.
        (false, true, Some(last)) => *last,
        (false, false, Some(last)) => last + 1,
    };
    Some(draw.ways(draw.stock - ruled_out, size - filled))
}

/// The orders of the copies that are left, in a draw that uses them all.
fn orders_of_the_rest(draw: &Draw, drawn: &[Choice]) -> Option<Formula> {
    if !draw.is_permutation() {
        return None;
    }
    let mut left = draw.copies_of_each()?;
    for item in drawn {
        *left.get_mut(usize::try_from(*item).ok()?)? -= 1;
    }
    Some(multinomial(&left))
}
