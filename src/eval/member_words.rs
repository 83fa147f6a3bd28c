//! The words that mean something in a condition on one family, for completion.

use std::sync::Arc;

use super::definitions::Names;
use super::scope::Scope;
use super::subject::Vocabulary;
use crate::builtins::{self, Builtin, Category};
use crate::counting::measure::Measure;
use crate::counting::value::{Kind, Value};
use crate::diagnostic::Span;
use crate::syntax::tree::Base;

/// How many runs of a family's items are tried against each kind.
const MOST_RUNS_TRIED: usize = 1000;

/// What a condition on one family can speak of.
pub(crate) struct MemberWords {
    /// Its items, boxes, kinds of items and named entries.
    pub own: Vec<Arc<str>>,
    /// The measures and kinds that mean something for it.
    pub built_in: Vec<&'static Builtin>,
}

/// The words for a family with this base. There are none if it has a mistake, or rests on something
/// that a dry run skips.
pub(crate) fn member_words(base: &Base, source: &str, names: &Names) -> Option<MemberWords> {
    let span = Span {
        start: 0,
        end: source.len(),
    };
    let outer = Scope::of_dry_run(names, source, span);
    let vocabulary = outer.nested().base(base, span).ok()?.vocabulary;
    let scope = outer.inside(&vocabulary);
    let fits = |row: &&Builtin| match row.category {
        Category::Measure => {
            row.suits(vocabulary.word) && scope.measure(row.name, None, span).is_ok()
        }
        Category::Kind => Kind::named(row.name).is_some_and(|kind| may_hold(&vocabulary, kind)),
        _ => false,
    };
    Some(MemberWords {
        own: [vocabulary.entry_names.clone(), scope.item_names()].concat(),
        built_in: builtins::all().filter(fits).collect(),
    })
}

/// Whether a kind is worth offering. Any condition may speak of numbers, but only some of cards,
/// coins or letters.
fn may_hold(vocabulary: &Vocabulary, kind: Kind) -> bool {
    if kind.is_of_numbers() {
        return true;
    }
    // A run may be a billion numbers, and its first speaks for them all.
    let runs = vocabulary.items.iter().flat_map(|items| items.runs());
    let samples = Value::list(runs.take(MOST_RUNS_TRIED).map(|run| run.first.clone()));
    Measure::Has.apply(&samples, &[Value::Kind(kind)]) == Ok(Value::Bool(true))
}
