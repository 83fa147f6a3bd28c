//! Arguments that must be a kind: what an entry is tested against. That may be a built-in kind
//! such as `even`, a collection, a single item, or a string, which stands for its characters.

use std::sync::Arc;

use super::object::Want;
use super::scope::Scope;
use super::square::is_list_of_dominoes;
use super::stop::{Result, refuse};
use super::written::bare;
use crate::counting::measure::{Callable, Measure, Op, Sort, Term};
use crate::counting::value::{Collection, Kind, Text, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, ExprKind};

impl Scope {
    /// A kind that the entries of `list` are tested against.
    pub fn kind(&self, expr: &Expr, list: &Term) -> Result<Term> {
        self.check_pair_as_kind(expr, list)?;
        let is_for_entries = matches!(list, Term::Entries(_) | Term::Contents);
        let mut kind = self.kind_for(expr, list.constant(), is_for_entries)?;
        if is_list_of_dominoes(list) {
            kind = self.with_dominoes(kind);
        }
        self.check_kind_of_entries(expr, &kind, list)?;
        self.check_square_as_tile(&kind, list, expr.span)?;
        self.check_names_against_kind(list, &kind, expr.span)?;
        if matches!(list, Term::Entries(_)) {
            self.warn_of_run_as_kind(expr);
        }
        Ok(self.as_only_itself(kind, list))
    }

    /// As a kind, a list or a collection stands for its entries. But one that is an item is only
    /// itself.
    fn as_only_itself(&self, kind: Term, list: &Term) -> Term {
        if !matches!(
            kind.sort(),
            Sort::List(_) | Sort::Collection(_) | Sort::Unknown
        ) {
            return kind;
        }
        let tested = list.constant().and_then(|list| list.to_collection().ok());
        let of_family = self.vocabulary().and_then(|own| own.items.clone());
        let of_setting = self.setting.as_ref().and_then(|own| own.items.clone());
        let known: Vec<_> = [tested, of_family, of_setting]
            .into_iter()
            .flatten()
            .collect();
        if let Some(value) = kind.constant() {
            return singled_out(value, &known).map_or(kind, Term::Const);
        }
        let mut runs = known.iter().flat_map(|items| items.runs());
        if runs.all(|run| singled_out(&run.first, &known).is_none()) {
            return kind;
        }
        let read = move |values: &[Value]| {
            let value = values.first().unwrap_or(&Value::Missing);
            Ok(singled_out(value, &known).unwrap_or_else(|| value.clone()))
        };
        Term::Call(Callable(Arc::new(read)), vec![kind])
    }

    /// A kind. `tested` is the list that it will be tested on, if that is known already, and
    /// `is_for_entries` says that it will be tested on the member's own entries.
    pub fn kind_for(
        &self,
        expr: &Expr,
        tested: Option<&Value>,
        is_for_entries: bool,
    ) -> Result<Term> {
        let tested_items = tested.and_then(|tested| tested.to_collection().ok());
        let kind = self.kind_as_written(expr, &tested_items)?;
        let kind = self.with_squares(kind, tested, expr.span)?;
        let mut kind = self.with_named_kinds(kind, &tested_items, is_for_entries, expr.span)?;
        if is_for_entries {
            self.check_quoted(expr)?;
            self.check_on_board(expr, &kind)?;
            self.warn_of_long_digit(expr);
            kind = self.in_each_colour(self.with_dominoes(kind));
        }
        let kind = self.with_strings_read(kind, expr, tested_items, is_for_entries);
        let items = self.vocabulary().and_then(|own| own.items.as_ref());
        if let Some(items) = items.filter(|_| is_for_entries) {
            self.warn_of_foreign_kind(expr, &kind, items);
            self.warn_of_strays(expr, &kind, items);
        }
        Ok(kind)
    }

    /// A string that is no item stands for its characters.
    fn with_strings_read(
        &self,
        kind: Term,
        expr: &Expr,
        tested_items: Option<Arc<Collection>>,
        is_for_entries: bool,
    ) -> Term {
        if may_pick_a_string(&kind) {
            return self.read_string_later(kind, tested_items, is_for_entries);
        }
        let Term::Const(value @ Value::Text(text)) = &kind else {
            return kind;
        };
        let is_item = self.family_has(value)
            || is_among(&tested_items, value)
            || self.is_bare_item(bare(expr), &kind);
        if is_item {
            return kind;
        }
        Term::Const(string_as_kind(text, is_for_entries))
    }

    /// Lowers a kind. Where no other items are in scope, those that it is tested on may be named.
    fn kind_as_written(&self, expr: &Expr, tested_items: &Option<Arc<Collection>>) -> Result<Term> {
        if let Some(item) = self.truth_as_item(expr) {
            return Ok(item);
        }
        let mut scope = self.with_mood(|mood| mood.reads_braces = true);
        let is_braces = matches!(bare(expr).kind, ExprKind::Braces(_));
        if !self.is_in_condition() && self.items_at_hand.is_none() && !is_braces {
            scope.items_at_hand = tested_items.clone();
        }
        scope.term_as(expr, Want::Members)
    }

    /// Wraps a kind that depends on the member, so that a string that it gives is read as one that
    /// is written out would be.
    fn read_string_later(
        &self,
        kind: Term,
        tested_items: Option<Arc<Collection>>,
        is_for_entries: bool,
    ) -> Term {
        let frames = self.each_frame();
        let mut known_items: Vec<_> = frames.map(|frame| frame.vocabulary.items.clone()).collect();
        known_items.push(tested_items);
        let is_item = move |value: &Value| known_items.iter().any(|items| is_among(items, value));
        let read = move |values: &[Value]| match values.first() {
            Some(value @ Value::Text(text)) if !is_item(value) => {
                Ok(string_as_kind(text, is_for_entries))
            }
            Some(value) => Ok(value.clone()),
            None => Ok(Value::Missing),
        };
        Term::Call(Callable(Arc::new(read)), vec![kind])
    }

    /// The arguments of `together` or `apart` as one kind: they are one already, or several single
    /// items. `word` is the name of the measure, and `list` what it looks in.
    pub fn kind_or_items(
        &self,
        word: &str,
        measure: Measure,
        arguments: &[Expr],
        list: &Term,
        call: Span,
    ) -> Result<Term> {
        if let [only] = arguments {
            return self.kind(only, list);
        }
        let kinds = arguments.iter().map(|argument| self.kind(argument, list));
        let kinds = kinds.collect::<Result<Vec<_>>>()?;
        if kinds.iter().all(|kind| may_be_one_entry(kind, list)) {
            return self.apply(Op::Braces, kinds, call);
        }
        let written = self.text_of_each(arguments);
        let meant = match (measure, arguments) {
            (Measure::Apart { .. }, [_, _]) => format!("not adjacent({written})"),
            _ => self.call_of_each(word, arguments),
        };
        let message = format!("`{word}` takes one kind, or several single items");
        let help = format!(
            "did you mean `{meant}`? For all of them as one kind, write `{word}({{{written}}})`"
        );
        let problem = Problem::error(call, message).with_help(help);
        refuse(problem.with_fix(call, meant))
    }
}

/// The kind of this item alone, if as a kind it would be more or less than that.
fn singled_out(item: &Value, known: &[Arc<Collection>]) -> Option<Value> {
    let is_item = |value: &Value| known.iter().any(|items| items.contains(value));
    let would_differ = match item {
        Value::List(list) => list.entries.iter().any(is_item),
        Value::Collection(_) => true,
        _ => false,
    };
    let alone = || Collection::from_iter([item.clone()]).into();
    (would_differ && is_item(item)).then(alone)
}

fn is_among(items: &Option<Arc<Collection>>, value: &Value) -> bool {
    items.as_ref().is_some_and(|items| items.contains(value))
}

/// Whether a kind may be a single item of this list.
fn may_be_one_entry(kind: &Term, list: &Term) -> bool {
    match kind.sort() {
        Sort::Collection(_) | Sort::Kind => false,
        Sort::List(_) => !matches!(list.sort().inner(), Sort::Number | Sort::Text),
        _ => true,
    }
}

/// What a string that is no item stands for as a kind: any of its characters. Where what is tested
/// need not be an entry, the whole string matches too.
fn string_as_kind(text: &Text, is_for_entries: bool) -> Value {
    let whole = Value::Text(text.clone());
    if text.chars().count() == 1 {
        return whole.into_item();
    }
    let characters = Collection::of_string(text).into();
    if is_for_entries {
        return characters;
    }
    Value::Kind(Kind::Union([whole, characters].into()))
}

/// Whether a term depends on the member, and may give a text of the user's own and not an entry.
fn may_pick_a_string(term: &Term) -> bool {
    let picks = match term {
        Term::Apply(Op::Index, sides) => matches!(sides.first(), Some(Term::Const(_))),
        Term::Call(..) | Term::Apply(Op::If, _) => true,
        _ => false,
    };
    picks && matches!(term.sort(), Sort::Text | Sort::Unknown)
}
