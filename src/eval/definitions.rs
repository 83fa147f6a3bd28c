//! What `let` has defined: values, families and functions.
//!
//! The types here hold one another, since a function keeps the definitions that it mentions.

use std::sync::{Arc, Mutex};

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::excerpt::Excerpt;
use super::object::Object;
use super::random_source::RandomSource;
use super::setting::Setting;
use crate::counting::budget;
use crate::counting::number::Number;
use crate::counting::value::{Collection, Exact, Value};
use crate::diagnostic::Problem;
use crate::host::lock;
use crate::syntax::tree::{Expr, Parameter};

/// The names that `let` has bound. Cloning is cheap, and a clone never sees later changes.
#[derive(Clone, Default)]
pub(crate) struct Names {
    pub(super) values: Arc<NameMap<Object>>,
    pub(super) functions: Arc<NameMap<Arc<UserFunction>>>,
    /// The last single value that was printed.
    pub ans: Option<Value>,
    /// What `random` draws from.
    pub random_source: RandomSource,
}

/// Its entries are in the order in which they were defined.
pub(super) type NameMap<T> = IndexMap<Arc<str>, T, FxBuildHasher>;

impl Names {
    pub fn is_bound(&self, name: &str) -> bool {
        self.values.contains_key(name) || self.functions.contains_key(name)
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.functions.is_empty()
    }

    /// The value of a name, unless it is a family or a function.
    pub fn value_of(&self, name: &str) -> Option<&Value> {
        self.values.get(name)?.constant()
    }

    /// `f(n, k)`, if the name is a function's.
    pub fn signature_of(&self, name: &str) -> Option<String> {
        Some(self.functions.get(name)?.signature())
    }

    /// Each name, with a few words on what it is.
    pub fn describe(&self) -> Vec<(String, String)> {
        let values = self.values.iter();
        let values = values.map(|(name, object)| (name.to_string(), description(object)));
        let functions = self.functions.iter();
        let functions = functions.map(|(name, function)| (name.to_string(), function.signature()));
        values.chain(functions).collect()
    }

    pub(super) fn define(&mut self, name: &Arc<str>, object: Object) {
        Arc::make_mut(&mut self.values).insert(name.clone(), object);
    }
}

/// A family as it was written, or a value in brief.
fn description(object: &Object) -> String {
    match object {
        Object::Family(subject) => subject.source.to_string(),
        // A dry run may not know the value.
        Object::Term(term) => term.constant().map_or(String::new(), Value::brief),
    }
}

/// A statement or a function's body: its text, the names that it starts with, and its warnings.
pub(super) struct Context {
    pub names: Names,
    pub excerpt: Excerpt,
    warnings: Mutex<Vec<Problem>>,
    /// The items of the first few selections whose members have been used as values.
    selected_from: Mutex<Vec<Arc<Collection>>>,
}

impl Context {
    pub fn new(names: Names, excerpt: Excerpt) -> Arc<Context> {
        Arc::new(Context {
            names,
            excerpt,
            warnings: Mutex::default(),
            selected_from: Mutex::default(),
        })
    }

    /// Keeps a warning, unless its place has one already, as it would in a loop.
    pub fn warn(&self, warning: Problem) {
        let mut warnings = lock(&self.warnings);
        if warnings.iter().all(|known| known.span != warning.span) {
            warnings.push(warning);
        }
    }

    /// Notes the items of such a selection, and gives those of the earlier ones if it is new.
    pub fn note_selection_of(&self, items: &Arc<Collection>) -> Vec<Arc<Collection>> {
        const MOST_NOTED: usize = 8;
        let mut noted = lock(&self.selected_from);
        let is_known = noted.iter().any(|known| known.texts().eq(items.texts()));
        if is_known || noted.len() == MOST_NOTED {
            return Vec::new();
        }
        let earlier = noted.clone();
        noted.push(items.clone());
        earlier
    }

    pub fn take_warnings(&self) -> Vec<Problem> {
        std::mem::take(&mut lock(&self.warnings))
    }
}

/// A function from `let f(n) = …`.
pub(super) struct UserFunction {
    pub name: Arc<str>,
    /// Its cases and its rule, in the order written. There is one at least.
    pub clauses: Vec<Arc<Clause>>,
    /// As far as that shows without calling it.
    pub gives_family: bool,
    /// Each result is remembered, so that a recurrence works out each of its terms once.
    pub results: Mutex<FxHashMap<CallKey, Object>>,
}

/// One `let` of a function: a case such as `a(0)`, or the general rule.
pub(super) struct Clause {
    pub parameters: Vec<Parameter>,
    pub body: Expr,
    /// The definition's text, and the names that it mentions as they were then.
    pub context: Arc<Context>,
}

impl Clause {
    /// The argument that it needs in each place, where it needs one.
    pub fn pattern(&self) -> impl Iterator<Item = Option<&Number>> {
        self.parameters.iter().map(Parameter::fixed)
    }

    pub fn is_rule(&self) -> bool {
        self.pattern().all(|fixed| fixed.is_none())
    }

    fn takes(&self, arguments: &[Object]) -> bool {
        let is_met = |(fixed, argument): (Option<&Number>, &Object)| match argument.constant() {
            Some(Value::Number(number)) => fixed.is_none_or(|fixed| fixed == number),
            _ => fixed.is_none(),
        };
        self.pattern().zip(arguments).all(is_met)
    }
}

/// All that the result of a call depends on.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct CallKey {
    pub arguments: SmallVec<[Exact; 2]>,
    pub setting: Option<Arc<Setting>>,
    /// The call was made for `check`, which shares nothing with the fast route.
    pub is_plain: bool,
}

impl UserFunction {
    /// `f(n, k)`
    pub fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters().iter().format(", "))
    }

    /// Those of its rule, or else of its last case.
    pub fn parameters(&self) -> &[Parameter] {
        let clause = self.rule().or(self.clauses.last().map(Arc::as_ref));
        clause.map_or(&[], |clause| &clause.parameters)
    }

    pub fn rule(&self) -> Option<&Clause> {
        let mut clauses = self.clauses.iter().map(Arc::as_ref);
        clauses.rfind(|clause| clause.is_rule())
    }

    /// The first argument of each case that fixes it.
    pub fn cases(&self) -> impl Iterator<Item = &Number> {
        let clauses = self.clauses.iter();
        clauses.filter_map(|clause| clause.parameters.first()?.fixed())
    }

    /// Of the clauses that take these arguments, the one that fixes the most. A later one wins.
    pub fn clause_for(&self, arguments: &[Object]) -> Option<&Clause> {
        let clauses = self.clauses.iter().map(Arc::as_ref);
        clauses
            .filter(|clause| clause.takes(arguments))
            .max_by_key(|clause| clause.pattern().flatten().count())
    }

    pub fn recall(&self, key: &CallKey) -> Option<Object> {
        lock(&self.results).get(key).cloned()
    }

    pub fn remember(&self, key: CallKey, result: Object) {
        lock(&self.results).insert(key, result);
    }
}

/// A function may hold the one defined before it, and so on down a long script, so dropping it may
/// need more stack.
impl Drop for Clause {
    fn drop(&mut self) {
        if let Some(context) = Arc::get_mut(&mut self.context) {
            budget::deeper(|| drop(std::mem::take(&mut context.names)));
        }
    }
}
