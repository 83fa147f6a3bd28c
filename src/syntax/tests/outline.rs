//! A tree as one line, with each node in angle brackets: `1 + 2x` is `<1 + <2 * x>>`.

use itertools::Itertools;

use crate::builtins::FamilyWord;
use crate::syntax::tree::*;

pub(super) fn statement(statement: &Statement) -> String {
    let rows = |table: &[Binding]| {
        if table.is_empty() {
            String::new()
        } else {
            format!(" for {}", bindings(table))
        }
    };
    match &statement.kind {
        StatementKind::Query { query, table } => format!("{}{}", expr(query), rows(table)),
        StatementKind::Assert { claim, table } => format!("assert {}{}", expr(claim), rows(table)),
        StatementKind::Let { name, value } => format!("let {} = {}", name.text, expr(value)),
        StatementKind::Function {
            name,
            parameters,
            body,
        } => {
            format!(
                "let {}({}) = {}",
                name.text,
                parameters.iter().join(", "),
                expr(body)
            )
        }
    }
}

fn expr(tree: &Expr) -> String {
    match &tree.kind {
        ExprKind::Number(number) => number.to_string(),
        ExprKind::Bool(truth) => format!("<{truth}>"),
        ExprKind::Text(text) => format!("'{text}'"),
        ExprKind::Name(name) => name.to_string(),
        ExprKind::Card(card) => format!("<card {card}>"),
        ExprKind::Group(inner) => format!("({})", expr(inner)),
        ExprKind::Tuple(parts) => format!("({})", joined(parts, ", ")),
        ExprKind::List(parts) => format!("[{}]", joined(parts, ", ")),
        ExprKind::Braces(elements) => format!("{{{}}}", elements.iter().map(element).join(", ")),
        ExprKind::Filter(one, test) => format!(
            "<filter {}: {}>",
            bindings(std::slice::from_ref(one)),
            expr(test)
        ),
        ExprKind::Comprehension(all, body) => format!("<each {}: {}>", bindings(all), expr(body)),
        ExprKind::Range(low, high) => format!("<{}..{}>", expr(low), expr(high)),
        ExprKind::Sum(first, rest) => chain(first, rest),
        ExprKind::Product(first, rest) => chain(first, rest),
        ExprKind::Compare(first, rest) => chain(first, rest),
        ExprKind::Negate(inner) => format!("<-{}>", expr(inner)),
        ExprKind::Power(base, exponent) => format!("<{}^{}>", expr(base), expr(exponent)),
        ExprKind::Factorial(inner) => format!("<{}!>", expr(inner)),
        ExprKind::DoubleFactorial(inner) => format!("<{}!!>", expr(inner)),
        ExprKind::Not(inner) => format!("<not {}>", expr(inner)),
        ExprKind::And(parts) => format!("<{}>", joined(parts, " and ")),
        ExprKind::Or(parts) => format!("<{}>", joined(parts, " or ")),
        ExprKind::Implies(premise, conclusion) => {
            format!("<{} implies {}>", expr(premise), expr(conclusion))
        }
        ExprKind::If {
            test,
            then,
            otherwise,
        } => node("if", [expr(test), expr(then), expr(otherwise)]),
        ExprKind::Index(list, index) => format!("<{}[{}]>", expr(list), expr(index)),
        ExprKind::Call(name, arguments) => format!("{}({})", name.text, joined(arguments, ", ")),
        ExprKind::Binder(name, all, body) => {
            format!("<{} over {}: {}>", name.text, bindings(all), expr(body))
        }
        ExprKind::Family(inner) => family(inner),
        ExprKind::Verb(inner) => verb(inner),
    }
}

fn joined(parts: &[Expr], joint: &str) -> String {
    parts.iter().map(expr).join(joint)
}

fn chain(first: &Expr, rest: &[(impl std::fmt::Debug, Expr)]) -> String {
    let links = rest.iter().map(|(operator, operand)| {
        let name = format!("{operator:?}");
        let signs = [
            ("Plus", "+"),
            ("Minus", "-"),
            ("Times", "*"),
            ("Over", "/"),
            ("Equal", "="),
        ];
        format!(
            "{} {}",
            signs
                .iter()
                .find(|(long, _)| *long == name)
                .map_or(&*name, |(_, sign)| sign),
            expr(operand)
        )
    });
    node(&expr(first), links)
}

/// Empty parts are left out.
fn node(head: &str, parts: impl IntoIterator<Item = String>) -> String {
    format!(
        "<{head} {}>",
        parts.into_iter().filter(|part| !part.is_empty()).join(" ")
    )
}

fn labelled<'e>(label: &str, parts: impl IntoIterator<Item = &'e Expr>) -> String {
    parts
        .into_iter()
        .map(|part| format!("{label}:{}", expr(part)))
        .join(" ")
}

fn element(element: &Element) -> String {
    let copies = element
        .copies
        .as_ref()
        .map(|(copies, likeness)| format!(": {} {likeness:?}", expr(copies)));
    expr(&element.item) + &copies.unwrap_or_default()
}

fn bindings(all: &[Binding]) -> String {
    all.iter()
        .map(|binding| format!("{} in {}", pattern(&binding.pattern), expr(&binding.source)))
        .join(", ")
}

fn pattern(tree: &Pattern) -> String {
    match tree {
        Pattern::Name(name) => name.text.to_string(),
        Pattern::Parts(parts, _) => format!("({})", parts.iter().map(pattern).join(", ")),
    }
}

fn family(family: &Family) -> String {
    let symmetry = family.symmetry.iter().map(|(symmetry, _)| match symmetry {
        Symmetry::Grid { width, height } => format!("grid:{}x{}", expr(width), expr(height)),
        Symmetry::Generated(generators) if generators.iter().all(|it| it.images().is_some()) => {
            labelled("generator", generators.iter().filter_map(|it| it.images()))
        }
        other => format!("{other:?}"),
    });
    let clauses = [
        labelled("where", &family.conditions),
        labelled("skip", &family.skip),
        labelled("limit", &family.limit),
    ];
    let (name, parts) = base(&family.base);
    node(name, parts.into_iter().chain(symmetry).chain(clauses))
}

pub(super) fn base(base: &Base) -> (&'static str, Vec<String>) {
    match base {
        Base::Given(given) => ("given", vec![expr(given)]),
        Base::Spelt { word, operands } => {
            let numbered = operands.iter().enumerate();
            let parts = numbered.map(|(position, part)| operand(label(*word, position), part));
            (word.name(), parts.collect())
        }
    }
}

/// What tells an optional operand from the others.
fn label(word: FamilyWord, position: usize) -> &'static str {
    use FamilyWord::*;
    match (word, position) {
        (Perm | Necklaces | Bracelets, 0) => "k",
        (Choose, 2) => "repeats",
        (Compositions | Partitions | Groups, 1) => "into",
        (Distribute, 1 | 3) => "alike",
        (Paths, 4) => "via",
        (Tours, 1) => "from",
        (Tours, 3) => "closed",
        (Place, 0) => "n",
        _ => "",
    }
}

fn operand(label: &str, operand: &Operand) -> String {
    match operand {
        Operand::Absent if label.is_empty() => "Anywhere".to_owned(),
        Operand::Absent | Operand::Flag(false) => String::new(),
        Operand::Flag(true) => label.to_owned(),
        Operand::Items(only) | Operand::Value(only) | Operand::Square(only) => match label {
            "" => expr(only),
            _ => labelled(label, [only]),
        },
        Operand::Word(word) => word.text.to_string(),
        Operand::Relation(relation) => format!("{relation:?}"),
        Operand::Bindings(all) => bindings(all),
        Operand::Squares(squares) => labelled(label, squares),
        Operand::Piece(mover) => piece(mover),
        Operand::Board(clauses) => board(clauses),
        Operand::Length(moves) => length(moves),
    }
}

fn piece(piece: &Piece) -> String {
    match piece {
        Piece::Named(name) => name.text.to_string(),
        Piece::Leaper(a, b) => labelled("leap", [a, b]),
        Piece::Steps(steps) => labelled("steps", [steps]),
    }
}

fn board(board: &Board) -> String {
    let extent = board.extent.iter().map(|extent| match extent {
        Extent::Plane(_) => "Plane".to_owned(),
        Extent::Sized { width, height } => format!("{}x{}", expr(width), expr(height)),
    });
    extent
        .chain(
            board
                .avoid
                .iter()
                .map(|squares| labelled("avoid", [squares])),
        )
        .join(" ")
}

fn length(length: &Length) -> String {
    match length {
        Length::Shortest => String::new(),
        Length::Exactly(moves) => labelled("in", [moves]),
        Length::Within(moves) => labelled("within", [moves]),
        Length::Any => "Any".to_owned(),
    }
}

fn verb(verb: &Verb) -> String {
    match verb {
        Verb::Count(family) => node("count", [expr(family)]),
        Verb::List(family) => node("list", [expr(family)]),
        Verb::Nth { position, family } => node("nth", [expr(position), expr(family)]),
        Verb::Rank { member, family } => node("rank", [expr(member), expr(family)]),
        Verb::Sample(Sample {
            manner,
            draws,
            family,
            seed,
        }) => node(
            match manner {
                Manner::Uniform => "sample",
                Manner::WithoutRepeats => "sample-without-repeats",
                Manner::ByChance => "draw",
            },
            [labelled("n", draws), expr(family), labelled("seed", seed)],
        ),
        Verb::Prob {
            family,
            event,
            given,
        } => node(
            "prob",
            [expr(family), expr(event), labelled("given", given)],
        ),
        Verb::By { family, key } => node("by", [expr(family), expr(key)]),
        Verb::ProbBy { family, key, given } => node(
            "prob-by",
            [expr(family), expr(key), labelled("given", given)],
        ),
        Verb::Mean { measure, family } => node("mean", [expr(measure), expr(family)]),
        Verb::Variance { measure, family } => node("variance", [expr(measure), expr(family)]),
        Verb::Distinct { measure, family } => node("distinct", [expr(measure), expr(family)]),
        Verb::Median { measure, family } => node("median", [expr(measure), expr(family)]),
        Verb::Stddev { measure, family } => node("stddev", [expr(measure), expr(family)]),
        Verb::Values { measure, family } => node("values", [expr(measure), expr(family)]),
        Verb::Coefficient { monomial, series } => node("coeff", [expr(monomial), expr(series)]),
        Verb::Expand { series, last } => node("expand", [expr(series), labelled("to", last)]),
        Verb::Check(query) => node("check", [expr(query)]),
        Verb::Explain(query) => node("explain", [expr(query)]),
        Verb::Using { query, .. } => node("using", [expr(query)]),
        Verb::Show(family) => node("show", [expr(family)]),
        Verb::Open(open) => {
            let names = open.names.iter().map(|open| &open.name.text).join(", ");
            node(
                &format!("{:?} for {names}", open.wanted),
                [expr(&open.query)],
            )
        }
        Verb::Trace(family) => node("trace", [expr(family)]),
    }
}
