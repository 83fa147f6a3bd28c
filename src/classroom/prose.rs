//! Sanitised HTML as lines for a terminal. Markup that carries meaning is spelt out: `2<sup>10</sup>`
//! is `2^10`.

use super::html::{Tag, decoded};
use crate::render::style::Style;
use crate::render::text::Line;

/// Elements that start and end a paragraph.
const BLOCKS: &str = "p div h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table blockquote details summary \
                      figure figcaption header section center pre hr";

/// Takes tags and text one by one. Each line is a whole paragraph, still to be wrapped.
#[derive(Default)]
pub(super) struct Prose {
    lines: Vec<Line>,
    paragraph: Line,
    /// The bullet or number that the next words follow.
    bullet: Option<String>,
    /// Whether a space is due before the next words.
    needs_space: bool,
    /// The names of the open elements, outermost first.
    open: Vec<String>,
    /// For each open list, the number of its next item, if it has numbers.
    lists: Vec<Option<u64>>,
    /// The text so far of each open superscript or subscript.
    scripts: Vec<String>,
}

impl Prose {
    pub fn add_tag(&mut self, tag: Tag) {
        let name = tag.name();
        if BLOCKS.split_whitespace().any(|block| block == name) {
            self.end_paragraph();
        }
        if tag.is_closing() {
            self.close(name);
        } else {
            self.open(tag);
        }
    }

    pub fn add_text(&mut self, text: &str) {
        if self.is_in(&["pre"]) {
            let indented = |line| Line::of(Style::Plain, &format!("    {line}"));
            self.lines.extend(text.lines().map(indented));
        } else if self.is_in(&["code", "kbd"]) {
            self.add_words(Style::Number, text);
        } else if self.is_in(&["h1", "h2", "h3", "h4", "strong", "em", "b", "i", "summary"]) {
            self.add_words(Style::Heading, text);
        } else {
            self.add_words(Style::Plain, text);
        }
    }

    /// Adds text in which each run of white space counts as one space.
    pub fn add_words(&mut self, style: Style, text: &str) {
        if let Some(script) = self.scripts.last_mut() {
            *script += text;
            return;
        }
        for (place, word) in text.split([' ', '\t', '\n']).enumerate() {
            self.needs_space |= place > 0;
            if !word.is_empty() {
                self.add_word(style, word);
            }
        }
    }

    /// The lines since the last time.
    pub fn take(&mut self) -> Vec<Line> {
        self.end_paragraph();
        std::mem::take(&mut self.lines)
    }

    fn add_word(&mut self, style: Style, word: &str) {
        if self.needs_space && self.paragraph.width() > 0 {
            self.paragraph.push(Style::Plain, " ");
        }
        if let Some(bullet) = self.bullet.take() {
            self.paragraph.push(Style::Heading, &bullet);
        }
        self.needs_space = false;
        self.paragraph.push(style, word);
    }

    fn open(&mut self, tag: Tag) {
        match tag.name() {
            "br" => return self.end_line(),
            "hr" | "wbr" | "col" => return,
            "img" => return self.add_image(tag),
            "input" if tag.attribute("checked").is_some() => return self.add_text("[x] "),
            "input" => return self.add_text("[ ] "),
            "sup" | "sub" => self.scripts.push(String::new()),
            "del" | "s" => self.add_text("~~"),
            "ul" => self.lists.push(None),
            "ol" => {
                let start = tag.attribute("start").and_then(|start| start.parse().ok());
                self.lists.push(start.or(Some(1)));
            }
            "li" => self.bullet = Some(self.next_bullet()),
            "td" | "th" if self.paragraph.width() > 0 => self.add_words(Style::Aside, " | "),
            _ => {}
        }
        let is_footnote = tag.has_class("footnote");
        let name = if is_footnote { "footnote" } else { tag.name() };
        self.open.push(name.to_owned());
    }

    fn close(&mut self, name: &str) {
        let is_footnote = self.open.pop().is_some_and(|opened| opened == "footnote");
        match name {
            "sup" if is_footnote => self.end_script(|number| format!("[{number}]")),
            "sup" => self.end_script(|text| format!("^{}", as_one_term(text))),
            "sub" => self.end_script(|text| format!("_{}", as_one_term(text))),
            "del" | "s" => self.add_text("~~"),
            "ul" | "ol" => drop(self.lists.pop()),
            "li" => self.bullet = None,
            "tr" | "caption" => self.end_line(),
            "table" | "pre" => self.lines.push(Line::default()),
            _ => {}
        }
    }

    fn add_image(&mut self, tag: Tag) {
        let description = tag.attribute("alt").filter(|words| !words.is_empty());
        let note = match description {
            Some(words) => format!("[image: {}]", decoded(words)),
            None => "[image]".to_owned(),
        };
        self.add_words(Style::Aside, &note);
    }

    fn next_bullet(&mut self) -> String {
        let Some(Some(number)) = self.lists.last_mut() else {
            return "- ".to_owned();
        };
        let bullet = format!("{number}. ");
        *number = number.saturating_add(1);
        bullet
    }

    fn end_script(&mut self, spell: fn(&str) -> String) {
        if let Some(text) = self.scripts.pop() {
            self.add_text(&spell(text.trim()));
        }
    }

    fn is_in(&self, names: &[&str]) -> bool {
        self.open.iter().any(|name| names.contains(&name.as_str()))
    }

    fn end_line(&mut self) {
        if self.paragraph.width() > 0 {
            self.lines.push(std::mem::take(&mut self.paragraph));
        }
    }

    fn end_paragraph(&mut self) {
        if self.paragraph.width() > 0 {
            self.end_line();
            self.lines.push(Line::default());
        }
    }
}

/// An exponent or an index, in brackets unless it is a number or a word.
fn as_one_term(text: &str) -> String {
    let is_number = text.chars().all(|letter| letter.is_ascii_digit());
    if is_number || text.chars().all(char::is_alphabetic) {
        return text.to_owned();
    }
    format!("({text})")
}
