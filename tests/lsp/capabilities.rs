//! An editor gets what it has declared that it can take, and no more.

use serde_json::{Value, json};

use crate::client::{Client, FILE, at, each, range};

/// Gives the server's capabilities too.
fn editing(text: &str, able_to: Value) -> (Client, Value) {
    let (mut client, offered) = Client::able_to(json!({"textDocument": able_to}));
    client.open(FILE, text);
    (client, offered)
}

#[test]
fn quick_fixes_are_for_an_editor_that_takes_code_actions() {
    let here = json!({"range": range(0, 0, 0), "context": {"diagnostics": []}});
    let kinds = json!({"codeActionKind": {"valueSet": ["quickfix"]}});

    let (mut unable, offered) = editing("prem 5", json!({}));
    assert_eq!(offered["codeActionProvider"], false);
    assert_eq!(unable.about("codeAction", here.clone()), json!([]));

    for (prefers, marked) in [(false, Value::Null), (true, json!(true))] {
        let actions = json!({"codeActionLiteralSupport": kinds, "isPreferredSupport": prefers});
        let (mut able, _) = editing("prem 5", json!({"codeAction": actions}));
        let fixes = able.about("codeAction", here.clone());
        assert_eq!(each(&fixes, "isPreferred"), json!([marked]));
    }
}

#[test]
fn preparing_a_rename_is_offered_to_an_editor_that_does_so() {
    let (_, offered) = editing("", json!({}));
    assert_eq!(offered["renameProvider"], true);
    let (_, offered) = editing("", json!({"rename": {"prepareSupport": true}}));
    assert_eq!(offered["renameProvider"]["prepareProvider"], true);
}

#[test]
fn newer_kinds_of_completion_are_for_an_editor_that_lists_its_kinds() {
    const VALUE: u32 = 12;
    const CONSTANT: u32 = 21;
    let listed = json!({"completionItemKind": {"valueSet": Vec::from_iter(1..=25)}});
    for (completion, kind) in [(json!({}), VALUE), (listed, CONSTANT)] {
        let (mut client, _) = editing("paths kni", json!({"completion": completion}));
        let first = &client.about("completion", at(0, 9))["items"][0];
        assert_eq!(first["label"], "knight");
        assert_eq!(first["kind"], kind);
    }
}

#[test]
fn the_offsets_of_a_parameter_count_units_of_the_agreed_encoding() {
    let parameters = json!({"parameterInformation": {"labelOffsetSupport": true}});
    // In `f(é𝑥, b)`, the two letters take 2 + 4 bytes, or 1 + 2 units of UTF-16.
    for (encoding, letters) in [("utf-8", 6), ("utf-16", 3), ("utf-32", 2)] {
        let (mut client, _) = Client::able_to(json!({
            "general": {"positionEncodings": [encoding]},
            "textDocument": {"signatureHelp": {"signatureInformation": parameters}},
        }));
        client.open(FILE, "let f(é𝑥, b) = b\nf(1, ");
        let signature = &client.about("signatureHelp", at(1, 5))["signatures"][0];
        assert_eq!(signature["label"], "f(é𝑥, b)");
        assert_eq!(
            each(&signature["parameters"], "label"),
            json!([[2, 2 + letters], [4 + letters, 5 + letters]])
        );
    }
}
