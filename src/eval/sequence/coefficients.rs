//! Reads `coeff x^K of E`, where K or an exponent in E is open.

use std::sync::Arc;

use super::reader::Reader;
use super::symbols::Symbols;
use crate::counting::algebra::{Expression, Recurrent};
use crate::counting::sequence::{Known, Size};
use crate::eval::written::bare;
use crate::syntax::tree::{Expr, ExprKind};

impl Reader {
    pub(super) fn coefficient(
        &mut self,
        monomial: &Expr,
        series: &Expr,
        symbols: &Symbols,
    ) -> Option<Known> {
        let (variable, power) = match &bare(monomial).kind {
            ExprKind::Power(base, exponent) => (bare(base), self.formula(exponent, symbols)?),
            _ => (bare(monomial), 1.into()),
        };
        let ExprKind::Name(variable) = &variable.kind else {
            return None;
        };
        let Ok(fixed) = symbols.scope.formal(series, [variable]) else {
            return self.binomial_theorem(variable, power, series, symbols);
        };
        let power = self.domain.growing(&power)?;
        let coefficients = Recurrent::of_coefficients(&fixed, variable).ok()??;
        let words = "The series meets a linear equation, which gives its coefficients a recurrence";
        self.domain.because("a generating function", words);
        Known::along(coefficients, power, &mut self.domain)
    }

    /// A coefficient of `(a + b * x)^M`.
    fn binomial_theorem(
        &mut self,
        variable: &Arc<str>,
        power: Expression,
        series: &Expr,
        symbols: &Symbols,
    ) -> Option<Known> {
        let ExprKind::Power(base, exponent) = &bare(series).kind else {
            return None;
        };
        let base = symbols.scope.formal(base, [variable]).ok()?;
        let base = Size::of(&base, variable).filter(|base| base.slope != 0 && base.offset != 0)?;
        let exponent = self.formula(exponent, symbols)?;
        self.domain.assume_at_least(&exponent, 0)?;
        let mut factors = vec![Expression::binomial(exponent.clone(), power.clone())];
        for (part, times) in [(base.offset, exponent - power.clone()), (base.slope, power)] {
            if part != 1 {
                factors.push(Expression::from(part).pow(times));
            }
        }
        let words = "Choose which of the factors give the variable";
        self.domain.because("the binomial theorem", words);
        Some(Known::Formula(Expression::product(factors)))
    }
}
