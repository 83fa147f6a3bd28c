//! The protocol's own rules: the life of a session, errors, positions, edits and cancelling.

use serde_json::{Value, json};

use crate::client::{Client, FILE, at, each, everywhere, in_file, range};

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const NOT_INITIALIZED: i32 = -32002;
const CANCELLED: i32 = -32800;
const CONTENT_MODIFIED: i32 = -32801;

#[test]
fn the_exit_status_is_0_only_after_a_shutdown() {
    let mut orderly = Client::with_file("place 30 queens on 30x30");
    assert_eq!(
        orderly.ask("shutdown", Value::Null).get("result"),
        Some(&Value::Null)
    );
    assert_eq!(
        orderly.ask("textDocument/hover", in_file(at(0, 0)))["error"]["code"],
        INVALID_REQUEST
    );
    orderly.notify("exit", Value::Null);
    assert_eq!(orderly.hang_up(), Some(0));

    let mut abrupt = Client::with_file("");
    abrupt.notify("exit", Value::Null);
    assert_eq!(
        [abrupt.hang_up(), Client::with_file("").hang_up()],
        [Some(1); 2]
    );
}

#[test]
fn initialize_comes_first_and_once() {
    let mut client = Client::uninitialized();
    assert_eq!(
        client.ask("textDocument/hover", in_file(at(0, 0)))["error"]["code"],
        NOT_INITIALIZED
    );
    assert_eq!(
        client.ask("initialize", json!({"capabilities": {}}))["result"]["serverInfo"]["name"],
        "ways"
    );
    assert_eq!(
        client.ask("initialize", json!({"capabilities": {}}))["error"]["code"],
        INVALID_REQUEST
    );
}

#[test]
fn a_bad_message_gets_its_error_and_the_session_goes_on() {
    let mut client = Client::with_file("perm 3");
    assert_eq!(
        client.ask("textDocument/levitate", json!({}))["error"]["code"],
        METHOD_NOT_FOUND
    );
    assert_eq!(
        client.ask("$/unknown", json!({}))["error"]["code"],
        METHOD_NOT_FOUND
    );
    assert_eq!(
        client.ask("textDocument/hover", json!({"position": "here"}))["error"]["code"],
        INVALID_PARAMS
    );
    for (body, id, code) in [
        ("{\"id\": 1", Value::Null, PARSE_ERROR),
        ("[]", Value::Null, INVALID_REQUEST),
        (
            r#"{"jsonrpc": "2.0", "id": "a", "method": 5}"#,
            json!("a"),
            INVALID_REQUEST,
        ),
    ] {
        client.write(body);
        let response = client.wait_for(|message| message.get("error").is_some());
        assert_eq!(
            (response.get("id"), &response["error"]["code"]),
            (Some(&id), &json!(code)),
            "{body}"
        );
    }
    client.notify("textDocument/didChange", json!(7));
    client.notify("$/unknown", json!({}));
    assert!(client.about("hover", at(0, 1)).is_object());
    assert_eq!(client.about("hover", at(99, 99))["range"], range(0, 0, 6));
}

#[test]
fn positions_are_in_utf_16_unless_another_encoding_is_offered() {
    for (offered, chosen, column) in [
        (Value::Null, "utf-16", 7),
        (json!(["utf-8", "utf-16"]), "utf-8", 10),
        (json!(["latin-1", "utf-32"]), "utf-32", 6),
    ] {
        let (mut client, capabilities) =
            Client::able_to(json!({"general": {"positionEncodings": offered}}));
        assert_eq!(capabilities["positionEncoding"], chosen);
        client.open(FILE, "1\r\n2\r3\n\"😀é\"; oops");
        assert_eq!(
            client.diagnostics(FILE, 1)[0]["range"],
            range(3, column, column + 4)
        );
        client.change(
            2,
            json!([{"range": range(3, column, column + 4), "text": "4"}]),
        );
        assert!(client.diagnostics(FILE, 2).is_empty());
    }
}

#[test]
fn edits_apply_in_order() {
    let mut client = Client::with_file("oops");
    let (whole, second_line) = (
        json!({"text": "perm 3\n"}),
        json!({"range": range(1, 0, 0), "text": "perm 3"}),
    );
    client.change(
        2,
        json!([whole, second_line, {"range": range(1, 5, 6), "text": "4"}]),
    );
    assert_eq!(
        each(&client.about("inlayHint", everywhere()), "label"),
        json!(["= 6", "= 24"])
    );
}

#[test]
fn open_files_are_apart_and_a_closed_one_loses_its_diagnostics() {
    let (mut client, other) = (Client::with_file("let n = 3\nn"), "untitled:Untitled-1");
    client.open(other, "n");
    assert_eq!(
        [
            client.diagnostics(FILE, 1).len(),
            client.diagnostics(other, 1).len()
        ],
        [0, 1]
    );
    client.notify(
        "textDocument/didClose",
        json!({"textDocument": {"uri": other}}),
    );
    assert!(client.diagnostics(other, Value::Null).is_empty());
    assert_eq!(client.about("definition", at(1, 0))["uri"], FILE);
}

#[test]
fn a_request_that_waits_on_a_slow_query_holds_up_nothing_and_can_be_cancelled() {
    // The hints wait for all of these to be given up, which takes ten seconds.
    let mut client = Client::with_file(&("place 30 queens on 30x30\n".repeat(20) + "pat"));
    let [first, second] =
        [(); 2].map(|()| client.send("textDocument/inlayHint", in_file(everywhere())));
    assert_eq!(
        each(&client.about("completion", at(20, 3))["items"], "label"),
        json!(["paths", "path"])
    );
    client.notify("$/cancelRequest", json!({"id": first}));
    assert_eq!(client.response(first)["error"]["code"], CANCELLED);
    client.change(2, json!([{"text": "6 * 7"}]));
    assert_eq!(client.response(second)["error"]["code"], CONTENT_MODIFIED);
    assert_eq!(
        each(&client.about("inlayHint", everywhere()), "label"),
        json!(["= 42"])
    );
}

#[test]
fn a_change_that_cannot_be_read_is_reported_and_replaces_nothing() {
    let mut client = Client::with_file("perm 3");
    let start = json!({"line": 0, "character": 0});
    for bad in [
        json!({"start": start}),
        json!({"start": start, "end": {"line": -1, "character": 0}}),
        json!("everywhere"),
    ] {
        let sound = json!({"range": range(0, 5, 6), "text": "4"});
        client.change(2, json!([sound, {"range": bad, "text": "5"}]));
        client.wait_for(|message| message["method"] == "window/showMessage");
        let hints = client.about("inlayHint", everywhere());
        assert_eq!(each(&hints, "label"), json!(["= 6"]));
    }
}
