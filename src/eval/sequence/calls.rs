//! Reads calls with open arguments. A user's function is followed into its body, and one that calls
//! itself must be a linear recurrence.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::reader::Reader;
use super::symbols::Symbols;
use crate::counting::algebra::{Expression, Formula, Named, Recurrent, Rule};
use crate::counting::number::Number;
use crate::counting::sequence::{Domain, Known};
use crate::counting::value::Value;
use crate::diagnostic::Span;
use crate::eval::definitions::{Clause, UserFunction};
use crate::eval::object::Object;
use crate::eval::scope::Scope;
use crate::syntax::tree::{Expr, Name, Parameter};

const HIGHEST_ORDER: usize = 1000;

/// In a rule, a(n - 2) is read as a name that no user can write: this, and then 2.
const EARLIER_TERM: &str = "#";

/// The general rule of a function, which gives every term from some n on.
pub(super) struct Recursion {
    rule: Rule,
    from: i64,
    /// An `if` in the rule gives the terms before that.
    has_own_cases: bool,
}

/// An argument of a user's function.
enum Argument {
    Fixed(Object),
    Open(Expression),
}

impl Reader {
    pub(super) fn call(
        &mut self,
        name: &Name,
        arguments: &[Expr],
        symbols: &Symbols,
    ) -> Option<Known> {
        if let Some(function) = &symbols.scope.function
            && function.name == name.text
        {
            return self.earlier_term(function, arguments, symbols);
        }
        let Some(function) = symbols.scope.defined_function(&name.text) else {
            return self.builtin_call(&name.text.to_lowercase(), arguments, symbols);
        };
        let inlined = self.attempt(|this| {
            let (body, inner) = this.enter(function, arguments, symbols)?;
            this.read(body, &inner)
        });
        inlined.or_else(|| self.recurrence(function, arguments, symbols))
    }

    fn builtin_call(&mut self, word: &str, arguments: &[Expr], symbols: &Symbols) -> Option<Known> {
        if let ("count" | "size", [family]) = (word, arguments) {
            return self.count(family, symbols);
        }
        let function = Named::spelt(word)?;
        if matches!(function, Named::Min | Named::Max | Named::Gcd) && arguments.len() < 2 {
            return None;
        }
        let arguments = arguments
            .iter()
            .map(|argument| self.formula(argument, symbols));
        Some(Known::Formula(Expression::call(
            function,
            arguments.collect::<Option<_>>()?,
        )))
    }

    /// The body of a function's rule and its scope. The domain gives up the arguments that have cases.
    pub(super) fn enter<'f>(
        &mut self,
        function: &'f Arc<UserFunction>,
        arguments: &[Expr],
        symbols: &Symbols,
    ) -> Option<(&'f Expr, Symbols)> {
        let rule = function
            .rule()
            .filter(|rule| rule.parameters.len() == arguments.len())?;
        let mut read = Vec::new();
        for argument in arguments {
            read.push(match symbols.scope.object(argument) {
                Ok(object) if object.open_term().is_none() => Argument::Fixed(object),
                _ => Argument::Open(self.arithmetic(argument, symbols)?),
            });
        }
        if function.clauses.len() > 1 {
            let [Argument::Open(argument)] = &read[..] else {
                return None;
            };
            self.domain
                .assume_at_least(argument, after_cases(function)?)?;
        }
        Some((
            &rule.body,
            body_symbols(&symbols.scope, function, rule, read)?,
        ))
    }

    /// A call of the function whose rule is being read.
    fn earlier_term(
        &mut self,
        function: &Arc<UserFunction>,
        arguments: &[Expr],
        symbols: &Symbols,
    ) -> Option<Known> {
        let ([argument], Some(recursion)) = (arguments, &self.recursion) else {
            return None;
        };
        if !Arc::ptr_eq(function, recursion) {
            return None;
        }
        let argument = self.formula(argument, symbols)?;
        let index = self.domain.size_of(&argument)?;
        if index.slope != 1 || index.offset >= 0 {
            return None;
        }
        Some(Known::Formula(Expression::name(&format!(
            "{EARLIER_TERM}{}",
            -index.offset
        ))))
    }

    /// A term of a function that a linear recurrence defines.
    fn recurrence(
        &mut self,
        function: &Arc<UserFunction>,
        arguments: &[Expr],
        symbols: &Symbols,
    ) -> Option<Known> {
        let [argument] = arguments else {
            return None;
        };
        let argument = self.formula(argument, symbols)?;
        let name = self.domain.name().to_owned();
        let Recursion {
            rule,
            from,
            has_own_cases,
        } = Recursion::of(function, &name, &symbols.scope)?;
        let start = from - rule.multiples.len() as i64;
        let cases = terms_of(function, start..from, &symbols.scope)?;
        let order = rule.multiples.len();
        let words = format!(
            "`{}` obeys a linear recurrence of order {order}",
            function.signature()
        );
        self.domain.because("a linear recurrence", words);

        let index = self.domain.growing(&argument);
        let as_sequence = |this: &mut Reader| {
            let sequence = Recurrent::defined(&rule, start, cases.clone()).ok()??;
            Known::along(sequence, index?, &mut this.domain)
        };
        let as_formula = |this: &mut Reader| {
            let Formula { expression, from } = rule.solution(start, &cases).ok()??;
            let has_no_earlier_terms =
                !has_own_cases && function.cases().min() == Some(&from.into());
            if !has_no_earlier_terms {
                this.domain.assume_at_least(&argument, from)?;
            }
            Some(Known::Formula(expression.substitute(&name, &argument)))
        };
        let has_constants = rule
            .multiples
            .iter()
            .all(|multiple| !multiple.mentions(&name));
        if has_constants || self.domain.needs_recurrence {
            return self
                .attempt(as_sequence)
                .or_else(|| self.attempt(as_formula));
        }
        self.attempt(as_formula)
            .or_else(|| self.attempt(as_sequence))
    }
}

impl Recursion {
    /// The rule of a function of one argument, in this name, if it is linear.
    pub fn of(function: &Arc<UserFunction>, name: &str, caller: &Scope) -> Option<Recursion> {
        let clause = function.rule().filter(|rule| rule.parameters.len() == 1)?;
        let after_cases = after_cases(function)?;
        let mut reader = Reader::new(Domain::new([(name.into(), after_cases)]));
        reader.recursion = Some(function.clone());
        let argument = Argument::Open(Expression::name(name));
        let symbols = body_symbols(caller, function, clause, vec![argument])?;
        let mut parts = by_lag(&reader.formula(&clause.body, &symbols)?)?;
        let order = *parts
            .keys()
            .last()
            .filter(|order| (1..=HIGHEST_ORDER).contains(order))?;
        let mut take = |lag: usize| parts.remove(&lag).unwrap_or_else(|| 0.into());
        let rule = Rule {
            name: name.into(),
            rest: take(0),
            multiples: (1..=order).map(take).collect(),
        };
        Some(Recursion {
            rule,
            from: reader.domain.from(),
            has_own_cases: symbols.scope.has_word(clause.body.span, &["if"]),
        })
    }

    /// The solution with a constant for each case that is missing, if some are.
    pub fn general_solution(
        &self,
        function: &Arc<UserFunction>,
        caller: &Scope,
    ) -> Option<Formula> {
        let given = function.cases().count();
        if self.has_own_cases || given >= self.rule.multiples.len() {
            return None;
        }
        let end = after_cases(function)?;
        let start = end - given as i64;
        if end != self.from || function.cases().any(|case| *case < start.into()) {
            return None;
        }
        let cases = terms_of(function, start..end, caller)?;
        self.rule.solution(start, &cases).ok()?
    }
}

/// The first argument beyond every case, or 0 if there are none.
fn after_cases(function: &UserFunction) -> Option<i64> {
    let Some(last) = function.cases().max() else {
        return Some(0);
    };
    Some(i64::from(i32::try_from(last.to_i128()?).ok()?) + 1)
}

/// The function's values, by the ordinary evaluator.
fn terms_of(
    function: &Arc<UserFunction>,
    arguments: std::ops::Range<i64>,
    caller: &Scope,
) -> Option<Vec<Number>> {
    let term = |n: i64| {
        let value = caller.value_of_call(function, vec![Value::number(n).into()], Span::default());
        value.ok()?.as_number().ok().cloned()
    };
    arguments.map(term).collect()
}

/// The scope of a rule's body.
fn body_symbols(
    caller: &Scope,
    function: &Arc<UserFunction>,
    rule: &Clause,
    arguments: Vec<Argument>,
) -> Option<Symbols> {
    // Each open argument is bound to a number first, and then hidden.
    let object = |argument: &Argument| match argument {
        Argument::Fixed(object) => object.clone(),
        Argument::Open(_) => Value::number(0).into(),
    };
    let scope = caller.scope_of_body(function, rule, arguments.iter().map(object).collect());
    let mut symbols = Symbols::new(&scope.ok()?, &[]);
    for (parameter, argument) in rule.parameters.iter().zip(arguments) {
        if let (Parameter::Named { name, shift }, Argument::Open(formula)) = (parameter, argument) {
            symbols.bind(&name.text, formula - shift.clone().into());
        }
    }
    Some(symbols)
}

fn lag_of(part: &Expression) -> Option<usize> {
    let Expression::Name(name) = part else {
        return None;
    };
    name.strip_prefix(EARLIER_TERM)?.parse().ok()
}

fn has_earlier_term(formula: &Expression) -> bool {
    formula.contains(&|part| lag_of(part).is_some())
}

/// The multiple of each earlier term in a formula that is linear in them, with the rest under 0.
fn by_lag(formula: &Expression) -> Option<BTreeMap<usize, Expression>> {
    if !has_earlier_term(formula) {
        return Some(BTreeMap::from([(0, formula.clone())]));
    }
    match formula {
        Expression::Sum(terms) => {
            let mut sums: BTreeMap<usize, Expression> = BTreeMap::new();
            for term in terms {
                for (lag, multiple) in by_lag(term)? {
                    let earlier = sums.remove(&lag);
                    sums.insert(lag, Expression::sum(earlier.into_iter().chain([multiple])));
                }
            }
            Some(sums)
        }
        Expression::Product(factors) => {
            let (linear, others): (Vec<_>, Vec<_>) =
                factors.iter().cloned().partition(has_earlier_term);
            let [linear] = &linear[..] else {
                return None;
            };
            let factor = Expression::product(others);
            let scaled = |(lag, multiple)| (lag, factor.clone() * multiple);
            Some(by_lag(linear)?.into_iter().map(scaled).collect())
        }
        _ => Some(BTreeMap::from([(lag_of(formula)?, 1.into())])),
    }
}
