//! Calls: the user's functions, the built-in ones, and measures applied to a list.

use super::binder::reduction;
use super::expression::{Want, bare};
use super::scope::{Object, Result, Scope, refuse};
use crate::builtins::{self, Category};
use crate::counting::measure::{Function, Measure, Op, Reduce, Sort, Term, Test, Trend};
use crate::counting::value::{Kind, ListStyle, Value, deck};
use crate::diagnostic::{Problem, Span, nearest};
use crate::syntax::tree::{Expr, ExprKind, Name};

/// The measures that take any list, and are of `it` without one.
pub(super) fn of_any_list(word: &str) -> Option<Op> {
    Some(match word {
        "all" | "any" | "count" => return None,
        "size" => Reduce::Size.into(),
        "value" => Measure::Value.into(),
        "increasing" => Measure::Trend(Trend::Increasing).into(),
        "decreasing" => Measure::Trend(Trend::Decreasing).into(),
        "nondecreasing" => Measure::Trend(Trend::Nondecreasing).into(),
        "nonincreasing" => Measure::Trend(Trend::Nonincreasing).into(),
        "palindrome" => Measure::Palindrome.into(),
        _ => reduction(word)?.into(),
    })
}

impl Scope {
    pub fn call(&self, name: &Name, arguments: &[Expr], span: Span) -> Result<Object> {
        let itself = self
            .function
            .as_ref()
            .filter(|function| function.name() == &*name.text);
        if let Some(function) = itself.or_else(|| self.context.names.functions.get(&name.text)) {
            return self.call_function(function, arguments, span);
        }
        self.skip_if_unknown(&name.text)?;
        match self
            .builtin_call(&name.text.to_lowercase(), arguments, span)
            .map_err(|stop| self.offer_whole(stop, span))?
        {
            Some(term) => Ok(Object::Term(term)),
            None => refuse(self.wrong_call(name, arguments, span)),
        }
    }

    /// The value of a call, or none if no built-in of that name takes these arguments.
    #[inline(never)]
    fn builtin_call(&self, word: &str, arguments: &[Expr], span: Span) -> Result<Option<Term>> {
        if let Some((function, arity)) = Function::named(word) {
            return arity
                .contains(&arguments.len())
                .then(|| self.function_of(function, arguments, span))
                .transpose();
        }
        Ok(Some(
            match (word, arguments, of_any_list(word), Kind::named(word)) {
                ("min" | "max", [_, _, ..], Some(op), _) => {
                    let list =
                        self.apply(Op::List(ListStyle::Brackets), self.terms(arguments)?, span)?;
                    self.apply(op, [list], span)?
                }
                ("size", [family], ..) if self.is_family(family) => self.term(family)?,
                (_, [list], Some(op), _) => self.of_list(op, self.list(list)?, span)?,
                ("sorted", [list], ..) => self.apply(Reduce::Sorted, [self.list(list)?], span)?,
                ("reverse", [list], ..) => self.apply(Reduce::Reverse, [self.list(list)?], span)?,
                (_, [value], _, Some(kind)) => self.kind_test(kind, value, span)?,
                ("count" | "has" | "all" | "any", [_] | [_, _], ..) => {
                    self.counting_call(word, arguments, span)?
                }
                ("count" | "has" | "all", [_, _, ..], ..) => {
                    return refuse(self.several_kinds(word, arguments, span));
                }
                _ => return self.measure(word, Some(arguments), span),
            },
        ))
    }

    fn function_of(&self, function: Function, arguments: &[Expr], span: Span) -> Result<Term> {
        let terms = match function {
            Function::Face | Function::Suit => Scope {
                items_at_hand: Some(deck().into()),
                ..self.clone()
            }
            .terms(arguments)?,
            Function::Multinomial | Function::Gcd | Function::Lcm => self.terms(arguments)?,
            _ => arguments
                .iter()
                .map(|argument| self.number(argument))
                .collect::<Result<_>>()?,
        };
        self.apply(function, terms, span)
    }

    pub fn of_list(&self, op: Op, list: Term, span: Span) -> Result<Term> {
        let (needs_numbers, entry) = (
            matches!(
                op,
                Op::Reduce(Reduce::Sum | Reduce::Product)
                    | Op::Measure(Measure::Value | Measure::Sums)
            ),
            list.sort().inner(),
        );
        if needs_numbers && !entry.may_equal(&Sort::Number) {
            let problem = Problem::error(
                span,
                format!(
                    "`{}` needs numbers, but each entry here is {}",
                    self.text(span),
                    entry.name()
                ),
            );
            return refuse(problem.with_help(
                "a binder can turn each entry into a number, as in `sum(c in it: face(c))`",
            ));
        }
        self.apply(op, [list], span)
    }

    fn kind_test(&self, kind: Kind, value: &Expr, span: Span) -> Result<Term> {
        let term = self.term(value)?;
        if matches!(
            term.sort(),
            Sort::List(_) | Sort::Collection(_) | Sort::Kind | Sort::Bool
        ) {
            let (kind, text) = (kind.to_string(), self.text(value.span));
            let problem = Problem::error(
                span,
                format!(
                    "`{kind}` tests one value, but `{text}` is {}",
                    term.sort().name()
                ),
            );
            return refuse(problem.with_help(format!(
                "to test every entry write `all({kind}, {text})`; for the number that digits make, `{kind}(value)`"
            )));
        }
        self.apply(Test::In, [term, Term::Const(Value::Kind(kind))], span)
    }

    /// Whether an expression is a family, as far as that shows without evaluating it.
    pub fn is_family(&self, expr: &Expr) -> bool {
        match &bare(expr).kind {
            ExprKind::Family(_) => true,
            ExprKind::Name(_) => matches!(self.object(expr), Ok(Object::Family(_))),
            ExprKind::Call(name, _) => {
                self.context
                    .names
                    .functions
                    .get(&name.text)
                    .is_some_and(|function| match self.object(expr) {
                        Ok(Object::Term(Term::Call(..))) => function.gives_family,
                        object => matches!(object, Ok(Object::Family(_))),
                    })
            }
            _ => false,
        }
    }

    /// `count`, `has` and `all`, of a kind in `it` or in a list.
    fn counting_call(&self, word: &str, arguments: &[Expr], span: Span) -> Result<Term> {
        let list = match (arguments, &self.frame) {
            ([family], _) if word == "count" && self.is_family(family) => return self.term(family),
            ([_, list], _) => {
                let term = self.term_as(list, Want::Members)?;
                let is_item = matches!(&term, Term::Const(Value::Text(text)) if self.is_item(text) || text.chars().count() == 1 && self.frame.is_some());
                if is_item
                    || matches!(term.sort(), Sort::Number | Sort::Kind)
                    || self.is_second_kind(list, &term)
                {
                    return refuse(self.several_kinds(word, arguments, span));
                }
                term
            }
            ([tests], _)
                if matches!(
                    bare(tests).kind,
                    ExprKind::List(_) | ExprKind::Comprehension(..)
                ) && word != "has"
                    && self.term(tests)?.sort().inner() == Sort::Bool =>
            {
                return self.apply(
                    reduction(word).unwrap_or(Reduce::Any),
                    [self.term(tests)?],
                    span,
                );
            }
            (_, Some(frame)) => self.entries_of(frame)?,
            ([list], None) if word == "count" => {
                return self.apply(Reduce::Size, [self.list(list)?], span);
            }
            _ => {
                return refuse(
                    Problem::error(
                        span,
                        format!("outside a condition, `{word}` needs a list to look in"),
                    )
                    .with_help(format!("write `{word}(KIND, LIST)`")),
                );
            }
        };
        let kind = self.kind(&arguments[0], &list)?;
        if let (
            Term::Apply(Op::Measure(_) | Op::Reduce(Reduce::Shape), _) | Term::Contents,
            Sort::List(_),
            "count",
            1,
        ) = (&kind, kind.sort(), word, arguments.len())
        {
            let meant = format!("size({})", self.text(arguments[0].span));
            return refuse(
                Problem::error(
                    span,
                    "in a condition, `count` counts the entries of a kind and not the length of a list",
                )
                .did_you_mean(&meant),
            );
        }
        let measure = match word {
            "count" => Measure::CountOf,
            "all" => Measure::AllOf,
            _ => Measure::Has,
        };
        self.apply(measure, [list, kind], span)
    }

    /// Whether the list of `has(boys, girls)` is rather a second kind: it would make the test the same for every member.
    fn is_second_kind(&self, expr: &Expr, list: &Term) -> bool {
        let Some((Value::Collection(items), vocabulary)) = list.constant().zip(self.vocabulary())
        else {
            return false;
        };
        let is_own_name = matches!(&expr.kind, ExprKind::Name(name) if self.local(name).is_none());
        is_own_name
            && self.each_local().next().is_none()
            && items
                .runs()
                .iter()
                .all(|run| vocabulary.has_item(&run.first) && matches!(run.first, Value::Text(_)))
    }

    fn several_kinds(&self, word: &str, arguments: &[Expr], span: Span) -> Problem {
        let texts: Vec<&str> = arguments
            .iter()
            .map(|argument| self.text(argument.span))
            .collect();
        let (each, either) = (
            itertools::join(texts.iter().map(|text| format!("{word}({text})")), " and "),
            format!("{word}({{{}}})", texts.join(", ")),
        );
        let problem = Problem::error(
            span,
            format!("`{word}` takes one kind, and after it only a list to look in"),
        );
        match word {
            _ if texts.len() == 2
                && self
                    .vocabulary()
                    .is_some_and(|vocabulary| vocabulary.board.is_some())
                && arguments
                    .iter()
                    .all(|argument| self.number(argument).is_ok()) =>
            {
                problem.did_you_mean(&format!("{word}(({}))", texts.join(", ")))
            }
            "has" => problem.did_you_mean(&each).with_help(format!(
                "did you mean `{each}`? For either of them, write `{either}`"
            )),
            _ => problem.did_you_mean(&either),
        }
    }

    fn wrong_call(&self, name: &Name, arguments: &[Expr], span: Span) -> Problem {
        let (word, after) = (
            &*name.text,
            self.text(Span {
                start: name.span.end,
                end: span.end,
            }),
        );
        if self.is_bound(word) {
            let problem = Problem::error(span, format!("`{word}` is not a function"));
            let is_list = matches!(self.name(&name.text, name.span), Ok(Object::Term(term)) if term.sort() != Sort::Number && term.sort() != Sort::Unknown);
            return problem.did_you_mean(&if is_list {
                format!("{word}[{}]", after.trim_matches(['(', ')']))
            } else {
                format!("{word}*{after}")
            });
        }
        let is_callable = |category| {
            matches!(
                category,
                Category::Function | Category::Measure | Category::Binder | Category::Kind
            )
        };
        if let Some(builtin) = builtins::find_all(word)
            .find(|builtin| is_callable(builtin.category))
            .or_else(|| builtins::find(word))
        {
            let problem = Problem::error(
                span,
                format!(
                    "`{word}` does not take {}",
                    crate::counting::tree::plural(arguments.len(), "argument")
                ),
            );
            return match of_any_list(&word.to_lowercase()) {
                Some(_) if arguments.len() > 1 => problem.did_you_mean(&format!(
                    "{word}([{}])",
                    self.text(arguments[0].span.to(arguments[arguments.len() - 1].span))
                )),
                _ => problem.with_help(format!(
                    "it is written `{}`, as in `{}`",
                    builtin.signature, builtin.example
                )),
            };
        }
        let known = builtins::all()
            .filter(|builtin| is_callable(builtin.category))
            .flat_map(|builtin| builtin.spellings())
            .map(|word| -> &str { word });
        let problem = Problem::error(name.span, format!("unknown function `{word}`"));
        match nearest(
            word,
            super::scope::latest(&self.context.names.functions)
                .map(|name| &**name)
                .chain(known),
        ) {
            Some(near) => problem.did_you_mean(near),
            None => problem.with_help(format!(
                "define it first, as in `let {word}(n) = …`; to multiply, write `{word}*{after}`"
            )),
        }
    }
}
