//! The row of items beside a trace, which are marked as the search uses them up.

use crate::counting::family::Family;
use crate::counting::tree::Choice;
use crate::counting::value::Collection;

const MOST_MARKED_ITEMS: usize = 12;

/// The items, once for each copy.
#[derive(Default)]
pub(super) struct Marks {
    pub labels: Vec<String>,
    /// The choice that picks each.
    letters: Vec<Choice>,
}

impl Marks {
    /// There are none unless the family uses up its items, and they are few enough to draw.
    pub fn of(family: &Family) -> Marks {
        let uses_up_items = match family {
            Family::Arrangements(_) => true,
            Family::Selections(selections) => !selections.with_repeats,
            _ => false,
        };
        match family.pool() {
            Some(pool) if uses_up_items && let Some(marks) = Marks::of_few(&pool.items) => marks,
            _ => Marks::default(),
        }
    }

    fn of_few(items: &Collection) -> Option<Marks> {
        let mut marks = Marks::default();
        for item in items.iter() {
            if marks.letters.len() == MOST_MARKED_ITEMS {
                return None;
            }
            let letter = items.letter_of(&item)?;
            marks.letters.push(letter);
            marks.labels.push(items.item(letter).brief());
        }
        Some(marks)
    }

    /// For each item, whether these choices have used it. Copies are used from the left.
    pub fn used_by(&self, choices: &[Choice]) -> Vec<bool> {
        let mut used = vec![false; self.letters.len()];
        // The first choice is the size.
        for choice in choices.iter().skip(1) {
            let is_free_copy = |at: &usize| self.letters[*at] == *choice && !used[*at];
            if let Some(at) = (0..used.len()).find(is_free_copy) {
                used[at] = true;
            }
        }
        used
    }
}
