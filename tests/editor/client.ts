import { spawn } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import * as lsp from 'vscode-languageserver-protocol/node'
import { TextDocument } from 'vscode-languageserver-textdocument'
import { eventually } from '../helpers/daemon.js'
import { BIN, type Repo } from '../helpers/sandbox.js'

const SEVERITIES = ['', 'error', 'warning', 'information', 'hint']
const MODERN: lsp.ClientCapabilities = {
  textDocument: { hover: { contentFormat: ['markdown', 'plaintext'] } },
  workspace: { workspaceEdit: { documentChanges: true } },
}

/** Starts `memd lsp` and talks to it as an editor does. */
export async function startEditor(t, repo: Repo, { capabilities = MODERN, env = {} } = {}) {
  const server = spawn(process.execPath, [BIN, 'lsp', '--stdio'], { cwd: repo.env.HOME, env: { ...repo.env, ...env } })
  const exited = once(server, 'exit').then(([code]) => code)
  const connection = lsp.createProtocolConnection(server.stdout, server.stdin)
  const published = new Map<string, lsp.PublishDiagnosticsParams>()
  const complaints: string[] = []
  server.stderr.on('data', text => complaints.push(String(text)))
  connection.onNotification(lsp.LogMessageNotification.type, ({ message }) => void complaints.push(message))
  connection.onNotification(lsp.PublishDiagnosticsNotification.type, params => void published.set(params.uri, params))
  connection.listen()
  t.teardown(async () => {
    connection.dispose()
    server.kill()
    await exited
  })
  await connection.sendRequest(lsp.InitializeRequest.type, { processId: process.pid, rootUri: pathToFileURL(repo.root).href, capabilities })
  await connection.sendNotification(lsp.InitializedNotification.type, {})

  async function open(file: string, text = repo.read(file)) {
    const uri = file.startsWith('untitled:') ? file : pathToFileURL(path.resolve(repo.root, file)).href
    const document = TextDocument.create(uri, 'markdown', 1, text)
    const textDocument = { uri }
    await connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, {
      textDocument: { uri, languageId: 'markdown', version: 1, text },
    })

    function rangeOf(part: string) {
      const start = document.getText().indexOf(part)
      if (start < 0) throw new Error(`the text has no ${part}`)
      return { start: document.positionAt(start), end: document.positionAt(start + part.length) }
    }
    function change(edits: lsp.TextEdit[]) {
      const lastFirst = edits.toSorted((a, b) => document.offsetAt(b.range.start) - document.offsetAt(a.range.start))
      const contentChanges = lastFirst.map(({ range, newText }) => ({ range, text: newText }))
      TextDocument.update(document, contentChanges, document.version + 1)
      return connection.sendNotification(lsp.DidChangeTextDocumentNotification.type, {
        textDocument: { uri, version: document.version },
        contentChanges,
      })
    }
    const diagnostics = () => (published.get(uri)?.version === document.version ? published.get(uri)!.diagnostics : undefined)
    const marks = () => diagnostics()?.map(({ severity, range }) => `${SEVERITIES[severity!]} ${document.getText(range)}`)
    const at = (part: string) => ({ textDocument, position: rangeOf(part).start })

    return {
      uri,
      text: () => document.getText(),
      diagnostics,
      /** Asserts the severity and the underlined text of every diagnostic, once the server has caught up. */
      shows: async (wanted: string[], message?: string) => t.strictSame(await eventually(marks, wanted), wanted, message),
      replace: (part: string, newText: string) => change([{ range: rangeOf(part), newText }]),
      apply: ({ edit }: lsp.CodeAction) => change(edit!.changes?.[uri] ?? (edit!.documentChanges![0] as any).edits),
      hover: (part: string, token?: lsp.CancellationToken): Promise<any> => connection.sendRequest(lsp.HoverRequest.type, at(part), token),
      actions: (part: string, only?: string[]): Promise<any> =>
        connection.sendRequest(lsp.CodeActionRequest.type, {
          textDocument,
          range: rangeOf(part),
          context: { diagnostics: diagnostics() ?? [], only },
        }),
      /** Each as `file:line:column`. */
      async definitions(part: string) {
        const found = (await connection.sendRequest(lsp.DefinitionRequest.type, at(part))) as lsp.Location[]
        return found.map(
          ({ uri, range: { start } }) => `${path.relative(repo.root, fileURLToPath(uri))}:${start.line + 1}:${start.character + 1}`,
        )
      },
      save() {
        repo.write({ [file]: document.getText() })
        return connection.sendNotification(lsp.DidSaveTextDocumentNotification.type, { textDocument })
      },
      close: () => connection.sendNotification(lsp.DidCloseTextDocumentNotification.type, { textDocument }),
    }
  }

  /** Returns the exit code. */
  async function quit() {
    await connection.sendRequest(lsp.ShutdownRequest.type)
    await connection.sendNotification(lsp.ExitNotification.type)
    return exited
  }
  return { open, quit, published, complaints, server, exited }
}
