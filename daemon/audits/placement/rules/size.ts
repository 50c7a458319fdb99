import { mainNameOf } from '../../score/subjects.js'
import type { Audited, Hit, Rule } from '../types.js'

const MOST_LINES = 500
const MOST_TOKENS = 3000
const LONGEST_IMPORT = 50

export const size: Rule = {
  id: 'size',
  row: 'F',
  group: 'Hygiene',
  severity: 'INFO',
  check(audited) {
    const { file, site } = audited
    const { lineCount } = file.document
    const lineLimit = lineCount > MOST_LINES ? MOST_LINES : sizeThresholdOf(audited)
    const excess = [
      ...(lineCount > lineLimit ? [`${lineCount} lines, over ${lineLimit}`] : []),
      ...(file.tokens > MOST_TOKENS ? [`about ${file.tokens} tokens, over ${MOST_TOKENS}`] : []),
    ]
    const imports = site.verification.files.filter(other => other.importedBy.includes(file.path) && !mainNameOf(other))
    const longImports = imports
      .filter(other => other.document.lineCount > LONGEST_IMPORT)
      .map((other): Hit => {
        const claim = audited.claims.find(each => each.place === 'import' && each.targets?.includes(other.path))
        return {
          line: claim?.line ?? 1,
          span: claim,
          reason: `imports ${other.path}, whose ${other.document.lineCount} lines load with it`,
        }
      })
    return [...(excess.length > 0 ? [{ line: 1, reason: excess.join('; ') }] : []), ...longImports]
  },
}

export function sizeThresholdOf({ role }: Audited): number {
  return role === 'child' ? 60 : 200
}
