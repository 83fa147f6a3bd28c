//! What is said where the rules find no derivation: how the count was made, and the first rows of
//! a table of the members.

use num_bigint::BigUint;

use super::derivation::Derivation;
use super::formula::number;
use super::method::DIRECT;
use super::step::Step;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::plan::{Index, Route};
use crate::counting::query::Query;
use crate::counting::tree::{Choice, state_after};
use crate::counting::value::{Value, cut_short};

const MOST_ROWS: usize = 8;

/// Says how the engine made this count. `route` is `None` for a count up to symmetry. Running out
/// of steps only makes the table shorter.
pub(super) fn describe(query: &Query, count: &BigUint, route: Option<Route>) -> Derivation {
    let how = how_counted(&query.question.family, route);
    let opening = format!("The rules give no short argument for this count. It was made {how}");
    let mut table = None;
    if route.is_some() && *count > MOST_ROWS.into() {
        table = by_beginning(query, count);
    }
    let mut steps = vec![Step::says(opening)];
    steps.extend(table.or_else(|| first_members(query, count)));
    Derivation::new(DIRECT, steps, number(count.clone()))
}

/// What follows "It was made".
fn how_counted(family: &Family, route: Option<Route>) -> &'static str {
    match (route, family) {
        (None, _) => "class by class, taking one member to stand for each",
        (Some(Route::Formula), Family::Tilings(tilings)) if tilings.takes_determinant() => {
            "by Kasteleyn's theorem, as the determinant of a matrix that has 1 or -1 where a dark \
             square touches a light one"
        }
        (Some(Route::Formula), Family::Placements(_) | Family::Tilings(_)) => {
            "by working across the board, and keeping only the pieces that fit with those \
             before them"
        }
        (Some(route), _) => route.describe(),
    }
}

/// A table of the first few members.
fn first_members(query: &Query, count: &BigUint) -> Option<Step> {
    let wanted = usize::try_from(count).map_or(MOST_ROWS, |count| count.min(MOST_ROWS));
    if wanted == 0 {
        return None;
    }
    let mut rows = Vec::new();
    // A failure leaves the rows that were found before it, which are still worth showing.
    let _ = query.visit(&mut |member| {
        let text = shortened(query.question.family.print(member)?);
        rows.push(vec![(rows.len() + 1).to_string(), text]);
        Ok(rows.len() < wanted)
    });
    if rows.is_empty() {
        return None;
    }
    let words = if *count == rows.len().into() {
        "They are few enough to list"
    } else {
        "The list of them begins"
    };
    Some(Step::says(words).with_table(["number", "member"], rows))
}

/// A table of how many members there are under each choice, at the first place where they differ.
fn by_beginning(query: &Query, count: &BigUint) -> Option<Step> {
    let mut table = Beginnings::default();
    // A failure leaves the rows that were found before it, which are still worth showing.
    let _ = table.fill(query, count);
    if table.rows.is_empty() {
        return None;
    }
    let words = if table.members == *count {
        "Sort the members by how they begin"
    } else {
        "Sort the members by how they begin. The table begins"
    };
    Some(Step::says(words).with_table(["beginning", "members", "so far"], table.rows))
}

/// The rows of a table of beginnings, and how many members they account for.
#[derive(Default)]
struct Beginnings {
    rows: Vec<Vec<String>>,
    members: BigUint,
}

impl Beginnings {
    /// Follows the choices that all `count` members share, and adds a row for each choice after.
    fn fill(&mut self, query: &Query, count: &BigUint) -> Result<()> {
        const MOST_CHOICES_TRIED: usize = 200;
        let mut index = Index::of(&query.question)?;
        let family = index.question.family.clone();
        let mut shared = Vec::new();
        let mut least_choice = Choice::MIN;
        for _ in 0..MOST_CHOICES_TRIED {
            let state = state_after(&*family, &shared)?;
            let Some(choice) = family.next_choice(&state, least_choice)? else {
                break;
            };
            least_choice = choice + 1;
            let beginning = [&shared[..], &[choice]].concat();
            let members = index.count_extending(&beginning)?;
            if members == *count {
                shared = beginning;
                least_choice = Choice::MIN;
            } else if members != BigUint::ZERO {
                self.add_row(spell(&family, &beginning)?, members);
            }
            if self.rows.len() >= MOST_ROWS || self.members >= *count {
                break;
            }
        }
        Ok(())
    }

    fn add_row(&mut self, beginning: String, members: BigUint) {
        self.members += &members;
        let so_far = Value::number(self.members.clone()).brief();
        self.rows
            .push(vec![beginning, Value::number(members).brief(), so_far]);
    }
}

/// What a choice after `prefix` settles, in a word or two.
pub(super) fn meaning(family: &Family, prefix: &[Choice], choice: Choice) -> Result<String> {
    let state = state_after(&**family, prefix)?;
    Ok(match family.entry(&state, choice)? {
        Some(entry) => entry.brief(),
        None if family.gatherer().is_some() => format!("box {}", choice + 1),
        None => format!("size {choice}"),
    })
}

/// What these first choices settle, of which all members share all but the last. A draw chooses its
/// size first, which goes unsaid if it is shared.
fn spell(family: &Family, beginning: &[Choice]) -> Result<String> {
    let is_size_shared = match beginning {
        [first, _, ..] if family.gatherer().is_none() => {
            let start = state_after(&**family, &[])?;
            family.entry(&start, *first)?.is_none()
        }
        _ => false,
    };
    let mut words = Vec::new();
    for at in usize::from(is_size_shared)..beginning.len() {
        words.push(meaning(family, &beginning[..at], beginning[at])?);
    }
    Ok(shortened(words.join(", ")))
}

/// Cuts text to fit a cell of a table.
fn shortened(text: String) -> String {
    const LONGEST: usize = 70;
    cut_short(&text, LONGEST)
}
