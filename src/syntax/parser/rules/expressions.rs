//! The operators, from the loosest to the tightest. A chain of one precedence is read by a loop and
//! kept flat, so its length is not limited.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, peek, value};
use nom::sequence::preceded;

use super::atoms::atom;
use super::families::{family, family_in_argument, maybe_named_family};
use super::literals::raised_exponent;
use super::verbs::verb;
use crate::builtins::{Builtin, FamilyWord};
use crate::diagnostic::Span;
use crate::syntax::names::log::Event;
use crate::syntax::parser::combinators::{
    boxed, expect, node, one_of, repeated, spanned, when, with_tail, within, word, word_if,
};
use crate::syntax::parser::input::Input;
use crate::syntax::parser::nesting::{bracketed, measuring_depth, nested, opened_by, push_down};
use crate::syntax::parser::state::{ClauseOwner, Context};
use crate::syntax::parser::stop::{Parse, no_match};
use crate::syntax::tree::{Expr, ExprKind, Factor, Relation, Sign};

const RELATIONS: &[(&str, Relation)] = &[
    ("=", Relation::Equal),
    ("!=", Relation::NotEqual),
    ("<", Relation::Less),
    ("<=", Relation::AtMost),
    (">", Relation::Greater),
    (">=", Relation::AtLeast),
    ("in", Relation::In),
];

const SIGNS: &[(&str, Sign)] = &[("+", Sign::Plus), ("-", Sign::Minus)];

const FACTORS: &[(&str, Factor)] = &[
    ("*", Factor::Times),
    ("/", Factor::Over),
    ("%", Factor::Mod),
    ("mod", Factor::Mod),
    ("choose", Factor::Choose),
];

impl<'a> Input<'a> {
    /// `disjunction [ "implies" expression ]`
    pub(super) fn expression(self) -> Parse<'a, Expr> {
        let conclusion = preceded(word("implies"), nested(boxed(Input::expression)));
        with_tail(disjunction, conclusion, ExprKind::Implies).parse(self)
    }

    /// `sum [ ".." sum ]`
    pub(super) fn range(self) -> Parse<'a, Expr> {
        // In `1..n where …` the clause is not meant for `n`.
        let claim_no_clause = |context: &mut Context| {
            if context.clause_owner == ClauseOwner::AnyOperand {
                context.clause_owner = ClauseOwner::SpeltFamily;
            }
        };
        let upper_end = preceded(word(".."), within(claim_no_clause, boxed(sum)));
        with_tail(sum, upper_end, ExprKind::Range).parse(self)
    }

    /// `atom { postfix }`
    pub(super) fn postfixed(self) -> Parse<'a, Expr> {
        let mut parts = measuring_depth((atom, opt(repeated(spanned(postfix)))));
        let (rest, (atom, postfixes)) = parts.parse(self)?;
        Ok((rest, postfixes.into_iter().flatten().fold(atom, apply)))
    }
}

/// `conjunction { "or" conjunction }`
fn disjunction(input: Input<'_>) -> Parse<'_, Expr> {
    let others = repeated(preceded(word("or"), conjunction));
    let join = |first: Box<Expr>, others| ExprKind::Or(prepend(*first, others));
    with_tail(conjunction, others, join).parse(input)
}

/// `negation { "and" negation }`
fn conjunction(input: Input<'_>) -> Parse<'_, Expr> {
    let others = repeated(preceded(word("and"), negation));
    let join = |first: Box<Expr>, others| ExprKind::And(prepend(*first, others));
    with_tail(negation, others, join).parse(input)
}

fn prepend(first: Expr, mut others: Vec<Expr>) -> Vec<Expr> {
    others.insert(0, first);
    others
}

/// `"not" negation | comparison`
fn negation(input: Input<'_>) -> Parse<'_, Expr> {
    let negated = opened_by("not", boxed(negation)).map(ExprKind::Not);
    alt((node(negated), comparison)).parse(input)
}

/// `range { relation range }`
fn comparison<'a>(input: Input<'a>) -> Parse<'a, Expr> {
    let mut left_start = input.span().start;
    let link = |operator: Input<'a>| {
        let (rest, (relation, right)) = (relation, Input::range).parse(operator)?;
        operator.warn_of_lost_factorial(left_start, &right);
        left_start = right.span.start;
        Ok((rest, (relation, right)))
    };
    with_tail(Input::range, repeated(link), ExprKind::Compare).parse(input)
}

/// `"=" | "!=" | "<" | "<=" | ">" | ">=" | [ "not" ] "in" | "divides"`
fn relation(input: Input<'_>) -> Parse<'_, Relation> {
    alt((
        one_of(RELATIONS),
        value(Relation::NotIn, (word("not"), expect("in"))),
        value(Relation::Divides, word("divides")),
    ))
    .parse(input)
}

/// `product { ( "+" | "-" ) product }`
fn sum(input: Input<'_>) -> Parse<'_, Expr> {
    let terms = repeated((one_of(SIGNS), product));
    let (rest, sum) = with_tail(product, terms, ExprKind::Sum).parse(input)?;
    if let ExprKind::Sum(first, others) = &sum.kind {
        input.refuse_choose_in_sum(first, others, sum.span)?;
    }
    Ok((rest, sum))
}

/// `unary { ( "*" | "/" | "mod" | "choose" ) unary }`
fn product(input: Input<'_>) -> Parse<'_, Expr> {
    with_tail(unary, repeated((one_of(FACTORS), unary)), ExprKind::Product).parse(input)
}

/// `"-" unary | phrase | unwritten`, the last of which may be a family's name with clauses.
fn unary(input: Input<'_>) -> Parse<'_, Expr> {
    let negated = opened_by("-", boxed(unary)).map(ExprKind::Negate);
    alt((node(negated), phrase, maybe_named_family(unwritten))).parse(input)
}

/// `conditional | family | verb`. Each starts with a keyword, and reaches as far right as it can.
fn phrase(input: Input<'_>) -> Parse<'_, Expr> {
    alt((node(conditional), family_or_verb)).parse(input)
}

/// `"if" expression "then" expression "else" expression`
fn conditional(input: Input<'_>) -> Parse<'_, ExprKind> {
    let branch = |keyword| preceded(expect(keyword), boxed(Input::expression));
    let parts = (boxed(Input::expression), branch("then"), branch("else"));
    opened_by("if", parts)
        .map(|(test, then, otherwise)| ExprKind::If {
            test,
            then,
            otherwise,
        })
        .parse(input)
}

fn family_or_verb(input: Input<'_>) -> Parse<'_, Expr> {
    input.offer_leading_keywords();
    let Some(keyword) = input.leading_keyword() else {
        return no_match();
    };
    input.log(Event::Keyword(input.span(), keyword));
    nested(|input| phrase_of(keyword, input)).parse(input)
}

/// The family or verb whose keyword comes next.
fn phrase_of<'a>(keyword: &'static Builtin, input: Input<'a>) -> Parse<'a, Expr> {
    let Some(family_word) = FamilyWord::named(keyword.name) else {
        return verb(keyword, input);
    };
    if let ClauseOwner::OuterFamily { argument_start } = input.context().clause_owner {
        return Err(family_in_argument(family_word, argument_start, input).into());
    }
    family(family_word, input)
}

/// `power { power }`, with an unwritten `*` between them as in `2n(n + 1)`.
fn unwritten(input: Input<'_>) -> Parse<'_, Expr> {
    with_tail(power, repeated(unwritten_factor), ExprKind::Product).parse(input)
}

fn unwritten_factor(input: Input<'_>) -> Parse<'_, (Factor, Expr)> {
    when(Input::follows_unwritten_times, power)
        .map(|factor| (Factor::Times, factor))
        .parse(input)
}

/// `postfixed [ "^" exponent | RAISED ]`
fn power(start: Input<'_>) -> Parse<'_, Expr> {
    let raised = preceded(word("^"), nested(boxed(|input| exponent(start, input))));
    let tail = alt((boxed(raised_exponent), raised));
    with_tail(Input::postfixed, tail, ExprKind::Power).parse(start)
}

/// `"-" exponent | phrase | unwritten`, in the power that starts at `power_start`.
fn exponent<'a>(power_start: Input<'a>, input: Input<'a>) -> Parse<'a, Expr> {
    let inner = nested(boxed(|input| exponent(power_start, input)));
    let negated = preceded(word("-"), inner).map(ExprKind::Negate);
    let unwritten = |input| unwritten_exponent(power_start, input);
    alt((node(negated), phrase, unwritten)).parse(input)
}

/// An exponent may leave out a `*` only between a number and a name. `2^3n` is plain, but
/// `2^3(n + 1)` is refused.
fn unwritten_exponent<'a>(power_start: Input<'a>, input: Input<'a>) -> Parse<'a, Expr> {
    let mut first_doubtful = None;
    let factor = |start: Input<'a>| {
        let parsed = unwritten_factor(start)?;
        if !start.previous().is_number() || start.is("(") {
            first_doubtful.get_or_insert(start);
        }
        Ok(parsed)
    };
    let (rest, exponent) = with_tail(power, repeated(factor), ExprKind::Product).parse(input)?;
    match first_doubtful {
        Some(factor) => Err(power_start.unclear_exponent(input, factor, rest).into()),
        None => Ok((rest, exponent)),
    }
}

enum Postfix {
    Factorial,
    DoubleFactorial,
    Index(Box<Expr>),
}

/// `"!" | "!!" | "[" expression "]"`
fn postfix(input: Input<'_>) -> Parse<'_, Postfix> {
    let at_factorial = peek(word_if("!", |mark| !mark.is_spaced_as_prefix()));
    let at_index = peek(word_if("[", |bracket| !bracket.previous().is_number()));
    let index = bracketed("[", boxed(Input::expression), "]").map(Postfix::Index);
    alt((
        preceded((at_factorial, push_down), factorial),
        preceded((at_index, push_down), index),
    ))
    .parse(input)
}

/// `"!" [ ~ "!" ]`
fn factorial(input: Input<'_>) -> Parse<'_, Postfix> {
    preceded(word("!"), opt(when(Input::touches_previous, word("!"))))
        .map(|second_mark| match second_mark {
            Some(()) => Postfix::DoubleFactorial,
            None => Postfix::Factorial,
        })
        .parse(input)
}

/// The operand with one more postfix operator.
fn apply(operand: Expr, (postfix, postfix_span): (Postfix, Span)) -> Expr {
    let span = operand.span.to(postfix_span);
    let operand = Box::new(operand);
    let kind = match postfix {
        Postfix::Factorial => ExprKind::Factorial(operand),
        Postfix::DoubleFactorial => ExprKind::DoubleFactorial(operand),
        Postfix::Index(index) => ExprKind::Index(operand, index),
    };
    Expr { kind, span }
}
