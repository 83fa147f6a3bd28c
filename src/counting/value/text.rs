//! Texts, and the order that they carry with them.
//!
//! Letters and cards have an order of their own. Names have the order in which they were written, so
//! each name keeps the [`Ranking`] of the collection that it was written in, wherever it goes.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

pub(super) const FACES: &str = "23456789TJQKA";
pub(super) const SUITS: &str = "CDHS";

/// Only its characters decide equality.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    characters: Arc<str>,
    ranking: Option<Arc<Ranking>>,
}

/// Some texts that were written together, from the least.
#[derive(Debug, Default)]
pub(crate) struct Ranking {
    places: IndexMap<Arc<str>, Spelling, FxBuildHasher>,
    /// They were written with numbers, which come before them.
    follows_numbers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Spelling {
    /// A word in braces, which is a name even if it is one letter.
    Bare,
    Quoted,
}

/// The place of a letter or a card in the order that it has by itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Natural {
    Letter(char),
    Card { suit: usize, face: usize },
}

impl Text {
    /// A word that was written in braces without quotes.
    pub fn bare(word: Arc<str>) -> Text {
        let ranking = Ranking {
            places: IndexMap::from_iter([(word.clone(), Spelling::Bare)]),
            follows_numbers: false,
        };
        Text {
            characters: word,
            ranking: Some(Arc::new(ranking)),
        }
    }

    /// Whether it was written with others in an order that is not their own.
    pub fn is_ranked(&self) -> bool {
        self.ranking.is_some()
    }

    /// Whether it was written in braces without quotes.
    pub fn is_bare(&self) -> bool {
        self.ranking.iter().any(|ranking| ranking.is_bare(self))
    }

    pub fn to_arc(&self) -> Arc<str> {
        self.characters.clone()
    }

    /// `<` of the language, or `None` if the two have no order in common.
    pub(super) fn compare(&self, other: &Text) -> Option<Ordering> {
        if self == other {
            return Some(Ordering::Equal);
        }
        let natural = natural_order(self, other);
        let rankings = self.ranking.iter().chain(&other.ranking);
        let has_name = rankings
            .clone()
            .any(|ranking| ranking.is_bare(self) || ranking.is_bare(other));
        if natural.is_some() && !has_name {
            return natural;
        }
        let verdicts = rankings.filter_map(|ranking| ranking.compare(self, other));
        match verdicts.dedup().at_most_one() {
            Ok(Some(verdict)) => Some(verdict),
            Ok(None) if natural.is_some() => natural,
            Ok(None) if has_name || is_card(self) || is_card(other) => None,
            Ok(None) => Some(self.characters.cmp(&other.characters)),
            // They were written one way round here, and the other way there.
            Err(_) => None,
        }
    }

    /// Whether it was written with numbers, and so is greater than any.
    pub(super) fn follows_numbers(&self) -> bool {
        self.ranking
            .as_ref()
            .is_some_and(|ranking| ranking.follows_numbers)
    }

    /// Whether nothing in the language can tell the two apart, not even `<`.
    pub(super) fn is_same(&self, other: &Text) -> bool {
        self == other
            && match (&self.ranking, &other.ranking) {
                (Some(own), Some(others)) => Arc::ptr_eq(own, others) || own.is_same(others),
                (own, others) => own.is_none() && others.is_none(),
            }
    }

    /// The same text, in the order of this ranking or else in its own.
    pub(super) fn ranked(&self, ranking: Option<&Arc<Ranking>>) -> Text {
        Text {
            characters: self.characters.clone(),
            ranking: ranking.cloned(),
        }
    }
}

impl Ranking {
    /// The order of some texts that are put together: each brings the whole of its own ranking, and
    /// what is new in that comes after all that went before. `None` if their own orders will do.
    pub fn joint<'a>(
        texts: impl Iterator<Item = &'a Text> + Clone,
        with_numbers: bool,
    ) -> Option<Arc<Ranking>> {
        let rankings = texts.clone().filter_map(|text| text.ranking.as_ref());
        let rankings = rankings
            .unique_by(|ranking| Arc::as_ptr(ranking))
            .collect_vec();
        if let [only] = rankings[..]
            && (only.follows_numbers || !with_numbers)
            && texts.clone().all(|text| text.ranking.is_some())
        {
            return Some(only.clone());
        }
        let mut joint = Ranking {
            follows_numbers: with_numbers || rankings.iter().any(|ranking| ranking.follows_numbers),
            ..Ranking::default()
        };
        let brought = texts.unique_by(|text| match &text.ranking {
            Some(ranking) => Ok(Arc::as_ptr(ranking)),
            None => Err(&**text),
        });
        // A quoted word that spells a named item is that item, and does not move it. A plain letter
        // may have been written bare.
        let is_named = |text: &str| {
            natural(text).is_none() && rankings.iter().any(|it| it.places.contains_key(text))
        };
        for text in brought.filter(|text| text.is_ranked() || !is_named(text)) {
            joint.add(text);
        }
        joint.sort_natural_texts();
        joint.is_needed().then(|| Arc::new(joint))
    }

    fn add(&mut self, text: &Text) {
        let Some(ranking) = &text.ranking else {
            self.places.entry(text.to_arc()).or_insert(Spelling::Quoted);
            return;
        };
        for (name, spelling) in &ranking.places {
            self.places.entry(name.clone()).or_insert(*spelling);
        }
    }

    /// Puts the letters and cards that are no names in their own order, in the places that they hold.
    fn sort_natural_texts(&mut self) {
        let key = |(text, spelling): &(Arc<str>, Spelling)| {
            natural(text).filter(|_| *spelling == Spelling::Quoted)
        };
        let mut places = self.places.drain(..).collect_vec();
        let naturals = places.iter().filter(|place| key(place).is_some()).cloned();
        let sorted = naturals.sorted_by_key(key);
        let slots = places.iter_mut().filter(|place| key(place).is_some());
        for (slot, text) in slots.zip(sorted) {
            *slot = text;
        }
        self.places.extend(places);
    }

    /// Whether it says more than the texts do by themselves. Letters that are written in their own
    /// order are just letters.
    fn is_needed(&self) -> bool {
        let texts = || self.places.keys();
        let are_letters = texts().all(|text| matches!(natural(text), Some(Natural::Letter(_))));
        let are_natural = texts().all(|text| is_card(text)) || are_letters && texts().is_sorted();
        !self.places.is_empty() && (self.follows_numbers || !are_natural)
    }

    fn compare(&self, one: &str, other: &str) -> Option<Ordering> {
        Some(
            self.places
                .get_index_of(one)?
                .cmp(&self.places.get_index_of(other)?),
        )
    }

    fn is_bare(&self, text: &str) -> bool {
        self.places.get(text) == Some(&Spelling::Bare)
    }

    fn is_same(&self, other: &Ranking) -> bool {
        self.follows_numbers == other.follows_numbers && self.places.iter().eq(&other.places)
    }
}

fn natural(text: &str) -> Option<Natural> {
    if let Ok(letter) = text.chars().exactly_one() {
        return Some(Natural::Letter(letter));
    }
    let (face, suit) = text.chars().collect_tuple()?;
    Some(Natural::Card {
        suit: SUITS.find(suit)?,
        face: FACES.find(face)?,
    })
}

pub(crate) fn is_card(text: &str) -> bool {
    matches!(natural(text), Some(Natural::Card { .. }))
}

/// Two letters go by code point, and two cards in the order of the deck.
fn natural_order(one: &str, other: &str) -> Option<Ordering> {
    let ordering = natural(one)?.cmp(&natural(other)?);
    (is_card(one) == is_card(other)).then_some(ordering)
}

impl<T: Into<Arc<str>>> From<T> for Text {
    fn from(characters: T) -> Text {
        Text {
            characters: characters.into(),
            ranking: None,
        }
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.characters
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Text) -> bool {
        self.characters == other.characters
    }
}

impl Eq for Text {}

impl Hash for Text {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.characters.hash(state);
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.characters.fmt(out)
    }
}
