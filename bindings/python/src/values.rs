//! The way between the library's values and Python's.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyZeroDivisionError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBool, PyBytes, PyInt, PyList, PyString, PyTuple};
use ways::{Formula, Integer, Surd, Table, Value};

/// A statement's result. Only the outermost list is a `list`, so that members can be hashed.
pub(crate) fn result<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::List(entries) => all(py, entries)?.into_bound_py_any(py),
        _ => entry(py, value),
    }
}

/// A value inside a list, a member or a row.
pub(crate) fn entry<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Integer(whole) => int(py, whole),
        Value::Text(text) => (&**text).into_bound_py_any(py),
        Value::Bool(truth) => truth.into_bound_py_any(py),
        Value::List(entries) => Ok(tuple(py, entries)?.into_any()),
        Value::Fraction(fraction) => {
            let numerator = int(py, &fraction.numerator())?;
            let denominator = int(py, &fraction.denominator())?;
            let fractions = py.import("fractions")?;
            fractions.call_method1("Fraction", (numerator, denominator))
        }
        Value::Surd(root) => surd(py, root),
        Value::Formula(found) => formula(py, found),
        Value::Table(rows) => table(py, rows),
        _ => Err(PyTypeError::new_err("Python has no type for this result")),
    }
}

pub(crate) fn tuple<'py>(py: Python<'py>, entries: &[Value]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, all(py, entries)?)
}

fn all<'py>(py: Python<'py>, values: &[Value]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    // A listing can have millions of members.
    py.check_signals()?;
    values.iter().map(|value| entry(py, value)).collect()
}

fn table<'py>(py: Python<'py>, table: &Table) -> PyResult<Bound<'py, PyAny>> {
    let rows = table.rows.iter().map(|row| tuple(py, row));
    let rows = rows.collect::<PyResult<Vec<_>>>()?;
    let classes = py.import("ways._values")?;
    classes.call_method1("Table", (rows, &table.headings))
}

fn surd<'py>(py: Python<'py>, surd: &Surd) -> PyResult<Bound<'py, PyAny>> {
    let as_pair = |(radicand, multiple)| Value::List(vec![Value::Integer(radicand), multiple]);
    let terms: Vec<_> = surd.terms().into_iter().map(as_pair).collect();
    let classes = py.import("ways._exact")?;
    classes.call_method1("Surd", (surd.to_string(), tuple(py, &terms)?))
}

fn formula<'py>(py: Python<'py>, found: &Formula) -> PyResult<Bound<'py, PyAny>> {
    let status = if found.is_proved { "proved" } else { "guessed" };
    let names = PyTuple::new(py, &found.names)?;
    let classes = py.import("ways._exact")?;
    classes.call_method1("Formula", (found.text.as_str(), status, found.from, names))
}

/// A large number goes by its bytes, since Python reads digits in quadratic time, or not at all.
pub(crate) fn int<'py>(py: Python<'py>, whole: &Integer) -> PyResult<Bound<'py, PyAny>> {
    if let Some(small) = whole.to_i64() {
        return small.into_bound_py_any(py);
    }
    let bytes = PyBytes::new(py, &whole.to_signed_bytes_le());
    let signed = [("signed", true)].into_py_dict(py)?;
    let class = py.get_type::<PyInt>();
    class.call_method("from_bytes", (bytes, "little"), Some(&signed))
}

/// The inverse of [`int`].
pub(crate) fn integer_of(number: &Bound<'_, PyAny>) -> PyResult<Integer> {
    if let Ok(small) = number.extract::<i64>() {
        return Ok(small.into());
    }
    let bits: usize = number.call_method0("bit_length")?.extract()?;
    let signed = [("signed", true)].into_py_dict(number.py())?;
    let bytes = number.call_method("to_bytes", (bits / 8 + 1, "little"), Some(&signed))?;
    let bytes = bytes.cast::<PyBytes>()?;
    Ok(Integer::from_signed_bytes_le(bytes.as_bytes()))
}

/// Takes what `ways._values.plain` gives: a `bool`, a `str`, a `list`, an `int` or a `Fraction`.
pub(crate) fn value_of(object: &Bound<'_, PyAny>) -> PyResult<Value> {
    if let Ok(truth) = object.cast::<PyBool>() {
        return Ok(Value::Bool(truth.is_true()));
    }
    if let Ok(text) = object.cast::<PyString>() {
        return Ok(text.to_str()?.into());
    }
    if let Ok(list) = object.cast::<PyList>() {
        return values_of(list).map(Value::List);
    }
    let numerator = integer_of(&object.getattr("numerator")?)?;
    let denominator = integer_of(&object.getattr("denominator")?)?;
    let ratio = Value::ratio(numerator, denominator);
    ratio.ok_or_else(|| PyZeroDivisionError::new_err("a fraction's denominator is 0"))
}

pub(crate) fn values_of(list: &Bound<'_, PyList>) -> PyResult<Vec<Value>> {
    list.iter().map(|entry| value_of(&entry)).collect()
}
