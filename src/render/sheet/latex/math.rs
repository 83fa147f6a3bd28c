//! Formulas of the language, typeset as mathematics.

use itertools::Itertools;

use super::escape::escaped;
use crate::syntax;
use crate::syntax::tree::{
    Binding, Expr, ExprKind, Factor, Pattern, Relation, Sign, StatementKind,
};

/// An integer or a fraction, as it is printed.
pub(super) fn number(printed: &str) -> String {
    let (sign, magnitude) = printed
        .strip_prefix('-')
        .map_or(("", printed), |magnitude| ("-", magnitude));
    magnitude
        .split_once('/')
        .map_or(printed.to_owned(), |(above, below)| {
            format!("{sign}\\frac{{{above}}}{{{below}}}")
        })
}

/// `None` if any part has no usual form in mathematics.
pub(super) fn formula(text: &str) -> Option<String> {
    let parsed = syntax::parse(text, &|_| false);
    match (
        &parsed.statements[..],
        parsed.problems.iter().all(|problem| problem.is_warning),
    ) {
        ([statement], true) => match &statement.kind {
            StatementKind::Query { query, table } if table.is_empty() => typeset(query),
            _ => None,
        },
        _ => None,
    }
}

fn typeset(expr: &Expr) -> Option<String> {
    Some(match &expr.kind {
        ExprKind::Number(value) => number(&value.to_string()),
        ExprKind::Name(name) => word(name, "mathit"),
        ExprKind::Group(inner) => format!("\\left({}\\right)", typeset(inner)?),
        ExprKind::Negate(inner) => format!("-{}", typeset(inner)?),
        ExprKind::Power(base, exponent) => {
            format!("{{{}}}^{{{}}}", typeset(base)?, unbracketed(exponent)?)
        }
        ExprKind::Factorial(inner) => format!("{}!", typeset(inner)?),
        ExprKind::DoubleFactorial(inner) => format!("{}!!", typeset(inner)?),
        ExprKind::Sum(first, rest) => {
            rest.iter().try_fold(typeset(first)?, |sum, (sign, term)| {
                Some(format!(
                    "{sum} {} {}",
                    if *sign == Sign::Plus { '+' } else { '-' },
                    typeset(term)?
                ))
            })?
        }
        ExprKind::Product(first, rest) => product(first, rest)?,
        ExprKind::Compare(first, rest) => {
            rest.iter()
                .try_fold(typeset(first)?, |chain, (relation, side)| {
                    (*relation == Relation::Equal)
                        .then_some(format!("{chain} = {}", typeset(side)?))
                })?
        }
        ExprKind::Call(name, arguments) => call(&name.text, arguments)?,
        ExprKind::Binder(name, bindings, body) => {
            let operator = [("sum", "\\sum"), ("product", "\\prod")]
                .into_iter()
                .find(|(word, _)| *word == &*name.text)?
                .1;
            let operators = bindings
                .iter()
                .map(|binding| Some(format!("{operator}{} ", limits(binding)?)));
            operators.collect::<Option<String>>()?
                + &bracketed_if(matches!(body.kind, ExprKind::Sum(..)), body)?
        }
        _ => return None,
    })
}

fn product(first: &Expr, rest: &[(Factor, Expr)]) -> Option<String> {
    // A sum's sign reaches as far right as it can.
    let factor = |expr: &Expr| {
        bracketed_if(
            matches!(expr.kind, ExprKind::Binder(..) | ExprKind::Negate(_)),
            expr,
        )
    };
    let (mut product, mut numerator) = (factor(first)?, unbracketed(first)?);
    for (operator, operand) in rest {
        product = match operator {
            Factor::Times => format!("{product} \\cdot {}", factor(operand)?),
            Factor::Over => format!("\\frac{{{numerator}}}{{{}}}", unbracketed(operand)?),
            Factor::Mod | Factor::Choose => return None,
        };
        numerator.clone_from(&product);
    }
    Some(product)
}

fn call(name: &str, arguments: &[Expr]) -> Option<String> {
    Some(
        match (
            name,
            &arguments.iter().map(typeset).collect::<Option<Vec<_>>>()?[..],
        ) {
            ("C" | "binomial", [above, below]) => format!("\\binom{{{above}}}{{{below}}}"),
            ("floor", [inner]) => format!("\\left\\lfloor {inner} \\right\\rfloor"),
            ("ceil", [inner]) => format!("\\left\\lceil {inner} \\right\\rceil"),
            ("abs", [inner]) => format!("\\left| {inner} \\right|"),
            (_, arguments) => format!(
                "{}({})",
                word(name, "operatorname"),
                arguments.iter().join(", ")
            ),
        },
    )
}

fn limits(Binding { pattern, source }: &Binding) -> Option<String> {
    let (Pattern::Name(name), ExprKind::Range(low, high)) = (pattern, &source.kind) else {
        return None;
    };
    Some(format!(
        "_{{{}={}}}^{{{}}}",
        word(&name.text, "mathit"),
        unbracketed(low)?,
        unbracketed(high)?
    ))
}

fn word(name: &str, face: &str) -> String {
    match name.len() {
        _ if !name.bytes().all(|byte| byte.is_ascii_alphanumeric()) => {
            format!("\\text{{{}}}", escaped(name))
        }
        1 => name.to_owned(),
        _ => format!("\\{face}{{{name}}}"),
    }
}

/// For a place that holds its contents together by itself.
fn unbracketed(expr: &Expr) -> Option<String> {
    typeset(if let ExprKind::Group(inner) = &expr.kind {
        inner
    } else {
        expr
    })
}

fn bracketed_if(is_needed: bool, expr: &Expr) -> Option<String> {
    typeset(expr).map(|inner| {
        if is_needed {
            format!("\\left({inner}\\right)")
        } else {
            inner
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_keep_their_meaning() {
        for (text, expected) in [
            (
                "11! / (4! 4! 2!) = 34650",
                r"\frac{11!}{4! \cdot 4! \cdot 2!} = 34650",
            ),
            (
                "(1 + 2) * 3 / 4 * 5",
                r"\frac{\left(1 + 2\right) \cdot 3}{4} \cdot 5",
            ),
            (
                "sum(k in 0..(n-1): C(n, k) - 1) * 2",
                r"\left(\sum_{k=0}^{n - 1} \left(\binom{n}{k} - 1\right)\right) \cdot 2",
            ),
            ("(-1)^(k + 1)", r"{\left(-1\right)}^{k + 1}"),
        ] {
            assert_eq!(formula(text).as_deref(), Some(expected));
        }
        assert_eq!(
            ["7 mod 2", "let f(n) = n; f(2)", "1 +"].map(formula),
            [None, None, None]
        );
    }
}
