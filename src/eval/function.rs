//! Defining and calling the user's functions.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use unicode_normalization::UnicodeNormalization;

use super::definitions::{CallKey, Context, NameMap, Names, UserFunction};
use super::excerpt::Excerpt;
use super::mood::Mood;
use super::object::{Object, Want};
use super::scope::Scope;
use super::stop::{At, Result, Stop, for_the_core, refuse};
use super::written::{bare, is_box_call};
use crate::counting::budget;
use crate::counting::fault::{self, Cause, Fault};
use crate::counting::measure::{Callable, Op, Term};
use crate::counting::tree::plural;
use crate::counting::value::{Exact, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, ExprKind, Name};

/// A recursion reports its progress each time that it is this much deeper.
const DEPTH_BETWEEN_REPORTS: usize = 1000;

impl Names {
    /// `let NAME(PARAMETERS) = BODY`. The function keeps the names that it mentions as they are at
    /// this point, so a later `let` does not change it.
    pub(super) fn define_function(
        &mut self,
        name: &Name,
        parameters: &[Name],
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
        let function = UserFunction {
            name: name.text.clone(),
            parameters: parameters.iter().map(|name| name.text.clone()).collect(),
            body: body.clone(),
            gives_family: is_written_as_family(body, &captured),
            context: Context::new(captured, excerpt),
            results: Mutex::default(),
        };
        Arc::make_mut(&mut self.functions).insert(name.text.clone(), Arc::new(function));
    }
}

/// Every name that a text may mention, in NFC as names are.
fn possible_names(text: &str) -> Vec<Cow<'_, str>> {
    crate::syntax::tokens(text)
        .into_iter()
        .filter_map(|token| text.get(token.span.start..token.span.end))
        // A board's size can run into a name, as `x` does into `n` in `2xn`.
        .flat_map(|word| [Some(word), word.get(1..)])
        .flatten()
        .filter(|word| !word.is_empty())
        .map(normalized)
        .collect()
}

fn normalized(word: &str) -> Cow<'_, str> {
    if word.is_ascii() {
        word.into()
    } else {
        word.nfc().collect()
    }
}

/// The definitions of those words that have one.
fn only_these<T: Clone>(definitions: &NameMap<T>, words: &[Cow<str>]) -> NameMap<T> {
    words
        .iter()
        .filter_map(|word| definitions.get_key_value(&**word))
        .map(|(name, definition)| (name.clone(), definition.clone()))
        .collect()
}

impl Scope {
    /// Makes the call at once if its arguments are known, and otherwise gives a term that makes it
    /// for each member.
    pub fn call_function(
        &self,
        function: &Arc<UserFunction>,
        arguments: &[Expr],
        span: Span,
    ) -> Result<Object> {
        if arguments.len() != function.parameters.len() {
            return refuse(wrong_number_of_arguments(function, arguments.len(), span));
        }
        let beside_box = arguments
            .iter()
            .any(is_box_call)
            .then(|| self.naming_boxes());
        let scope = beside_box.as_ref().unwrap_or(self);
        let arguments = arguments
            .iter()
            .map(|argument| scope.function_argument(argument))
            .collect::<Result<Vec<Object>>>()?;
        if arguments.iter().all(|object| object.open_term().is_none()) {
            return self.invoke(function, arguments, span);
        }
        let term = self.call_for_each_member(function, arguments, span);
        Ok(Object::Term(term))
    }

    /// A family is passed whole, so one that depends on a member has to wait for the member.
    fn function_argument(&self, argument: &Expr) -> Result<Object> {
        match self.object(argument)? {
            Object::Term(term) if self.is_count_of_family(argument, &term) => {
                Err(Stop::NeedsMember(self.level))
            }
            object => Ok(object),
        }
    }

    /// Whether `expr` is a family that depends on a member, so that its term is only the count.
    #[inline(never)]
    pub fn is_count_of_family(&self, expr: &Expr, term: &Term) -> bool {
        matches!(term, Term::Call(..) | Term::Apply(Op::If, _))
            && is_written_as_family(expr, &self.context.names)
    }

    /// A term that makes the call for each member. The core is handed only the arguments that
    /// depend on the member, since the others may be families, which are no values.
    #[inline(never)]
    fn call_for_each_member(
        &self,
        function: &Arc<UserFunction>,
        arguments: Vec<Object>,
        span: Span,
    ) -> Term {
        let open_terms = arguments.iter().filter_map(Object::open_term);
        let open_terms = open_terms.cloned().collect();
        let scope = self.clone();
        let function = function.clone();
        let code = move |values: &[Value]| {
            for_the_core(scope.value_of_call(&function, filled_in(&arguments, values), span))
        };
        Term::Call(Callable(Arc::new(code)), open_terms)
    }

    /// The result of a call as a value, where a family stands for its count.
    fn value_of_call(
        &self,
        function: &Arc<UserFunction>,
        arguments: Vec<Object>,
        span: Span,
    ) -> Result<Value> {
        let result = self.invoke(function, arguments, span)?;
        match self.coerce(result, Want::Count, span)? {
            Term::Const(value) => Ok(value),
            _ => Ok(Value::Missing),
        }
    }

    /// Evaluates the body on known arguments, unless the result is remembered.
    fn invoke(
        &self,
        function: &Arc<UserFunction>,
        arguments: Vec<Object>,
        span: Span,
    ) -> Result<Object> {
        arguments.iter().try_for_each(Object::check_bulk).at(span)?;
        let key = self.call_key(&arguments);
        if let Some(known) = key.as_ref().and_then(|key| function.recall(key)) {
            return Ok(known);
        }
        if self.depth > 0 {
            self.skip_in_dry_run()?;
        }
        budget::poll().at(span)?;
        check_depth(self.depth, &function.name).at(span)?;
        let scope = self.scope_of_body(function, arguments);
        let outcome = scope.object(&function.body);
        self.take_over_warnings(function, span);
        let result = outcome.map_err(|stop| self.stop_at_call(stop, function, span))?;
        result.check_bulk().at(span)?;
        if let Some(key) = key
            && !self.is_dry_run()
        {
            function.remember(key, result.clone());
        }
        Ok(result)
    }

    /// What the result is remembered under. A call on a family is not remembered.
    fn call_key(&self, arguments: &[Object]) -> Option<CallKey> {
        let exact = |argument: &Object| argument.constant().cloned().map(Exact);
        Some(CallKey {
            arguments: arguments.iter().map(exact).collect::<Option<_>>()?,
            setting: self.setting.clone(),
            is_plain: self.mood.is_plain,
        })
    }

    /// The body sees its parameters and what the function captured, and no name of the caller's.
    fn scope_of_body(&self, function: &Arc<UserFunction>, arguments: Vec<Object>) -> Scope {
        let mut values = arguments.iter().filter_map(Object::constant);
        let mood = Mood {
            is_mixed: values.any(|value| !matches!(value, Value::Number(_))),
            ..self.mood.nested()
        };
        let mut scope = Scope {
            depth: self.depth + 1,
            function: Some(function.clone()),
            setting: self.setting.clone(),
            mood,
            ..Scope::new(function.context.clone())
        };
        for (name, argument) in function.parameters.iter().zip(arguments) {
            scope.bind(name.clone(), argument, false);
        }
        scope
    }

    /// Moves the warnings of a function's body to its call, unless the function called itself.
    fn take_over_warnings(&self, function: &UserFunction, span: Span) {
        if Arc::ptr_eq(&self.context, &function.context) {
            return;
        }
        for warning in function.context.take_warnings() {
            self.warn(self.problem_at_call(warning, function, span));
        }
    }

    #[cold]
    fn stop_at_call(&self, stop: Stop, function: &UserFunction, span: Span) -> Stop {
        match stop {
            Stop::Missing(problem) => Stop::Missing(self.problem_at_call(problem, function, span)),
            stop => Stop::Problem(self.problem_at_call(stop.into_problem(span), function, span)),
        }
    }

    /// Moves a problem from a function's body, which may be in earlier input, to its call. The
    /// outermost call names the function.
    fn problem_at_call(
        &self,
        mut problem: Problem,
        function: &UserFunction,
        span: Span,
    ) -> Problem {
        if self.depth == 0 && matches!(problem.cause, Cause::Mistake | Cause::Undefined) {
            problem.message = format!("{}, in `{}`", problem.message, function.signature());
        }
        problem.span = span;
        problem.fixes.clear();
        problem
    }
}

/// The arguments, with the values put in turn in place of those that depend on the member.
fn filled_in(arguments: &[Object], values: &[Value]) -> Vec<Object> {
    let mut filled = Vec::with_capacity(arguments.len());
    let mut values = values.iter();
    for argument in arguments {
        if argument.open_term().is_some()
            && let Some(value) = values.next()
        {
            filled.push(value.clone().into());
        } else {
            filled.push(argument.clone());
        }
    }
    filled
}

/// Whether an expression may give a family, as far as that shows without evaluating it.
fn is_written_as_family(expr: &Expr, names: &Names) -> bool {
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

#[cold]
fn wrong_number_of_arguments(function: &UserFunction, given: usize, span: Span) -> Problem {
    let signature = function.signature();
    let takes = plural(function.parameters.len(), "argument");
    let message = format!("`{signature}` takes {takes}, but has {given} here");
    Problem::error(span, message)
}

/// Refuses a call of this name if so many are under way already, and reports a deep recursion.
fn check_depth(depth: usize, name: &str) -> fault::Result<()> {
    if depth > 0 && depth.is_multiple_of(DEPTH_BETWEEN_REPORTS) {
        let activity = "following a deep recursion and remembering its values";
        budget::working_on(activity, None);
    }
    let limit = budget::caps().depth;
    if depth < limit {
        return Ok(());
    }
    let message = format!(
        "calls of `{name}` nest deeper than the limit of {limit}, so the recursion may be endless"
    );
    let help = "check that it reaches a base case, or raise the limit with --max-depth";
    Err(Fault::limit(message).with_help(help))
}
