//! The iterator over a family's members, which makes tuples of what a [`Scout`] finds.

use std::{mem, vec};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::scout::{Change, Ending, Scout};
use crate::{errors, values};

#[pyclass(module = "ways._native")]
pub(crate) struct Members {
    scout: Scout,
    /// What is left of the batch in hand.
    changes: vec::IntoIter<Change>,
    entries: vec::IntoIter<Py<PyAny>>,
    /// What comes after that batch, if it is the last.
    ending: Option<Ending>,
    /// The entries of the member last given.
    member: Vec<Py<PyAny>>,
}

#[pymethods]
impl Members {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        loop {
            if let Some(Change { kept, added }) = self.changes.next() {
                self.member.truncate(kept);
                self.member.extend(self.entries.by_ref().take(added));
                return PyTuple::new(py, &self.member).map(Some);
            }
            if let Some(ending) = &mut self.ending {
                return match mem::replace(ending, Ending::Finished) {
                    Ending::Finished => Ok(None),
                    Ending::Failed(error) => Err(errors::exception(py, error)),
                    Ending::Panicked => Err(PyRuntimeError::new_err("this is a bug in `ways`")),
                };
            }
            py.check_signals()?;
            self.fetch(py)?;
        }
    }
}

impl Members {
    pub fn new(scout: Scout) -> Members {
        Members {
            scout,
            changes: vec::IntoIter::default(),
            entries: vec::IntoIter::default(),
            ending: None,
            member: Vec::new(),
        }
    }

    /// Takes the next batch in hand.
    fn fetch(&mut self, py: Python<'_>) -> PyResult<()> {
        let (batch, ending) = py.detach(|| self.scout.collect());
        // If this batch is lost to an exception, the changes that follow it mean nothing.
        self.ending = Some(Ending::Finished);
        let convert = |entry| values::entry(py, entry).map(Bound::unbind);
        let entries: Vec<_> = batch.entries.iter().map(convert).collect::<PyResult<_>>()?;
        self.entries = entries.into_iter();
        self.changes = batch.changes.into_iter();
        self.ending = ending;
        Ok(())
    }
}
