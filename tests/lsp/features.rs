//! Each thing that the server does for an editor.

use serde_json::{Value, json};

use crate::client::{Client, FILE, at, each, everywhere, in_file, range};

#[test]
fn diagnostics_come_with_quick_fixes() {
    let mut client = Client::with_file("paths kign a1 -> h8\n5C2\nchoose 2 of 6 * 3");
    assert_eq!(
        each(&client.diagnostics(FILE, 1).into(), "severity"),
        json!([1, 1, 2])
    );
    for (line, start, end, text) in [(0, 6, 10, "king"), (1, 0, 3, "C(5, 2)")] {
        let edit = json!({"range": range(line, start, end), "newText": text});
        let actions = client.about(
            "codeAction",
            json!({"range": range(line, 0, 0), "context": {"diagnostics": []}}),
        );
        assert_eq!(
            (&actions[0]["kind"], &actions[0]["edit"]["changes"][FILE]),
            (&json!("quickfix"), &json!([edit]))
        );
    }
}

#[test]
fn an_error_that_only_a_run_can_find_is_published_too() {
    let mut client = Client::with_file("assert (perm 4) = 25");
    let found = std::iter::repeat_with(|| client.diagnostics(FILE, 1))
        .find(|found| !found.is_empty())
        .unwrap();
    assert!(
        found[0]["message"].as_str().unwrap().contains("24"),
        "{found:?}"
    );
}

#[test]
fn completion_has_snippets_for_an_editor_that_takes_them() {
    for (takes_snippets, inserted) in [(true, "choose ${1:k} of ${2:S}"), (false, "choose")] {
        let item = json!({"snippetSupport": takes_snippets});
        let (mut client, _) =
            Client::able_to(json!({"textDocument": {"completion": {"completionItem": item}}}));
        client.open(FILE, "list cho\nperm {ann, bob} where before(a");
        let edit = json!({"range": range(0, 5, 8), "newText": inserted});
        assert_eq!(
            client.about("completion", at(0, 8))["items"][0]["textEdit"],
            edit
        );
        assert_eq!(
            client.about("completion", at(1, 30))["items"][0]["label"],
            "ann"
        );
    }
}

#[test]
fn signature_help_marks_the_argument() {
    let help = Client::with_file("C(5, ").about("signatureHelp", at(0, 5));
    assert_eq!(
        (&help["signatures"][0]["label"], &help["activeParameter"]),
        (&json!("C(n, k)"), &json!(1))
    );
}

#[test]
fn a_hover_has_help_and_an_example_or_a_reading_and_a_value() {
    let (mut client, _) =
        Client::able_to(json!({"textDocument": {"hover": {"contentFormat": ["markdown"]}}}));
    client.open(FILE, "paths king a4 -> d4\n\"``` *bold*\"");
    let mut hover = |place| {
        client.about("hover", place)["contents"]["value"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    let [king, query, text] = [at(0, 7), at(0, 15), at(1, 2)].map(&mut hover);
    assert!(
        king.contains("one square") && king.contains("Example: `paths king"),
        "{king}"
    );
    assert!(query.contains("= 7\nshortest king paths"), "{query}");
    assert_eq!(text, "````text\n= ``` *bold*\n````");
}

#[test]
fn values_are_inlay_hints_even_after_a_query_that_is_given_up() {
    let mut client =
        Client::with_file("let n = 4\nplace 30 queens on 30x30\nperm n  # note\nlist perm 2");
    let hints = client.about("inlayHint", everywhere());
    assert_eq!(each(&hints, "label"), json!(["= …", "= 24", "1 2 | 2 1"]));
    assert_eq!(hints[1]["position"], at(2, 6)["position"]);
}

#[test]
fn an_editor_is_told_to_ask_again_when_the_slow_values_are_in() {
    let (mut client, _) =
        Client::able_to(json!({"workspace": {"inlayHint": {"refreshSupport": true}}}));
    client.open(FILE, "place 30 queens on 30x30");
    client.wait_for(|message| message["method"] == "workspace/inlayHint/refresh");
}

#[test]
fn names_can_be_found_listed_and_renamed() {
    let mut client = Client::with_file("let n = 4\nlet f(n) = n\nf(n) + n");
    let places = json!([range(0, 4, 5), range(2, 2, 3), range(2, 7, 8)]);
    let with = |field: &str, value: Value| json!({"position": at(2, 7)["position"], field: value});
    assert_eq!(
        client.about("definition", at(2, 7)),
        json!({"uri": FILE, "range": places[0]})
    );
    assert_eq!(
        each(
            &client.about(
                "references",
                with("context", json!({"includeDeclaration": true}))
            ),
            "range"
        ),
        places
    );
    assert_eq!(
        each(
            &client.about("rename", with("newName", json!("m")))["changes"][FILE],
            "range"
        ),
        places
    );
    assert!(
        client.ask(
            "textDocument/rename",
            in_file(with("newName", json!("where")))
        )["error"]
            .is_object()
    );
    assert_eq!(
        each(&client.about("documentSymbol", json!({})), "name"),
        json!(["n", "f"])
    );
}

#[test]
fn semantic_tokens_know_that_the_users_names_win() {
    let (mut client, capabilities) = Client::able_to(json!({}));
    client.open(FILE, "let sum = \"😀\" # é\nperm sum");
    let data: Vec<usize> =
        serde_json::from_value(client.about("semanticTokens/full", json!({}))["data"].clone())
            .unwrap();
    let types = &capabilities["semanticTokensProvider"]["legend"]["tokenTypes"];
    let tokens: Vec<_> = data
        .chunks(5)
        .map(|token| (&token[..3], types[token[3]].as_str().unwrap()))
        .collect();
    let expected: [(&[usize], _); 6] = [
        (&[0, 0, 3], "keyword"),
        (&[0, 4, 3], "variable"),
        (&[0, 6, 4], "string"),
        (&[0, 5, 3], "comment"),
        (&[1, 0, 4], "type"),
        (&[0, 5, 3], "variable"),
    ];
    assert_eq!(tokens, expected);
}
