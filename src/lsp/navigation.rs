//! Definitions, references, renaming and the outline.

use lsp_server::ErrorCode;
use lsp_types::{
    BaseSymbolInformation, DocumentHighlight, DocumentSymbol, DocumentSymbolParams,
    DocumentSymbolResponse, Location, Range, ReferenceParams, RenameParams, SymbolInformation,
    SymbolKind, TextDocumentPositionParams, TextEdit, WorkspaceEdit,
};

use super::reply::{Asked, Refusal, Reply};
use crate::analysis::{Role, shortened};
use crate::diagnostic::Span;

const LONGEST_DETAIL: usize = 60;

pub(super) fn definition(
    asked: Asked,
    params: TextDocumentPositionParams,
) -> Reply<Option<Location>> {
    let found = asked.script().definition_at(asked.offset(&params));
    Ok(found.map(|found| asked.location(found.name.span)))
}

/// Every use of the name at the cursor, with its definition if the editor wants that.
pub(super) fn references(asked: Asked, params: ReferenceParams) -> Reply<Vec<Location>> {
    let offset = asked.offset(&params.text_document_position_params);
    let mut words = asked.script().references_at(offset);
    if !params.context.include_declaration
        && let Some(definition) = asked.script().definition_at(offset)
    {
        words.retain(|word| *word != definition.name.span);
    }
    Ok(words.into_iter().map(|word| asked.location(word)).collect())
}

/// The places to mark while the cursor is on a name.
pub(super) fn highlights(
    asked: Asked,
    params: TextDocumentPositionParams,
) -> Reply<Vec<DocumentHighlight>> {
    let words = asked.script().references_at(asked.offset(&params));
    let highlight = |word| DocumentHighlight {
        range: asked.document.text.range(word),
        kind: None,
    };
    Ok(words.into_iter().map(highlight).collect())
}

/// The word at the cursor, or why it cannot be renamed.
pub(super) fn prepare_rename(asked: Asked, params: TextDocumentPositionParams) -> Reply<Range> {
    let word = asked.script().renamable_at(asked.offset(&params));
    Ok(asked.document.text.range(word.map_err(failed)?))
}

pub(super) fn rename(asked: Asked, params: RenameParams) -> Reply<WorkspaceEdit> {
    let offset = asked.offset(&params.text_document_position_params);
    let words = asked.script().rename(offset, &params.new_name);
    let edits = words.map_err(failed)?.into_iter().map(|word| TextEdit {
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

/// The outline: each value and function that the document defines.
// The protocol's types still have the field `deprecated`, which is itself deprecated.
#[allow(deprecated)]
pub(super) fn symbols(asked: Asked, _: DocumentSymbolParams) -> Reply<DocumentSymbolResponse> {
    let script = asked.script();
    let text = &asked.document.text;
    let symbols = script.outline().map(|definition| {
        let after_name = script.quote(Span {
            start: definition.name.span.end,
            end: definition.statement.end,
        });
        DocumentSymbol {
            name: definition.name.text.to_string(),
            detail: Some(shortened(after_name, LONGEST_DETAIL)),
            kind: match definition.role {
                Role::Function => SymbolKind::Function,
                _ => SymbolKind::Variable,
            },
            range: text.range(definition.statement),
            selection_range: text.range(definition.name.span),
            tags: None,
            deprecated: None,
            children: None,
        }
    });
    if asked.client.nests_symbols {
        return Ok(symbols.collect::<Vec<_>>().into());
    }
    let symbols = symbols.map(|symbol| flattened(symbol, asked));
    Ok(symbols.collect::<Vec<_>>().into())
}

/// A symbol in the older form, for an editor that cannot nest them.
#[allow(deprecated)]
fn flattened(symbol: DocumentSymbol, asked: Asked) -> SymbolInformation {
    SymbolInformation {
        location: Location {
            uri: asked.uri.clone(),
            range: symbol.range,
        },
        base_symbol_information: BaseSymbolInformation {
            name: symbol.name,
            kind: symbol.kind,
            tags: None,
            container_name: None,
        },
        deprecated: None,
    }
}
