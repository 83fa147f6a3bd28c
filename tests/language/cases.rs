//! The files in `cases/`, whose README gives their formats and sources.

use serde_json::Value;

use super::{command, files};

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
                None => ran.status == Some(0) && case["output"] == ran.out,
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
