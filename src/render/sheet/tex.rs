//! Formulas of the language as TeX, in pieces between which a line may break.

use itertools::Itertools;

use crate::syntax;
use crate::syntax::tree::{
    Binding, Expr, ExprKind, Factor, Pattern, Relation, Sign, StatementKind,
};

/// A longer part of a formula, in characters as it is written, is set so that it can break.
const LONGEST_UNBROKEN: usize = 60;
const DIGITS_TO_A_PIECE: usize = 10;

/// The formula as TeX. None if any part has no usual form in mathematics, or cannot fit a line.
pub(super) fn formula(text: &str) -> Option<Vec<String>> {
    let parsed = syntax::parse(text, &|_| false);
    if parsed.problems.iter().any(|problem| !problem.is_warning) {
        return None;
    }
    let mut all: Vec<String> = Vec::new();
    for statement in &parsed.statements {
        if let Some(last) = all.last_mut() {
            last.push_str(",\\quad");
        }
        all.extend(statement_pieces(&statement.kind)?);
    }
    (!all.is_empty()).then_some(all)
}

/// An expression, or one equation of a recurrence.
fn statement_pieces(statement: &StatementKind) -> Option<Vec<String>> {
    match statement {
        StatementKind::Query { query, table } if table.is_empty() => pieces(query),
        StatementKind::Function {
            name,
            parameters,
            body,
        } => {
            let arguments = parameters.iter().join(", ");
            if !arguments.is_ascii() || arguments.contains('_') {
                return None;
            }
            let left = format!("{}({arguments}) = ", word(&name.text, "mathit"));
            Some(enclosed(&left, pieces(body)?, ""))
        }
        _ => None,
    }
}

/// An integer or a fraction, as it is printed.
pub(super) fn number(printed: &str) -> String {
    let Some((above, below)) = printed.split_once('/') else {
        return printed.to_owned();
    };
    match above.strip_prefix('-') {
        Some(above) => format!("-\\frac{{{above}}}{{{below}}}"),
        None => format!("\\frac{{{above}}}{{{below}}}"),
    }
}

/// A line may break after each sign of a sum or an equation, and inside whatever is long.
fn pieces(expr: &Expr) -> Option<Vec<String>> {
    let is_short = expr.span.end - expr.span.start <= LONGEST_UNBROKEN;
    match &expr.kind {
        ExprKind::Compare(first, rest) => chain(first, rest, relation_sign, pieces),
        ExprKind::Sum(first, rest) => chain(first, rest, sum_sign, pieces),
        _ if is_short => Some(vec![typeset(expr)?]),
        ExprKind::Product(first, rest) => chain(first, rest, product_sign, factor_pieces),
        ExprKind::Group(inner) => Some(enclosed("(", pieces(inner)?, ")")),
        ExprKind::Negate(inner) => Some(enclosed("-", pieces(inner)?, "")),
        ExprKind::Number(value) => Some(digit_pieces(&value.to_string())),
        ExprKind::Binder(name, bindings, body) => {
            let signs = big_operators(&name.text, bindings)?;
            Some(enclosed(&(signs + "("), pieces(body)?, ")"))
        }
        _ => None,
    }
}

/// The pieces of some operands, each operand but the last followed by its operator's sign.
fn chain<Operator>(
    first: &Expr,
    rest: &[(Operator, Expr)],
    sign_of: fn(&Operator) -> Option<&'static str>,
    pieces_of: fn(&Expr) -> Option<Vec<String>>,
) -> Option<Vec<String>> {
    let mut chain = pieces_of(first)?;
    for (operator, operand) in rest {
        *chain.last_mut()? += &format!(" {}", sign_of(operator)?);
        chain.extend(pieces_of(operand)?);
    }
    Some(chain)
}

fn factor_pieces(factor: &Expr) -> Option<Vec<String>> {
    if needs_brackets_as_factor(factor) {
        return Some(enclosed("(", pieces(factor)?, ")"));
    }
    pieces(factor)
}

fn enclosed(before: &str, mut pieces: Vec<String>, after: &str) -> Vec<String> {
    if let Some(first) = pieces.first_mut() {
        first.insert_str(0, before);
    }
    if let Some(last) = pieces.last_mut() {
        last.push_str(after);
    }
    pieces
}

fn digit_pieces(digits: &str) -> Vec<String> {
    let chunks = digits.chars().chunks(DIGITS_TO_A_PIECE);
    chunks.into_iter().map(String::from_iter).collect()
}

fn relation_sign(relation: &Relation) -> Option<&'static str> {
    match relation {
        Relation::Equal => Some("="),
        Relation::NotEqual => Some("\\ne"),
        Relation::Less => Some("<"),
        Relation::AtMost => Some("\\le"),
        Relation::Greater => Some(">"),
        Relation::AtLeast => Some("\\ge"),
        Relation::In | Relation::NotIn | Relation::Divides => None,
    }
}

fn sum_sign(sign: &Sign) -> Option<&'static str> {
    match sign {
        Sign::Plus => Some("+"),
        Sign::Minus => Some("-"),
    }
}

fn product_sign(factor: &Factor) -> Option<&'static str> {
    match factor {
        Factor::Times => Some("\\cdot"),
        Factor::Over => Some("/"),
        Factor::Mod | Factor::Choose => None,
    }
}

/// An expression in one piece.
fn typeset(expr: &Expr) -> Option<String> {
    Some(match &expr.kind {
        ExprKind::Number(value) => number(&value.to_string()),
        ExprKind::Name(name) => word(name, "mathit"),
        ExprKind::Group(inner) => bracketed(inner)?,
        ExprKind::Negate(inner) => format!("-{}", typeset(inner)?),
        ExprKind::Power(base, exponent) => {
            format!("{{{}}}^{{{}}}", base_of(base)?, unbracketed(exponent)?)
        }
        ExprKind::Factorial(inner) => format!("{}!", base_of(inner)?),
        ExprKind::DoubleFactorial(inner) => format!("{}!!", base_of(inner)?),
        ExprKind::Sum(..) | ExprKind::Compare(..) => pieces(expr)?.join(" "),
        ExprKind::Product(first, rest) => product(first, rest)?,
        ExprKind::Call(name, arguments) => call(&name.text, arguments)?,
        ExprKind::Binder(name, bindings, body) => {
            let term = match body.kind {
                ExprKind::Sum(..) => bracketed(body)?,
                _ => typeset(body)?,
            };
            big_operators(&name.text, bindings)? + &term
        }
        _ => return None,
    })
}

/// Each division puts all that comes before it over a bar.
fn product(first: &Expr, rest: &[(Factor, Expr)]) -> Option<String> {
    let mut product = factor(first)?;
    let mut numerator = unbracketed(first)?;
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

fn factor(expr: &Expr) -> Option<String> {
    if needs_brackets_as_factor(expr) {
        return bracketed(expr);
    }
    typeset(expr)
}

/// What a power or a factorial applies to. A decimal is set as a fraction, so it needs brackets.
fn base_of(expr: &Expr) -> Option<String> {
    match &expr.kind {
        ExprKind::Number(value) if value.to_string().contains('/') => bracketed(expr),
        _ => factor(expr),
    }
}

/// A sum's sign reaches as far right as it can, and a minus would read as a subtraction.
fn needs_brackets_as_factor(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Binder(..) | ExprKind::Negate(_))
}

fn call(name: &str, arguments: &[Expr]) -> Option<String> {
    let arguments: Vec<String> = arguments.iter().map(typeset).collect::<Option<_>>()?;
    Some(match (name, &arguments[..]) {
        ("C" | "binomial", [above, below]) => format!("\\binom{{{above}}}{{{below}}}"),
        ("floor", [inner]) => format!("\\left\\lfloor {inner} \\right\\rfloor"),
        ("ceil", [inner]) => format!("\\left\\lceil {inner} \\right\\rceil"),
        ("sqrt", [inner]) => format!("\\sqrt{{{inner}}}"),
        ("abs", [inner]) => format!("\\left| {inner} \\right|"),
        _ => format!("{}({})", word(name, "operatorname"), arguments.join(", ")),
    })
}

/// A sum's or a product's sign, with its limits, for each binding.
fn big_operators(binder: &str, bindings: &[Binding]) -> Option<String> {
    let sign = match binder {
        "sum" => "\\sum",
        "product" => "\\prod",
        _ => return None,
    };
    let with_limits = |binding| Some(format!("{sign}{} ", limits(binding)?));
    bindings.iter().map(with_limits).collect()
}

fn limits(Binding { pattern, source }: &Binding) -> Option<String> {
    let (Pattern::Name(name), ExprKind::Range(low, high)) = (pattern, &source.kind) else {
        return None;
    };
    let name = word(&name.text, "mathit");
    let low = unbracketed(low)?;
    let high = unbracketed(high)?;
    Some(format!("_{{{name}={low}}}^{{{high}}}"))
}

/// A name. One of several letters is set with the command `face`.
fn word(name: &str, face: &str) -> String {
    if !name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return format!("\\text{{{}}}", name.replace('_', "\\_"));
    }
    if name.len() == 1 {
        return name.to_owned();
    }
    format!("\\{face}{{{name}}}")
}

/// For a place that holds its contents together by itself.
fn unbracketed(expr: &Expr) -> Option<String> {
    match &expr.kind {
        ExprKind::Group(inner) => typeset(inner),
        _ => typeset(expr),
    }
}

fn bracketed(expr: &Expr) -> Option<String> {
    Some(format!("\\left({}\\right)", typeset(expr)?))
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
            (
                "sum(k in 1..n: k)^2",
                r"{\left(\sum_{k=1}^{n} k\right)}^{2}",
            ),
            ("sqrt(5) / 2 >= 1", r"\frac{\sqrt{5}}{2} \ge 1"),
            ("let f(n) = n; f(2)", r"f(n) = n,\quad f(2)"),
            ("(-1)^(k + 1)", r"{\left(-1\right)}^{k + 1}"),
        ] {
            assert_eq!(formula(text).unwrap().join(" "), expected);
        }
        for text in ["7 mod 2", "let f = 2; f", "1 +"] {
            assert_eq!(formula(text), None);
        }
    }

    #[test]
    fn a_long_fraction_is_set_on_the_line_so_that_it_can_break() {
        let pieces = formula(&format!("({}1) / 6", "100 + ".repeat(12))).unwrap();
        assert_eq!(pieces[0], "(100 +");
        assert_eq!(pieces[12..], ["1) /", "6"]);
    }
}
