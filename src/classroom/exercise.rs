//! A question with its answer and worked solution, and the marking of an attempt at it.

use itertools::Itertools;

use super::run::try_out;
use super::sheet::Sheet;
use crate::diagnostic::{Problem, Span};
use crate::eval::explain::{Explanation, Step};
use crate::render::sheet::{Exhibit, Part, html, is_decimal, is_number, is_symbolic};
use crate::session::{Failure, Session, Source};

const DIGITS_IN_A_GROUP: usize = 3;

pub(crate) struct Exercise {
    /// The last query of its block.
    pub query: Span,
    /// What that gives.
    pub answer: Exhibit,
    pub explanation: Option<Explanation>,
}

/// What an attempt comes to.
pub(crate) enum Mark {
    Right,
    /// With the attempt's value, if it has one.
    NotYet(Option<String>),
    /// It is other work, such as a `let` or a listing, or it has an error.
    NoAttempt,
    Interrupted,
}

impl Exercise {
    /// Works out a query of the sheet with the session's names, which are left as they are.
    pub(super) fn set(sheet: &Sheet, query: Span, session: &Session) -> Result<Exercise, Failure> {
        let no_result = || Failure::Errors(vec![Problem::error(query, "this gives no answer")]);
        let answer = try_out(session, &sheet.excerpt(query))?.ok_or_else(no_result)?;
        let mut explanation = explanation_in(&answer);
        if explanation.is_none() && answer.single_value().is_some() {
            explanation = match try_out(session, &sheet.excerpt_after("explain ", query)) {
                Ok(explained) => explained.as_ref().and_then(explanation_in),
                Err(failure) if failure.is_interruption() => return Err(failure),
                // Not every query can be explained, and the answer stands without it.
                Err(_) => None,
            };
        }
        Ok(Exercise {
            query,
            answer,
            explanation,
        })
    }

    /// A picture cannot be typed in, and a formula has too many spellings to call one wrong. Their
    /// questions can only be revealed.
    pub fn can_be_marked(&self) -> bool {
        self.answer
            .on_one_line()
            .is_some_and(|printed| !is_symbolic(&printed))
    }

    /// The method, and then each step of the explanation by itself, outer ones first. The answer is
    /// left out wherever a step arrives at it.
    pub fn hints(&self) -> Vec<Step> {
        let Some(worked) = &self.explanation else {
            return Vec::new();
        };
        let mut hints = vec![Step::says(format!("The method: {}", worked.method))];
        let mut coming: Vec<&Step> = worked.steps.iter().rev().collect();
        while let Some(step) = coming.pop() {
            coming.extend(step.steps.iter().rev());
            let working = step.working.as_deref();
            hints.push(Step {
                words: step.words.clone(),
                working: working.and_then(|working| short_of(&worked.value, working)),
                table: step.table.clone(),
                sketch: step.sketch.clone(),
                steps: Vec::new(),
            });
        }
        hints
    }

    /// The explanation, or the bare answer if there is none.
    pub fn solution_as_html(&self) -> String {
        match &self.explanation {
            Some(explanation) => html::explanation(explanation),
            None => html::answer(&self.answer.parts),
        }
    }

    /// An attempt is right if it is the answer as that is printed, or any query that gives it.
    pub fn mark(&self, attempt: &str, session: &Session) -> Mark {
        let Some(expected) = self.answer.on_one_line().filter(|_| self.can_be_marked()) else {
            return Mark::NoAttempt;
        };
        let accepted = self.accepted_forms(&expected, session);
        let is_right = |given: &str| accepted.iter().any(|form| is_spelling_of(form, given));
        if is_right(attempt) {
            return Mark::Right;
        }
        let exhibit = match try_out(session, &Source::new(None, attempt)) {
            Ok(Some(exhibit)) => exhibit,
            Err(failure) if failure.is_interruption() => return Mark::Interrupted,
            // A member, such as `3 1 2`, is no query, so a wrong one is an error.
            Err(_) if !is_number(&expected) => return Mark::NotYet(None),
            Err(_) if is_number(&without_grouping(attempt)) => return Mark::NotYet(None),
            Ok(None) | Err(_) => return Mark::NoAttempt,
        };

        match exhibit.parts.first() {
            Some(Part::Explanation(_)) => Mark::NoAttempt,
            _ if exhibit.on_one_line().as_deref().is_some_and(is_right) => Mark::Right,
            Some(Part::Value(value)) => Mark::NotYet(Some(value.clone())),
            _ => Mark::NoAttempt,
        }
    }

    /// The answer as it is printed; for a table its last column too, and for a decimal its fraction.
    fn accepted_forms(&self, printed: &str, session: &Session) -> Vec<String> {
        let mut forms = vec![printed.to_owned()];
        if let Some(Part::Table(table)) = self.answer.parts.first() {
            forms.push(table.rows.iter().filter_map(|row| row.last()).join(" "));
        }
        if is_decimal(printed)
            && let Ok(Some(fraction)) = try_out(session, &Source::new(None, printed))
        {
            forms.extend(fraction.on_one_line());
        }
        forms
    }
}

/// Some working without the answer at its end. None if that is all there is to it.
fn short_of(answer: &str, working: &str) -> Option<String> {
    if working == answer {
        return None;
    }
    let short = working.strip_suffix(&format!(" = {answer}"));
    Some(short.unwrap_or(working).to_owned())
}

fn explanation_in(exhibit: &Exhibit) -> Option<Explanation> {
    match exhibit.parts.first()? {
        Part::Explanation(explanation) => Some((**explanation).clone()),
        _ => None,
    }
}

/// Whether two texts are the same but for the grouping of a number's digits, the commas and square
/// brackets round a member's entries, or the order of a listing.
fn is_spelling_of(expected: &str, attempt: &str) -> bool {
    if is_number(expected) {
        return without_grouping(attempt) == expected;
    }
    members(expected) == members(attempt)
}

/// The entries of each member of a listing, whose order does not matter.
fn members(text: &str) -> Vec<Vec<&str>> {
    let members = text.split(';').map(|member| entries(member).collect_vec());
    members.sorted().collect()
}

fn entries(text: &str) -> impl Iterator<Item = &str> {
    let trimmed = text.trim();
    let is_one_list = trimmed.matches('[').count() == 1;
    let bare = trimmed
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    let bare = bare.filter(|_| is_one_list).unwrap_or(trimmed);
    let pieces = bare.split(|letter: char| letter.is_whitespace() || letter == ',');
    pieces.filter(|piece| !piece.is_empty())
}

/// `1234567` for `1,234,567` or `1 234 567`. Any other text is only trimmed.
fn without_grouping(attempt: &str) -> String {
    let attempt = attempt.trim();
    let mut groups = attempt.split([',', ' ']).skip(1);
    if groups.all(|group| group.len() == DIGITS_IN_A_GROUP) {
        return attempt.replace([',', ' '], "");
    }
    attempt.to_owned()
}
