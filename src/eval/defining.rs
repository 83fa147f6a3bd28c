//! Defining the user's functions: what a definition captures, and how it joins the earlier cases.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::definitions::{Clause, Context, NameMap, Names, UserFunction};
use super::excerpt::Excerpt;
use super::object::Object;
use super::scope::Scope;
use super::written::bare;
use crate::counting::budget;
use crate::diagnostic::Problem;
use crate::syntax::names::normalized;
use crate::syntax::tree::{Expr, ExprKind, Name, Parameter};
use crate::syntax::{TokenKind, without_exponent};

impl Names {
    /// `let NAME(PARAMETERS) = BODY`. The function keeps the names that it mentions as they are at
    /// this point, so a later `let` does not change it. It joins the other cases of that name.
    pub(super) fn define_function(
        &mut self,
        name: &Name,
        parameters: &[Parameter],
        body: &Expr,
        source: &str,
    ) {
        let excerpt = Excerpt::new(source, body.span);
        let words = possible_names(excerpt.whole());
        let captured = Names {
            values: Arc::new(only_these(&self.values, &words)),
            functions: Arc::new(only_these(&self.functions, &words)),
            ans: self.ans.clone(),
            ..Names::default()
        };
        let clause = Clause {
            parameters: parameters.to_vec(),
            body: body.clone(),
            context: Context::new(captured, excerpt),
        };
        let earlier = self.functions.get(&name.text);
        let mut clauses = earlier.map_or(Vec::new(), |function| function.clauses.clone());
        clauses.retain(|other| {
            other.parameters.len() == parameters.len() && !other.pattern().eq(clause.pattern())
        });
        clauses.push(Arc::new(clause));
        let gives_family =
            |clause: &Arc<Clause>| is_written_as_family(&clause.body, &clause.context.names);
        let function = UserFunction {
            name: name.text.clone(),
            gives_family: clauses.iter().any(gives_family),
            clauses,
            results: Mutex::default(),
        };
        Arc::make_mut(&mut self.functions).insert(name.text.clone(), Arc::new(function));
    }
}

/// Every name that a text may mention, in NFC as names are.
fn possible_names(text: &str) -> Vec<Cow<'_, str>> {
    crate::syntax::tokens(text)
        .into_iter()
        .filter(|token| !matches!(token.kind, TokenKind::Sign(_)))
        .map(|token| token.text(text))
        // A board's size can run into a name, as `x` does into `n` in `2xn`, and a name into its exponent.
        .flat_map(|word| [Some(word), word.get(1..), Some(without_exponent(word))])
        .flatten()
        .filter(|word| !word.is_empty())
        .dedup()
        .map(normalized)
        .collect()
}

/// The definitions of those words that have one.
fn only_these<T: Clone>(definitions: &NameMap<T>, words: &[Cow<str>]) -> NameMap<T> {
    words
        .iter()
        .filter_map(|word| definitions.get_key_value(&**word))
        .map(|(name, definition)| (name.clone(), definition.clone()))
        .collect()
}

/// Whether an expression may give a family, as far as that shows without evaluating it.
pub(super) fn is_written_as_family(expr: &Expr, names: &Names) -> bool {
    budget::deeper(|| match &bare(expr).kind {
        ExprKind::Family(_) => true,
        ExprKind::If {
            then, otherwise, ..
        } => is_written_as_family(then, names) || is_written_as_family(otherwise, names),
        ExprKind::Name(name) => matches!(names.values.get(name), Some(Object::Family(_))),
        ExprKind::Call(name, _) => {
            let function = names.functions.get(&name.text);
            function.is_some_and(|function| function.gives_family)
        }
        _ => false,
    })
}

impl Scope {
    /// Warns if a new rule follows some new cases, while a case of the old rule still stands.
    pub fn warn_of_stale_cases(&self, name: &Name, parameters: &[Parameter]) {
        let Some(function) = self.defined_function(&name.text) else {
            return;
        };
        let is_rule = parameters
            .iter()
            .all(|parameter| parameter.name().is_some());
        if !is_rule || parameters.len() != function.parameters().len() {
            return;
        }
        let mut stretches = function.clauses.split(|clause| clause.is_rule());
        let (Some([stale, ..]), Some([_, ..])) = (stretches.next(), stretches.next()) else {
            return;
        };
        let arguments = stale.parameters.iter().join(", ");
        let message = format!("the earlier case `{}({arguments})` still holds", name.text);
        let help = "for a new sequence, use a new name";
        self.warn(Problem::warning(name.span, message).with_help(help));
    }
}
