//! What `perm`, `words` and `choose` share: a collection to draw from, and how many to draw.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::value::{Collection, Letter, Value};

#[derive(Clone, Debug)]
pub(crate) struct Pool {
    pub items: Arc<Collection>,
    pub sizes: RangeInclusive<i128>,
}

impl Pool {
    /// Leaves out the sizes that there are too few items for.
    pub fn without_repeats(self) -> Pool {
        let most = self.items.size().to_i128().unwrap_or(i128::MAX);
        Pool {
            sizes: *self.sizes.start()..=most.min(*self.sizes.end()),
            ..self
        }
    }

    pub fn of_size(&self, size: i128) -> Pool {
        Pool {
            items: self.items.clone(),
            sizes: size..=size,
        }
    }

    pub fn size(&self) -> Option<usize> {
        self.longest()
            .filter(|_| self.sizes.start() == self.sizes.end())
    }

    pub fn longest(&self) -> Option<usize> {
        usize::try_from(*self.sizes.end()).ok()
    }

    /// The least size that is not below `from`, if a member of that size can be held.
    pub fn next_size(&self, from: i128) -> Result<Option<i128>> {
        let size = Some(from.max(*self.sizes.start())).filter(|size| self.sizes.contains(size));
        budget::reserve(
            size.unwrap_or(0) as f64 * 64.0,
            "a member with so many entries",
        )?;
        Ok(size)
    }

    /// The size and the letters of these entries.
    pub fn spell(&self, entries: &[Value]) -> Option<Vec<Letter>> {
        std::iter::once(Some(entries.len() as i128))
            .chain(entries.iter().map(|entry| self.items.letter_of(entry)))
            .collect()
    }

    /// Adds up `count` over the sizes below `bound`.
    pub fn sum_sizes(
        &self,
        bound: i128,
        mut count: impl FnMut(i128) -> Result<BigUint>,
    ) -> Result<BigUint> {
        // Largest first, so that a total with too many digits is refused at once.
        let sizes = (*self.sizes.start()..=bound.saturating_sub(1).min(*self.sizes.end())).rev();
        sizes
            .map(|size| budget::poll().and_then(|()| count(size)))
            .sum()
    }

    /// The product, over the different letters of a member, of `ways(copies, times drawn)`.
    pub fn draws(
        &self,
        member: &[Letter],
        ways: fn(&BigUint, &BigUint) -> Result<BigUint>,
    ) -> Result<BigUint> {
        let times = member.iter().skip(1).counts().into_iter();
        times
            .map(|(letter, times)| ways(&natural(self.items.copies(*letter)), &times.into()))
            .product()
    }

    pub fn describe_sizes(&self) -> String {
        match (self.sizes.start(), self.sizes.end()) {
            (least, most) if least >= most => least.to_string(),
            (least, most) => format!("{least} to {most}"),
        }
    }

    /// The items in words, which say whether they are identical.
    pub fn describe_items(&self) -> String {
        describe(&self.items)
    }
}

pub(crate) fn describe(items: &Collection) -> String {
    let kinds = &items.notes.kinds;
    if !items.has_copies()
        && !kinds.is_empty()
        && kinds.iter().map(|(_, kind)| kind.letters()).sum::<i128>() == items.letters()
    {
        return in_words(
            kinds
                .iter()
                .map(|(name, kind)| format!("{} distinct {name}", kind.letters()))
                .collect(),
        );
    }
    match items.letters() {
        _ if !items.has_copies() => {
            format!(
                "{} ({})",
                items.brief(),
                plural(Value::Number(items.size()).brief(), "different item")
            )
        }
        letters @ ..=8 => in_words(
            (0..letters)
                .map(|letter| match items.copies(letter) {
                    1 => format!("one {}", items.item(letter)),
                    copies => format!("{copies} identical {}", items.item(letter)),
                })
                .collect(),
        ),
        _ => format!("{}, whose copies are identical", items.brief()),
    }
}

fn in_words(parts: Vec<String>) -> String {
    match parts.split_last() {
        Some((last, earlier)) if !earlier.is_empty() => {
            format!("{} and {last}", earlier.join(", "))
        }
        _ => parts.concat(),
    }
}

/// `1 part`, `3 parts`.
pub(crate) fn plural(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    let ending = if number == "1" {
        ""
    } else if noun.ends_with('x') {
        "es"
    } else {
        "s"
    };
    format!("{number} {noun}{ending}")
}

/// A count that is known not to be negative, as a big number.
pub(crate) fn natural(count: i128) -> BigUint {
    count.max(0).unsigned_abs().into()
}
