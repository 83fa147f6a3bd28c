//! In a Markdown file, only the code is checked.

use serde_json::{Value, json};

use crate::client::{Client, FILE, at, each, everywhere, range};

const SHEET: [&str; 13] = [
    "# Cafe\u{301} 😀, and other (prose",
    "```ways",
    "let n = 4",
    "perm n",
    "```",
    "So per 😀 head `{ways} n + 1`.",
    "",
    "> ```ways answer",
    "> choose 2 of m",
    "> ```",
    "```python",
    "import this",
    "```",
];

fn with_sheet(text: &str) -> Client {
    let (mut client, _) = Client::able_to(json!({}));
    let document = json!({"uri": FILE, "languageId": "markdown", "version": 1, "text": text});
    client.notify("textDocument/didOpen", json!({"textDocument": document}));
    client
}

#[test]
fn blocks_and_values_get_diagnostics_and_answers_under_any_line_ends() {
    for line_end in ["\n", "\r\n", "\r"] {
        let mut client = with_sheet(&SHEET.join(line_end));
        let found = Value::from(client.diagnostics(FILE, 1));
        assert_eq!(each(&found, "range"), json!([range(8, 14, 15)]));

        client.change(2, json!([{"range": range(8, 14, 15), "text": "n"}]));
        let hints = client.about("inlayHint", everywhere());
        assert_eq!(each(&hints, "label"), json!(["= 24", "= 5", "= 6"]));
        assert_eq!(hints[1]["position"], at(5, 28)["position"]);
        let definition = client.about("definition", at(8, 14));
        assert_eq!(definition["range"], range(2, 4, 5));
    }
}

#[test]
fn words_are_completed_in_code_and_not_in_prose() {
    let mut client = with_sheet(&SHEET.join("\n"));
    let in_code = client.about("completion", at(3, 3));
    assert_eq!(in_code["items"][0]["label"], "perm");
    assert_eq!(client.about("completion", at(5, 6))["items"], json!([]));
    assert_eq!(client.about("hover", at(5, 4)), Value::Null);
}

#[test]
fn a_fault_in_the_markdown_is_reported_only_in_a_file_with_code() {
    let misspelt = with_sheet("```ways anser\nperm 3\n```").diagnostics(FILE, 1);
    let message = misspelt[0]["message"].as_str().unwrap();
    assert!(message.contains("ways answer"), "{message}");

    let no_sheet = "---\ntitle: always: wrong\n---\nJust prose.";
    assert!(with_sheet(no_sheet).diagnostics(FILE, 1).is_empty());
}

#[test]
fn a_sheet_is_also_known_by_its_extension() {
    let (mut client, _) = Client::able_to(json!({}));
    client.open("file:///week.MD", "Just prose.");
    assert!(client.diagnostics("file:///week.MD", 1).is_empty());
}
