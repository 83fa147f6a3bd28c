//! Shortest paths on the plane, and the reflection principle, on symbols.

use super::domain::Domain;
use super::known::Known;
use super::question::{Base, OpenQuestion};
use crate::counting::algebra::{Condition, Expression, Relation};
use crate::counting::board::Gait;
use crate::counting::measure::{Op, Reduce, Term, Test, Variable};

pub(super) fn prove(question: &OpenQuestion, domain: &mut Domain) -> Option<Known> {
    let Base::Paths { gait, from, to } = &question.base else {
        return None;
    };
    if !question.is_plain_count() {
        return None;
    }
    let [across, up] = [0, 1].map(|axis| to[axis].clone() - from[axis].clone());
    domain.assume_at_least(&across, 0)?;
    domain.assume_at_least(&up, 0)?;
    let formula = match gait {
        Gait::King if question.is_unconditional() => king(across, up, domain)?,
        Gait::King => return None,
        Gait::Lattice | Gait::Wazir => staircases(question, from, [across, up], domain)?,
    };
    Some(Known::Formula(formula))
}

/// Every move advances along the longer side. With s moves back along the other, there are
/// `near + s` forward.
fn king(across: Expression, up: Expression, domain: &mut Domain) -> Option<Expression> {
    let (far, near) = match domain.settle_at_most(&up, &across)? {
        true => (across, up),
        false => (up, across),
    };
    let index = Expression::fresh_name(&[&far, &near]);
    let back = Expression::name(&index);
    let sideways = back.clone() * 2.into() + near;
    let ways = Expression::binomial(far.clone(), sideways.clone());
    let formula = Expression::sum_over(
        &index,
        0.into(),
        far,
        ways * Expression::binomial(sideways, back),
    );
    let words = "Every move advances along the longer side. Choose which moves also go sideways, \
                 and which of those go back";
    domain.because("cases", format!("{words}: {formula}"));
    Some(formula)
}

/// The paths of steps right and up, which may have to stay on one side of a diagonal.
fn staircases(
    question: &OpenQuestion,
    from: &[Expression; 2],
    distances: [Expression; 2],
    domain: &mut Domain,
) -> Option<Expression> {
    let [across, up] = distances;
    let moves = across.clone() + up.clone();
    let all = Expression::binomial(moves.clone(), up.clone());
    domain.because(
        "combinations",
        format!("Choose which of the moves go up: {all}"),
    );
    if question.is_unconditional() {
        return Some(all);
    }
    let margin = half_plane(question)?;
    let (towards, away) = match (margin.x, margin.y) {
        (1, -1) => (up, across),
        (-1, 1) => (across, up),
        _ => return None,
    };
    let [x, y] = from.clone();
    let room = x * margin.x.into() + y * margin.y.into() + margin.rest.into();
    domain.assume_at_least(&room, 0)?;
    let crossing = Expression::binomial(moves, towards.clone() - room.clone() - 1.into());
    let words = "Reflect a path that crosses the line, from its first square beyond it. That \
                 matches those paths with all the paths to the mirror image of the end";
    domain.because("the reflection principle", format!("{words}: {crossing}"));
    let furthest = away + room;
    Some(match domain.settle_at_most(&towards, &furthest) {
        Some(true) => all - crossing,
        Some(false) => 0.into(),
        None => {
            let ends_inside = Condition::Compare(towards, Relation::AtMost, furthest);
            Expression::choice(ends_inside, all - crossing, 0.into())
        }
    })
}

/// A whole number for each square (x, y).
#[derive(Clone, Copy, Default)]
struct Margin {
    x: i64,
    y: i64,
    rest: i64,
}

impl Margin {
    fn plus(self, times: i64, other: Margin) -> Option<Margin> {
        let add = |own: i64, other: i64| own.checked_add(other.checked_mul(times)?);
        Some(Margin {
            x: add(self.x, other.x)?,
            y: add(self.y, other.y)?,
            rest: add(self.rest, other.rest)?,
        })
    }
}

/// What must not be negative on any square, if the condition is `all((x, y) in it: A <= B)`.
fn half_plane(question: &OpenQuestion) -> Option<Margin> {
    let Term::Apply(Op::Reduce(Reduce::All), lists) = &question.condition else {
        return None;
    };
    let [Term::Map(sources, body)] = &lists[..] else {
        return None;
    };
    let ([(square, Term::Entries(_))], Term::Apply(Op::Test(test), sides)) =
        (&sources[..], &**body)
    else {
        return None;
    };
    let least = match test {
        Test::AtMost => 0,
        Test::Less => 1,
        _ => return None,
    };
    let [lower, upper] = &sides[..] else {
        return None;
    };
    let mut margin = margin_of(upper, square)?.plus(-1, margin_of(lower, square)?)?;
    margin.rest = margin.rest.checked_sub(least)?;
    Some(margin)
}

fn margin_of(term: &Term, square: &Variable) -> Option<Margin> {
    let zero = Margin::default();
    let Term::Apply(op, parts) = term else {
        let rest = term.constant()?.to_i128()?.try_into().ok()?;
        return Some(Margin { rest, ..zero });
    };
    match (op, &parts[..]) {
        (Op::Part { part, parts: 2 }, [Term::Var(whole)]) if whole == square => Some(match part {
            0 => Margin { x: 1, ..zero },
            _ => Margin { y: 1, ..zero },
        }),
        (Op::Negate, [inner]) => zero.plus(-1, margin_of(inner, square)?),
        (Op::Add, _) => parts
            .iter()
            .try_fold(zero, |sum, part| sum.plus(1, margin_of(part, square)?)),
        _ => None,
    }
}
