//! Changes to a query that must not change its answer. They need no answer from the reference.

use itertools::Itertools;

use super::answer::Answer;
use super::generator::{self, NAMES};
use super::interpreter::{self, Stop};
use super::product;
use super::tally::{self, Verdict};

const CASES: u64 = 400;

#[test]
fn binding_a_part_with_let_changes_nothing() {
    tally::run("let", CASES, |chance| {
        let draft = generator::query_without_prose(chance);
        judge(
            draft.script(),
            &draft.with_part_bound(chance),
            Answer::clone,
        )
    });
}

#[test]
fn renaming_items_changes_only_their_names() {
    tally::run("renaming", CASES, |chance| {
        let scripts = std::iter::repeat_with(|| generator::query_without_prose(chance).script());
        let mut with_names = scripts.filter(|script| renamed(script) != *script);
        let script = with_names.next().expect("an endless supply");
        let changed = renamed(&script);
        judge(script, &changed, |answer| answer.map_words(&renamed))
    });
}

#[test]
fn swapping_independent_bindings_changes_nothing() {
    tally::run("swapping", CASES, |chance| {
        let question = generator::question_about_two_names(chance);
        let [one, other] = &question.bindings;
        judge(
            question.over(&[one, other]),
            &question.over(&[other, one]),
            Answer::clone,
        )
    });
}

#[test]
fn adding_an_unrelated_die_changes_no_chance() {
    const DICE: &[&str] = &[
        "die in 1..6",
        "die in {1, 1, 2}",
        "die in (dice 2 of {0, 0, 1})",
    ];
    tally::run("die", CASES, |chance| {
        let question = generator::question_of_chance(chance);
        let [one, other] = &question.bindings;
        let mut with_die = vec![one.as_str(), other];
        with_die.insert(chance.below(3), chance.pick(DICE));
        judge(
            question.over(&[one, other]),
            &question.over(&with_die),
            Answer::clone,
        )
    });
}

/// The changed script must give what `translate` makes of the answer to the first.
fn judge(
    script: String,
    changed: &str,
    translate: impl Fn(&Answer) -> Answer,
) -> (String, Verdict) {
    // The reference tells at once which queries are too large to wait for.
    if let Err(Stop::Unsettled(reason @ ("too many members" | "too much work"))) =
        interpreter::run(&script)
    {
        return (script, Verdict::Unsettled(reason));
    }
    let verdict = match (product::run(&script), product::run(changed)) {
        (Ok(before), Ok(after)) if translate(&before) == after => Verdict::Agreed,
        (Ok(before), Ok(after)) => {
            let changed = changed.replace('\n', "; ");
            Verdict::Failed(format!(
                "gave {before:.150}, but {after:.150} as\n    {changed}"
            ))
        }
        (_, Err(refusal)) if refusal.is_fault() => Verdict::Refused(refusal),
        (Err(refusal), _) | (_, Err(refusal)) => Verdict::Refused(refusal),
    };
    (script, verdict)
}

/// Spells each named item backwards, which upsets any order that goes by spelling.
fn renamed(text: &str) -> String {
    let rename = |word: String| {
        let is_name = word.len() > 1 && NAMES.iter().any(|names| names.contains(&word.as_str()));
        if is_name {
            word.chars().rev().collect()
        } else {
            word
        }
    };
    let words = text.chars().chunk_by(char::is_ascii_alphabetic);
    words
        .into_iter()
        .map(|(_, word)| rename(word.collect()))
        .collect()
}
