//! Calling the user's functions.

use std::sync::{Arc, Mutex};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::defining::is_written_as_family;
use super::definitions::{CallKey, Clause, UserFunction};
use super::mood::Mood;
use super::object::{Object, Want};
use super::relay::{self, Call};
use super::scope::Scope;
use super::stop::{At, Result, Stop, refuse};
use super::written::is_box_call;
use crate::counting::budget;
use crate::counting::fault::{self, Cause, Fault};
use crate::counting::measure::{Op, Term};
use crate::counting::number::Number;
use crate::counting::tree::plural;
use crate::counting::value::{Exact, Value};
use crate::diagnostic::{Problem, Span};
use crate::host::{self, lock};
use crate::syntax::tree::{Expr, ExprKind, Parameter};

/// A recursion reports its progress each time that it is this much deeper.
const DEPTH_BETWEEN_REPORTS: usize = 1000;

/// A recursion that is this far below its first case is taken to have missed its cases.
const FURTHEST_PAST_CASES: usize = 1000;

impl Scope {
    /// Makes the call at once if its arguments are known, and otherwise gives a term that makes it
    /// for each member.
    pub fn call_function(
        &self,
        function: &Arc<UserFunction>,
        arguments: &[Expr],
        span: Span,
    ) -> Result<Object> {
        if arguments.len() != function.parameters().len() {
            return refuse(wrong_number_of_arguments(function, arguments.len(), span));
        }
        let beside_box = arguments
            .iter()
            .any(is_box_call)
            .then(|| self.naming_boxes());
        // The function might take boxes or numbers, and only what it is compared with says boxes.
        if self.mood.names_boxes && beside_box.is_none() {
            let is_name = |argument: &&Expr| matches!(argument.kind, ExprKind::Name(ref name) if !self.is_bound(name));
            let names = arguments.iter().filter(is_name);
            for name in names.filter(|name| self.is_written_as_boxes(name)) {
                self.warn_of_box(name);
            }
        }
        let scope = beside_box.as_ref().unwrap_or(self);
        let written = arguments;
        let mut arguments = written
            .iter()
            .map(|argument| scope.function_argument(argument))
            .collect::<Result<Vec<Object>>>()?;
        if let Some(at) = written.iter().position(|it| self.is_it_with_boxes(it))
            && (function.mentions_boxes() || arguments.iter().any(Object::may_have_boxes))
        {
            arguments[at] = Object::Term(self.whole_member());
        }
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
        let function = function.clone();
        // A family is remembered without its count, and each route may ask for that again.
        let counts: Mutex<FxHashMap<Vec<Exact>, Value>> = Mutex::default();
        let code = self.callback(move |scope, values| {
            let call = || scope.value_of_call(&function, filled_in(&arguments, values), span);
            if !function.gives_family {
                return call();
            }
            let key = values.iter().cloned().map(Exact).collect_vec();
            if let Some(count) = lock(&counts).get(&key) {
                return Ok(count.clone());
            }
            let count = call()?;
            lock(&counts).insert(key, count.clone());
            Ok(count)
        });
        Term::Call(code, open_terms)
    }

    /// The result of a call as a value, where a family stands for its count.
    pub fn value_of_call(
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
            if !host::HAS_THREADS {
                relay::note_recall();
            }
            return Ok(known);
        }
        if host::HAS_THREADS || key.is_none() || self.is_dry_run() {
            return self.work_out(function, arguments, key, span);
        }
        let call = Call {
            scope: self.clone(),
            function: function.clone(),
            arguments,
            span,
        };
        call.make()
    }

    /// Evaluates the body, and remembers the result under the key.
    pub fn work_out(
        &self,
        function: &Arc<UserFunction>,
        arguments: Vec<Object>,
        key: Option<CallKey>,
        span: Span,
    ) -> Result<Object> {
        if self.depth > 0 {
            self.skip_in_dry_run()?;
        }
        budget::poll().at(span)?;
        check_depth(self.depth, &function.name).at(span)?;
        let clause = self.clause_of_call(function, &arguments).at(span)?;
        let scope = self.scope_of_body(function, clause, arguments).at(span)?;
        let outcome = scope.object(&clause.body);
        self.take_over_warnings(function, clause, span);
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
    pub fn call_key(&self, arguments: &[Object]) -> Option<CallKey> {
        let exact = |argument: &Object| argument.constant().cloned().map(Exact);
        Some(CallKey {
            arguments: arguments.iter().map(exact).collect::<Option<_>>()?,
            setting: self.setting.clone(),
            is_plain: self.mood.is_plain,
        })
    }

    /// The case or rule that answers a call. It refuses a recursion that has run far past its cases.
    #[inline(never)]
    fn clause_of_call<'f>(
        &self,
        function: &'f UserFunction,
        arguments: &[Object],
    ) -> fault::Result<&'f Clause> {
        if let [argument] = arguments
            && let Some(Value::Number(argument)) = argument.constant()
            && let Some(first) = function.cases().min()
            && self.depth >= FURTHEST_PAST_CASES
            && first - argument >= FURTHEST_PAST_CASES.into()
        {
            return Err(misses_its_cases(function, first));
        }
        let clause = function.clause_for(arguments);
        clause.ok_or_else(|| no_such_case(function, arguments))
    }

    /// The body sees its parameters and what the function captured, and no name of the caller's.
    #[inline(never)]
    pub fn scope_of_body(
        &self,
        function: &Arc<UserFunction>,
        clause: &Clause,
        arguments: Vec<Object>,
    ) -> fault::Result<Scope> {
        let mut values = arguments.iter().filter_map(Object::constant);
        let mood = Mood {
            is_mixed: values.any(|value| !matches!(value, Value::Number(_) | Value::Surd(_))),
            ..self.mood.nested()
        };
        let mut scope = Scope {
            depth: self.depth + 1,
            function: Some(function.clone()),
            setting: self.setting.clone(),
            mood,
            ..Scope::new(clause.context.clone())
        };
        for (parameter, argument) in clause.parameters.iter().zip(arguments) {
            if let Parameter::Named { name, shift } = parameter {
                scope.bind(name.text.clone(), less(argument, shift)?, false);
            }
        }
        Ok(scope)
    }

    /// Moves the warnings of a function's body to its call, unless the function called itself.
    fn take_over_warnings(&self, function: &UserFunction, clause: &Clause, span: Span) {
        if Arc::ptr_eq(&self.context, &clause.context) {
            return;
        }
        for warning in clause.context.take_warnings() {
            self.warn(self.problem_at_call(warning, function, span));
        }
    }

    #[cold]
    pub fn stop_at_call(&self, stop: Stop, function: &UserFunction, span: Span) -> Stop {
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

/// What the `n` of the parameter `n + shift` is bound to.
fn less(argument: Object, shift: &Number) -> fault::Result<Object> {
    if shift.is_zero() {
        return Ok(argument);
    }
    let Some(value) = argument.constant() else {
        return Err(Fault::mistake("expected a number, but this is a family"));
    };
    Ok(Value::Number(value.as_number()? - shift).into())
}

#[cold]
fn no_such_case(function: &UserFunction, arguments: &[Object]) -> Fault {
    let name = &function.name;
    let values = arguments.iter().filter_map(Object::constant);
    let values = values.map(Value::brief).join(", ");
    Fault::undefined(format!("`{name}({values})` is not defined")).with_help(format!(
        "`{name}` has only cases; add that one, or a general rule"
    ))
}

#[cold]
fn misses_its_cases(function: &UserFunction, first: &Number) -> Fault {
    let name = &function.name;
    let message = format!("the recursion goes on below its first case, `{name}({first})`");
    Fault::undefined(message).with_help("give a case for each term that the rule looks back over")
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

#[cold]
fn wrong_number_of_arguments(function: &UserFunction, given: usize, span: Span) -> Problem {
    let signature = function.signature();
    let takes = plural(function.parameters().len(), "argument");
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
