//! The files in `cases/`, whose README gives their formats and sources.

use serde_json::Value;

use super::{command, files};

fn warns_as_said(warning: &Value, messages: &str) -> bool {
    match warning {
        Value::Bool(is_due) => messages.contains("warning") == *is_due,
        Value::String(text) => messages.contains(text),
        _ => true,
    }
}

#[test]
fn every_case_prints_its_answer() {
    let mut failures = Vec::new();
    for (file, text) in files("cases", "jsonl") {
        for case in text
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap())
        {
            let query = case["query"].as_str().unwrap();
            let ran = command(&[], query);
            let is_right = match case["error"].as_str() {
                // An error quotes the query, and that does not count as naming the cause.
                Some(cause) => {
                    ran.status == Some(1)
                        && ran.out.is_empty()
                        && ran.err.replace(query, "").contains(cause)
                }
                None if case["or_error"] == true && ran.status == Some(1) => ran.out.is_empty(),
                None => {
                    let is_as_printed = case.get("output").is_none_or(|output| *output == ran.out);
                    ran.status == Some(0)
                        && is_as_printed
                        && warns_as_said(&case["warning"], &ran.err)
                }
            };
            failures.extend((!is_right).then(|| format!("{file}: {case}\n    {ran:?}")));
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn every_script_of_assertions_holds() {
    for (file, script) in files("cases", "ways") {
        let ran = command(&[], &script);
        assert_eq!(ran.status, Some(0), "{file}:\n{}", ran.err);
    }
}
