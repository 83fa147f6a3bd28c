//! Walks a script's trees, following the language's scopes, to give each word its meaning.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::meaning::{Definition, Meaning, Meanings, Role};
use super::script::{Part, Script, name_at};
use crate::builtins::{self, Category};
use crate::counting::budget;
use crate::diagnostic::Span;
use crate::syntax::TokenKind;
use crate::syntax::tree::{
    Base, Binding, Expr, ExprKind, Family, Name, Pattern, StatementKind, Symmetry, Verb,
};

/// The uses of a word, in the order in which they are tried at each sort of place.
const CALLED: &[Category] = &[
    Category::Function,
    Category::Measure,
    Category::Kind,
    Category::Binder,
];
const CALLED_WITH_ONE: &[Category] = &[
    Category::Measure,
    Category::Function,
    Category::Kind,
    Category::Binder,
];
const BARE: &[Category] = &[Category::Kind, Category::Constant, Category::Measure];
#[rustfmt::skip]
const KEYWORD: &[Category] = &[
    Category::Statement, Category::Clause, Category::Operator, Category::Piece, Category::Placed, Category::Symmetry,
    Category::Verb, Category::Family, Category::Constant,
];

/// A name passes on no more items than this, so that a long chain of definitions stays linear.
const MOST_BROUGHT: usize = 200;

pub(super) fn resolve(script: &Script) -> Meanings {
    let mut resolver = Resolver::default();
    script
        .parts
        .iter()
        .for_each(|part| resolver.part(part, script));
    resolver.meanings
}

fn builtin(word: &str, uses: &[Category]) -> Meaning {
    uses.iter()
        .find_map(|category| builtins::find_in(*category, word))
        .map_or(Meaning::Other, Meaning::Builtin)
}

fn is_builtin(meaning: Meaning, category: Category, name: &str) -> bool {
    matches!(meaning, Meaning::Builtin(row) if row.category == category && row.name == name)
}

#[derive(Default)]
struct Resolver {
    meanings: Meanings,
    values: FxHashMap<Arc<str>, usize>,
    functions: FxHashMap<Arc<str>, usize>,
    /// The parameters, locals, entries and items in scope, innermost last.
    inner: Vec<usize>,
    /// The entries and items that the bases and collections so far in the statement spell out.
    brought: Vec<usize>,
    /// What the tree says of the statement's words, by their starts.
    found: FxHashMap<usize, Found>,
    statement: Span,
    place: Place,
}

#[derive(Clone, Copy)]
enum Found {
    Meaning(Meaning),
    Keyword(Category),
}

/// What becomes of a name that means nothing yet.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Place {
    /// In braces, it is a new item.
    #[default]
    Open,
    Condition,
    /// It is an unknown.
    Equation,
}

impl Resolver {
    fn part(&mut self, part: &Part, script: &Script) {
        self.statement = part.span();
        self.found.clear();
        self.brought.clear();
        if let Part::Sound(statement) = part {
            self.scoped(Place::Open, |resolver| resolver.statement(&statement.kind));
        }
        let mut defined = part.defined().iter().peekable();
        let mut previous = Meaning::Other;
        for token in script
            .tokens_in(part.span())
            .into_iter()
            .filter(|token| token.kind == TokenKind::Word)
        {
            let (span, word) = (token.span, script.quote(token.span));
            let is_called = script.text()[span.end..].starts_with('(');
            previous = match (self.found.get(&span.start), part) {
                (Some(Found::Meaning(meaning)), _) => *meaning,
                (Some(Found::Keyword(category)), _)
                    if builtins::find_in(*category, word).is_some() =>
                {
                    builtin(word, &[*category])
                }
                // The `to` of `up to`.
                _ if is_builtin(previous, Category::Symmetry, "up")
                    && word.eq_ignore_ascii_case("to") =>
                {
                    previous
                }
                (_, Part::Sound(_)) => builtin(word, KEYWORD),
                _ => match defined.next_if(|name| name.span == span) {
                    Some(name) => Meaning::Defined(self.define_for_good(
                        name,
                        if is_called {
                            Role::Function
                        } else {
                            Role::Value
                        },
                    )),
                    None => self.guess(&name_at(script.text(), span).text, is_called),
                },
            };
            if is_builtin(previous, Category::Clause, "moves") {
                self.claim_the_in_of(previous);
            }
            self.meanings.words.push((span, previous));
        }
    }

    /// The `in` of `in 7 moves` is no test of membership.
    fn claim_the_in_of(&mut self, moves: Meaning) {
        let mut earlier = self
            .meanings
            .words
            .iter_mut()
            .rev()
            .map(|(_, meaning)| meaning);
        let is_in = |meaning| is_builtin(meaning, Category::Operator, "in");
        let opener = earlier
            .find(|meaning| is_in(**meaning) || is_builtin(**meaning, Category::Clause, "within"));
        opener
            .into_iter()
            .filter(|opener| is_in(**opener))
            .for_each(|opener| *opener = moves);
    }

    /// The meaning of a word in a statement that has no tree.
    fn guess(&self, word: &str, is_called: bool) -> Meaning {
        match (if is_called {
            &self.functions
        } else {
            &self.values
        })
        .get(word)
        {
            Some(definition) => Meaning::Defined(*definition),
            None if is_called => builtin(word, CALLED),
            None => builtins::find(word)
                .filter(|_| word.len() > 1)
                .map_or(Meaning::Other, Meaning::Builtin),
        }
    }

    fn statement(&mut self, statement: &StatementKind) {
        match statement {
            StatementKind::Query { query: expr, table }
            | StatementKind::Assert { claim: expr, table } => {
                self.bindings(table, Role::Local);
                self.expr(expr);
            }
            StatementKind::Let { name, value } => {
                self.expr(value);
                let definition = self.define_for_good(name, Role::Value);
                let brings = self
                    .brought
                    .iter()
                    .copied()
                    .unique()
                    .take(MOST_BROUGHT)
                    .collect();
                self.meanings.definitions[definition].brings = brings;
            }
            StatementKind::Function {
                name,
                parameters,
                body,
            } => {
                self.define_for_good(name, Role::Function);
                parameters
                    .iter()
                    .for_each(|parameter| self.declare(parameter, Role::Parameter));
                self.expr(body);
            }
        }
    }

    fn expr(&mut self, expr: &Expr) {
        budget::deeper(|| match &expr.kind {
            ExprKind::Name(text) => self.name(&Name {
                text: text.clone(),
                span: expr.span,
            }),
            ExprKind::Call(name, arguments) => {
                let uses = if arguments.len() == 1 {
                    CALLED_WITH_ONE
                } else {
                    CALLED
                };
                let own = self.functions.get(&name.text).copied();
                self.note(
                    name.span,
                    own.map_or_else(|| builtin(&name.text, uses), Meaning::Defined),
                );
                arguments.iter().for_each(|argument| self.expr(argument));
            }
            ExprKind::Binder(name, bindings, body) => {
                self.note(name.span, builtin(&name.text, &[Category::Binder]));
                self.bound(bindings, body, self.place);
            }
            ExprKind::Comprehension(bindings, body) => self.bound(bindings, body, self.place),
            ExprKind::Filter(binding, test) => {
                self.bound(std::slice::from_ref(binding), test, Place::Condition)
            }
            ExprKind::Braces(elements) => elements.iter().for_each(|element| {
                self.element(&element.item);
                element
                    .copies
                    .iter()
                    .for_each(|(copies, _)| self.expr(copies));
            }),
            ExprKind::Family(family) => self.family(family),
            ExprKind::Verb(verb) => self.verb(verb, expr.span),
            _ => expr
                .operands()
                .into_iter()
                .for_each(|operand| self.expr(operand)),
        });
    }

    fn name(&mut self, name: &Name) {
        match self.look_up(&name.text) {
            Some(definition) => {
                self.brought
                    .extend(&self.meanings.definitions[definition].brings);
                self.note(name.span, Meaning::Defined(definition));
            }
            None if self.place == Place::Equation => self.declare(name, Role::Entry),
            None => self.note(name.span, builtin(&name.text, BARE)),
        }
    }

    fn element(&mut self, item: &Expr) {
        let ExprKind::Name(text) = &item.kind else {
            return self.expr(item);
        };
        if self.place == Place::Condition
            || self.look_up(text).is_some()
            || text.eq_ignore_ascii_case("deck")
        {
            return self.expr(item);
        }
        let mut recent = self.brought.iter().rev().take(MOST_BROUGHT).copied();
        let same = recent.find(|other| self.meanings.definitions[*other].name.text == *text);
        let definition = same.unwrap_or_else(|| {
            self.define(
                &Name {
                    text: text.clone(),
                    span: item.span,
                },
                Role::Item,
            )
        });
        self.note(item.span, Meaning::Defined(definition));
        self.brought.push(definition);
    }

    fn family(&mut self, family: &Family) {
        let start = self.brought.len();
        if !matches!(family.base, Base::Given(_)) {
            self.found
                .insert(family.base_span.start, Found::Keyword(Category::Family));
        }
        match &family.base {
            Base::Tuples { bindings } => self.scoped(self.place, |resolver| {
                resolver.bindings(bindings, Role::Entry)
            }),
            Base::Solutions { left, right, .. } => {
                self.scoped(Place::Equation, |resolver| resolver.expr(left));
                self.expr(right);
            }
            base => base
                .operands()
                .into_iter()
                .for_each(|operand| self.expr(operand)),
        }
        match &family.symmetry {
            Some((Symmetry::Grid { width, height }, _)) => {
                [width, height].into_iter().for_each(|side| self.expr(side))
            }
            Some((Symmetry::Generated(generators), _)) => {
                generators.iter().for_each(|generator| self.expr(generator))
            }
            _ => {}
        }
        self.about(start, &family.conditions);
        family
            .skip
            .iter()
            .chain(&family.limit)
            .for_each(|number| self.expr(number));
    }

    fn verb(&mut self, verb: &Verb, span: Span) {
        // `F by EXPR` starts with its family, which then takes this place.
        self.found
            .insert(span.start, Found::Keyword(Category::Verb));
        let (family, about, numbers): (_, Vec<&Expr>, Vec<&Expr>) = match verb {
            Verb::Nth { position, family } => (family, vec![], vec![position]),
            Verb::Rank { member, family } => (family, vec![member], vec![]),
            Verb::Sample {
                draws,
                family,
                seed,
            } => (family, vec![], draws.iter().chain(seed).collect()),
            Verb::Prob {
                family,
                event: key,
                given,
            }
            | Verb::ProbBy { family, key, given } => {
                (family, given.iter().chain([key]).collect(), vec![])
            }
            Verb::By {
                family,
                key: measure,
            }
            | Verb::Mean { measure, family }
            | Verb::Variance { measure, family }
            | Verb::Distinct { measure, family } => (family, vec![measure], vec![]),
            Verb::Count(inner)
            | Verb::List(inner)
            | Verb::Check(inner)
            | Verb::Explain(inner)
            | Verb::Show(inner)
            | Verb::Trace(inner) => (inner, vec![], vec![]),
        };
        numbers.into_iter().for_each(|number| self.expr(number));
        let start = self.brought.len();
        self.expr(family);
        self.about(start, about);
    }

    /// Reads what speaks of a member of the family that brought its names from `start` on.
    fn about<'e>(&mut self, start: usize, exprs: impl IntoIterator<Item = &'e Expr>) {
        let end = self.brought.len();
        self.scoped(Place::Condition, |resolver| {
            resolver.inner.extend(&resolver.brought[start..]);
            exprs.into_iter().for_each(|expr| resolver.expr(expr));
        });
        self.brought.truncate(end);
    }

    fn bound(&mut self, bindings: &[Binding], body: &Expr, place: Place) {
        self.scoped(self.place, |resolver| {
            resolver.bindings(bindings, Role::Local);
            resolver.place = place;
            resolver.expr(body);
        });
    }

    /// The items of a source may be named after it, as those of a family may.
    fn bindings(&mut self, bindings: &[Binding], role: Role) {
        for Binding { pattern, source } in bindings {
            let start = self.brought.len();
            self.expr(source);
            let is_item =
                |definition: &&usize| self.meanings.definitions[**definition].role == Role::Item;
            self.inner
                .extend(self.brought[start..].iter().filter(is_item));
            self.pattern(pattern, role);
        }
    }

    fn pattern(&mut self, pattern: &Pattern, role: Role) {
        match pattern {
            Pattern::Name(name) => self.declare(name, role),
            Pattern::Parts(parts, _) => parts.iter().for_each(|part| self.pattern(part, role)),
        }
    }

    fn scoped(&mut self, place: Place, read: impl FnOnce(&mut Resolver)) {
        let (outer_place, depth) = (std::mem::replace(&mut self.place, place), self.inner.len());
        read(self);
        self.inner.truncate(depth);
        self.place = outer_place;
    }

    /// The user's names win over items.
    fn look_up(&self, text: &str) -> Option<usize> {
        let inner = |is_item: bool| {
            self.inner.iter().rev().copied().find(|definition| {
                let Definition { name, role, .. } = &self.meanings.definitions[*definition];
                *name.text == *text && (*role == Role::Item) == is_item
            })
        };
        inner(false)
            .or_else(|| self.values.get(text).copied())
            .or_else(|| inner(true))
    }

    /// Binds a name until the nearest `scoped` ends.
    fn declare(&mut self, name: &Name, role: Role) {
        let definition = self.define(name, role);
        self.inner.push(definition);
        self.brought
            .extend((role == Role::Entry).then_some(definition));
    }

    fn define_for_good(&mut self, name: &Name, role: Role) -> usize {
        let definition = self.define(name, role);
        let names = if role == Role::Function {
            &mut self.functions
        } else {
            &mut self.values
        };
        names.insert(name.text.clone(), definition);
        definition
    }

    /// The source of `a, b in S` is read twice, but defines its names once.
    fn define(&mut self, name: &Name, role: Role) -> usize {
        if let Some(Found::Meaning(Meaning::Defined(known))) = self.found.get(&name.span.start) {
            return *known;
        }
        let definitions = &mut self.meanings.definitions;
        definitions.push(Definition {
            name: name.clone(),
            role,
            statement: self.statement,
            brings: Vec::new(),
        });
        let definition = definitions.len() - 1;
        self.note(name.span, Meaning::Defined(definition));
        definition
    }

    fn note(&mut self, span: Span, meaning: Meaning) {
        let found = self
            .found
            .entry(span.start)
            .or_insert(Found::Meaning(meaning));
        if matches!(found, Found::Keyword(_)) {
            *found = Found::Meaning(meaning);
        }
    }
}
