//! Gathers the words in which an explanation speaks of a family: the user's own, and a noun for its
//! entries.

use std::sync::Arc;

use crate::builtins::FamilyWord;
use crate::counting::explanation::Wording;
use crate::counting::value::{Collection, Value, card};
use crate::eval::scope::Scope;
use crate::eval::subject::{Subject, Vocabulary};

const MOST_BOXES_NAMED: usize = 1000;
/// How many of the items are looked at, to tell whether they are cards, letters or digits.
const MOST_ITEMS_TRIED: usize = 100;

impl Scope {
    pub(super) fn wording(&self, subject: &Subject) -> Wording {
        let vocabulary = &subject.vocabulary;
        Wording {
            noun: noun(vocabulary),
            entries: entry_names(vocabulary),
            kinds: self.named_collections(vocabulary).collect(),
            spellings: Vec::new(),
            taken: self.words_in_use(subject).map(str::to_owned).collect(),
        }
    }

    /// The collections that the user has named: by `let`, or as in `{men: 4 distinct}`.
    fn named_collections(
        &self,
        vocabulary: &Vocabulary,
    ) -> impl Iterator<Item = (Arc<str>, Arc<Collection>)> {
        let values = self.context.names.values.iter();
        let by_let = values.filter_map(|(name, object)| match object.constant()? {
            Value::Collection(items) => Some((name.clone(), items.clone())),
            _ => None,
        });
        let items = vocabulary.items.iter();
        by_let.chain(items.flat_map(|items| items.notes.kinds.clone()))
    }

    /// The words that an explanation must not take for a name of its own.
    fn words_in_use<'a>(&'a self, subject: &'a Subject) -> impl Iterator<Item = &'a str> {
        let written = [self.context.excerpt.whole(), &subject.source]
            .into_iter()
            .flat_map(|text| text.split(|character: char| !character.is_alphanumeric()));
        let names = &self.context.names;
        let defined = names.values.keys().chain(names.functions.keys());
        written.chain(defined.map(|name| &**name))
    }
}

/// What each entry is called, if it has a name or is the size of a box.
fn entry_names(vocabulary: &Vocabulary) -> Vec<String> {
    let names = vocabulary.entry_names.iter().map(ToString::to_string);
    let boxes = vocabulary.boxes.iter();
    let boxes = boxes.flat_map(|boxes| boxes.items().take(MOST_BOXES_NAMED));
    names.chain(boxes.map(|name| box_name(&name))).collect()
}

fn box_name(name: &Value) -> String {
    match name {
        Value::Text(_) => name.brief(),
        _ => format!("box {}", name.brief()),
    }
}

/// What one entry is called.
fn noun(vocabulary: &Vocabulary) -> &'static str {
    let all_are = |test: fn(&Value) -> bool| match &vocabulary.items {
        Some(items) => items.items().take(MOST_ITEMS_TRIED).all(|item| test(&item)),
        None => false,
    };
    match vocabulary.word {
        FamilyWord::Numbers => "digit",
        FamilyWord::Dice => "die",
        FamilyWord::Coins => "toss",
        FamilyWord::Solutions => "unknown",
        FamilyWord::Compositions | FamilyWord::Partitions => "part",
        FamilyWord::Distribute => "box",
        FamilyWord::Groups => "group",
        FamilyWord::Grids => "cell",
        FamilyWord::Venn => "region",
        _ if vocabulary.board.is_some() => "square",
        _ if all_are(|item| card(item).is_some()) => "card",
        FamilyWord::Choose | FamilyWord::Subsets => "item",
        _ if all_are(is_letter) => "letter",
        // Without 0, small numbers are more likely labels than digits.
        _ if all_are(is_digit) && vocabulary.has_item(&Value::number(0)) => "digit",
        FamilyWord::Perm => "item",
        _ => "entry",
    }
}

fn is_letter(item: &Value) -> bool {
    let Value::Text(text) = item else {
        return false;
    };
    text.chars().count() == 1 && text.chars().all(char::is_alphabetic)
}

fn is_digit(item: &Value) -> bool {
    matches!(item.to_i128(), Some(0..=9))
}
