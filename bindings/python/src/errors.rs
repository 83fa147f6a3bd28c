//! The library's diagnostics as `ways.Diagnostic` and `ways.Error`.

use pyo3::prelude::*;
use ways::Diagnostic;

const MODULE: &str = "ways._errors";

pub(crate) fn diagnostics<'py>(
    py: Python<'py>,
    all: &[Diagnostic],
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let class = py.import(MODULE)?.getattr("Diagnostic")?;
    let convert = |one: &Diagnostic| {
        let message = one.message.as_str();
        let help = one.help.as_deref();
        class.call1((message, help, one.line, one.column, one.is_warning))
    };
    all.iter().map(convert).collect()
}

/// The exception to raise for an error.
pub(crate) fn exception(py: Python<'_>, error: Diagnostic) -> PyErr {
    let made = diagnostics(py, &[error])
        .and_then(|errors| py.import(MODULE)?.call_method1("Error", (errors,)));
    match made {
        Ok(exception) => PyErr::from_value(exception),
        Err(failure) => failure,
    }
}
