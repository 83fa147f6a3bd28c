//! Takes out of a student's HTML the solutions that are not written as `::: solution`: an element
//! of that class, a `details` with that summary, and a callout of that kind.

use super::tokens::{Tag, Token, tokens};

const LABELS: [&str; 4] = ["solution", "solutions", "answer", "answers"];
/// Such an element has no closing tag.
const EMPTY_ELEMENTS: [&str; 7] = ["area", "br", "col", "hr", "img", "input", "wbr"];

/// The HTML must be sanitised, so that every element is closed.
pub(super) fn without_solutions(html: &str) -> String {
    let tokens = tokens(html);
    let mut kept = String::new();
    let mut rest = &tokens[..];
    while let Some(first) = rest.first() {
        if starts_solution(rest) {
            rest = &rest[element_length(rest)..];
        } else {
            kept += first.as_str();
            rest = &rest[1..];
        }
    }
    kept
}

fn starts_solution(tokens: &[Token]) -> bool {
    let Some(Token::Tag(tag)) = tokens.first() else {
        return false;
    };
    if tag.has_class("solution") {
        return true;
    }
    let label = match tag.name() {
        _ if tag.is_closing() => return false,
        "details" => opening_words(tokens, |tag| tag.name() == "summary"),
        "blockquote" => opening_words(tokens, |tag| tag.has_class("callout")),
        _ => return false,
    };
    let label = label.to_lowercase();
    let words: Vec<&str> = label
        .split(|letter: char| !letter.is_alphabetic())
        .collect();
    // `Hint for the solution` is for the students.
    words.iter().any(|word| LABELS.contains(word)) && !label.contains("hint")
}

/// The text of the element that passes a test, if that comes before any other words.
fn opening_words(tokens: &[Token], is_label: fn(Tag) -> bool) -> String {
    for (place, token) in tokens.iter().enumerate() {
        match token {
            Token::Tag(tag) if is_label(*tag) => {
                let element = &tokens[place..][..element_length(&tokens[place..])];
                let texts = element
                    .iter()
                    .filter(|token| matches!(token, Token::Text(_)));
                return texts.map(Token::as_str).collect();
            }
            Token::Text(text) if !text.trim().is_empty() => break,
            _ => {}
        }
    }
    String::new()
}

/// How many tokens make up the element that the first one opens.
fn element_length(tokens: &[Token]) -> usize {
    let mut depth = 0_usize;
    for (place, token) in tokens.iter().enumerate() {
        match token {
            Token::Tag(tag) if tag.is_closing() => depth = depth.saturating_sub(1),
            Token::Tag(tag) if !EMPTY_ELEMENTS.contains(&tag.name()) => depth += 1,
            _ => {}
        }
        if depth == 0 {
            return place + 1;
        }
    }
    tokens.len()
}
