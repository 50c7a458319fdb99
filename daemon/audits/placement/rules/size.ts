import { nameOf } from '../../../support/repo-path.js'
import { mainNameOf } from '../../score/subjects.js'
import { sideRoleOf } from '../site.js'
import type { Audited, Hit, Rule } from '../types.js'

const MOST_LINES = 500
const MOST_TOKENS = 3000
const LONGEST_IMPORT = 50

export const size: Rule = {
  id: 'size',
  row: 'F',
  group: 'Hygiene',
  severity: 'INFO',
  alsoFor: ['rule', 'skill'],
  // A skill's other pages are where its bulk belongs.
  appliesTo: ({ role, file }) => role !== 'local' && (role !== 'skill' || nameOf(file.path) === 'SKILL.md'),
  check(audited) {
    const { file, site } = audited
    const { lineCount } = file.document
    const waits = sideRoleOf(file) !== undefined && file.loaded !== 'always'
    const lineLimit = waits ? MOST_LINES : lineLimitOf(audited)
    const excess = [
      ...(lineCount > lineLimit ? [`${lineCount} lines, over ${lineLimit}`] : []),
      ...(!waits && file.tokens > MOST_TOKENS ? [`about ${file.tokens} tokens, over ${MOST_TOKENS}`] : []),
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

/** The highest limit that the file is over, or else the one that it has to keep. */
export function lineLimitOf(audited: Pick<Audited, 'file' | 'role'>): number {
  return audited.file.document.lineCount > MOST_LINES ? MOST_LINES : sizeThresholdOf(audited)
}

export function sizeThresholdOf({ role }: Pick<Audited, 'role'>): number {
  return role === 'child' ? 60 : 200
}
