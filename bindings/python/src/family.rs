//! A handle on a family.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use ways::Canceller;

use crate::members::Members;
use crate::scout::Scout;
use crate::waiting::attempted;
use crate::{errors, values};

#[pyclass(frozen, module = "ways._native")]
pub(crate) struct Family(pub ways::Family);

#[pymethods]
impl Family {
    fn warnings<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        errors::diagnostics(py, self.0.warnings())
    }

    fn count<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let count = attempted(py, || self.apart().count())?;
        values::int(py, &count)
    }

    fn members(&self) -> PyResult<Members> {
        Ok(Members::new(Scout::start(&self.0)?))
    }

    fn nth<'py>(&self, position: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let py = position.py();
        let position = values::integer_of(position)?;
        let found = attempted(py, || self.apart().nth(position))?;
        found.map(|member| values::tuple(py, &member)).transpose()
    }

    fn rank<'py>(&self, member: &Bound<'py, PyList>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let py = member.py();
        let entries = values::values_of(member)?;
        let found = attempted(py, || self.apart().rank(&entries))?;
        found.map(|position| values::int(py, &position)).transpose()
    }

    fn sample<'py>(
        &self,
        py: Python<'py>,
        draws: usize,
        seed: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let seed = seed.as_ref().map(values::integer_of).transpose()?;
        let drawn = attempted(py, || self.apart().sample(draws, seed))?;
        let tuples = drawn.iter().map(|member| values::tuple(py, member));
        tuples.collect()
    }
}

impl Family {
    /// A copy for one call, so that Ctrl-C stops no work that other threads have asked for.
    fn apart(&self) -> ways::Family {
        self.0.with_canceller(Canceller::default())
    }
}
