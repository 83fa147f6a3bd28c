//! Which built-in is being written at the cursor.

use super::text_of;
use crate::builtins::{self, Builtin, Category};
use crate::eval::Names;
use crate::syntax::{self, TokenKind};

/// The nearest built-in before the cursor that takes operands, leaving out what has been closed in brackets.
pub(crate) fn signature_at(source: &str, cursor: usize, names: &Names) -> Option<&'static Builtin> {
    let before = source.get(..cursor)?;
    let mut closed = 0_usize;
    let mut closed_call_at = None;
    for token in syntax::tokens(before).iter().rev().take_while(|token| token.kind != TokenKind::Sign(";")) {
        let word = text_of(token, before);
        match token.kind {
            TokenKind::Sign(")" | "]" | "}") => closed += 1,
            TokenKind::Sign(sign @ ("(" | "[" | "{")) if closed > 0 => {
                closed -= 1;
                closed_call_at = (sign == "(").then_some(token.span.start);
            }
            TokenKind::Word if closed == 0 && closed_call_at != Some(token.span.end) && !names.is_bound(word) => {
                let is_called = before[token.span.end..].starts_with('(');
                if let Some(row) = builtins::find_all(word).find(|row| takes_operands(row, is_called)) {
                    return Some(row);
                }
            }
            _ => {}
        }
    }
    None
}

fn takes_operands(row: &Builtin, is_called: bool) -> bool {
    match row.category {
        Category::Family | Category::Verb | Category::Statement => !is_called,
        _ => is_called && row.signature.contains('('),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_innermost_unfinished_use() {
        let name = |text: &str| signature_at(text, text.len(), &Names::default()).map(|row| row.name);
        let found = ["paths king a4 -> ", "perm 5 where adjacent(1, ", "choose gcd(4, 6) of", "perm 3; 1 +"].map(name);
        assert_eq!(found, [Some("paths"), Some("adjacent"), Some("choose"), None]);
    }
}
