import type { Span } from '../../model/document.js'
import { extensionOf } from '../../support/repo-path.js'
import { isCode } from '../role.js'
import { enclosingLines } from './enclosing-lines.js'
import { enclosingNodes } from './enclosing-nodes.js'
import { type Language, languageOf } from './languages.js'
import { MAX_PARSED_LENGTH } from './outline.js'

/** A longer declaration does many things, and most changes to it are about others. It is counted without white space. */
const MAX_DECLARATION_LENGTH = 1500
/** Formats that the grammar of another language reads well enough. */
const PARSED_AS: Record<string, string> = { c: 'cpp', json: 'js', jsonc: 'js', json5: 'js' }

/**
 * For each span, the declaration around it, in a form that a formatter or a comment does not change. Of a long one it is the largest
 * part around the span that is short enough. It is empty in a document, an import and the header of a class.
 */
export async function enclosingCode(path: string, text: string, spans: Span[]): Promise<string[]> {
  if (spans.length === 0 || !isCode(path)) return spans.map(() => '')
  const extension = extensionOf(path)
  const language = languageOf(PARSED_AS[extension] ?? extension)
  const parsed =
    language && text.length <= MAX_PARSED_LENGTH ? await bySyntax(language, text, spans, extension.startsWith('json')) : undefined
  return parsed ?? spans.map(span => enclosingLines(text, span, MAX_DECLARATION_LENGTH))
}

async function bySyntax(language: Language, text: string, spans: Span[], isJson: boolean): Promise<string[] | undefined> {
  // Without the brackets, an object would be read as a block.
  const [source, shift] = isJson ? [`(${text}\n)`, 1] : [text, 0]
  const { withTree } = await import('./parser.js')
  return withTree(language, source, root =>
    spans.map(({ start, end }) => enclosingNodes(language, root, { start: start + shift, end: end + shift }, MAX_DECLARATION_LENGTH)),
  )
}
