//! Puts one choice of a search into words.

use crate::builtins::FamilyWord;
use crate::counting::family::{Distributions, Family};
use crate::counting::fault::{OrInternal, Result};
use crate::counting::tree::Choice;
use crate::counting::walk::Walk;
use crate::eval::subject::Vocabulary;

pub(super) struct Action {
    /// Such as "choose 3".
    pub words: String,
    /// What to call it when it is taken back, such as "3".
    pub name: String,
}

/// The last choice of a walk through `family`. There is none at the start, or if the choice settles
/// the only size that there is.
pub(super) fn last_action(
    walk: &Walk,
    family: &Family,
    vocabulary: &Vocabulary,
) -> Result<Option<Action>> {
    let Some((state, choice)) = walk.last_choice() else {
        return Ok(None);
    };
    let at = walk.choices().len() - 1;
    if let Family::Distributions(distributions) = &vocabulary.family {
        return put_in_box(distributions, vocabulary, at, choice).map(Some);
    }
    if let Some(entry) = family.entry(state, choice)? {
        return Ok(Some(add_entry(vocabulary, at, entry.brief())));
    }
    // A choice that adds no entry is of the member's size.
    let is_forced = family.next_choice(state, Choice::MIN)? == Some(choice)
        && family.next_choice(state, choice + 1)?.is_none();
    if is_forced {
        return Ok(None);
    }
    Ok(Some(Action {
        words: format!("try size {choice}"),
        name: "the size".to_owned(),
    }))
}

/// Putting the item at this place from 0 into the box that was chosen.
fn put_in_box(
    distributions: &Distributions,
    vocabulary: &Vocabulary,
    at: usize,
    choice: Choice,
) -> Result<Action> {
    let letter = distributions.letters().nth(at);
    let letter = letter.or_internal("each choice of a box is for an item")?;
    let item = distributions.items.item(letter).brief();
    let noun = match vocabulary.word {
        FamilyWord::Groups => "group",
        _ => "box",
    };
    Ok(Action {
        words: format!("put {item} in {noun} {}", box_name(vocabulary, choice)),
        name: item,
    })
}

/// Making `entry` the entry at this place from 0.
fn add_entry(vocabulary: &Vocabulary, at: usize, entry: String) -> Action {
    if let Some(name) = vocabulary.entry_names.get(at) {
        return Action {
            words: format!("try {name} = {entry}"),
            name: name.to_string(),
        };
    }
    let words = match vocabulary.word {
        FamilyWord::Distribute => {
            format!("put {entry} in box {}", box_name(vocabulary, at as Choice))
        }
        FamilyWord::Paths | FamilyWord::Tours if at == 0 => format!("stand on {entry}"),
        FamilyWord::Paths | FamilyWord::Tours => format!("move to {entry}"),
        FamilyWord::Place | FamilyWord::Tilings => format!("place {entry}"),
        _ => format!("choose {entry}"),
    };
    Action { words, name: entry }
}

/// The name of the box with this number from 0, which is empty if the boxes have no names.
fn box_name(vocabulary: &Vocabulary, number: Choice) -> String {
    match &vocabulary.boxes {
        Some(names) => names.item(number).brief(),
        None => String::new(),
    }
}
