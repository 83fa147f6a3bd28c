//! Definitions, references, renaming and the outline.

use lsp_server::ErrorCode;
use lsp_types::{
    BaseSymbolInformation, DocumentHighlight, DocumentSymbol, DocumentSymbolParams,
    DocumentSymbolResponse, Location, Range, ReferenceParams, RenameParams, SymbolInformation,
    SymbolKind, TextDocumentPositionParams, TextEdit, WorkspaceEdit,
};

use super::requests::{Asked, Refusal, Reply};
use crate::analysis::{Role, shortened};
use crate::diagnostic::Span;

const LONGEST_DETAIL: usize = 60;

impl Asked<'_> {
    fn offset(self, params: &TextDocumentPositionParams) -> usize {
        self.document.text.offset(params.position)
    }

    fn location(self, span: Span) -> Location {
        Location {
            uri: self.uri.clone(),
            range: self.document.text.range(span),
        }
    }
}

pub(super) fn definition(
    asked: Asked,
    params: TextDocumentPositionParams,
) -> Reply<Option<Location>> {
    Ok(asked
        .document
        .script()
        .definition_at(asked.offset(&params))
        .map(|found| asked.location(found.name.span)))
}

pub(super) fn references(asked: Asked, params: ReferenceParams) -> Reply<Vec<Location>> {
    let (script, offset) = (
        asked.document.script(),
        asked.offset(&params.text_document_position_params),
    );
    let left_out = script
        .definition_at(offset)
        .filter(|_| !params.context.include_declaration)
        .map(|found| found.name.span);
    Ok(script
        .references_at(offset)
        .into_iter()
        .filter(|word| Some(*word) != left_out)
        .map(|word| asked.location(word))
        .collect())
}

pub(super) fn highlights(
    asked: Asked,
    params: TextDocumentPositionParams,
) -> Reply<Vec<DocumentHighlight>> {
    let words = asked.document.script().references_at(asked.offset(&params));
    Ok(words
        .into_iter()
        .map(|word| DocumentHighlight {
            range: asked.document.text.range(word),
            kind: None,
        })
        .collect())
}

pub(super) fn prepare_rename(asked: Asked, params: TextDocumentPositionParams) -> Reply<Range> {
    let word = asked
        .document
        .script()
        .renamable_at(asked.offset(&params))
        .map_err(failed)?;
    Ok(asked.document.text.range(word))
}

pub(super) fn rename(asked: Asked, params: RenameParams) -> Reply<WorkspaceEdit> {
    let offset = asked.offset(&params.text_document_position_params);
    let words = asked
        .document
        .script()
        .rename(offset, &params.new_name)
        .map_err(failed)?;
    let edits = words.into_iter().map(|word| TextEdit {
        range: asked.document.text.range(word),
        new_text: params.new_name.clone(),
    });
    Ok(WorkspaceEdit {
        changes: Some([(asked.uri.clone(), edits.collect())].into()),
        ..WorkspaceEdit::default()
    })
}

fn failed(reason: String) -> Refusal {
    Refusal::Error(ErrorCode::RequestFailed, reason)
}

// The protocol's types still have the field `deprecated`, which is itself deprecated.
#[allow(deprecated)]
pub(super) fn symbols(asked: Asked, _: DocumentSymbolParams) -> Reply<DocumentSymbolResponse> {
    let (script, text) = (asked.document.script(), &asked.document.text);
    let symbols = script.outline().map(|definition| {
        let after_name = script.quote(Span {
            start: definition.name.span.end,
            end: definition.statement.end,
        });
        DocumentSymbol {
            name: definition.name.text.to_string(),
            detail: Some(shortened(after_name, LONGEST_DETAIL)),
            kind: if definition.role == Role::Function {
                SymbolKind::Function
            } else {
                SymbolKind::Variable
            },
            range: text.range(definition.statement),
            selection_range: text.range(definition.name.span),
            tags: None,
            deprecated: None,
            children: None,
        }
    });
    let flat = |DocumentSymbol {
                    name, kind, range, ..
                }| SymbolInformation {
        location: Location {
            uri: asked.uri.clone(),
            range,
        },
        base_symbol_information: BaseSymbolInformation {
            name,
            kind,
            tags: None,
            container_name: None,
        },
        deprecated: None,
    };
    Ok(match asked.client.nests_symbols {
        true => symbols.collect::<Vec<_>>().into(),
        false => symbols.map(flat).collect::<Vec<_>>().into(),
    })
}
