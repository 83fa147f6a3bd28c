//! The syntax tree. Chains of one precedence are flat, so its depth is bounded by the nesting
//! limit.

use std::fmt;
use std::sync::Arc;

use crate::builtins::FamilyWord;
use crate::counting::number::Number;
use crate::diagnostic::Span;

/// A name as written, in NFC.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Name {
    pub text: Arc<str>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum StatementKind {
    /// `QUERY [for …]`
    Query {
        query: Expr,
        table: Vec<Binding>,
    },
    Let {
        name: Name,
        value: Expr,
    },
    Function {
        name: Name,
        parameters: Vec<Parameter>,
        body: Expr,
    },
    /// `assert EXPR [for …]`
    Assert {
        claim: Expr,
        table: Vec<Binding>,
    },
}

/// What stands for one argument in the definition of a function.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Parameter {
    /// `n`, or `n + 2`, which binds `n` to the argument less the shift.
    Named { name: Name, shift: Number },
    /// The `0` of `let a(0) = 1`, which takes that argument alone.
    Fixed(Number),
}

impl Parameter {
    pub fn name(&self) -> Option<&Name> {
        match self {
            Parameter::Named { name, .. } => Some(name),
            Parameter::Fixed(_) => None,
        }
    }

    pub fn fixed(&self) -> Option<&Number> {
        match self {
            Parameter::Named { .. } => None,
            Parameter::Fixed(number) => Some(number),
        }
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Parameter::Fixed(number) => write!(out, "{number}"),
            Parameter::Named { name, shift } if shift.is_zero() => write!(out, "{}", name.text),
            Parameter::Named { name, shift } => {
                let sign = if shift.is_negative() { '-' } else { '+' };
                write!(out, "{} {sign} {}", name.text, shift.abs())
            }
        }
    }
}

/// `PATTERN in SOURCE`. `a, b in S` is two bindings with one source each.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Binding {
    pub pattern: Pattern,
    pub source: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pattern {
    Name(Name),
    /// `(a, b)`, which may nest.
    Parts(Vec<Pattern>, Span),
}

impl Pattern {
    /// The names that it binds, in the order written.
    pub fn names(&self) -> Vec<&Name> {
        match self {
            Pattern::Name(name) => vec![name],
            Pattern::Parts(parts, _) => parts.iter().flat_map(Pattern::names).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ExprKind {
    Number(Number),
    Bool(bool),
    Text(Arc<str>),
    /// Any bare word: the user's name, an item, a square, a measure or a kind.
    Name(Arc<str>),
    /// `2C` to `9S`, where the letter is an unbound capital. `AC` and `TC` are names.
    Card(Arc<str>),
    /// `(x)`
    Group(Box<Expr>),
    /// `(x, y)`, with two parts or more.
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    Braces(Vec<Element>),
    /// `{x in S: TEST}`
    Filter(Box<Binding>, Box<Expr>),
    /// `[x in L, y in M: EXPR]`
    Comprehension(Vec<Binding>, Box<Expr>),
    Range(Box<Expr>, Box<Expr>),
    Sum(Box<Expr>, Vec<(Sign, Expr)>),
    /// An unwritten `*` is a `Product` of its own, since it binds tighter.
    Product(Box<Expr>, Vec<(Factor, Expr)>),
    Negate(Box<Expr>),
    Power(Box<Expr>, Box<Expr>),
    Factorial(Box<Expr>),
    DoubleFactorial(Box<Expr>),
    Compare(Box<Expr>, Vec<(Relation, Expr)>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Implies(Box<Expr>, Box<Expr>),
    If {
        test: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Index(Box<Expr>, Box<Expr>),
    Call(Name, Vec<Expr>),
    /// `all(x in L: EXPR)` and its like.
    Binder(Name, Vec<Binding>, Box<Expr>),
    Family(Box<Family>),
    Verb(Box<Verb>),
}

/// The operands of a `Sum`, a `Product` or a `Compare`, without their operators.
pub(crate) fn chain_operands<'e, Operator>(
    first: &'e Expr,
    others: &'e [(Operator, Expr)],
) -> impl Iterator<Item = &'e Expr> {
    std::iter::once(first).chain(others.iter().map(|(_, operand)| operand))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    Plus,
    Minus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Factor {
    Times,
    Over,
    Mod,
    Choose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
    Divides,
}

/// One element in braces: `red`, `red: 3`, `men: 4 distinct`. A reserved word there is a `Name`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Element {
    pub item: Expr,
    pub copies: Option<(Expr, Likeness)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Likeness {
    Unsaid,
    Identical,
    Distinct,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Family {
    pub base: Base,
    pub base_span: Span,
    pub symmetry: Option<(Symmetry, Span)>,
    /// One for each `where`.
    pub conditions: Vec<Expr>,
    pub skip: Option<Expr>,
    pub limit: Option<Expr>,
}

impl Family {
    /// A base with no clauses.
    pub fn plain(base: Base, base_span: Span) -> Family {
        Family {
            base,
            base_span,
            symmetry: None,
            conditions: Vec::new(),
            skip: None,
            limit: None,
        }
    }

    /// The family that an expression is, or else the one that it is taken to name.
    pub fn of(expr: Expr) -> Family {
        let span = expr.span;
        match expr.kind {
            ExprKind::Family(family) => *family,
            _ => Family::plain(Base::Given(expr), span),
        }
    }

    /// The inverse of [`Family::of`]: a given family with no clause is just what was given.
    pub fn into_expr(self, span: Span) -> Expr {
        let has_slice = self.skip.is_some() || self.limit.is_some();
        let has_clause = self.symmetry.is_some() || !self.conditions.is_empty() || has_slice;
        match self.base {
            Base::Given(given) if !has_clause => given,
            _ => Expr {
                kind: ExprKind::Family(Box::new(self)),
                span,
            },
        }
    }
}

/// What a family starts from, before its clauses.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Base {
    /// A name, call or bracketed family with at least one clause after it.
    Given(Expr),
    /// A family's word and what follows it. The word's rule in the parser says which operands it
    /// has, and in what order.
    Spelt {
        word: FamilyWord,
        operands: Vec<Operand>,
    },
}

impl Base {
    pub fn word(&self) -> Option<FamilyWord> {
        match self {
            Base::Given(_) => None,
            Base::Spelt { word, .. } => Some(*word),
        }
    }
}

/// One part of a base.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Operand {
    /// An optional part that is left out, or an end of a path that is `anywhere`.
    Absent,
    /// A collection or sum whose bare names a condition may use, as items, boxes or unknowns.
    Items(Expr),
    /// Any other argument, such as a size.
    Value(Expr),
    /// Whether optional words, such as `with repeats`, are there.
    Flag(bool),
    /// One of several built-in words, as the table spells it: the `queens` of `place 8 queens`.
    Word(Name),
    Relation(Relation),
    /// Names for the entries of each member.
    Bindings(Vec<Binding>),
    Square(Expr),
    Squares(Vec<Expr>),
    Piece(Piece),
    Board(Board),
    Length(Length),
}

impl Operand {
    /// The expression, if this is `Items` or a `Value`.
    pub fn argument(&self) -> Option<&Expr> {
        match self {
            Operand::Items(expr) | Operand::Value(expr) => Some(expr),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Symmetry {
    Rotation,
    Reflection,
    RotationAndReflection,
    /// `up to symmetry`, of a board.
    Board,
    CubeFaces,
    CubeEdges,
    CubeVertices,
    Grid {
        width: Expr,
        height: Expr,
    },
    Generated(Vec<Generator>),
    /// `relabeling`, alone or with a symmetry of the positions.
    Relabeling(Option<Box<Symmetry>>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Generator {
    /// A list of where each position goes.
    Images(Expr),
    Cycles(Vec<Cycle>),
}

impl Generator {
    pub fn images(&self) -> Option<&Expr> {
        match self {
            Generator::Images(list) => Some(list),
            Generator::Cycles(_) => None,
        }
    }
}

/// The positions of `(1 2 3)`.
pub(crate) type Cycle = Vec<Expr>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    /// One of `king knight rook bishop queen wazir lattice`, in lower case.
    Named(Name),
    Leaper(Expr, Expr),
    Steps(Expr),
}

/// The `on` and `avoid` clauses.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Board {
    pub extent: Option<Extent>,
    /// Squares, rectangles (a `Range`) or `Braces` of them.
    pub avoid: Vec<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Extent {
    Plane(Span),
    Sized { width: Expr, height: Expr },
}

/// How many moves a path has.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Length {
    #[default]
    Shortest,
    Exactly(Expr),
    Within(Expr),
    Any,
}

/// `sample` or `draw`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sample {
    pub manner: Manner,
    pub draws: Option<Expr>,
    pub family: Expr,
    pub seed: Option<Expr>,
}

/// How members are picked at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    Uniform,
    WithoutRepeats,
    /// `draw`: each with its chance under `prob`.
    ByChance,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Verb {
    Count(Expr),
    List(Expr),
    Nth {
        position: Expr,
        family: Expr,
    },
    Rank {
        member: Expr,
        family: Expr,
    },
    Sample(Sample),
    /// `prob F where A [given B]`. `event` is the last `where`, taken off `family`.
    Prob {
        family: Expr,
        event: Expr,
        given: Option<Expr>,
    },
    /// `F by EXPR`
    By {
        family: Expr,
        key: Expr,
    },
    /// `prob F [given B] by EXPR`. Every `where` stays on `family`.
    ProbBy {
        family: Expr,
        key: Expr,
        given: Option<Expr>,
    },
    Mean {
        measure: Expr,
        family: Expr,
    },
    Variance {
        measure: Expr,
        family: Expr,
    },
    Median {
        measure: Expr,
        family: Expr,
    },
    Stddev {
        measure: Expr,
        family: Expr,
    },
    Distinct {
        measure: Expr,
        family: Expr,
    },
    Values {
        measure: Expr,
        family: Expr,
    },
    /// `coeff MONOMIAL of SERIES`
    Coefficient {
        monomial: Expr,
        series: Expr,
    },
    /// `expand SERIES [to MONOMIAL]`
    Expand {
        series: Expr,
        last: Option<Expr>,
    },
    Check(Expr),
    Explain(Expr),
    /// `Q using METHOD`, which stands only inside `Explain`.
    Using {
        query: Expr,
        method: Name,
    },
    Show(Expr),
    Trace(Expr),
    /// The whole of a statement whose `for` leaves its names open.
    Open(OpenQuery),
}

/// `formula Q for n`, and its like.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OpenQuery {
    pub wanted: Wanted,
    /// It may start with `explain` or `show`.
    pub query: Expr,
    pub names: Vec<OpenName>,
    pub names_span: Span,
}

/// `n`, or `n in 3..`
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OpenName {
    pub name: Name,
    pub start: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// No form is named.
    Everything,
    Formula,
    Recurrence,
    Series,
    ExponentialSeries,
}
