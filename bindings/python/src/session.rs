//! A session: names, limits, and the running of text.

use std::time::Duration;

use pyo3::prelude::*;
use ways::Limits;

use crate::family::Family;
use crate::waiting::{attempted, heed_signals, released};
use crate::{errors, values};

/// The outputs of a run, and its diagnostics.
type Ran<'py, T> = (Vec<T>, Vec<Bound<'py, PyAny>>);

#[pyclass(module = "ways._native")]
pub(crate) struct Session(ways::Session);

#[pymethods]
impl Session {
    /// A limit that is `None` keeps its default.
    #[new]
    fn new(
        time: Option<Duration>,
        memory_bytes: Option<u64>,
        digits: Option<u64>,
        depth: Option<usize>,
    ) -> Session {
        let mut limits = Limits::default();
        limits.time = time;
        limits.memory_bytes = memory_bytes.unwrap_or(limits.memory_bytes);
        limits.digits = digits.unwrap_or(limits.digits);
        limits.depth = depth.unwrap_or(limits.depth);
        let mut session = ways::Session::new();
        session.set_limits(limits);
        session.while_waiting(heed_signals);
        Session(session)
    }

    fn evaluate<'py>(
        &mut self,
        py: Python<'py>,
        text: &str,
    ) -> PyResult<Ran<'py, Bound<'py, PyAny>>> {
        let outcome = released(py, || self.0.evaluate(text))?;
        let results = outcome.outputs.iter();
        let results = results.map(|value| values::result(py, value));
        let results = results.collect::<PyResult<_>>()?;
        Ok((results, errors::diagnostics(py, &outcome.diagnostics)?))
    }

    fn html<'py>(&mut self, py: Python<'py>, text: &str) -> PyResult<Ran<'py, String>> {
        let outcome = released(py, || ways::embed::html(&mut self.0, text))?;
        let diagnostics = errors::diagnostics(py, &outcome.diagnostics)?;
        Ok((outcome.outputs, diagnostics))
    }

    fn copy(&self) -> Session {
        Session(self.0.clone())
    }

    fn bind(&mut self, py: Python<'_>, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let value = values::value_of(value)?;
        attempted(py, || self.0.set(name, value))
    }

    fn family(&self, py: Python<'_>, text: &str) -> PyResult<Family> {
        attempted(py, || self.0.family(text)).map(Family)
    }
}
