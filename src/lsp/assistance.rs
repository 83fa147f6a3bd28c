//! Help while typing: completion and signatures.

use itertools::Itertools;
use lsp_types::{
    CompletionItem, CompletionItemKind as Kind, CompletionList, InsertTextFormat,
    ParameterInformation, ParameterInformationLabel as Label, Range, SignatureHelp,
    SignatureInformation, TextDocumentPositionParams, TextEdit,
};

use super::client::Client;
use super::reply::{Asked, Reply};
use crate::analysis::{Candidate, Completion, Origin};
use crate::builtins::Category;
use crate::diagnostic::Span;

/// With more than this, the editor is told to ask again as the word grows.
const MOST_CANDIDATES: usize = 300;

/// The words that could come at the cursor, the likeliest first.
pub(super) fn completion(
    asked: Asked,
    params: TextDocumentPositionParams,
) -> Reply<CompletionList> {
    let text = &asked.document.text;
    let cursor = asked.offset(&params);
    if !asked.document.study.code().holds(cursor) {
        return Ok(CompletionList::default());
    }
    let Completion { start, candidates } = asked.script().complete(cursor);
    let range = text.range(Span { start, end: cursor });
    // A snippet would repeat what already follows the word.
    let rest = text.content[cursor..].trim_start_matches([' ', '\t']);
    let is_followed =
        rest.starts_with(|next: char| next.is_alphanumeric() || "({[\"".contains(next));
    let wants_snippet = asked.client.takes_snippets && !is_followed;
    // The first letter brings more candidates.
    let is_incomplete = start == cursor || candidates.len() > MOST_CANDIDATES;
    let ranked = candidates.into_iter().take(MOST_CANDIDATES).enumerate();
    let items = ranked.map(|(rank, candidate)| CompletionItem {
        kind: Some(kind_of(candidate.origin, asked.client)),
        ..item(candidate, rank, range, wants_snippet)
    });
    Ok(CompletionList {
        is_incomplete,
        items: items.collect(),
        ..CompletionList::default()
    })
}

/// A candidate that replaces `range`, and sorts at `rank` in the editor's list.
fn item(candidate: Candidate, rank: usize, range: Range, wants_snippet: bool) -> CompletionItem {
    let mut item = CompletionItem {
        label: candidate.word.clone(),
        detail: Some(candidate.detail.clone()),
        sort_text: Some(format!("{rank:03}")),
        ..CompletionItem::default()
    };
    if let Origin::Builtin(row) = candidate.origin {
        item.detail = Some(row.signature.to_owned());
        item.documentation = Some(format!("{}\n\nExample: {}", row.help, row.example).into());
    }
    let mut new_text = candidate.word.clone();
    if wants_snippet && let Some(template) = candidate.template() {
        new_text = snippet(template);
        item.insert_text_format = Some(InsertTextFormat::Snippet);
    }
    item.text_edit = Some(TextEdit { range, new_text }.into());
    item
}

/// `choose <k> of <S>` as `choose ${1:k} of ${2:S}`.
fn snippet(template: &str) -> String {
    let escaped = template.replace('}', "\\}");
    let mut pieces = escaped.split('<');
    let start = pieces.next().unwrap_or("");
    let holes = pieces
        .enumerate()
        .map(|(at, piece)| format!("${{{}:{}", at + 1, piece.replacen('>', "}", 1)));
    format!("{start}{}", holes.format(""))
}

/// What decides the icon that an editor shows beside a candidate.
fn kind_of(origin: Origin, client: &Client) -> Kind {
    let kind = match origin {
        Origin::Builtin(row) => match row.category {
            Category::Family => Kind::Class,
            Category::Function | Category::Binder => Kind::Function,
            Category::Measure => Kind::Property,
            Category::Kind | Category::Piece | Category::Placed | Category::Constant => {
                Kind::Constant
            }
            _ => Kind::Keyword,
        },
        Origin::Value => Kind::Variable,
        Origin::Function => Kind::Function,
        Origin::Item => Kind::EnumMember,
        Origin::Keyword => Kind::Keyword,
    };
    match kind {
        Kind::Constant | Kind::EnumMember if !client.takes_any_kind => Kind::Value,
        _ => kind,
    }
}

/// The forms of the call or family that the cursor is in, with the argument being written.
pub(super) fn signature_help(
    asked: Asked,
    params: TextDocumentPositionParams,
) -> Reply<Option<SignatureHelp>> {
    let cursor = asked.offset(&params);
    if !asked.document.study.code().holds(cursor) {
        return Ok(None);
    }
    let Some(signature) = asked.script().signature_at(cursor) else {
        return Ok(None);
    };
    let mut signatures = Vec::new();
    for form in &signature.forms {
        let spans = form.parameters().into_iter();
        let parameters = spans.map(|span| parameter(&form.text, span, asked.client));
        signatures.push(SignatureInformation {
            label: form.text.clone(),
            documentation: Some(form.help.to_owned().into()),
            parameters: signature.argument.map(|_| parameters.collect()),
            active_parameter: None,
        });
    }
    let mut help = SignatureHelp {
        signatures,
        active_signature: Some(0),
        active_parameter: None,
    };
    if let Some(argument) = signature.argument {
        // The first form that takes so many arguments, or else the very first.
        let active = (signature.forms.iter())
            .position(|form| argument < form.parameters().len() || form.text.contains('…'))
            .unwrap_or(0);
        // Every further argument is the `…` of `gcd(a, b, …)`.
        let last = signature.forms[active].parameters().len().saturating_sub(1);
        help.active_signature = Some(active as u32);
        help.active_parameter = Some((argument.min(last) as u32).into());
    }
    Ok(Some(help))
}

/// The parameter at a span of a form's text: by its offsets if the editor takes those.
fn parameter(form: &str, span: Span, client: &Client) -> ParameterInformation {
    let units = |offset: usize| client.encoding.length(&form[..offset]) as u32;
    let label = if client.takes_parameter_offsets {
        Label::Tuple((units(span.start), units(span.end)))
    } else {
        Label::String(form[span.start..span.end].to_owned())
    };
    ParameterInformation {
        label,
        documentation: None,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn holes_become_numbered_placeholders() {
        assert_eq!(
            super::snippet("functions <A> -> <B>"),
            "functions ${1:A} -> ${2:B}"
        );
        assert_eq!(super::snippet("steps {<(1,0)>}"), "steps {${1:(1,0)}\\}");
    }
}
