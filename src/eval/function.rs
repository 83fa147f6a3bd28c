//! The user's functions, which remember their results.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;

use super::expression::{Want, bare, for_the_core};
use super::scope::{At, Context, Names, Object, Result, Scope, Stop};
use super::setting::Setting;
use crate::counting::budget;
use crate::counting::fault::Fault;
use crate::counting::measure::{Callable, Op, Term};
use crate::counting::value::{Exact, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, ExprKind, Name};

pub(super) struct UserFunction {
    name: Arc<str>,
    parameters: Vec<Arc<str>>,
    body: Expr,
    /// As far as that shows without calling it.
    pub gives_family: bool,
    /// The definition's text, and the names that it mentions as they were then.
    context: Arc<Context>,
    results: Mutex<FxHashMap<Key, Object>>,
}

/// The arguments, the setting, and whether the call was made for `check`, which shares nothing with the fast route.
type Key = (SmallVec<[Exact; 2]>, Option<Arc<Setting>>, bool);

impl UserFunction {
    pub fn define(
        name: &Name,
        parameters: &[Name],
        body: &Expr,
        names: &Names,
        source: &str,
    ) -> UserFunction {
        let text = source
            .get(body.span.start..body.span.end)
            .unwrap_or_default();
        let words = crate::syntax::tokens(text)
            .into_iter()
            .filter_map(|token| text.get(token.span.start..token.span.end));
        // A board's size can run into a name, as in `2xn`.
        let words: Vec<Cow<str>> = words
            .flat_map(|word| [word, word.get(1..).unwrap_or_default()])
            .filter(|word| !word.is_empty())
            .map(|word| {
                if word.is_ascii() {
                    word.into()
                } else {
                    word.nfc().collect()
                }
            })
            .collect();
        let captured = Names {
            values: Arc::new(
                words
                    .iter()
                    .filter_map(|word| names.values.get_key_value(&**word))
                    .map(|(name, value)| (name.clone(), value.clone()))
                    .collect(),
            ),
            functions: Arc::new(
                words
                    .iter()
                    .filter_map(|word| names.functions.get_key_value(&**word))
                    .map(|(name, f)| (name.clone(), f.clone()))
                    .collect(),
            ),
            ans: names.ans.clone(),
        };
        UserFunction {
            name: name.text.clone(),
            parameters: parameters
                .iter()
                .map(|parameter| parameter.text.clone())
                .collect(),
            body: body.clone(),
            gives_family: is_written_as_family(body, &captured),
            context: Context::new(captured, source, body.span),
            results: Mutex::default(),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters.iter().format(", "))
    }

    fn results(&self) -> MutexGuard<'_, FxHashMap<Key, Object>> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Scope {
    pub fn call_function(
        &self,
        function: &Arc<UserFunction>,
        arguments: &[Expr],
        span: Span,
    ) -> Result<Object> {
        if arguments.len() != function.parameters.len() {
            let takes = crate::counting::tree::plural(function.parameters.len(), "argument");
            return Err(Problem::error(
                span,
                format!(
                    "`{}` takes {takes}, but has {} here",
                    function.signature(),
                    arguments.len()
                ),
            )
            .into());
        }
        let lower = |argument| match self.object(argument)? {
            Object::Term(term) if self.is_count_of_family(argument, &term) => {
                Err(Stop::NeedsMember(self.level))
            }
            object => Ok(object),
        };
        let arguments = arguments
            .iter()
            .map(lower)
            .collect::<Result<Vec<Object>>>()?;
        if arguments
            .iter()
            .all(|argument| open_term(argument).is_none())
        {
            return self.invoke(function, arguments, span);
        }
        Ok(Object::Term(
            self.call_for_each_member(function, arguments, span),
        ))
    }

    /// Whether `expr` is a family that depends on a member, so that its term is only the count.
    #[inline(never)]
    pub fn is_count_of_family(&self, expr: &Expr, term: &Term) -> bool {
        matches!(term, Term::Call(..) | Term::Apply(Op::If, _))
            && is_written_as_family(expr, &self.context.names)
    }

    /// The core is handed only the arguments that depend on a member, since a family is no value.
    #[inline(never)]
    fn call_for_each_member(
        &self,
        function: &Arc<UserFunction>,
        arguments: Vec<Object>,
        span: Span,
    ) -> Term {
        let terms = arguments.iter().filter_map(open_term).cloned().collect();
        let (scope, function) = (self.clone(), function.clone());
        let code = move |values: &[Value]| {
            let mut values = values.iter().cloned().map(Object::from);
            let filled = |argument: &Object| {
                open_term(argument)
                    .and_then(|_| values.next())
                    .unwrap_or(argument.clone())
            };
            let result = scope.invoke(&function, arguments.iter().map(filled).collect(), span);
            let term = result.and_then(|object| scope.coerce(object, Want::Count, span));
            for_the_core(term.map(|term| term.constant().cloned().unwrap_or(Value::Missing)))
        };
        Term::Call(Callable(Arc::new(code)), terms)
    }

    fn invoke(
        &self,
        function: &Arc<UserFunction>,
        arguments: Vec<Object>,
        span: Span,
    ) -> Result<Object> {
        arguments.iter().try_for_each(Object::check_bulk).at(span)?;
        let constant = |argument: &Object| {
            if let Object::Term(term) = argument {
                term.constant().cloned()
            } else {
                None
            }
        };
        let key: Option<Key> = arguments
            .iter()
            .map(|argument| constant(argument).map(Exact))
            .collect::<Option<_>>()
            .map(|values| (values, self.setting.clone(), self.mood.is_plain));
        if let Some(known) = key
            .as_ref()
            .and_then(|key| function.results().get(key).cloned())
        {
            return Ok(known);
        }
        self.skip_if(|| self.depth > 0)?;
        budget::poll()
            .and_then(|()| check_depth(self.depth, &function.name))
            .at(span)?;
        let is_mixed = arguments
            .iter()
            .any(|argument| !matches!(constant(argument), Some(Value::Number(_)) | None));
        let mut scope = Scope {
            depth: self.depth + 1,
            function: Some(function.clone()),
            ..Scope::new(function.context.clone())
        };
        scope.mood.is_rehearsal = self.mood.is_rehearsal;
        (scope.mood.is_plain, scope.mood.is_mixed, scope.setting) =
            (self.mood.is_plain, is_mixed, self.setting.clone());
        function
            .parameters
            .iter()
            .zip(arguments)
            .for_each(|(name, argument)| scope.bind(name.clone(), argument, false));
        let result = scope.object(&function.body).map_err(|stop| match stop {
            Stop::Missing(problem) => Stop::Missing(self.at_call(problem, function, span)),
            stop => self.at_call(stop.into_problem(span), function, span).into(),
        });
        if !Arc::ptr_eq(&self.context, &function.context) {
            function
                .context
                .take_warnings()
                .into_iter()
                .for_each(|warning| self.warn(self.at_call(warning, function, span)));
        }
        let result = result?;
        result.check_bulk().at(span)?;
        if let (Some(key), false) = (key, self.mood.is_rehearsal) {
            function.results().insert(key, result.clone());
        }
        Ok(result)
    }

    /// Moves a problem from a function's body, which may be in earlier input, to its call.
    fn at_call(&self, mut problem: Problem, function: &UserFunction, span: Span) -> Problem {
        if self.depth == 0
            && matches!(
                problem.cause,
                crate::counting::fault::Cause::Mistake | crate::counting::fault::Cause::Undefined
            )
        {
            problem.message = format!("{}, in `{}`", problem.message, function.signature());
        }
        problem.span = span;
        problem.fixes.clear();
        problem
    }
}

/// The argument, if it depends on a member.
fn open_term(argument: &Object) -> Option<&Term> {
    match argument {
        Object::Term(term) if term.constant().is_none() => Some(term),
        _ => None,
    }
}

fn is_written_as_family(body: &Expr, names: &Names) -> bool {
    budget::deeper(|| match &bare(body).kind {
        ExprKind::Family(_) => true,
        ExprKind::If {
            then, otherwise, ..
        } => [then, otherwise]
            .iter()
            .any(|it| is_written_as_family(it, names)),
        ExprKind::Name(name) => matches!(names.values.get(name), Some(Object::Family(_))),
        ExprKind::Call(name, _) => names
            .functions
            .get(&name.text)
            .is_some_and(|function| function.gives_family),
        _ => false,
    })
}

fn check_depth(depth: usize, name: &str) -> crate::counting::fault::Result<()> {
    const DEEP: usize = 1000;
    let limit = budget::caps().depth;
    if depth > 0 && depth.is_multiple_of(DEEP) {
        budget::working_on(
            "following a deep recursion and remembering its values",
            None,
        );
    }
    match depth < limit {
        true => Ok(()),
        false => Err(Fault::limit(format!(
            "calls of `{name}` nest deeper than the limit of {limit}, so the recursion may be endless"
        ))
        .with_help("check that it reaches a base case, or raise the limit with --max-depth")),
    }
}

/// A function may hold the one defined before it, and so on down a long script.
impl Drop for UserFunction {
    fn drop(&mut self) {
        if let Some(context) = Arc::get_mut(&mut self.context) {
            budget::deeper(|| drop(std::mem::take(&mut context.names)));
        }
    }
}
