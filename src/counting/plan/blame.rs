//! Says which part of a condition makes a count slow, and what would be quick in its place.

use itertools::Itertools;

use crate::counting::measure::{Function, Measure, Op, Term};
use crate::counting::question::Question;
use crate::counting::walk;

/// Such as "no shortcut is known for `f(it)` on this family", with advice if there is any.
pub(super) fn blame(question: &Question) -> String {
    let burden = |test: &Term| walk::burden(question, &question.normal_form_of(test));
    let parts = question.wording.iter();
    let burdens = parts.map(|part @ (test, _)| (part, burden(test)));
    let hardest = burdens.max_set_by(|(_, one), (_, other)| one.total_cmp(other));
    let (tests, texts): (Vec<Term>, Vec<String>) = hardest
        .into_iter()
        .map(|((test, text), _)| (test.clone(), format!("`{text}`")))
        .unzip();
    let reason = match &texts[..] {
        [] => "no shortcut is known for this question".to_owned(),
        [text] => format!("no shortcut is known for {text} on this family"),
        _ => format!("no shortcut is known for {} together", texts.join(" and ")),
    };
    match tests.iter().find_map(advice_on) {
        Some(advice) => format!("{reason}. {advice}"),
        None => reason,
    }
}

/// What is quick, for the slow spellings that often have a quick one.
fn advice_on(test: &Term) -> Option<&'static str> {
    let advice = if test.has(&hides_member) {
        "A function of your own sees only whole members: write its test in the condition"
    } else if test.has(&|part| part.iterate().1 > 1) {
        "If it is about cycles, `cycles` and `cycletype` are quick on a permutation"
    } else if test.has(&takes_digits_of_value) {
        "The digits of `value` are `it`, which is quick"
    } else if test.has(&pairs_entries) {
        "If neighbours are enough, a binder over `pairs` is quick"
    } else {
        return None;
    };
    Some(advice)
}

fn hides_member(term: &Term) -> bool {
    let is_it = |argument: &Term| matches!(argument, Term::Entries(_));
    matches!(term, Term::Call(_, arguments) if arguments.iter().any(is_it))
}

fn takes_digits_of_value(term: &Term) -> bool {
    matches!(term, Term::Apply(Op::Function(Function::Digits), arguments)
        if matches!(&arguments[..], [number] if number.is_of_entries(Measure::Value)))
}

/// Whether this is a binder with several names over `it`.
fn pairs_entries(term: &Term) -> bool {
    let is_over_it = |(_, source): &&(_, Term)| matches!(source, Term::Entries(_));
    matches!(term, Term::Map(sources, _) if sources.iter().filter(is_over_it).count() > 1)
}
