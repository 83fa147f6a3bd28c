//! Gathers the words in which an explanation speaks of a family: the user's own, and a noun for its
//! entries.

use std::sync::Arc;

use crate::builtins::FamilyWord;
use crate::counting::explanation::Wording;
use crate::counting::family::Family;
use crate::counting::measure::{Measure, Op, Reduce, Term};
use crate::counting::value::{Collection, Value, card};
use crate::eval::scope::Scope;
use crate::eval::subject::{Subject, Vocabulary};

const MOST_BOXES_NAMED: usize = 1000;
/// How many of the items are looked at, to tell whether they are cards, letters or digits.
const MOST_ITEMS_TRIED: usize = 100;

impl Subject {
    /// The words that the family gives by itself.
    pub(super) fn wording(&self) -> Wording {
        let vocabulary = &self.vocabulary;
        let family = &vocabulary.family;
        let items = match family {
            Family::Distributions(boxes) => Some(boxes.items.clone()),
            _ => vocabulary.items.clone(),
        };
        let noted = items.iter().flat_map(|items| items.notes.kinds.clone());
        let repeats = match family {
            Family::Selections(selections) => selections.with_repeats,
            Family::Arrangements(_) | Family::Distributions(_) => false,
            _ => true,
        };
        let mut wording = Wording {
            noun: noun(vocabulary),
            entries: entry_names(vocabulary),
            sets: match family {
                Family::Solutions(regions) => regions.sets.to_vec(),
                _ => Vec::new(),
            },
            kinds: self.kinds.iter().cloned().chain(noted).collect(),
            is_drawn: self.query.question.as_drawn,
            is_sorted: matches!(family, Family::Selections(_)),
            last: self.size().and_then(|size| size.checked_sub(1)),
            items,
            repeats,
            ..Wording::default()
        };
        if ["item", "entry"].contains(&wording.noun) {
            wording.noun = self.noun_by_use(&wording).unwrap_or(wording.noun);
        }
        wording
    }

    /// The number of entries, if all members have the same and that takes no search to find.
    fn size(&self) -> Option<usize> {
        match self.vocabulary.board {
            Some(_) => None,
            None => self.vocabulary.family.facts().size,
        }
    }

    /// What items are called, where the question treats them as people, digits or numbers.
    fn noun_by_use(&self, wording: &Wording) -> Option<&'static str> {
        let condition = &self.query.question.condition;
        if !wording.repeats && wording.has_people() {
            return Some("person");
        }
        if condition.has(&|part| part.is_of_entries(Measure::Value)) {
            return Some("digit");
        }
        let are_numbers = wording.items.as_ref()?.has_only_numbers();
        (are_numbers && condition.has(&is_about_numbers)).then_some("number")
    }
}

fn is_about_numbers(term: &Term) -> bool {
    match term {
        Term::Const(Value::Kind(kind)) => kind.is_of_numbers(),
        Term::Apply(Op::Reduce(Reduce::Sum | Reduce::Product | Reduce::Min | Reduce::Max), of) => {
            matches!(of[..], [Term::Entries(_)])
        }
        Term::Apply(op, _) => {
            matches!(
                op,
                Op::Measure(Measure::Trend(_) | Measure::Sums) | Op::Part { .. }
            )
        }
        _ => false,
    }
}

impl Scope {
    pub(super) fn wording(&self, subject: &Subject) -> Wording {
        let mut wording = subject.wording();
        wording.kinds.extend(self.named_collections());
        wording.taken = self.words_in_use(subject).map(str::to_owned).collect();
        wording.method = self.mood.method;
        wording
    }

    /// The collections that the user has named by `let`.
    fn named_collections(&self) -> impl Iterator<Item = (Arc<str>, Arc<Collection>)> {
        let values = self.context.names.values.iter();
        values.filter_map(|(name, object)| match object.constant()? {
            Value::Collection(items) => Some((name.clone(), items.clone())),
            _ => None,
        })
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
    let inputs = vocabulary
        .domain
        .iter()
        .filter(|_| vocabulary.word == FamilyWord::Functions);
    let inputs = inputs.flat_map(|inputs| inputs.iter().take(MOST_BOXES_NAMED));
    let values = inputs.map(|input| format!("f({})", input.brief()));
    names
        .chain(boxes.map(|name| box_name(&name)))
        .chain(values)
        .collect()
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
        Some(items) if !items.is_empty() => {
            items.items().take(MOST_ITEMS_TRIED).all(|item| test(&item))
        }
        _ => false,
    };
    match vocabulary.word {
        FamilyWord::Numbers => "digit",
        FamilyWord::Dice => "die",
        FamilyWord::Coins => "toss",
        FamilyWord::Functions => "input",
        FamilyWord::Solutions => "unknown",
        FamilyWord::Compositions | FamilyWord::Partitions => "part",
        FamilyWord::Distribute => "box",
        FamilyWord::Groups => "group",
        FamilyWord::Grids => "cell",
        FamilyWord::Venn => "region",
        FamilyWord::Graphs | FamilyWord::Subgraphs | FamilyWord::Trees | FamilyWord::Matchings => {
            "edge"
        }
        FamilyWord::Choose | FamilyWord::Subsets if vocabulary.graph.is_some() => "vertex",
        _ if vocabulary.board.is_some() => "square",
        _ if all_are(|item| card(item).is_some()) => "card",
        FamilyWord::Choose | FamilyWord::Subsets => "item",
        _ if all_are(is_letter) => "letter",
        // Without 0, small numbers are more likely labels than digits.
        _ if all_are(is_digit) && vocabulary.has_item(&Value::number(0)) => "digit",
        _ if !all_are(is_digit) && all_are(|item| is_letter(item) || is_digit(item)) => "character",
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
