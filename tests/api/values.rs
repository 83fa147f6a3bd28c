//! Runs whose results are typed values.

use ways::{Integer, Output, Session, Value};

fn list<T: Into<Value>>(entries: impl IntoIterator<Item = T>) -> Value {
    Value::List(entries.into_iter().map(Into::into).collect())
}

#[track_caller]
fn value_of(query: &str) -> Value {
    let mut outcome = Session::new().evaluate(query);
    assert!(outcome.is_ok(), "{outcome:?}");
    outcome.outputs.pop().unwrap()
}

#[test]
fn each_sort_of_result_has_its_type() {
    for (query, expected) in [
        ("perm 4", 24.into()),
        ("prob dice 2d6 where sum = 7", Value::ratio(6, 36).unwrap()),
        ("1 < 2", Value::Bool(true)),
        ("\"12\"", "12".into()),
        ("[[1], [2, 3]]", list([list([1]), list([2, 3])])),
        ("{red: 2, blue: 1}", list(["red", "red", "blue"])),
        ("list 1..2", list([1, 2])),
        ("nth 2 of perm {\"a b\", c}", list(["c", "a b"])),
        ("list perm 2", list([list([1, 2]), list([2, 1])])),
        ("list perm 2 where first = 9", Value::List(Vec::new())),
        ("sample paths rook a1 -> a2", list(["a1", "a2"])),
        ("nth 2 of groups 2", list([list([1]), list([2])])),
        ("check perm 3", "counted 6, listed 6: they agree".into()),
    ] {
        assert_eq!(value_of(query), expected, "{query}");
    }
}

#[test]
fn a_table_has_headings_and_typed_cells() {
    let Value::Table(table) = value_of("nth 1 of perm n for n in 1..2") else {
        panic!("expected a table");
    };
    assert_eq!(table.headings[0], "n");
    assert_eq!(
        table.rows,
        [[1.into(), list([1])], [2.into(), list([1, 2])]]
    );
}

#[test]
fn large_numbers_are_exact() {
    let Value::Fraction(fraction) = value_of("-2^70 / 6") else {
        panic!("expected a fraction");
    };
    let numerator = fraction.numerator();
    assert_eq!(numerator, Integer::from(-(1_i128 << 69)));
    assert_eq!(numerator.to_i64(), None);
    assert_eq!(fraction.denominator().to_i64(), Some(3));
    let bytes = numerator.to_signed_bytes_le();
    assert_eq!(Integer::from_signed_bytes_le(&bytes), numerator);
    assert_eq!(Value::ratio(4, -2), Some(Value::from(-2)));
    assert_eq!(Value::ratio(1, 0), None);
}

#[test]
fn an_error_keeps_the_values_and_warnings_before_it() {
    let outcome = Session::new().evaluate("choose 2 of 2 * 3\n1/(2 - n) for n in 1..3");
    assert_eq!(outcome.outputs, [Value::from(15)]);
    assert!(outcome.diagnostics[0].is_warning);
    assert_eq!(outcome.diagnostics[1].line, 2);
}

#[test]
fn a_collection_too_large_to_write_out_is_an_error() {
    for query in ["1..10^15", "[1..10^15]"] {
        let outcome = Session::new().evaluate(query);
        assert!(
            outcome.diagnostics[0].message.contains("limit"),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_name_takes_a_value_without_quoting() {
    let mut session = Session::new();
    let people = list(["say \"hi\"", "it's"]);
    session.set("people", people.clone()).unwrap();
    assert_eq!(session.evaluate("people").outputs, [people]);
    assert_eq!(
        session.run("perm people").outputs,
        [Output::Value("2".into())]
    );
}

#[test]
fn a_bad_name_or_value_is_refused() {
    let mut session = Session::new();
    for name in ["", "2x", "where", "a b", " a", "f(x)", "a = 1; let b"] {
        assert!(session.set(name, 1.into()).is_err(), "{name}");
    }
    let deep = (0..2000).fold(Value::from(1), |inner, _| list([inner]));
    assert!(session.set("deep", deep).is_err());
}

#[test]
fn an_irrational_number_gives_its_terms() {
    let Value::Surd(golden) = value_of("(1 + sqrt(5)) / 2") else {
        panic!("it is irrational");
    };
    let half = Value::ratio(1, 2).unwrap();
    assert_eq!(golden.terms(), [(1.into(), half.clone()), (5.into(), half)]);
    assert_eq!(golden.to_string(), "(1 + sqrt(5)) / 2");
    assert_eq!(value_of("sqrt(2) * sqrt(8)"), 4.into());
}
