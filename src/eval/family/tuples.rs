//! `tuples`: one item for each name, from a source that may depend on the names before it.

use std::sync::Arc;

use crate::builtins::FamilyWord;
use crate::counting::family::Tuples;
use crate::counting::measure::{Sort, Term};
use crate::counting::number::Number;
use crate::counting::value::{Builder, Collection, Run, Value};
use crate::diagnostic::Problem;
use crate::eval::object::Want;
use crate::eval::scope::Scope;
use crate::eval::setting::Setting;
use crate::eval::stop::{At, Result, refuse};
use crate::eval::subject::{Subject, Vocabulary, entry_at};
use crate::eval::written::bare;
use crate::syntax::tree::{Binding, Expr, ExprKind, Pattern};

/// The entries that have been read so far.
#[derive(Default)]
struct Entries {
    names: Vec<Arc<str>>,
    sorts: Vec<Sort>,
    sources: Vec<Term>,
    /// The items of the sources, in the order first met. There is none while all are numbers.
    order: Option<Arc<Collection>>,
}

impl Scope {
    /// `tuples x in A, y in B`
    pub fn tuples(&self, bindings: &[Binding]) -> Result<Subject> {
        let mut scope = self.clone();
        let mut entries = Entries::default();
        for (position, Binding { pattern, source }) in bindings.iter().enumerate() {
            let name = new_name(pattern, &entries.names)?;
            // A source that depends on earlier entries may compare them with its own items.
            if let Some(whole) = scope.filtered_collection(source)
                && position > 0
            {
                entries.extend_order(&whole);
            }
            if entries.order.is_some() {
                scope.setting = Setting::of(entries.order.clone(), self.board_at_hand().cloned());
            }
            let mut items = scope.term_as(source, Want::Members)?;
            if items.constant().is_some() {
                let collection = self.fixed_source(items, source)?;
                entries.extend_order(&collection);
                items = Term::Const(Value::Collection(collection));
            }
            let sort = sort_of_item(&items);
            scope.bind_pattern(pattern, entry_at(position, sort.clone()), true)?;
            entries.names.push(name);
            entries.sorts.push(sort);
            entries.sources.push(items);
        }
        Ok(entries.into_subject())
    }

    /// The collection of a source that depends on no entry.
    fn fixed_source(&self, items: Term, source: &Expr) -> Result<Arc<Collection>> {
        let value = self.settle(items, source.span)?;
        let collection = value.to_collection().at(source.span)?;
        if collection.has_copies() {
            let message = "this collection has copies, which `tuples` takes as one item";
            let help = "write `distinct` after their number if they can be told apart";
            self.warn(Problem::warning(source.span, message).with_help(help));
        }
        Ok(collection)
    }

    /// The fixed collection that a filter or a difference takes its items from.
    fn filtered_collection(&self, source: &Expr) -> Option<Arc<Collection>> {
        let whole = match &bare(source).kind {
            ExprKind::Filter(binding, _) => &binding.source,
            ExprKind::Sum(first, _) => &**first,
            _ => return None,
        };
        self.filtered_collection(whole)
            .or_else(|| self.collection(whole).ok())
    }
}

impl Entries {
    fn extend_order(&mut self, items: &Collection) {
        self.order = extended(self.order.take(), items);
    }

    fn into_subject(self) -> Subject {
        // Where every source is fixed, the family orders its items by itself.
        let has_varying_source = self
            .sources
            .iter()
            .any(|source| source.constant().is_none());
        let order = self.order.filter(|_| has_varying_source);
        let family = Tuples::new(self.names.clone(), self.sources, order.clone());
        let mut vocabulary = Vocabulary::new(FamilyWord::Tuples, family.into());
        if order.is_some() {
            let alphabet = vocabulary.order.unwrap_or_default();
            vocabulary.order = extended(order, &alphabet);
        }
        vocabulary.entry = Sort::common(self.sorts.clone());
        vocabulary.entry_names = self.names;
        vocabulary.entry_sorts = self.sorts;
        Subject::new(vocabulary)
    }
}

/// The one name of a pattern, which must not be `taken`.
fn new_name(pattern: &Pattern, taken: &[Arc<str>]) -> Result<Arc<str>> {
    match pattern {
        Pattern::Name(name) if taken.contains(&name.text) => {
            let message = format!("`{}` is named twice", name.text);
            refuse(Problem::error(name.span, message))
        }
        Pattern::Name(name) => Ok(name.text.clone()),
        Pattern::Parts(_, span) => {
            let message = "`tuples` takes one name for each item, \
                           as in `tuples p in S where p[1] < p[2]`";
            refuse(Problem::error(*span, message))
        }
    }
}

/// The sort of what a source offers. A number n stands for 1..n.
fn sort_of_item(source: &Term) -> Sort {
    match source.sort() {
        Sort::Number => Sort::Number,
        sort => sort.inner(),
    }
}

/// An item order, and after it the other items of a collection. Numbers need none.
fn extended(order: Option<Arc<Collection>>, items: &Collection) -> Option<Arc<Collection>> {
    if order.is_none() && items.has_only_numbers() {
        return None;
    }
    let is_placed = |item: &Value| order.as_ref().is_some_and(|order| order.contains(item));
    let is_one_placed_item = |run: &Run| run.length == Number::ONE && is_placed(&run.first);
    if items.runs().iter().all(is_one_placed_item) {
        return order;
    }
    let mut builder = Builder::default();
    if let Some(order) = &order {
        builder.splice(order);
    }
    builder.splice(items);
    Some(Arc::new(builder.finish().without_copies()))
}
