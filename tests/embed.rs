//! What the bindings use of the library. The page's own tests are in `bindings/web/tests`.

use serde_json::{Value, json};
use ways::Session;
use ways::embed::{self, Desk};

fn ask(request: Value) -> Value {
    let answer = Desk::new(|_| ()).answer(&request.to_string());
    let mut answer: Value = serde_json::from_str(&answer).unwrap();
    assert_eq!(answer.get("refusal"), None);
    answer["reply"].take()
}

fn run(steps: &[Value], text: &str, skip: usize) -> Value {
    let query = json!({"text": text, "seed": "", "window": {"skip": skip, "lines": 2}});
    ask(json!({"run": {"place": {"after": steps}, "query": query}}))
}

#[test]
fn a_notebook_gets_a_fragment_for_each_result() {
    let mut session = Session::new();
    let outcome = embed::html(
        &mut session,
        "let n = 6; list perm n; '<b>'; prob coins 1 where first = H",
    );
    assert_eq!(outcome.diagnostics, []);
    let [listing, text, chance] = &outcome.outputs[..] else {
        panic!("{outcome:?}");
    };
    assert!(listing.contains("Only the first 200 of 720 are shown."));
    assert!(text.contains("&lt;b&gt;"));
    assert!(chance.contains("<mfrac>") && chance.contains("= 0.5"));
    assert!(session.run("n").is_ok());
}

#[test]
fn a_new_desk_has_the_names_that_the_steps_made() {
    let mut steps = Vec::new();
    let inputs = [
        "2",
        "let a = ans + 1",
        "a * 5",
        "ans + 1",
        "list perm 2",
        "let a = 100",
    ];
    for text in inputs {
        let step = run(&steps, text, 0)["step"].take();
        steps.extend((!step.is_null()).then_some(step));
    }
    assert_eq!(run(&steps, "a + ans", 0)["text"], "116\n");
}

#[test]
fn a_listing_comes_a_window_at_a_time() {
    let middle = run(&[], "list perm 3", 2);
    assert_eq!(middle["text"], "2 1 3\n2 3 1\n");
    assert_eq!(middle["total"], "6");
    assert_eq!(run(&[], "list perm 3", 4)["isCut"], false);
}

#[test]
fn an_input_is_divided_with_its_comments() {
    let text = "# one\nlet a = 1;; a # two\n\nperm {1,\n2}\n# three";
    let division = ask(json!({"divide": {"before": [], "text": text}}));
    let entries = division["entries"].as_array().unwrap();
    let texts: Vec<_> = entries.iter().map(|entry| &entry["text"]).collect();
    assert_eq!(
        texts,
        ["# one\nlet a = 1", "a # two", "perm {1,\n2}\n# three"]
    );
}

#[test]
fn offsets_are_in_utf16_and_leave_out_the_earlier_steps() {
    let before = [json!({"text": "let größe = 3", "seed": "", "isDefinition": true})];
    let study = ask(json!({"study": {"before": before, "text": "'😀'; große", "cursor": 0}}));
    let fix = &study["notices"][0]["fixes"][0];
    assert_eq!([&fix["from"], &fix["to"]], [6, 11]);
    assert_eq!(fix["insert"], "größe");
}
