//! A family whose sizes are formulas, under a condition.

use std::sync::Arc;

use super::bound::Bound;
use crate::counting::algebra::Expression;
use crate::counting::board::{Gait, Piece};
use crate::counting::family::Family;
use crate::counting::measure::{Op, Reduce, Term, Variable};
use crate::counting::number::Number;
use crate::counting::symmetry::Group;
use crate::counting::value::{Collection, Value};

/// The sum of something over the members that meet a condition.
///
/// An open name occurs only in the formulas of the base, and as a variable of `symbols`. The one
/// exception is the collection that `onto`, `fixed` and `cycletype` are given, which stands for the
/// base's items and must not be read where those are open.
#[derive(Clone)]
pub(crate) struct OpenQuestion<'a> {
    pub base: Base,
    /// It moves the positions of the entries, and nothing else.
    pub symmetry: Option<Arc<Group>>,
    pub condition: Term,
    pub summand: Summand,
    /// What the variables that are free in the terms stand for.
    pub symbols: Vec<(Variable, Expression)>,
    /// The family at some one size, if its members weigh unequally in this sum.
    pub weights: Option<Family>,
    /// The sum at one value of the first open name, by the ordinary engine.
    pub count_at: &'a dyn Fn(i64) -> Option<Number>,
}

/// What each member adds.
#[derive(Clone)]
pub(crate) enum Summand {
    One,
    Key(Term),
    Square(Term),
}

impl Summand {
    pub fn key(&self) -> Option<&Term> {
        match self {
            Summand::One => None,
            Summand::Key(key) | Summand::Square(key) => Some(key),
        }
    }

    /// The power of the key that it is.
    pub fn power(&self) -> usize {
        match self {
            Summand::One => 0,
            Summand::Key(_) => 1,
            Summand::Square(_) => 2,
        }
    }
}

/// A family before its clauses.
#[derive(Clone)]
pub(crate) enum Base {
    Words {
        length: Expression,
        items: Items,
    },
    /// With no length, the orders of all the items.
    Orders {
        length: Option<Expression>,
        items: Items,
    },
    /// With no size, the subsets.
    Selections {
        size: Option<Expression>,
        items: Items,
        with_repeats: bool,
    },
    /// The source of each entry.
    Tuples(Vec<Term>),
    Solutions {
        coefficients: Vec<i64>,
        total: Expression,
        at_most: bool,
    },
    /// Identical items in named boxes, whose number is open.
    Shares {
        total: Expression,
        boxes: Expression,
    },
    Compositions {
        total: Expression,
        parts: Option<Expression>,
    },
    /// With `allows_zero`, identical items in identical boxes.
    Partitions {
        total: Expression,
        parts: Option<Expression>,
        allows_zero: bool,
    },
    /// Different items in boxes.
    Distributions {
        items: Items,
        boxes: Expression,
        are_named: bool,
    },
    Groups {
        items: Items,
        groups: Option<Expression>,
    },
    /// The shortest paths on the whole plane.
    Paths {
        gait: Gait,
        from: [Expression; 2],
        to: [Expression; 2],
    },
    /// So many pieces on a board with no holes.
    Pieces {
        piece: Piece,
        number: Expression,
        sides: [Expression; 2],
    },
    /// A family that knows for itself what law its count obeys, when it has no condition.
    Bounded(Bound),
    /// A family whose count is this formula, for this reason, when it has no further condition.
    Known {
        formula: Expression,
        method: &'static str,
        words: &'static str,
    },
}

/// What a family draws from.
#[derive(Clone)]
pub(crate) enum Items {
    Fixed(Arc<Collection>),
    /// The integers from one to the other. The domain has given up the values that make the number
    /// of them negative.
    Range(Expression, Expression),
    /// How many copies there are of each of some items.
    Copies(Vec<Expression>),
}

impl Items {
    /// How many there are, if no two are alike.
    pub fn number(&self) -> Option<Expression> {
        match self {
            Items::Fixed(items) if items.has_copies() => None,
            Items::Fixed(items) => Some(items.size().into()),
            Items::Range(first, last) => Some(last.clone() - first.clone() + 1.into()),
            Items::Copies(_) => None,
        }
    }

    /// How many different ones there are.
    pub fn different(&self) -> Option<Expression> {
        match self {
            Items::Fixed(items) => Some(Number::from(items.different()).into()),
            _ => self.number(),
        }
    }
}

impl Base {
    /// Whether a formula is sure to be an integer wherever its names are.
    pub fn is_whole(formula: &Expression) -> bool {
        match formula {
            Expression::Number(number) => number.is_integer(),
            Expression::Name(_) => true,
            Expression::Sum(parts) | Expression::Product(parts) => parts.iter().all(Base::is_whole),
            _ => false,
        }
    }

    /// The number of entries, where the base says.
    pub fn length(&self) -> Option<Expression> {
        match self {
            Base::Words { length, .. } => Some(length.clone()),
            Base::Orders { length, items } => length.clone().or_else(|| items.number()),
            Base::Selections { size, .. } => size.clone(),
            Base::Compositions { parts, .. } | Base::Partitions { parts, .. } => parts.clone(),
            Base::Shares { boxes, .. } | Base::Distributions { boxes, .. } => Some(boxes.clone()),
            Base::Groups { groups, .. } => groups.clone(),
            Base::Tuples(sources) => Some(Number::from(sources.len()).into()),
            Base::Solutions { coefficients, .. } => Some(Number::from(coefficients.len()).into()),
            Base::Paths { .. } | Base::Pieces { .. } | Base::Bounded(_) | Base::Known { .. } => {
                None
            }
        }
    }
}

impl OpenQuestion<'_> {
    pub(super) fn is_unconditional(&self) -> bool {
        self.condition == Term::TRUE
    }

    /// Whether each member adds just 1.
    pub(super) fn is_plain_count(&self) -> bool {
        self.summand.key().is_none() && self.weights.is_none()
    }

    /// What a variable stands for, if it is a symbol.
    pub(super) fn symbol(&self, variable: &Variable) -> Option<&Expression> {
        let mut symbols = self.symbols.iter();
        symbols.find_map(|(own, formula)| (own == variable).then_some(formula))
    }

    /// A term that is the same for every member, as a formula.
    pub(super) fn formula_of(&self, term: &Term) -> Option<Expression> {
        let (op, parts) = match term {
            Term::Const(Value::Number(number)) => return Some(number.clone().into()),
            Term::Var(variable) => return self.symbol(variable).cloned(),
            _ if term.is_of_entries(Reduce::Size) => return self.base.length(),
            Term::Apply(op, parts) => (op, parts),
            _ => return None,
        };
        let parts = parts.iter().map(|part| self.formula_of(part));
        let parts: Vec<Expression> = parts.collect::<Option<_>>()?;
        match (op, &parts[..]) {
            (Op::Add, _) => Some(Expression::sum(parts)),
            (Op::Multiply, _) => Some(Expression::product(parts)),
            (Op::Negate, [inner]) => Some(-inner.clone()),
            _ => None,
        }
    }
}
