import { fileURLToPath, pathToFileURL } from 'node:url'
import {
  CodeActionKind,
  type Connection,
  type InitializeParams,
  type Location,
  MarkupKind,
  TextDocumentSyncKind,
} from 'vscode-languageserver'
import { VERSION } from '../../config/version.js'
import { type Definition, definitionsAt } from '../../daemon/api/editor/definitions.js'
import type { Host } from '../../daemon/api/host.js'
import { EditorSession } from '../../daemon/runtime/editor-session.js'
import { codeActionsAt } from './code-actions.js'
import { hoverAt } from './hover.js'
import { OpenDocuments } from './open-documents.js'

export function serve(connection: Connection, host: Host): void {
  connection.onInitialize(params => {
    addHandlers(connection, new OpenDocuments(connection, new EditorSession(host, foldersOf(params))), params)
    return {
      serverInfo: { name: 'memd', version: VERSION },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        hoverProvider: true,
        definitionProvider: true,
        codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
      },
    }
  })
  connection.listen()
}

function addHandlers(connection: Connection, documents: OpenDocuments, { capabilities }: InitializeParams): void {
  const markup = capabilities.textDocument?.hover?.contentFormat?.includes(MarkupKind.Markdown) ? MarkupKind.Markdown : MarkupKind.PlainText
  const takesVersions = capabilities.workspace?.workspaceEdit?.documentChanges

  connection.onHover(({ textDocument, position }, token) =>
    documents.answer(textDocument.uri, token, ({ checked, positions }) =>
      hoverAt(checked, positions.offsetAt(position), positions, markup),
    ),
  )
  connection.onDefinition(({ textDocument, position }, token) =>
    documents.answer(textDocument.uri, token, async ({ checked, positions }) =>
      (await definitionsAt(checked, positions.offsetAt(position))).map(locationOf),
    ),
  )
  connection.onCodeAction((params, token) =>
    documents.answer(params.textDocument.uri, token, ({ checked, positions, version }) =>
      codeActionsAt(checked, params, positions, takesVersions ? version : undefined),
    ),
  )
}

function foldersOf({ workspaceFolders, rootUri }: InitializeParams): string[] {
  const uris = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : [])
  return uris.filter(uri => uri.startsWith('file:///')).map(uri => fileURLToPath(uri))
}

function locationOf({ file, line, column }: Definition): Location {
  const start = { line: line - 1, character: column - 1 }
  return { uri: pathToFileURL(file).href, range: { start, end: start } }
}
