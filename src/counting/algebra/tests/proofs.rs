//! Whatever is proved of a random formula is compared with its plain values, far past the terms
//! that the proof used.

use crate::counting::algebra::{Condition, Expression, Named, Recurrent, Relation};
use crate::counting::number::{Number, Random};

const FORMULAS: u64 = 120;
const TERMS: usize = 36;

struct Generator(Random);

impl Generator {
    fn pick(&mut self, options: &[i64]) -> i64 {
        let place = self.0.below(&options.len().into());
        options[usize::try_from(place).unwrap()]
    }

    fn multiple(&mut self, name: &str, options: &[i64]) -> Expression {
        match self.pick(options) {
            0 => 0.into(),
            slope => Expression::from(slope) * Expression::name(name),
        }
    }

    fn size(&mut self) -> Expression {
        self.multiple("n", &[1, 1, 1, 2]) + self.pick(&[0, 0, 1, 3]).into()
    }

    /// The constant 9 puts a change of form past the first few terms.
    fn line(&mut self) -> Expression {
        let slopes = self.multiple("n", &[0, 0, 1]) + self.multiple("k", &[1, 1, 1, -1, 2]);
        slopes + self.pick(&[0, 0, 0, 1, -1, 9]).into()
    }

    fn factor(&mut self) -> Expression {
        let line = self.line();
        match self.pick(&[0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8]) {
            0 => Expression::binomial(self.size(), line),
            1 => Expression::binomial(line, self.line()),
            2 => Expression::from(self.pick(&[-1, 2, 3])).pow(line),
            3 => line.pow(self.pick(&[-1, 1, 2])),
            4 => line.factorial().pow(self.pick(&[-1, 1])),
            5 => Expression::call(Named::Min, vec![line, self.line()]),
            6 => Expression::call(Named::Mod, vec![line, 2.into()]),
            7 => Expression::call(Named::Fibonacci, vec![line]),
            _ => {
                let test = Condition::Compare(line, Relation::Equal, 9.into());
                Expression::choice(test, 5.into(), 1.into())
            }
        }
    }

    fn sum(&mut self) -> Expression {
        let body = Expression::product((0..self.pick(&[1, 2, 2])).map(|_| self.factor()));
        Expression::sum_over("k", self.pick(&[0, 0, 1]).into(), self.size(), body)
    }
}

#[test]
fn what_is_proved_of_a_random_sum_is_true() {
    let mut proved = 0;
    for seed in 0..FORMULAS {
        let sum = Generator(Random::seeded(&seed.into())).sum();
        let Some(sequence) = Recurrent::of(&sum, "n", 0).unwrap() else {
            continue;
        };
        proved += 1;
        let values = sum.values("n", 0, TERMS).unwrap();
        assert_eq!(sequence.terms(TERMS).unwrap(), values, "{sum}");
        if let Some(formula) = sequence.formula("n").unwrap() {
            for (n, value) in (0..).zip(&values).skip(formula.from as usize) {
                assert_eq!(formula.expression.at("n", n).unwrap(), *value, "{sum}");
            }
        }
    }
    assert!(proved >= FORMULAS / 3, "only {proved} sums were understood");
}

#[test]
fn sequences_that_differ_only_late_are_not_equal() {
    let n = || Expression::name("n");
    let read = |formula: &Expression| Recurrent::of(formula, "n", 0).unwrap().unwrap();
    let whole = Expression::from(2).pow(n());
    let row = Expression::binomial(n(), Expression::name("k"));
    let last = Expression::call(Named::Min, vec![n(), 60.into()]);
    let cut = Expression::sum_over("k", 0.into(), last, row);
    assert_eq!(read(&cut).first_difference(&read(&whole)), Ok(Some(61)));

    let late = n().factorial() + Expression::binomial(n(), 15.into());
    let difference = read(&late).first_difference(&read(&n().factorial()));
    assert_eq!(difference, Ok(Some(15)));
}

#[test]
fn a_formula_with_a_late_pole_is_declined() {
    let pole = (Expression::name("n") - 700.into()).pow(-1);
    assert!(Recurrent::of(&pole, "n", 0).unwrap().is_none());
    let after = Recurrent::of(&pole, "n", 701).unwrap().unwrap();
    assert_eq!(after.terms(1).unwrap(), [Number::ONE]);
}
