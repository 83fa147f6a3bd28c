//! The prose of a sheet, as the events of its Markdown.

use std::iter::once;

use indexmap::IndexMap;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::front_matter::FrontMatter;
use super::slot::{Marked, SOLUTION_END, SOLUTION_START, marker, split_at_markers};

#[derive(Default)]
pub(in crate::classroom) struct Prose {
    /// What the front matter puts at the top of the page.
    pub header: Vec<Node>,
    pub body: Vec<Node>,
    /// By their labels, in lower case.
    pub footnotes: IndexMap<String, Vec<Node>>,
    /// Whether the file is a script, whose only words are its comments.
    pub is_script: bool,
}

/// One event of the Markdown.
pub(in crate::classroom) struct Node {
    pub event: Event<'static>,
    /// Whether it is within `::: solution`, which no student may see.
    pub is_solution: bool,
    /// The index of the slot, if the event is the marker of a fenced block.
    pub block: Option<usize>,
}

pub(super) fn parser(markdown: &str) -> Parser<'_> {
    let extensions = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_TASKLISTS;
    Parser::new_ext(markdown, extensions)
}

impl Prose {
    /// Reads Markdown that has markers in the place of its slots.
    pub(super) fn read(front_matter: &FrontMatter, markdown: &str) -> Prose {
        let mut prose = Prose {
            header: header(front_matter),
            ..Prose::default()
        };
        let mut footnote = None;
        for node in nodes(markdown) {
            match (&node.event, &footnote) {
                (Event::Start(Tag::FootnoteDefinition(label)), _) => {
                    footnote = Some(label.to_lowercase());
                }
                (Event::End(TagEnd::FootnoteDefinition), _) => footnote = None,
                (_, Some(label)) => prose.footnotes.entry(label.clone()).or_default().push(node),
                (_, None) => prose.body.push(node),
            }
        }
        prose
    }

    /// The prose of a script, which is all one block: the first slot.
    pub(super) fn of_script() -> Prose {
        Prose {
            body: vec![Node::of_block(0, false)],
            is_script: true,
            ..Prose::default()
        }
    }

    /// The header, and then the body.
    pub fn whole(&self) -> impl Iterator<Item = &Node> {
        self.header.iter().chain(&self.body)
    }

    /// The words of the first heading that a student sees, with their markers.
    pub(super) fn first_heading(&self) -> String {
        let nodes = self.whole().filter(|node| !node.is_solution);
        let heading = nodes
            .map(|node| &node.event)
            .skip_while(|event| !matches!(event, Event::Start(Tag::Heading { .. })))
            .take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
        let mut words = String::new();
        for event in heading {
            if let Event::Text(text) | Event::Code(text) = event {
                words += text;
            }
        }
        words
    }
}

impl Node {
    fn of_block(index: usize, is_solution: bool) -> Node {
        Node {
            event: Event::Html(marker(index).into()),
            is_solution,
            block: Some(index),
        }
    }
}

fn header(front_matter: &FrontMatter) -> Vec<Node> {
    let bylines = front_matter.bylines.iter();
    let mut bylines = bylines.filter(|line| !line.is_empty()).peekable();
    if front_matter.title.is_empty() && bylines.peek().is_none() {
        return Vec::new();
    }
    let title = match front_matter.title.as_str() {
        "" => String::new(),
        title => format!("# {title}\n\n"),
    };
    // The tag keeps a date such as `4. May` from starting a list.
    let paragraphs = bylines.map(|line| format!("<span>{line}</span>\n\n"));
    let lines: String = once(title).chain(paragraphs).collect();
    nodes(&format!("<header>\n\n{lines}</header>\n"))
}

fn nodes(markdown: &str) -> Vec<Node> {
    let mut nodes = Vec::new();
    let mut open_solutions = 0_usize;
    let mut events = parser(markdown);
    while let Some(event) = events.next() {
        if let Some(index) = block_opened_by(&event) {
            events.find(|event| *event == Event::End(TagEnd::CodeBlock));
            nodes.push(Node::of_block(index, open_solutions > 0));
            continue;
        }
        open_solutions += occurrences(SOLUTION_START, &event);
        let is_solution = open_solutions > 0;
        open_solutions = open_solutions.saturating_sub(occurrences(SOLUTION_END, &event));
        nodes.push(Node {
            event: without_solution_marks(event),
            is_solution,
            block: None,
        });
    }
    nodes
}

/// The index of the slot, if the event opens a block that has a marker for its language.
fn block_opened_by(event: &Event) -> Option<usize> {
    let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else {
        return None;
    };
    match split_at_markers(info).get(1)? {
        Marked::Slot(index) => Some(*index),
        Marked::Text(_) => None,
    }
}

fn occurrences(mark: char, event: &Event) -> usize {
    match event {
        Event::Html(text) | Event::Text(text) | Event::Code(text) => text.matches(mark).count(),
        _ => 0,
    }
}

fn without_solution_marks(event: Event) -> Event<'static> {
    let bare = |text: &str| text.replace([SOLUTION_START, SOLUTION_END], "").into();
    match event {
        Event::Html(html) => Event::Html(bare(&html)),
        Event::Text(text) => Event::Text(bare(&text)),
        other => other.into_static(),
    }
}
