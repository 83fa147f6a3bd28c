//! Help while typing: completion and signatures.

use itertools::Itertools;
use lsp_types::{
    CompletionItem, CompletionItemKind as Kind, CompletionList, InsertTextFormat,
    ParameterInformation, ParameterInformationLabel as Label, SignatureHelp, SignatureInformation,
    TextDocumentPositionParams, TextEdit,
};

use super::requests::{Asked, Reply};
use crate::analysis::{Candidate, Completion, Origin};
use crate::builtins::Category;
use crate::diagnostic::Span;

/// With more than this, the editor is told to ask again as the word grows.
const MOST_CANDIDATES: usize = 300;

pub(super) fn completion(
    Asked {
        document, client, ..
    }: Asked,
    params: TextDocumentPositionParams,
) -> Reply<CompletionList> {
    let cursor = document.text.offset(params.position);
    let Completion { start, candidates } = document.script().complete(cursor);
    let range = document.text.range(Span { start, end: cursor });
    // A snippet would repeat what already follows the word.
    let rest = document.text.content[cursor..].trim_start_matches([' ', '\t']);
    let wants_snippet = client.takes_snippets
        && !rest.starts_with(|next: char| next.is_alphanumeric() || "({[\"".contains(next));
    // The first letter brings more candidates.
    let is_incomplete = start == cursor || candidates.len() > MOST_CANDIDATES;
    let item = |(rank, candidate): (usize, Candidate)| {
        let template = candidate.template().filter(|_| wants_snippet).map(snippet);
        let Candidate {
            word,
            detail,
            origin,
        } = candidate;
        let row = if let Origin::Builtin(row) = origin {
            Some(row)
        } else {
            None
        };
        CompletionItem {
            kind: Some(kind_of(origin)),
            detail: Some(row.map_or(detail, |row| row.signature.to_owned())),
            documentation: row
                .map(|row| format!("{}\n\nExample: {}", row.help, row.example).into()),
            sort_text: Some(format!("{rank:03}")),
            insert_text_format: template.is_some().then_some(InsertTextFormat::Snippet),
            text_edit: Some(
                TextEdit {
                    range,
                    new_text: template.unwrap_or_else(|| word.clone()),
                }
                .into(),
            ),
            label: word,
            ..CompletionItem::default()
        }
    };
    let items = candidates
        .into_iter()
        .take(MOST_CANDIDATES)
        .enumerate()
        .map(item)
        .collect();
    Ok(CompletionList {
        is_incomplete,
        items,
        ..CompletionList::default()
    })
}

/// `choose <k> of <S>` as `choose ${1:k} of ${2:S}`.
fn snippet(template: &str) -> String {
    let escaped = template.replace('}', "\\}");
    let mut pieces = escaped.split('<');
    let start = pieces.next().unwrap_or_default();
    let holes = pieces
        .enumerate()
        .map(|(at, piece)| format!("${{{}:{}", at + 1, piece.replacen('>', "}", 1)));
    format!("{start}{}", holes.format(""))
}

fn kind_of(origin: Origin) -> Kind {
    match origin {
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
    }
}

pub(super) fn signature_help(
    Asked {
        document, client, ..
    }: Asked,
    params: TextDocumentPositionParams,
) -> Reply<Option<SignatureHelp>> {
    let Some(signature) = document
        .script()
        .signature_at(document.text.offset(params.position))
    else {
        return Ok(None);
    };
    let argument = signature.argument.unwrap_or(0);
    let takes_it = signature
        .forms
        .iter()
        .position(|form| argument < form.parameters().len() || form.text.contains('…'));
    let signatures = signature.forms.iter().map(|form| {
        let units = |offset: usize| client.encoding.length(&form.text[..offset]) as u32;
        let parameter = |Span { start, end }| ParameterInformation {
            label: match client.takes_parameter_offsets {
                true => Label::Tuple((units(start), units(end))),
                false => Label::String(form.text[start..end].to_owned()),
            },
            documentation: None,
        };
        SignatureInformation {
            label: form.text.clone(),
            documentation: Some(form.help.to_owned().into()),
            parameters: signature
                .argument
                .map(|_| form.parameters().into_iter().map(parameter).collect()),
            active_parameter: None,
        }
    });
    let active = takes_it
        .filter(|_| signature.argument.is_some())
        .unwrap_or(0);
    // Every further argument is the `…` of `gcd(a, b, …)`.
    let last = signature.forms[active].parameters().len().saturating_sub(1);
    Ok(Some(SignatureHelp {
        signatures: signatures.collect(),
        active_signature: Some(active as u32),
        active_parameter: signature
            .argument
            .map(|argument| (argument.min(last) as u32).into()),
    }))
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
