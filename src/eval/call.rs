//! Calls: of the user's functions, of the built-in ones, and of measures on a list.

use super::measure::{Form, form_of};
use super::object::Object;
use super::scope::Scope;
use super::stop::{Result, refuse};
use super::written::bare;
use crate::counting::measure::{Function, Measure, Op, Reduce, Sort, Term, Test};
use crate::counting::value::{Kind, ListStyle, Value, deck};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, ExprKind, Name};

impl Scope {
    /// `NAME(ARGUMENTS)`. A function of the user's wins over a built-in.
    pub fn call(&self, name: &Name, arguments: &[Expr], span: Span) -> Result<Object> {
        let enclosing = self.function.as_ref();
        let itself = enclosing.filter(|function| function.name == name.text);
        if let Some(function) = itself.or_else(|| self.defined_function(&name.text)) {
            return self.call_function(function, arguments, span);
        }
        self.skip_if_unknown(&name.text)?;
        match self.builtin_call(&name.text.to_lowercase(), arguments, span) {
            Ok(Some(term)) => Ok(Object::Term(term)),
            Ok(None) => refuse(self.wrong_call(name, arguments, span)),
            Err(stop) => Err(self.offer_whole(stop, span)),
        }
    }

    /// The term of a call, or none if no built-in of that name takes these arguments.
    #[inline(never)]
    fn builtin_call(&self, word: &str, arguments: &[Expr], span: Span) -> Result<Option<Term>> {
        if let Some((function, arity)) = Function::named(word) {
            if !arity.contains(&arguments.len()) {
                return Ok(None);
            }
            return self.function_call(function, arguments, span).map(Some);
        }
        if let ("random", [source]) = (word, arguments) {
            return self.random(source, span).map(Some);
        }
        if let Some(term) = self.graph_call(word, arguments, span)? {
            return Ok(Some(term));
        }
        if let Some(form) = form_of(word)
            && let Some(term) = self.list_call(word, form, arguments, span)?
        {
            return Ok(Some(term));
        }
        if let (Some(kind), [value]) = (Kind::named(word), arguments) {
            return self.kind_test(kind, value, span).map(Some);
        }
        self.measure(word, Some(arguments), span)
    }

    /// A built-in function. Most take numbers, but some take a card, or lists of numbers too.
    fn function_call(&self, function: Function, arguments: &[Expr], span: Span) -> Result<Term> {
        let terms = match function {
            Function::Face | Function::Suit => {
                let mut among_cards = self.clone();
                among_cards.items_at_hand = Some(deck().into());
                among_cards.terms(arguments)?
            }
            Function::Decimal | Function::Multinomial | Function::Gcd | Function::Lcm => {
                self.terms(arguments)?
            }
            _ => arguments
                .iter()
                .map(|argument| self.number(argument))
                .collect::<Result<_>>()?,
        };
        self.apply(function, terms, span)
    }

    /// A measure that can be given its list, or none if this call is not of that kind.
    fn list_call(
        &self,
        word: &str,
        form: Form,
        arguments: &[Expr],
        span: Span,
    ) -> Result<Option<Term>> {
        let term = match (form, arguments) {
            (Form::Counting(quantifier), _) => {
                return self.counting_call(word, quantifier, arguments, span);
            }
            (Form::Reduction(extreme @ (Reduce::Min | Reduce::Max)), [_, _, ..]) => {
                let entries = self.terms(arguments)?;
                let list = self.apply(Op::List(ListStyle::Brackets), entries, span)?;
                self.apply(extreme, [list], span)?
            }
            (Form::Extremes(end), [how_many, list]) => {
                self.extremes(end, how_many, self.list(list)?, span)?
            }
            (Form::Size, [family]) if self.is_family(family) => self.term(family)?,
            (Form::Reordering(reduce), [list]) => self.apply(reduce, [self.list(list)?], span)?,
            (Form::WithOptionalKind(operator), [list])
                if let Some(list) = self.list_rather_than_kind(list)? =>
            {
                self.warn_of_lost_order(&list, span);
                self.apply(operator.in_a_row(), [list], span)?
            }
            (_, [list]) if let Some(op) = form.of_any_list() => {
                let list = self.list(list)?;
                if matches!(form, Form::OfAnyList(_)) {
                    self.warn_of_lost_order(&list, span);
                }
                self.of_list(op, list, span)?
            }
            _ => return Ok(None),
        };
        Ok(Some(term))
    }

    /// Applies an operator to a list, whose entries must be numbers if it does arithmetic on them.
    pub fn of_list(&self, op: Op, list: Term, span: Span) -> Result<Term> {
        let needs_numbers = matches!(
            op,
            Op::Reduce(Reduce::Sum | Reduce::Product) | Op::Measure(Measure::Value | Measure::Sums)
        );
        let entry = list.sort().inner();
        if needs_numbers && !entry.may_equal(&Sort::Number) {
            let text = self.text(span);
            let found = entry.name();
            let message = format!("`{text}` needs numbers, but each entry here is {found}");
            let help = "a binder can turn each entry into a number, as in `sum(c in it: face(c))`";
            return refuse(Problem::error(span, message).with_help(help));
        }
        self.apply(op, [list], span)
    }

    /// `even(x)`, which is `x in even`.
    fn kind_test(&self, kind: Kind, value: &Expr, span: Span) -> Result<Term> {
        let mut term = self.term(value)?;
        if kind.is_of_numbers() {
            term = self.as_size(term, value.span)?;
        }
        let sort = term.sort();
        if matches!(sort, Sort::Number | Sort::Text | Sort::Unknown) {
            return self.apply(Test::In, [term, Term::Const(Value::Kind(kind))], span);
        }
        let text = self.text(value.span);
        let message = format!("`{kind}` tests one value, but `{text}` is {}", sort.name());
        let help = format!(
            "to test every entry write `all({kind}, {text})`; \
             for the number that digits make, `{kind}(value)`"
        );
        refuse(Problem::error(span, message).with_help(help))
    }

    /// Whether an expression is a family, as far as that shows without counting anything.
    pub fn is_family(&self, expr: &Expr) -> bool {
        match &bare(expr).kind {
            ExprKind::Family(_) => true,
            ExprKind::Name(_) => matches!(self.object(expr), Ok(Object::Family(_))),
            ExprKind::Call(name, _) => {
                let Some(function) = self.defined_function(&name.text) else {
                    return false;
                };
                match self.object(expr) {
                    Ok(Object::Family(_)) => true,
                    // The call waits for a member, so only its definition can tell.
                    Ok(Object::Term(Term::Call(..))) => function.gives_family,
                    _ => false,
                }
            }
            _ => false,
        }
    }
}
