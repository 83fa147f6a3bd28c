//! Tests of the analysis. In their texts `$` is the cursor, and `«…»` is what should be marked.

mod answers;
mod completion;
mod diagnostics;
mod grammars;
mod highlight;
mod hover;
mod navigation;
mod prefixes;

use super::Script;
use crate::diagnostic::Span;
use crate::eval::Names;

fn script(text: &str) -> Script {
    Script::new(text, &Names::default())
}

fn at_cursor(marked: &str) -> (Script, usize) {
    (
        script(&marked.replace('$', "")),
        marked.find('$').expect("a cursor"),
    )
}

fn without_marks(marked: &str) -> String {
    marked.replace(['«', '»'], "")
}

/// The spans must be in order.
fn with_marks(text: &str, spans: impl IntoIterator<Item = Span>) -> String {
    let (mut marked, mut done) = (String::new(), 0);
    for Span { start, end } in spans {
        marked.extend([&text[done..start], "«", &text[start..end], "»"]);
        done = end;
    }
    marked + &text[done..]
}
