//! Each line of each file in `bad/` is run alone, and what it says is pinned in the snapshot beside that file.
//!
//! After a change of wording, run with `INSTA_UPDATE=always` and read the difference.

use super::{command, files};

#[test]
fn each_diagnostic_is_pinned() {
    for (name, text) in files("bad", "ways") {
        let (status, opening) = if name == "warnings" {
            (0, "warning: ")
        } else {
            (1, "error: ")
        };
        let mut messages = Vec::new();
        for query in text
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            let ran = command(&[], query);
            assert!(
                ran.status == Some(status) && ran.err.starts_with(opening),
                "{query}: {ran:?}"
            );
            assert_eq!(
                ran.out.is_empty(),
                status == 1 || query.starts_with("assert"),
                "{query}: {ran:?}"
            );
            messages.push(ran.err);
        }
        insta::with_settings!({ snapshot_path => "bad", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, messages.join("\n"));
        });
    }
}
