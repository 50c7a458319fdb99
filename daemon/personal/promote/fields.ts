import type { Document } from '../../model/document.js'
import { wordsMissing } from '../shared/wording.js'
import { literalWordsOf } from '../../markdown/terms.js'

/** What Claude Code notes about the file, as against what the memory says. */
const BOOKKEEPING =
  /(?<=^\s*|[{,]\s*)(?:(?:type|node_type|originSessionId|modified|created|updated|pinned): *["']?[\w:.+-]*["']?|metadata:)(?=\s*(?:$|[{},#]))/g
const NAME_OR_DESCRIPTION = /(?<=^\s*|[{,]\s*)(?:name|description):(?: *[>|][+-]?$)?/g

/** The frontmatter's lines, comments included, that say more than the memory's name and description. */
export function otherFields({ text, frontmatter }: Document, nameAndDescription: string): string[] {
  const lines = text.slice(0, frontmatter?.end ?? 0).split(/\r\n|\r|\n/)
  let isInOwnField = false
  return lines.slice(1, -1).flatMap(line => {
    const key = /^\s*([\w-]+):(?: |$)/.exec(line)?.[1]
    if (/^\S/.test(line) || key === 'name' || key === 'description') isInOwnField = key === 'name' || key === 'description'
    const said = line.replace(BOOKKEEPING, '').trim()
    const unescaped = said.replace(NAME_OR_DESCRIPTION, '').replace(/\\[nrt]/g, ' ')
    const isKnown = literalWordsOf(said).length === 0 || (isInOwnField && wordsMissing(nameAndDescription, unescaped).length === 0)
    return isKnown ? [] : [said.replace(/^#+\s*/, '')]
  })
}
