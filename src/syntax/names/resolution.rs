//! Matches each use of a name to its definition, by playing the parser's log into a symbol table.
//! It knows nothing of the grammar. A look-up costs one pass over the names in scope.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::log::{Event, NameLog, Role, Scope};
use super::spelling::{name_at, names_after_let};
use crate::builtins::Builtin;
use crate::diagnostic::Span;
use crate::syntax::lexer::{TokenKind, tokens_in};
use crate::syntax::tree::Name;

/// A name passes on no more items than this, so that a long chain of definitions stays linear.
const MOST_EXPORTS: usize = 200;

/// The definitions in a script, and what its words refer to.
#[derive(Default)]
pub(crate) struct Resolution {
    pub definitions: Vec<Definition>,
    /// By the offset at which the word starts. A definition's own name is among them, but most
    /// keywords are not.
    pub referents: FxHashMap<usize, Referent>,
}

pub(crate) struct Definition {
    pub name: Name,
    pub role: Role,
    /// The whole statement that it is in.
    pub statement: Span,
    /// The items and entries that a condition on this collection or family may name.
    exports: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(crate) enum Referent {
    /// A position among the definitions.
    Defined(usize),
    /// The family, verb or binder that the parser took the word for.
    Keyword(&'static Builtin),
    /// A name that the script does not define.
    Free(Usage),
}

/// How a free name is used, which tells apart the built-ins that share a word.
#[derive(Clone, Copy)]
pub(crate) enum Usage {
    Bare,
    Called {
        arguments: usize,
    },
    /// It is in a statement with a syntax error, so all that is known is whether `(` follows.
    Unparsed {
        is_called: bool,
    },
}

impl NameLog {
    /// Resolves every name in `source`, the text that was parsed.
    pub fn resolve(&self, source: &str) -> Resolution {
        let mut table = SymbolTable::default();
        let mut done = 0;
        for (statement, events) in self.statements() {
            table.read_unparsed(source, Span::new(done, statement.start));
            table.read_statement(source, statement, events);
            done = statement.end;
        }
        table.read_unparsed(source, Span::new(done, source.len()));
        table.resolution
    }
}

/// Every `usize` that stands for a name here is a position among the definitions.
#[derive(Default)]
struct SymbolTable {
    resolution: Resolution,
    values: FxHashMap<Arc<str>, usize>,
    functions: FxHashMap<Arc<str>, usize>,
    /// The functions that have a case.
    with_cases: FxHashSet<Arc<str>>,
    /// The parameters, locals, entries and items in scope, innermost last.
    visible: Vec<usize>,
    /// The entries and items that the statement has spelt out so far, itself or through a name.
    exports: Vec<Export>,
    /// The open scopes, innermost last.
    frames: Vec<Frame>,
    statement: Span,
}

struct Export {
    definition: usize,
    /// Where the word starts that brought it into the statement.
    offset: usize,
}

/// An open scope, with the lengths of the table's lists when it was entered.
struct Frame {
    scope: Scope,
    visible: usize,
    exports: usize,
}

impl SymbolTable {
    fn read_statement(&mut self, source: &str, span: Span, events: &[Event]) {
        self.start_statement(span);
        let name = |span| name_at(source, span);
        for &event in events {
            match event {
                Event::Enter(scope) => self.enter(scope),
                Event::Leave => self.leave(),
                Event::Define(span, Role::Function) => {
                    let is_case = |event: &Event| matches!(event, Event::Case);
                    self.define_clause(&name(span), events.iter().any(is_case));
                }
                Event::Define(span, role) => self.define(&name(span), role),
                Event::Case => {}
                Event::ExposeItems(span) => self.expose_items(span),
                Event::Use(span) => self.use_name(&name(span)),
                Event::Element(span) => self.use_element(&name(span)),
                Event::Call { span, arguments } => self.call(&name(span), arguments),
                Event::Keyword(span, row) => self.refer(span, Referent::Keyword(row)),
            }
        }
    }

    /// Reads what lies between two sound statements. Only the names of `let` are known there.
    fn read_unparsed(&mut self, source: &str, stretch: Span) {
        self.start_statement(stretch);
        let mut defined = names_after_let(source, stretch).into_iter().peekable();
        for token in tokens_in(source, stretch) {
            if token.kind != TokenKind::Word {
                continue;
            }
            let is_called = source[token.span.end..].starts_with('(');
            match defined.next_if(|name| name.span == token.span) {
                Some(name) if is_called => self.define(&name, Role::Function),
                Some(name) => self.define(&name, Role::Value),
                None => self.use_unparsed(&name_at(source, token.span), is_called),
            }
        }
    }

    fn start_statement(&mut self, span: Span) {
        self.statement = span;
        self.visible.clear();
        self.exports.clear();
    }

    fn enter(&mut self, scope: Scope) {
        self.frames.push(Frame {
            scope,
            visible: self.visible.len(),
            exports: self.exports.len(),
        });
        if let Scope::Member(family) = scope {
            self.visible.extend(self.exports_of(family));
        }
    }

    fn leave(&mut self) {
        let Some(frame) = self.frames.pop() else {
            return;
        };
        self.visible.truncate(frame.visible);
        // What a condition spells out is no part of the family.
        if let Scope::Member(_) = frame.scope {
            self.exports.truncate(frame.exports);
        }
    }

    /// The innermost scope that says what becomes of a name that means nothing yet.
    fn governing_scope(&self) -> Option<Scope> {
        let mut scopes = self.frames.iter().rev().map(|frame| frame.scope);
        scopes.find(|scope| *scope != Scope::Block)
    }

    /// The items and entries that the part of the text that was just read spells out.
    fn exports_of(&self, part: Span) -> Vec<usize> {
        let is_outside = |export: &Export| !(part.start..part.end).contains(&export.offset);
        let last_outside = self.exports.iter().rposition(is_outside);
        let inside = &self.exports[last_outside.map_or(0, |last| last + 1)..];
        inside.iter().map(|export| export.definition).collect()
    }

    fn expose_items(&mut self, part: Span) {
        let mut items = self.exports_of(part);
        items.retain(|&export| self.definition(export).role == Role::Item);
        self.visible.extend(items);
    }

    /// The cases of a function and its rule are one definition, so they are renamed together.
    fn define_clause(&mut self, name: &Name, is_case: bool) {
        if is_case {
            self.with_cases.insert(name.text.clone());
        }
        match self.functions.get(&name.text) {
            Some(&first) if self.with_cases.contains(&name.text) => {
                self.refer(name.span, Referent::Defined(first));
            }
            _ => self.define(name, Role::Function),
        }
    }

    fn define(&mut self, name: &Name, role: Role) {
        let definition = self.resolution.definitions.len();
        let mut exports = Vec::new();
        match role {
            Role::Value => {
                let spelt_out = self.exports.iter().map(|export| export.definition);
                exports.extend(spelt_out.unique().take(MOST_EXPORTS));
                self.values.insert(name.text.clone(), definition);
            }
            Role::Function => {
                self.functions.insert(name.text.clone(), definition);
            }
            Role::Parameter | Role::Local => self.visible.push(definition),
            Role::Entry => {
                self.visible.push(definition);
                self.export(definition, name);
            }
            Role::Item => self.export(definition, name),
        }
        self.resolution.definitions.push(Definition {
            name: name.clone(),
            role,
            statement: self.statement,
            exports,
        });
        self.refer(name.span, Referent::Defined(definition));
    }

    fn use_name(&mut self, name: &Name) {
        match self.look_up(&name.text) {
            Some(definition) => {
                for export in self.definition(definition).exports.clone() {
                    self.export(export, name);
                }
                self.refer(name.span, Referent::Defined(definition));
            }
            None if self.governing_scope() == Some(Scope::Equation) => {
                self.define(name, Role::Entry);
            }
            None => self.refer(name.span, Referent::Free(Usage::Bare)),
        }
    }

    /// An item that a statement spells out twice is one item.
    fn use_element(&mut self, name: &Name) {
        let is_in_test = matches!(self.governing_scope(), Some(Scope::Test | Scope::Member(_)));
        let is_deck = name.text.eq_ignore_ascii_case("deck");
        if is_in_test || is_deck || self.look_up(&name.text).is_some() {
            return self.use_name(name);
        }
        let recent = self.exports.iter().rev().take(MOST_EXPORTS);
        let same_item = recent
            .map(|export| export.definition)
            .find(|&other| self.definition(other).name.text == name.text);
        match same_item {
            Some(definition) => {
                self.export(definition, name);
                self.refer(name.span, Referent::Defined(definition));
            }
            None => self.define(name, Role::Item),
        }
    }

    fn call(&mut self, name: &Name, arguments: usize) {
        let referent = match self.functions.get(&name.text) {
            Some(&function) => Referent::Defined(function),
            None => Referent::Free(Usage::Called { arguments }),
        };
        self.refer(name.span, referent);
    }

    fn use_unparsed(&mut self, name: &Name, is_called: bool) {
        let globals = if is_called {
            &self.functions
        } else {
            &self.values
        };
        let referent = match globals.get(&name.text) {
            Some(&definition) => Referent::Defined(definition),
            None => Referent::Free(Usage::Unparsed { is_called }),
        };
        self.refer(name.span, referent);
    }

    /// Locals win over the names of `let`, and those win over items.
    fn look_up(&self, text: &str) -> Option<usize> {
        let innermost_first = self.visible.iter().rev().copied();
        let mut namesakes =
            innermost_first.filter(|&definition| &*self.definition(definition).name.text == text);
        let is_local = |&definition: &usize| self.definition(definition).role != Role::Item;
        let local = namesakes.clone().find(is_local);
        local
            .or_else(|| self.values.get(text).copied())
            .or_else(|| namesakes.next())
    }

    fn definition(&self, position: usize) -> &Definition {
        &self.resolution.definitions[position]
    }

    fn export(&mut self, definition: usize, brought_by: &Name) {
        let offset = brought_by.span.start;
        self.exports.push(Export { definition, offset });
    }

    fn refer(&mut self, word: Span, referent: Referent) {
        self.resolution.referents.insert(word.start, referent);
    }
}
