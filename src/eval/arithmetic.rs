//! Expressions that must be numbers, and the sums and products of them.

use super::object::Want;
use super::scope::Scope;
use super::stop::{At, Result, refuse};
use super::written::Side;
use crate::counting::fault::{Cause, Fault};
use crate::counting::measure::{Function, Op, Sort, Term};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, Factor, Sign};

/// Each division in a condition nests the term one deeper, and the core recurses on terms.
const LONGEST_CHAIN: usize = 1000;
/// The first operand's own depth is no part of a chain, up to this much. One that is deeper holds
/// a long chain itself.
const DEEPEST_OPERAND: usize = 200;

impl Scope {
    /// An expression that must be a number.
    pub fn number(&self, expr: &Expr) -> Result<Term> {
        let term = self.term_of_sort(expr, Sort::Number)?;
        let term = self.as_size(term, expr.span)?;
        self.check_number(&term, expr.span)?;
        Ok(term)
    }

    /// Refuses a term that cannot be a number.
    pub fn check_number(&self, term: &Term, span: Span) -> Result<()> {
        match term.sort() {
            Sort::Number | Sort::Unknown => Ok(()),
            _ => refuse(self.not_a_number(term, span)),
        }
    }

    #[cold]
    fn not_a_number(&self, term: &Term, span: Span) -> Problem {
        let sort = term.sort();
        let text = self.text(span);
        let message = format!("expected a number, but `{text}` is {}", sort.name());
        let mut problem = Problem::error(span, message);
        if term.constant().is_some() && self.mood.is_mixed {
            // On another pass it may be a number, so the query is not wrong as written.
            problem.cause = Cause::Undefined;
        }
        match sort {
            Sort::Text | Sort::Kind | Sort::Collection(_) if self.is_in_condition() => {
                problem.did_you_mean(&format!("count({text})"))
            }
            Sort::List(_) if matches!(term, Term::Entries(_)) && self.is_among_numbers() => {
                problem.did_you_mean("value")
            }
            Sort::List(_) | Sort::Collection(_) => {
                problem.with_help(format!("`size({text})` and `sum({text})` are numbers"))
            }
            Sort::Bool => problem.did_you_mean(&format!("(if {text} then 1 else 0)")),
            _ => problem,
        }
    }

    /// A chain of `+` and `-`. Its first operand says whether it is of numbers, of collections, or
    /// the domino `a1-a2`.
    #[inline(never)]
    pub fn sum(&self, first: &Expr, rest: &[(Sign, Expr)], want: Want, span: Span) -> Result<Term> {
        if let Some(edge) = self.written_edge(first, rest)? {
            return Ok(edge);
        }
        let takes_out = || rest.iter().any(|(sign, _)| *sign == Sign::Minus);
        // As sizes, every other box that holds as many would go too.
        if !self.mood.names_boxes && self.is_sum_of_boxes(first, rest) && takes_out() {
            return self.naming_boxes().sum(first, rest, want, span);
        }
        let head = self.as_size(self.term(first)?, first.span)?;
        if let Some(domino) = self.domino(&head, rest, span)? {
            return Ok(domino);
        }
        let has_items = matches!(
            head.sort(),
            Sort::Collection(_) | Sort::List(_) | Sort::Text
        );
        if has_items && !self.is_bare_item(first, &head) {
            let head = Side {
                expr: first,
                term: head,
            };
            return self.join_collections(head, rest, want);
        }
        self.check_number(&head, first.span)?;
        let mut terms = vec![head];
        for (sign, expr) in rest {
            let term = self.as_size(self.term(expr)?, expr.span)?;
            if matches!(term.sort(), Sort::Collection(_) | Sort::Kind) && !self.is_in_condition() {
                return refuse(self.number_beside_collection(first, *sign, expr));
            }
            self.check_number(&term, expr.span)?;
            terms.push(match sign {
                Sign::Plus => term,
                Sign::Minus => self.apply(Op::Negate, [term], expr.span)?,
            });
        }
        self.apply(Op::Add, terms, span)
    }

    /// The error for `5 + {7}`, where the number was meant as `1..5`.
    #[cold]
    fn number_beside_collection(&self, number: &Expr, sign: Sign, collection: &Expr) -> Problem {
        let size = self.text(number.span);
        let items = self.text(collection.span);
        let unbraced = items
            .strip_prefix('{')
            .and_then(|rest| rest.strip_suffix('}'))
            .unwrap_or(items);
        let meant = match sign {
            Sign::Plus => format!("{{1..{size}, {unbraced}}}"),
            Sign::Minus => format!("(1..{size}) - {items}"),
        };
        let message = format!("`{size}` is a number here, and `{items}` is not");
        Problem::error(number.span.to(collection.span), message).did_you_mean(&meant)
    }

    /// A chain of `*`, `/`, `mod` and `choose`, from the left. A run of `*` stays one flat term.
    #[inline(never)]
    pub fn product(&self, first: &Expr, rest: &[(Factor, Expr)]) -> Result<Term> {
        let (mut product, rest) = match self.huge_remainder(first, rest)? {
            Some((remainder, links)) => (Term::number(remainder), &rest[links..]),
            None => (self.number(first)?, rest),
        };
        let deepest = product.nesting().min(DEEPEST_OPERAND) + LONGEST_CHAIN;
        for (factor, expr) in rest {
            let operand = self.number(expr)?;
            if let (Factor::Times, Term::Apply(Op::Multiply, factors)) = (factor, &mut product) {
                factors.push(operand);
                continue;
            }
            let span = first.span.to(expr.span);
            if product.nesting() >= deepest {
                return Err(chain_too_long()).at(span);
            }
            product = self.apply(operator_of(*factor), [product, operand], span)?;
        }
        Ok(product)
    }
}

/// The operator that one link of a product stands for.
pub(super) fn operator_of(factor: Factor) -> Op {
    match factor {
        Factor::Times => Op::Multiply,
        Factor::Over => Op::Divide,
        Factor::Mod => Op::Modulo,
        Factor::Choose => Function::Binomial.into(),
    }
}

#[cold]
fn chain_too_long() -> Fault {
    Fault::limit(format!(
        "a chain of more than {LONGEST_CHAIN} divisions is too long for a condition"
    ))
}
