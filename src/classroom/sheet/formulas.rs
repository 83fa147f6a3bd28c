//! Takes the formulas and the `` `{ways} …` `` values out of prose.
//!
//! Dollars follow Pandoc's rule, so that prices stay text: the first has no space after it, and the
//! second has no space before it and no digit after it. Nothing goes on past an empty line,
//! unless it starts with `$$` or `%%` on a line of its own.

use super::dialects;
use super::draft::{Draft, lines_in};
use super::macros::text_group_length;
use super::slot::{Formula, Slot};
use crate::diagnostic::Span;

pub(super) const VALUE_PREFIX: &str = "{ways}";
/// Obsidian puts it on both sides of a comment.
const COMMENT_MARK: &str = "%%";

/// A way to write a formula.
struct Notation {
    opening: &'static str,
    closing: &'static str,
    is_display: bool,
}

/// One that starts with another comes before it. The third is GitHub's.
const NOTATIONS: [Notation; 5] = [
    Notation::new("$$", "$$", true),
    Notation::new("\\[", "\\]", true),
    Notation::new("$`", "`$", false),
    Notation::new("\\(", "\\)", false),
    Notation::new("$", "$", false),
];

impl Notation {
    const fn new(opening: &'static str, closing: &'static str, is_display: bool) -> Notation {
        Notation {
            opening,
            closing,
            is_display,
        }
    }
}

/// Reads a part of the file that has no block of code. `tags` are to be passed over, in order.
pub(super) fn take_formulas(draft: &mut Draft, part: Span, tags: &[Span]) {
    for paragraph in paragraphs(draft.text, part) {
        dialects::break_before_parts(draft, paragraph);
        let mut scanner = Scanner {
            text: &draft.text[..paragraph.end],
            draft,
            tags,
        };
        let mut offset = paragraph.start;
        while offset < paragraph.end {
            offset = scanner.take_next(offset);
        }
    }
}

/// The runs of lines between empty ones.
fn paragraphs(text: &str, part: Span) -> Vec<Span> {
    let mut paragraphs: Vec<Span> = Vec::new();
    let is_empty = |line: &Span| line.text_in(text).trim_matches([' ', '\t', '>']).is_empty();
    for line in lines_in(text, part).filter(|line| !is_empty(line)) {
        match paragraphs.last_mut() {
            Some(last) if last.end + 1 == line.start || is_left_open(text, *last, part) => {
                last.end = line.end;
            }
            _ => paragraphs.push(line),
        }
    }
    paragraphs
}

/// Whether a paragraph opens a displayed formula or a comment that a later one of the part closes.
fn is_left_open(text: &str, paragraph: Span, part: Span) -> bool {
    let written = paragraph.text_in(text);
    ["$$", COMMENT_MARK].into_iter().any(|mark| {
        written.lines().any(|line| line.trim() == mark)
            && written.matches(mark).count() % 2 == 1
            && part.after(paragraph).text_in(text).contains(mark)
    })
}

/// Reads one paragraph.
struct Scanner<'a, 'text> {
    /// The file as far as the end of the paragraph.
    text: &'text str,
    draft: &'a mut Draft<'text>,
    tags: &'a [Span],
}

impl Scanner<'_, '_> {
    /// Takes the formula or value that starts here, if one does. Gives the offset to go on from.
    fn take_next(&mut self, start: usize) -> usize {
        let rest = &self.text[start..];
        if let Some(length) =
            comment_length(rest).or_else(|| self.draft.macros.take_definition(rest))
        {
            self.draft
                .replace(Span::new(start, start + length), String::new());
            return start + length;
        }
        if let Some(formula) = self.formula_at(start) {
            let span = formula.span;
            let marker = self.draft.add(Slot::Formula(formula));
            self.draft.replace(span, marker);
            return span.end;
        }
        if let Some(code) = self.code_at(start) {
            if let Some(marker) = self.take_value(code) {
                self.draft.replace(code, marker);
            }
            return code.end;
        }
        if let Ok(place) = self.tags.binary_search_by_key(&start, |tag| tag.start) {
            return self.tags[place].end;
        }
        self.address_end(start)
            .unwrap_or_else(|| self.after_token(start))
    }

    /// The end of a link's address, if `](` starts one here.
    fn address_end(&self, start: usize) -> Option<usize> {
        let rest = self.text[start..].strip_prefix("](")?;
        let length = rest.find([')', ' ', '\n'])?;
        Some(start + "](".len() + length)
    }

    /// The offset after a character, an escaped character, or a run of backticks.
    fn after_token(&self, start: usize) -> usize {
        let rest = &self.text[start..];
        let letters = match rest.as_bytes() {
            [b'\\', ..] => 2,
            [b'`', ..] => backticks(rest),
            _ => 1,
        };
        start
            + rest
                .chars()
                .take(letters)
                .map(char::len_utf8)
                .sum::<usize>()
    }

    /// The same in TeX, where `\text{…}` is passed over whole, since it may hold dollars.
    fn after_tex_token(&self, start: usize) -> usize {
        match text_group_length(&self.text[start..]) {
            Some(length) => start + length,
            None => self.after_token(start),
        }
    }

    /// The span of code that starts here, with its backticks.
    fn code_at(&self, start: usize) -> Option<Span> {
        let ticks = backticks(&self.text[start..]);
        if ticks == 0 {
            return None;
        }
        let mut end = start + ticks;
        loop {
            end += self.text[end..].find('`')?;
            let closing = backticks(&self.text[end..]);
            end += closing;
            if closing == ticks {
                return Some(Span::new(start, end));
            }
        }
    }

    /// The expression in a span of code, if that is a value.
    fn expression_in(&self, code: Span) -> Option<Span> {
        let written = code.text_in(self.text);
        let ticks = backticks(written);
        let expression = written[ticks..written.len() - ticks].strip_prefix(VALUE_PREFIX)?;
        let end = code.end - ticks;
        let is_bare_prefix = expression.trim().is_empty();
        (!is_bare_prefix).then(|| Span::new(end - expression.len(), end))
    }

    /// If a span of code is a value, makes it a slot and gives its marker.
    fn take_value(&mut self, code: Span) -> Option<String> {
        let expression = self.expression_in(code)?;
        self.draft.keep_as_one_line(expression);
        self.draft.end_statement_at(expression.end);
        Some(self.draft.add(Slot::Value(expression)))
    }

    fn formula_at(&mut self, start: usize) -> Option<Formula> {
        if let Some(span) = self.environment_at(start) {
            return Some(Formula {
                span,
                is_display: true,
                delimiters: ("", ""),
                tex: self.take_tex(span),
            });
        }
        let (notation, inside) = NOTATIONS
            .iter()
            .find_map(|notation| Some((notation, self.inside(start, notation)?)))?;
        Some(Formula {
            span: Span::new(start, inside.end + notation.closing.len()),
            is_display: notation.is_display,
            delimiters: (notation.opening, notation.closing),
            tex: self.take_tex(inside),
        })
    }

    /// From `\begin{align}` to `\end{align}`, which need no dollars round them.
    fn environment_at(&self, start: usize) -> Option<Span> {
        let rest = &self.text[start..];
        let (name, _) = rest.strip_prefix("\\begin{")?.split_once('}')?;
        let closing = format!("\\end{{{name}}}");
        let length = rest.find(&closing)? + closing.len();
        Some(Span::new(start, start + length))
    }

    /// What lies between the delimiters, if a formula in this notation starts here.
    fn inside(&self, start: usize, notation: &Notation) -> Option<Span> {
        let rest = self.text[start..].strip_prefix(notation.opening)?;
        let first = start + notation.opening.len();
        let mut end = first;
        while !self.text[end..].starts_with(notation.closing) {
            if end == self.text.len() {
                return None;
            }
            // Code that is no value ends the search, so that a dollar in it closes nothing.
            end = match self.code_at(end) {
                Some(code) => self.expression_in(code).and(Some(code.end))?,
                None => self.after_tex_token(end),
            };
        }
        let tex = &self.text[first..end];
        let after = &self.text[end + notation.closing.len()..];
        let is_formula = match notation.opening {
            "$" => tex == tex.trim() && !after.starts_with(|next: char| next.is_ascii_digit()),
            "$`" => !rest.starts_with(VALUE_PREFIX),
            _ => true,
        };
        (is_formula && !tex.trim().is_empty()).then(|| Span::new(first, end))
    }

    /// The TeX in a span, with a marker for each value, and without definitions or the marks of a
    /// quotation.
    fn take_tex(&mut self, span: Span) -> String {
        let mut tex = String::new();
        let mut offset = span.start;
        while offset < span.end {
            let rest = &self.text[offset..span.end];
            if let Some(length) = self.draft.macros.take_definition(rest) {
                offset += length;
                continue;
            }
            if let Some(code) = self.code_at(offset)
                && code.end <= span.end
                && let Some(marker) = self.take_value(code)
            {
                tex += &marker;
                offset = code.end;
                continue;
            }
            let end = self.after_token(offset).min(span.end);
            tex += &self.text[offset..end];
            offset = end;
        }
        if !self.is_in_quotation(span.start) {
            return tex;
        }
        let lines = tex.split_inclusive('\n').enumerate();
        lines.map(|(at, line)| unquoted(at, line)).collect()
    }

    fn is_in_quotation(&self, offset: usize) -> bool {
        let before = &self.text[..offset];
        let line = before.rsplit_once('\n').map_or(before, |(_, line)| line);
        line.trim_start().starts_with('>')
    }
}

/// A line of a formula in a quotation. The first, at 0, starts after the marks.
fn unquoted(at: usize, line: &str) -> &str {
    if at == 0 {
        return line;
    }
    line.trim_start_matches([' ', '>'])
}

/// The length of the comment that a text starts with, if it does.
fn comment_length(text: &str) -> Option<usize> {
    let (comment, _) = text.strip_prefix(COMMENT_MARK)?.split_once(COMMENT_MARK)?;
    Some(comment.len() + 2 * COMMENT_MARK.len())
}

/// How many backticks a text starts with.
fn backticks(text: &str) -> usize {
    text.bytes().take_while(|byte| *byte == b'`').count()
}
