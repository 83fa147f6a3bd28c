//! Splits sanitised HTML into tags and text.
//!
//! This is no parser of HTML at large. It relies on how the sanitiser writes: no comments, names in
//! lower case, every attribute's value in double quotes, and only five entities.

pub(in crate::classroom) enum Token<'a> {
    Tag(Tag<'a>),
    /// With its entities.
    Text(&'a str),
}

/// An opening or closing tag, with its angle brackets.
#[derive(Clone, Copy)]
pub(in crate::classroom) struct Tag<'a>(pub &'a str);

pub(in crate::classroom) fn tokens(html: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = html;
    while let Some(start) = rest.find('<') {
        let end = start + tag_length(&rest[start..]);
        tokens.push(Token::Text(&rest[..start]));
        tokens.push(Token::Tag(Tag(&rest[start..end])));
        rest = &rest[end..];
    }
    tokens.push(Token::Text(rest));
    tokens
}

/// The length of the tag that a text starts with.
fn tag_length(html: &str) -> usize {
    let mut is_quoted = false;
    for (offset, byte) in html.bytes().enumerate() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b'>' if !is_quoted => return offset + 1,
            _ => {}
        }
    }
    html.len()
}

impl<'a> Token<'a> {
    pub fn as_str(&self) -> &'a str {
        match self {
            Token::Tag(Tag(written)) | Token::Text(written) => written,
        }
    }
}

impl<'a> Tag<'a> {
    pub fn has_class(self, class: &str) -> bool {
        let classes = self.attribute("class").unwrap_or("");
        classes.split_whitespace().any(|own| own == class)
    }

    pub fn is_closing(self) -> bool {
        self.0.starts_with("</")
    }

    pub fn name(self) -> &'a str {
        let rest = self.0.trim_start_matches(['<', '/']);
        let end = rest.find(|letter: char| letter.is_whitespace() || "/>".contains(letter));
        &rest[..end.unwrap_or(rest.len())]
    }

    /// The value of an attribute, with its entities.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        let lead = format!(" {name}=");
        let mut pieces = self.0.split('"');
        loop {
            let before = pieces.next()?;
            let value = pieces.next()?;
            if before.ends_with(&lead) {
                return Some(value);
            }
        }
    }
}

/// The text that some sanitised HTML without tags stands for.
pub(in crate::classroom) fn decoded(html: &str) -> String {
    html.replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&quot;", "\"")
        .replace("&nbsp;", "\u{a0}")
        .replace("&amp;", "&")
}
