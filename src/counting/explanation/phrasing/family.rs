//! A family in the words of its own setting: rolls of dice, hands of cards, committees, seatings.

use itertools::Itertools;

use crate::counting::explanation::english::{counted, in_words, is_plural, listed, plural};
use crate::counting::explanation::sets::written;
use crate::counting::explanation::wording::Wording;
use crate::counting::family::{Boxes, Distributions, Family, Selections, Tuples};
use crate::counting::number::Number;
use crate::counting::tree::{Pool, describe};
use crate::counting::value::{Collection, Value};

const DECK: i128 = 52;

/// A collection with more items than this is not sorted into the user's kinds.
const MOST_SORTED: i128 = 500;
const MOST_NAMED: usize = 6;

impl Wording {
    /// The members of a family, as a plural noun phrase. `None` leaves it to the family itself.
    pub fn members(&self, family: &Family, is_circle: bool) -> Option<String> {
        match family {
            Family::Words(words) => Some(self.sequences(&words.0)),
            Family::Arrangements(_) => Some(self.arrangements(family.pool()?, is_circle)),
            Family::Selections(selections) => Some(self.selections(selections, family.pool()?)),
            Family::Tuples(tuples) => self.tuples(tuples),
            Family::Distributions(distributions) => self.distributions(distributions),
            Family::Solutions(regions) if !self.sets.is_empty() => Some(format!(
                "Venn diagrams of {} for the sets {}",
                counted(regions.total, "member"),
                listed(self.sets.iter().map(ToString::to_string))
            )),
            Family::Solutions(boxes) if boxes.terms.is_empty() => Some(format!(
                "ways to share {} among {}",
                counted(boxes.total, "identical item"),
                self.boxes(boxes.unknowns)
            )),
            _ => None,
        }
    }

    fn sequences(&self, pool: &Pool) -> String {
        let items = pool.items.without_copies();
        let entries = self.sized(pool, self.noun);
        if self.is_drawn
            && let Some(chances) = chances(&pool.items)
        {
            return format!(
                "{} independent trials, each of which gives {chances}",
                pool.describe_sizes()
            );
        }
        match self.noun {
            "die" => match sides(&pool.items) {
                Some(sides) => match pool.size() {
                    Some(dice) => format!("rolls of {}", alike_dice(dice, sides)),
                    None => format!("rolls of {entries} with {sides} sides"),
                },
                None => format!("rolls of {entries} with the faces {}", written(&pool.items)),
            },
            "toss" => format!("sequences of {}", self.sized(pool, "coin toss")),
            "digit" if written(&items) == "{0, 1}" => {
                format!("binary strings of length {}", pool.describe_sizes())
            }
            "digit" | "letter" | "character" => {
                format!(
                    "strings of {entries} from {}, repeats allowed",
                    written(&items)
                )
            }
            _ => format!(
                "sequences of {} from {}, repeats allowed",
                pool.describe_sizes(),
                self.source(&items)
            ),
        }
    }

    fn arrangements(&self, pool: &Pool, is_circle: bool) -> String {
        let source = self.source(&pool.items);
        let noun = if self.noun == "person" {
            "seatings"
        } else {
            "arrangements"
        };
        let shape = if is_circle { "in a circle" } else { "in a row" };
        if pool
            .size()
            .is_some_and(|size| pool.items.size() == size.into())
        {
            return format!("{noun} {shape} of {source}");
        }
        if self.noun == "card" && !is_circle {
            return format!(
                "draws of {} in turn from {source}",
                self.sized(pool, "card")
            );
        }
        format!("{noun} {shape} of {} from {source}", pool.describe_sizes())
    }

    fn selections(&self, selections: &Selections, pool: &Pool) -> String {
        let sizes = pool.describe_sizes();
        if selections.with_repeats {
            let source = self.source(&pool.items.without_copies());
            return format!("selections of {sizes} from {source}, in no order, repeats allowed");
        }
        let source = self.source(&pool.items);
        let is_any_size =
            *pool.sizes.start() == 0 && pool.items.size().to_i128() == Some(*pool.sizes.end());
        match self.noun {
            _ if is_any_size && !pool.items.has_copies() => format!("subsets of {source}"),
            _ if is_any_size => format!("selections of any size from {source}"),
            "card" => format!("hands of {} from {source}", self.sized(pool, "card")),
            "person" => format!("committees of {sizes} from {source}"),
            _ => format!("selections of {sizes} from {source}"),
        }
    }

    fn tuples(&self, tuples: &Tuples) -> Option<String> {
        let sources = tuples
            .sources
            .iter()
            .map(|source| source.items.constant()?.to_collection().ok());
        let sources: Vec<_> = sources.collect::<Option<_>>()?;
        if self.noun == "die" {
            let sides: Vec<i128> = sources
                .iter()
                .map(|faces| sides(faces))
                .collect::<Option<_>>()?;
            let sorts = sides.into_iter().dedup_with_count();
            let dice = sorts.map(|(alike, sides)| alike_dice(alike, sides));
            return Some(format!("rolls of {}", listed(dice)));
        }
        let named = self
            .entries
            .iter()
            .zip(&sources)
            .chunk_by(|(_, items)| *items);
        let choices = named.into_iter().map(|(items, names)| {
            let names = listed(names.map(|(name, _)| name.clone()));
            if self.is_drawn {
                return format!("{names} from {}", written(items));
            }
            format!("{names} from {}", written(&items.without_copies()))
        });
        let choices = listed(choices);
        (!choices.is_empty()).then(|| format!("choices of {choices}"))
    }

    fn distributions(&self, family: &Distributions) -> Option<String> {
        let items = self.source(&family.items);
        let sizes = match &family.sizes {
            Some(sizes) => format!(" of sizes {}", listed(sizes.iter().map(i128::to_string))),
            None => String::new(),
        };
        Some(match family.boxes {
            Boxes::Named(boxes) => {
                format!("ways to share {items} among {}{sizes}", self.boxes(boxes))
            }
            Boxes::Identical(boxes) => {
                format!(
                    "ways to put {items} into {}{sizes}",
                    counted(boxes, "identical box")
                )
            }
            Boxes::Groups(Some(groups)) => {
                let groups = counted(groups, "unnamed, non-empty group");
                format!("ways to split {items} into {groups}{sizes}")
            }
            Boxes::Groups(None) => format!("ways to split {items} into unnamed, non-empty groups"),
        })
    }

    /// `3 different boxes`, with their names if the user gave a few.
    fn boxes(&self, number: i128) -> String {
        let boxes = counted(number, "different box");
        let are_named = self.entries.iter().all(|name| !name.starts_with("box "));
        if are_named && (1..=MOST_NAMED).contains(&self.entries.len()) {
            return format!("{boxes} ({})", self.entries.join(", "));
        }
        boxes
    }

    /// `5 cards`, or `2 to 5 cards`.
    fn sized(&self, pool: &Pool, noun: &str) -> String {
        if pool.sizes == (1..=1) {
            return format!("one {noun}");
        }
        format!("{} {}", pool.describe_sizes(), plural(noun))
    }

    /// What is drawn from: `6 men and 4 women`, `a deck of 52`, `the letters {A, B, C}`.
    fn source(&self, items: &Collection) -> String {
        let stock = items.letters();
        if items.has_copies() {
            return self.with_copies(items).unwrap_or_else(|| describe(items));
        }
        if self.noun == "card" && stock == DECK {
            return format!("a deck of {DECK}");
        }
        if let Some(kinds) = self.by_kinds(items) {
            return kinds;
        }
        let number = Value::Number(items.size()).brief();
        match self.item() {
            _ if stock < 2 => written(items),
            "item" if sides(items).is_some() => format!("{number} different items (1 to {number})"),
            item => format!("the {number} {} {}", plural(item), written(items)),
        }
    }

    /// Such as `the 6 letters A, A, A, B, N, N` or `5 identical red items and 4 identical cats`.
    fn with_copies(&self, items: &Collection) -> Option<String> {
        const MOST_SPELT: i128 = 16;
        let size = items.size().to_i128()?;
        if ["letter", "digit"].contains(&self.noun) && size <= MOST_SPELT {
            let spelt = items.as_written().map(|item| item.brief()).join(", ");
            return Some(format!("the {} {spelt}", counted(size, self.noun)));
        }
        if items.letters() > MOST_NAMED as i128 {
            return None;
        }
        let likeness = if self.is_drawn { "" } else { " identical" };
        let amounts = (0..items.letters()).map(|letter| {
            let noun = self.thing(&items.item(letter));
            match items.copies(letter) {
                1 => format!("one {}", noun.one),
                copies => format!("{}{likeness} {}", in_words(copies), noun.many),
            }
        });
        Some(listed(amounts))
    }

    /// The items by the user's kinds, the smallest first, and then any that are left over.
    fn by_kinds(&self, items: &Collection) -> Option<String> {
        if items.letters() > MOST_SORTED {
            return None;
        }
        let mut left = items.items().collect_vec();
        let mut parts = Vec::new();
        for (name, kind) in self.kinds.iter().sorted_by_key(|(_, kind)| kind.letters()) {
            let is_inside =
                kind.letters() <= MOST_SORTED && kind.items().all(|item| left.contains(&item));
            if !is_inside || kind.is_empty() || (kind.has_only_numbers() && !is_plural(name)) {
                continue;
            }
            let place = items.items().position(|item| kind.contains(&item));
            left.retain(|item| !kind.contains(item));
            let noun = self.thing_called(name);
            parts.push((
                place,
                format!("{} {}", kind.letters(), noun.for_number(kind.letters())),
            ));
        }
        if parts.is_empty() {
            return None;
        }
        let mut phrases = parts
            .into_iter()
            .sorted()
            .map(|(_, phrase)| phrase)
            .collect_vec();
        match left.len() {
            0..=3 => phrases.extend(left.iter().map(Value::brief)),
            others => phrases.push(format!("{others} others")),
        }
        Some(listed(phrases))
    }
}

/// Such as `H with chance 3/4 and T with chance 1/4`, for a few items that are not equally likely.
fn chances(items: &Collection) -> Option<String> {
    if !items.is_uneven() || items.letters() > MOST_NAMED as i128 {
        return None;
    }
    let total = Number::from(items.total_weight().ok()?);
    let mut phrases = Vec::new();
    for letter in 0..items.letters() {
        let chance = Number::from(items.weight(letter).ok()?).over(&total).ok()?;
        phrases.push(format!(
            "{} with chance {chance}",
            items.item(letter).brief()
        ));
    }
    Some(listed(phrases))
}

/// Such as `two 6-sided dice`.
fn alike_dice(dice: usize, sides: i128) -> String {
    let noun = if dice == 1 { "die" } else { "dice" };
    format!("{} {sides}-sided {noun}", in_words(dice as i128))
}

/// The n of a collection that is just 1 to n.
fn sides(faces: &Collection) -> Option<i128> {
    let (least, most) = faces.bounds()?;
    let is_plain = faces.runs().len() == 1 && !faces.has_copies() && !faces.has_weights();
    most.to_i128()
        .filter(|_| is_plain && least.to_i128() == Some(1))
}
