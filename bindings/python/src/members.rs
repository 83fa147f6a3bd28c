//! The iterator over a family's members, which makes tuples of the runs that a [`Scout`] finds.
//!
//! Tails come again and again, so each is made into a tuple once. A member is then one
//! concatenation, which Python does as quickly as it copies a tuple.

use std::collections::{HashMap, VecDeque};
use std::mem;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use ways::embed::{Run, Tails};

use crate::scout::{Ending, Scout};
use crate::{errors, values};

/// The most entries in the tails that are kept as tuples.
const ROOM: usize = 1 << 19;

#[pyclass(module = "ways._native")]
pub(crate) struct Members {
    scout: Scout,
    /// What is left of the run in hand.
    ready: VecDeque<Py<PyAny>>,
    /// What is left of the batch in hand.
    runs: VecDeque<Run>,
    /// What comes after that batch, if it is the last.
    ending: Option<Ending>,
    tuples: TailTuples,
}

#[derive(Default)]
struct TailTuples {
    by_id: HashMap<u64, Vec<Py<PyTuple>>>,
    entries: usize,
}

#[pymethods]
impl Members {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        loop {
            if let Some(member) = self.ready.pop_front() {
                return Ok(Some(member));
            }
            if !self.runs.is_empty() {
                // After Ctrl-C the run is still in hand, so the loop can go on with no gap.
                self.take_run(py).inspect_err(|_| self.ready.clear())?;
            } else if let Some(ending) = &mut self.ending {
                return match mem::replace(ending, Ending::Finished) {
                    Ending::Finished => Ok(None),
                    Ending::Failed(error) => Err(errors::exception(py, error)),
                    Ending::Panicked => Err(PyRuntimeError::new_err("this is a bug in `ways`")),
                };
            } else {
                py.check_signals()?;
                let (batch, ending) = py.detach(|| self.scout.collect());
                self.runs = batch.into();
                self.ending = ending;
            }
        }
    }
}

impl Members {
    pub fn new(scout: Scout) -> Members {
        Members {
            scout,
            ready: VecDeque::new(),
            runs: VecDeque::new(),
            ending: None,
            tuples: TailTuples::default(),
        }
    }

    /// Makes the members of the next run ready.
    fn take_run(&mut self, py: Python<'_>) -> PyResult<()> {
        let Some(run) = self.runs.front() else {
            return Ok(());
        };
        let head = values::tuple(py, &run.head)?;
        match &run.tails {
            None => self.ready.push_back(head.into_any().unbind()),
            Some(tails) => {
                for tail in self.tuples.of(py, tails)? {
                    let member = head.as_sequence().concat(tail.bind(py).as_sequence())?;
                    self.ready.push_back(member.into_any().unbind());
                }
            }
        }
        self.runs.pop_front();
        Ok(())
    }
}

impl TailTuples {
    fn of(&mut self, py: Python<'_>, tails: &Tails) -> PyResult<&[Py<PyTuple>]> {
        if self.entries > ROOM {
            *self = TailTuples::default();
        }
        let tuples = self.by_id.entry(tails.id).or_default();
        if tuples.is_empty() {
            let convert = |tail: &Vec<_>| values::tuple(py, tail).map(Bound::unbind);
            *tuples = tails.lists.iter().map(convert).collect::<PyResult<_>>()?;
            self.entries += tails.entries;
        }
        Ok(tuples)
    }
}
