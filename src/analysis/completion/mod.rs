//! The words that can stand at the cursor.

pub(super) mod candidate;
mod members;
mod surroundings;

use itertools::chain;

pub(crate) use candidate::{Candidate, Completion, Origin};
pub(crate) use surroundings::word_before;

use super::excerpt::shortened;
use super::keywords;
use super::script::{Part, Script, last_statement};
use crate::builtins::{self, Builtin, Category};
use crate::diagnostic::Span;
use crate::eval::MemberWords;
use crate::syntax::tree::Name;
use crate::syntax::{self, Expected};
use candidate::begins_with;
use surroundings::{Surroundings, last_family};

/// How much of a definition is shown beside its name.
const LONGEST_DETAIL: usize = 60;

/// More items than this, as in a deck of cards, come after the measures.
const MOST_LEADING_ITEMS: usize = 20;

impl Script {
    /// The words that begin with the one being typed at the cursor, and that could stand there.
    pub fn complete(&self, cursor: usize) -> Completion {
        let Some(here) = Surroundings::of(self, cursor) else {
            return Completion::default();
        };
        Completion::of(here.offset + here.start, here.typed, here.candidates())
    }
}

/// What may start an operand.
struct Offers {
    likely: Vec<Candidate>,
    /// These are held back until a letter is typed, so that the likely are not lost among them.
    merely_legal: Vec<Candidate>,
}

impl Surroundings<'_> {
    fn candidates(&self) -> Vec<Candidate> {
        let expected = self.expected_at(self.text, self.start);
        let has_a_letter = !self.typed.is_empty();
        let keywords = keywords::offered(&expected, last_family(self.before()), has_a_letter);
        if !expected.operand {
            return keywords;
        }
        let names = self.bound_names(&expected);
        let mut offers = match self.member_words(&expected) {
            Some(member) => offers_in_condition(member, names, keywords, &expected),
            None => offers_elsewhere(names, keywords, &expected),
        };
        if has_a_letter {
            offers.likely.extend(offers.merely_legal);
        }
        offers.likely
    }

    /// The user's names, the latest first: those of this statement, of the script, and of earlier
    /// input.
    fn bound_names(&self, expected: &Expected) -> Vec<Candidate> {
        let local = |name: &str| Candidate::new(name, "Bound in this statement.", Origin::Value);
        let mut names: Vec<_> = expected.locals.iter().map(|name| local(name)).collect();
        let statement_start = self.statement_start();
        for part in self.script.parts.iter().rev() {
            for name in part.defined() {
                if name.span.start < statement_start && begins_with(&name.text, self.typed) {
                    names.push(self.defined_in_script(name, part));
                }
            }
        }
        for (word, detail) in self.script.names.describe() {
            let is_function = self.script.names.signature_of(&word).is_some();
            names.push(own_name(&word, &detail, is_function));
        }
        names
    }

    /// Where in the script the cursor's statement starts.
    fn statement_start(&self) -> usize {
        let tokens = syntax::tokens(self.before());
        let first = last_statement(self.before(), &tokens).first();
        self.offset + first.map_or(self.start, |token| token.span.start)
    }

    /// A name of `let`, with the first line of its definition.
    fn defined_in_script(&self, name: &Name, part: &Part) -> Candidate {
        let definition = self
            .script
            .quote(Span::new(name.span.start, part.span().end));
        let first_line = definition.lines().next().unwrap_or(definition);
        let detail = shortened(first_line, LONGEST_DETAIL);
        own_name(&name.text, &detail, part.parameters().is_some())
    }
}

fn offers_in_condition(
    member: MemberWords,
    names: Vec<Candidate>,
    keywords: Vec<Candidate>,
    expected: &Expected,
) -> Offers {
    let mut likely = Vec::new();
    let mut merely_legal = Vec::new();
    let items = member.own.iter().map(|name| item(name));
    if member.own.len() <= MOST_LEADING_ITEMS {
        likely.extend(items);
    } else {
        merely_legal.extend(items);
    }
    likely.extend(names);
    likely.extend(member.built_in.into_iter().map(Candidate::of));
    if expected.words.contains(&"not") {
        likely.extend(builtins::find("not").map(Candidate::of));
    }
    merely_legal.extend(chain!(functions_and_constants(), keywords));
    Offers {
        likely,
        merely_legal,
    }
}

fn offers_elsewhere(
    names: Vec<Candidate>,
    keywords: Vec<Candidate>,
    expected: &Expected,
) -> Offers {
    let measures = builtins::of_category(Category::Measure).filter(|row| takes_a_list(row));
    let mut merely_legal: Vec<_> = functions_and_constants().collect();
    merely_legal.extend(measures.map(Candidate::of));
    let starts_statement = expected.words.contains(&"let");
    if !starts_statement {
        merely_legal.extend(builtins::of_category(Category::Kind).map(Candidate::of));
    }
    Offers {
        likely: chain!(names, keywords).collect(),
        merely_legal,
    }
}

/// Whether a measure has a form such as `sum(L)`, in which it is a function like any other.
fn takes_a_list(measure: &Builtin) -> bool {
    measure.signature.contains(" | ") && measure.signature.contains("L)")
}

fn functions_and_constants() -> impl Iterator<Item = Candidate> {
    [Category::Function, Category::Binder, Category::Constant]
        .into_iter()
        .flat_map(builtins::of_category)
        .map(Candidate::of)
}

fn own_name(word: &str, detail: &str, is_function: bool) -> Candidate {
    let origin = if is_function {
        Origin::Function
    } else {
        Origin::Value
    };
    Candidate::new(word, detail, origin)
}

/// An item, in quotes unless it can be written bare.
fn item(name: &str) -> Candidate {
    let is_bare = name
        .chars()
        .all(|letter| letter.is_alphanumeric() || letter == '_');
    let word = if is_bare {
        name.to_owned()
    } else {
        format!("\"{name}\"")
    };
    Candidate::new(&word, "Of this family.", Origin::Item)
}
