//! What is coloured as a number.

use super::script;
use crate::analysis::Class;

#[test]
fn a_size_is_coloured_whole() {
    let text = "let x8 = 2; dice 3d6; place x8 rooks on 8x8";
    let tokens = script(text).highlight().into_iter();
    let numbers = tokens.filter(|(_, class)| *class == Class::Number);
    let numbers: Vec<&str> = numbers
        .map(|(span, _)| &text[span.start..span.end])
        .collect();
    assert_eq!(numbers, ["2", "3", "d6", "8", "x8"]);
}
