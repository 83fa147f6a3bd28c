//! `tuples`: one item for each name, from a source that may depend on the names before it.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::builtins::FamilyWord;
use crate::counting::family::{Nested, Source, Tuples};
use crate::counting::measure::{Sort, Term};
use crate::counting::value::{Ranking, Text, Value, arranged};
use crate::diagnostic::{Problem, Span};
use crate::eval::object::{Object, Want};
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result, refuse};
use crate::eval::subject::{Subject, Vocabulary, entry_at};
use crate::syntax::tree::{Binding, Expr, Pattern};

/// The members of a family inside `tuples` are laid out at the start only if they are so few.
const MOST_LAID_OUT: u32 = 5000;

impl Scope {
    /// `tuples x in A, y in B`
    pub fn tuples(&self, bindings: &[Binding]) -> Result<Subject> {
        let mut scope = self.clone();
        let mut sources: Vec<Source> = Vec::new();
        let mut sorts = Vec::new();
        let mut caveat = None;
        let mut inner_board = None;
        for (position, binding) in bindings.iter().enumerate() {
            let name = new_name(&binding.pattern, &sources)?;
            let (source, sort) = scope.source(name, &binding.source, &mut inner_board)?;
            if has_copies(&source) {
                caveat.get_or_insert_with(|| copies_are_one_item(binding.source.span));
            }
            scope.bind_pattern(&binding.pattern, entry_at(position, sort.clone()), true)?;
            sources.push(source);
            sorts.push(sort);
        }
        rank_together(&mut sources);
        let names = sources.iter().map(|source| source.name.clone()).collect();
        let mut vocabulary = Vocabulary::new(FamilyWord::Tuples, Tuples::new(sources).into());
        vocabulary.entry = Sort::common(sorts.clone());
        vocabulary.entry_names = names;
        vocabulary.entry_sorts = sorts;
        vocabulary.inner_board = inner_board;
        Ok(Subject {
            caveat,
            ..Subject::new(vocabulary)
        })
    }

    /// What a name ranges over, and the sort of its items. The first family on a board is noted.
    fn source(
        &self,
        name: Arc<str>,
        expr: &Expr,
        inner_board: &mut Option<Arc<Vocabulary>>,
    ) -> Result<(Source, Sort)> {
        // It is lowered only once, or the work would double at each level of nested families.
        let mut items = match self.object_as(expr, Want::Members) {
            Ok(Object::Family(subject)) => {
                if subject.vocabulary.board.is_some() {
                    inner_board.get_or_insert_with(|| subject.vocabulary.clone());
                }
                let source = self.nested_source(name, &subject, expr.span)?;
                return Ok((source, subject.vocabulary.entry.clone().list()));
            }
            outcome => self.as_term(outcome, expr, Want::Members)?,
        };
        if items.constant().is_some() {
            let collection = self.settle(items, expr.span)?.to_collection();
            items = Term::Const(Value::Collection(collection.at(expr.span)?));
        }
        let sort = sort_of_item(&items);
        Ok((Source::of(name, items), sort))
    }

    fn nested_source(&self, name: Arc<str>, subject: &Subject, span: Span) -> Result<Source> {
        self.warn_of_two_orders(&subject.vocabulary, span);
        let query = self.counted(subject, span);
        self.skip_in_dry_run()?;
        let is_small = query.count().at(span)? <= BigUint::from(MOST_LAID_OUT);
        let nested: Arc<dyn Nested> = Arc::new(query);
        let mut source = Source::lazy(name, nested);
        if is_small {
            source.items = Term::Const(Value::Collection(source.laid_out().at(span)?));
        }
        Ok(source)
    }
}

fn has_copies(source: &Source) -> bool {
    matches!(source.items.constant(), Some(Value::Collection(items)) if items.has_copies())
}

fn copies_are_one_item(span: Span) -> Problem {
    let message = "this collection has copies, which `tuples` takes as one item";
    let help = "write `distinct` after their number if they can be told apart";
    Problem::warning(span, message).with_help(help)
}

/// Gives the names in all the sources one order, that in which they are first written. A source
/// whose own order is another keeps it.
fn rank_together(sources: &mut [Source]) {
    let mut texts: Vec<Text> = Vec::new();
    for source in sources.iter() {
        source.items.rewrite(&mut |part| {
            match part.constant() {
                Some(Value::Text(text)) => texts.push(text.clone()),
                Some(Value::Collection(items)) => texts.extend(items.texts().cloned()),
                _ => {}
            }
            None
        });
    }
    // Plain letters keep their own order, and have none beside a name.
    texts.retain(Text::is_ranked);
    let Some(ranking) = Ranking::joint(texts.iter(), false) else {
        return;
    };
    let mut ranked = |part: &Term| {
        let own = part.constant()?;
        let joint = own.ranked(Some(&ranking));
        (names_in_order(own)? == names_in_order(&joint)?).then_some(Term::Const(joint))
    };
    for source in sources {
        source.items = source.items.rewrite(&mut ranked);
    }
}

/// The texts of a name or a collection from the least, if all of them are named items.
fn names_in_order(value: &Value) -> Option<Vec<Value>> {
    let texts: Vec<&Text> = match value {
        Value::Text(text) => vec![text],
        Value::Collection(items) => items.texts().collect(),
        _ => return None,
    };
    if !texts.iter().all(|text| text.is_ranked()) {
        return None;
    }
    let names = texts.into_iter().cloned().map(Value::Text).collect();
    Some(arranged(names, |name| name))
}

/// The one name of a pattern, which no earlier source may have.
fn new_name(pattern: &Pattern, earlier: &[Source]) -> Result<Arc<str>> {
    match pattern {
        Pattern::Name(name) if earlier.iter().any(|source| source.name == name.text) => {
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
