//! `distribute S into BOXES` and `groups S`: a box for each item in turn. The entries are the sizes of the boxes.

mod tree;

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::measure::Member;
use crate::counting::number;
use crate::counting::tree::describe;
use crate::counting::tree::{
    Choice, Facts, Gatherer, Layout, Members, State, natural, plural, read_joined,
};
use crate::counting::value::{Collection, Letter, Value};

pub(crate) struct Distributions {
    pub items: Arc<Collection>,
    /// How many items there are, copies included.
    pub size: i128,
    pub boxes: Boxes,
    /// The sizes that the boxes must have: in order if they are named, else largest first.
    pub sizes: Option<Vec<i128>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Boxes {
    Named(i128),
    /// So many unnamed boxes, which may stay empty.
    Identical(i128),
    /// Unnamed and non-empty, and so many of them if that is set.
    Groups(Option<i128>),
}

impl Boxes {
    pub fn number(self) -> Option<i128> {
        match self {
            Boxes::Named(boxes) | Boxes::Identical(boxes) => Some(boxes),
            Boxes::Groups(groups) => groups,
        }
    }

    pub fn are_named(self) -> bool {
        matches!(self, Boxes::Named(_))
    }

    fn may_be_empty(self) -> bool {
        !matches!(self, Boxes::Groups(_))
    }
}

impl Distributions {
    pub fn new(
        items: Arc<Collection>,
        size: i128,
        boxes: Boxes,
        mut sizes: Option<Vec<i128>>,
    ) -> Distributions {
        sizes
            .iter_mut()
            .filter(|_| !boxes.are_named())
            .for_each(|sizes| sizes.sort_unstable_by(|a, b| b.cmp(a)));
        Distributions {
            items,
            size,
            boxes,
            sizes,
        }
    }

    /// Whether the list of sizes, if there is one, can be met at all.
    pub fn is_possible(&self) -> bool {
        let adds_up = |sizes: &Vec<i128>| {
            sizes.iter().try_fold(0, |sum, size| size.checked_add(sum)) == Some(self.size)
        };
        self.sizes.as_ref().is_none_or(|sizes| {
            adds_up(sizes) && (self.boxes.may_be_empty() || !sizes.contains(&0))
        })
    }

    /// The letter of each item in turn, once for each copy.
    pub fn letters(&self) -> impl Iterator<Item = Letter> {
        self.items.spans().flat_map(|(letters, copies)| {
            letters.flat_map(move |letter| (0..copies).map(move |_| letter))
        })
    }

    /// The letters in each box.
    fn filled(&self, choices: &[Choice]) -> Result<Vec<Vec<Letter>>> {
        let boxes = self
            .boxes
            .number()
            .unwrap_or_else(|| choices.iter().max().map_or(0, |last| last + 1));
        budget::reserve(boxes as f64 * 128.0, "a member with so many boxes")?;
        let mut filled = vec![Vec::new(); boxes as usize];
        self.letters()
            .zip(choices)
            .for_each(|(letter, chosen)| filled[*chosen as usize].push(letter));
        Ok(filled)
    }

    /// The items in the first box of `text`, and the text after it.
    fn read_box<'a>(&self, text: &'a str) -> Option<(Vec<Value>, &'a str)> {
        let inside = text.trim_start().strip_prefix('{')?;
        inside.match_indices('}').find_map(|(end, _)| {
            Some((
                read_joined(inside[..end].trim(), ", ", &|item| self.items.read(item))?,
                &inside[end + 1..],
            ))
        })
    }
}

impl Gatherer for Distributions {
    fn member(&self, choices: &[Choice]) -> Result<Member> {
        let filled = self.filled(choices)?;
        let contents = filled
            .iter()
            .map(|letters| Value::list(letters.iter().map(|letter| self.items.item(*letter))));
        Ok(Member {
            contents: Value::list(contents),
            ..Member::of(filled.iter().map(|letters| Value::number(letters.len())))
        })
    }

    fn print(&self, choices: &[Choice]) -> Result<String> {
        let print = |letters: Vec<Letter>| {
            format!(
                "{{{}}}",
                letters
                    .into_iter()
                    .map(|letter| self.items.item(letter))
                    .format(", ")
            )
        };
        let text = self.filled(choices)?.into_iter().map(print).join(" ");
        Ok(if text.is_empty() {
            self.layout().empty.to_owned()
        } else {
            text
        })
    }

    fn read(&self, mut text: &str) -> Option<Vec<Choice>> {
        let mut filled: Vec<Vec<Letter>> = Vec::new();
        while !["", self.layout().empty].contains(&text.trim()) {
            let (items, rest) = self.read_box(text)?;
            filled.push(
                items
                    .iter()
                    .filter_map(|item| self.items.letter_of(item))
                    .sorted()
                    .collect(),
            );
            text = rest;
        }
        (self
            .boxes
            .number()
            .is_none_or(|boxes| boxes == filled.len() as i128)
            && (self.boxes.may_be_empty() || !filled.contains(&Vec::new())))
        .then_some(())?;
        if !self.boxes.are_named() {
            filled.sort_by_cached_key(|letters| {
                letters.iter().copied().chain([Letter::MAX]).collect_vec()
            });
        }
        let placed = filled
            .iter()
            .zip(0..)
            .flat_map(|(letters, chosen)| letters.iter().map(move |letter| (*letter, chosen)))
            .sorted();
        let (letters, choices): (Vec<Letter>, Vec<Choice>) = placed.unzip();
        self.letters().eq(letters).then_some(choices)
    }
}

impl Members for Distributions {
    fn entry(&self, _state: &State, _choice: Choice) -> Result<Option<Value>> {
        Ok(None)
    }

    fn choices_of(&self, _entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        Ok(None)
    }

    fn read_entry(&self, _text: &str) -> Option<Value> {
        None
    }

    fn layout(&self) -> Layout {
        Layout::joined_by(" ")
    }

    fn facts(&self) -> Facts {
        let size = self
            .boxes
            .number()
            .and_then(|boxes| usize::try_from(boxes).ok());
        Facts {
            size,
            longest: size.or(usize::try_from(self.size).ok()),
            ..Facts::default()
        }
    }

    fn reading(&self) -> Result<String> {
        let items = describe(&self.items);
        let sizes = self
            .sizes
            .as_ref()
            .map(|sizes| format!(" of sizes {}", sizes.iter().format(", ")));
        let named_sizes = sizes.as_deref().unwrap_or(", empty boxes allowed");
        Ok(match self.boxes {
            Boxes::Named(boxes) => format!(
                "ways to put {items} in {}{named_sizes}",
                plural(boxes, "different box")
            ),
            Boxes::Identical(boxes) => {
                format!(
                    "ways to put {items} in {}{named_sizes}",
                    plural(boxes, "identical box")
                )
            }
            Boxes::Groups(None) => format!("ways to split {items} into unnamed, non-empty groups"),
            Boxes::Groups(Some(groups)) => format!(
                "ways to split {items} into {}{}",
                plural(groups, "unnamed, non-empty group"),
                sizes.unwrap_or_default()
            ),
        })
    }

    fn alphabet(&self) -> Option<Arc<Collection>> {
        let least = i128::from(!self.boxes.may_be_empty());
        Some(Arc::new(Collection::range(
            &least.into(),
            &self.size.into(),
        )))
    }

    fn gatherer(&self) -> Option<&dyn Gatherer> {
        Some(self)
    }

    fn is_uneven(&self) -> bool {
        self.items.has_copies()
    }

    fn draws(&self, member: &[Choice]) -> Result<BigUint> {
        let factorials = |runs: Vec<usize>| {
            runs.into_iter()
                .map(|run| number::factorial(&run.into()))
                .product::<Result<BigUint>>()
        };
        let filled = self.filled(member)?;
        let orders = factorials(self.letters().dedup_with_count().map(|run| run.0).collect())?;
        let within = factorials(
            filled
                .iter()
                .flat_map(|letters| letters.iter().dedup_with_count().map(|run| run.0))
                .collect(),
        )?;
        let twins = filled
            .iter()
            .filter(|letters| !letters.is_empty() && !self.boxes.are_named())
            .dedup_with_count();
        Ok(orders / within / factorials(twins.map(|run| run.0).collect())?)
    }

    fn total(&self) -> Result<Option<BigUint>> {
        let size = natural(self.size);
        Ok(Some(match (self.boxes, &self.sizes) {
            _ if !self.is_possible() => BigUint::ZERO,
            (Boxes::Named(boxes @ 1..), None) => {
                let spread = |(letters, copies): (std::ops::Range<Letter>, i128)| {
                    number::power(
                        &number::binomial(&natural(copies + boxes - 1), &natural(copies))?,
                        &natural(letters.end - letters.start),
                    )
                };
                number::product(self.items.spans().map(spread).collect::<Result<_>>()?)?
            }
            _ if self.items.has_copies() => return Ok(None),
            (_, Some(sizes)) => {
                let twins = sizes
                    .iter()
                    .filter(|size| **size > 0 && !self.boxes.are_named())
                    .dedup_with_count();
                let swaps = twins
                    .map(|(twins, _)| number::factorial(&twins.into()))
                    .product::<Result<BigUint>>()?;
                number::multinomial(&sizes.iter().map(|size| natural(*size)).collect_vec())? / swaps
            }
            (Boxes::Groups(Some(groups)) | Boxes::Named(groups), _) => {
                number::stirling2(&size, &natural(groups))?
            }
            (Boxes::Identical(boxes), _) if boxes < self.size => (0..=boxes)
                .rev()
                .map(|used| number::stirling2(&size, &natural(used)))
                .sum::<Result<_>>()?,
            _ => number::bell(&size)?,
        }))
    }
}
