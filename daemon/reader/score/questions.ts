import type { MemoryFile } from '../../model/source.js'
import { withCredentialsMasked } from '../../support/credentials.js'
import { shortId } from '../../support/hash.js'
import { clip } from '../../support/text.js'
import { type Identified, identifiedStatements } from '../statements/identify.js'
import type { Asked } from '../task.js'

/** Past this, a statement is pasted data. */
const MAX_LENGTH = 10_000
const SHOWN_OF_FILE = 200

/** The statements whose use is asked about. Their ids differ from those under which their truth is. */
export function useQuestionsOf({ path, document }: MemoryFile): Identified[] {
  return identifiedStatements(path, document)
    .filter(({ kind, text }) => kind !== 'heading' && text.length <= MAX_LENGTH && /[\p{L}\p{N}]/u.test(text.replace(/<!--[^]*?-->/g, '')))
    .map(statement => ({ ...statement, id: shortId('u', statement.id) }))
}

/** A diff is about the whole file, so any edit gives another id. */
export function diffQuestionOf({ path, document }: MemoryFile): Asked {
  const text = clip(withCredentialsMasked(document.text), SHOWN_OF_FILE)
  return { id: shortId('e', path, document.text), file: path, line: 1, endLine: document.lineCount, text }
}
