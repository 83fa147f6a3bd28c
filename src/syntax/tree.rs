//! The syntax tree. Chains of one precedence are flat, so its depth is bounded by the nesting limit.

use std::sync::Arc;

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
        parameters: Vec<Name>,
        body: Expr,
    },
    /// `assert EXPR [for …]`
    Assert {
        claim: Expr,
        table: Vec<Binding>,
    },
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

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Base {
    /// A name, call or bracketed family with at least one clause after it.
    Given(Expr),
    Perm {
        size: Option<Expr>,
        items: Expr,
    },
    Choose {
        size: Expr,
        items: Expr,
        with_repeats: bool,
    },
    Subsets {
        items: Expr,
    },
    Words {
        size: Expr,
        items: Expr,
    },
    Dice {
        dice: Expr,
        sides: Expr,
    },
    Coins {
        coins: Expr,
    },
    Functions {
        from: Expr,
        to: Expr,
    },
    /// `necklaces`, or `bracelets` if it flips.
    Necklaces {
        size: Option<Expr>,
        items: Expr,
        flips: bool,
    },
    Numbers {
        range: Expr,
    },
    Tuples {
        bindings: Vec<Binding>,
    },
    /// The relation is `Equal`, `AtMost` or `Less`.
    Solutions {
        left: Expr,
        relation: Relation,
        right: Expr,
    },
    Compositions {
        total: Expr,
        parts: Option<Expr>,
    },
    Partitions {
        total: Expr,
        parts: Option<Expr>,
    },
    Distribute {
        items: Expr,
        identical_items: bool,
        boxes: Expr,
        identical_boxes: bool,
    },
    Groups {
        items: Expr,
        into: Option<Expr>,
    },
    Paths {
        piece: Piece,
        from: End,
        to: End,
        board: Board,
        via: Vec<Expr>,
        length: Length,
    },
    Tours {
        piece: Piece,
        from: Option<Expr>,
        board: Board,
        closed: bool,
    },
    /// `pieces` is one of `queens rooks bishops knights kings stones`, in lower case.
    Place {
        number: Option<Expr>,
        pieces: Name,
        board: Board,
    },
    Tilings {
        board: Board,
    },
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
    Generated(Vec<Expr>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    /// One of `king knight rook bishop queen wazir lattice`, in lower case.
    Named(Name),
    Leaper(Expr, Expr),
    Steps(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum End {
    Square(Expr),
    Anywhere(Span),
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

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Length {
    Shortest,
    Exactly(Expr),
    Within(Expr),
    Any,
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
    Sample {
        draws: Option<Expr>,
        family: Expr,
        seed: Option<Expr>,
    },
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
    Distinct {
        measure: Expr,
        family: Expr,
    },
    Check(Expr),
    Explain(Expr),
    Show(Expr),
    Trace(Expr),
}
