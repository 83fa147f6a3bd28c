//! The method that `explain Q using METHOD` asks for.

use itertools::Itertools;

use super::stop::{Result, refuse};
use crate::counting::explanation::{METHODS, Method};
use crate::diagnostic::Problem;
use crate::syntax::tree::Name;

pub(super) fn method_named(words: &Name) -> Result<&'static Method> {
    if let Some(method) = Method::spelt(&words.text) {
        return Ok(method);
    }
    let known = METHODS.iter().map(|method| method.spelling).join(", ");
    let problem = Problem::error(words.span, format!("`{}` is not a method", words.text));
    refuse(problem.with_help(format!("the methods are: {known}")))
}
