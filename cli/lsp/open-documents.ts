import { fileURLToPath } from 'node:url'
import { type CancellationToken, type Connection, LSPErrorCodes, ResponseError, TextDocuments } from 'vscode-languageserver'
import { TextDocument } from 'vscode-languageserver-textdocument'
import type { CheckedFile, TextResult } from '../../daemon/api/editor/checker.js'
import type { EditorSession, OpenFile } from '../../daemon/runtime/editor-session.js'
import { messageOf } from '../../daemon/support/errors.js'
import { diagnosticsOf } from './diagnostics.js'
import { Positions } from './positions.js'
import { plainLine } from './text.js'

/** One version of a memory file, and what was found in it. */
export interface CheckedDocument {
  checked: CheckedFile
  positions: Positions
  version: number
}

/** Hands the editor's documents to the session, and publishes their diagnostics. */
export class OpenDocuments {
  readonly #documents = new TextDocuments(TextDocument)
  readonly #files = new Map<string, Promise<OpenFile | undefined>>()
  /** What the editor shows, as JSON. Most checks change nothing, and publishing again would make it redraw. */
  readonly #published = new WeakMap<TextDocument, string>()

  constructor(
    private readonly connection: Connection,
    private readonly session: EditorSession,
  ) {
    this.#documents.onDidOpen(({ document }) => {
      this.#close(document.uri)
      this.#files.set(document.uri, this.#open(document))
    })
    this.#documents.onDidChangeContent(({ document }) => void this.#files.get(document.uri)?.then(file => file?.edit(document.getText())))
    this.#documents.onDidSave(() => session.diskChanged())
    this.#documents.onDidClose(({ document }) => {
      this.#close(document.uri)
      if (this.#published.has(document)) void connection.sendDiagnostics({ uri: document.uri, diagnostics: [] })
    })
    this.#documents.listen(connection)
  }

  /** Answers a request once the text that it was made for is checked. Null for a document that is no memory file. */
  async answer<T>(uri: string, token: CancellationToken, work: (document: CheckedDocument) => Promise<T>): Promise<T | null> {
    const document = this.#documents.get(uri)
    if (!document) return null
    const { version } = document
    const positions = new Positions(document.getText())
    const respond = async (): Promise<T | null> => {
      const { checked } = (await (await this.#files.get(uri))?.result()) ?? {}
      if (!this.#isCurrent(document, version)) throw new ResponseError(LSPErrorCodes.ContentModified, 'the text has changed')
      return checked && !token.isCancellationRequested ? work({ checked, positions, version }) : null
    }
    // The check itself goes on, since the diagnostics need it.
    const cancelled = new Promise<never>((_, reject) => {
      const cancel = (): void => reject(new ResponseError(LSPErrorCodes.RequestCancelled, 'cancelled'))
      if (token.isCancellationRequested) cancel()
      else token.onCancellationRequested(cancel)
    })
    return Promise.race([cancelled, respond()])
  }

  async #open(document: TextDocument): Promise<OpenFile | undefined> {
    if (!document.uri.startsWith('file:')) return undefined
    try {
      const onResult = (result: TextResult): void => void this.#publish(document, result).catch(error => this.#log(document.uri, error))
      return await this.session.open(fileURLToPath(document.uri), () => document.getText(), onResult)
    } catch (error) {
      this.#log(document.uri, error)
      return undefined
    }
  }

  #close(uri: string): void {
    this.#files
      .get(uri)
      ?.then(file => file?.close())
      .catch(error => this.#log(uri, error))
    this.#files.delete(uri)
  }

  async #publish(document: TextDocument, result: TextResult): Promise<void> {
    const { uri, version } = document
    const last = this.#published.get(document)
    if (!result.checked && !result.failure && last === undefined) return
    const diagnostics = await diagnosticsOf(result, new Positions(document.getText()))
    const shown = JSON.stringify([version, diagnostics])
    if (!this.#isCurrent(document, version) || shown === this.#published.get(document)) return
    this.#published.set(document, shown)
    await this.connection.sendDiagnostics({ uri, version, diagnostics })
  }

  /** The library updates a document in place. */
  #isCurrent(document: TextDocument, version: number): boolean {
    return this.#documents.get(document.uri) === document && document.version === version
  }

  #log(uri: string, error: unknown): void {
    this.connection.console.error(plainLine(`${uri}: ${messageOf(error)}`))
  }
}
