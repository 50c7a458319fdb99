import { direct } from '../../../model/evidence.js'
import type { Fix } from '../../../model/finding.js'
import { gather, sum, unique } from '../../../support/collections.js'
import { replaceSpan } from '../../../support/edits.js'
import { plural } from '../../../support/text.js'
import { toolOf } from '../copies/loading.js'
import { type Removal, removalsIn } from '../copies/removal.js'
import { offer } from '../fixes.js'
import type { Site } from '../site.js'
import type { Rule } from '../types.js'

/** One agent's copies are one decision, so the largest of those under audit carries the finding for all. */
export const copiedRules: Rule = {
  id: 'copies',
  group: 'Cost',
  severity: 'JUDGMENT',
  alsoFor: ['rule'],
  appliesTo: ({ file }) => file.kind === 'rule',
  async check({ file, site, among = [file] }) {
    const audited = (await removalsIn(site)).filter(removal => among.includes(removal.file))
    const removals = groupsOf(audited).find(([largest]) => largest.file === file)
    if (!removals) return []
    const [first] = removals
    const loads = `${file.agents.join(' and ')} ${file.loaded === 'always' ? 'always ' : ''}${file.agents.length > 1 ? 'load' : 'loads'}`
    const what =
      removals.length > 1 ? `second copies of ${removals.length} rule files` : `this file beside ${first.original.path}, which it copies`
    return [
      {
        line: 1,
        reason: `${loads} ${what}`,
        evidence: removals.map(removal => direct(describe(removal))),
        facts: removals.flatMap(removal => [removal.file.path, removal.original.path, removal.staysFor ? 'cut' : 'delete']),
        tokensSaved: sum(removals.map(removal => removal.tokensSaved)),
        fixes: fixesFor(
          removals.filter(({ operations }) => operations.length > 0),
          site,
        ),
      },
    ]
  },
}

/** The copies that one finding covers. */
export function groupsOf(removals: Removal[]): [Removal, ...Removal[]][] {
  return gather(removals, ({ file: { path, scope, loaded } }) => JSON.stringify([scope, loaded, toolOf(path, scope)]))
}

function describe({ file, original, share, staysFor }: Removal): string {
  const extent = share === 1 ? 'all' : `${Math.floor(share * 100)}%`
  return `${extent} of ${file.path} (~${file.tokens} tokens) is in ${original.path}${staysFor ? `; ${staysFor}` : ''}`
}

function fixesFor(removals: Removal[], site: Site): Fix[] {
  const cut = removals.filter(({ staysFor }) => staysFor).length
  const copies = (count: number): string => (removals.length === 1 ? 'the copy' : plural(count, 'copy', 'copies'))
  const steps = [
    ...(cut < removals.length ? [`delete ${copies(removals.length - cut)}`] : []),
    ...(cut > 0 ? [`cut the repeated text from ${copies(cut)}`] : []),
  ]
  // With the frontmatter, which says when the original loads.
  const requires = unique(removals.map(({ original }) => original)).map(({ path, document: { text } }) =>
    replaceSpan(site.absolute(path), text, { start: 0, end: text.length }, text),
  )
  const operations = removals.flatMap(removal => removal.operations)
  return offer(steps.join(' and '), operations).map(fix => ({ ...fix, requires }))
}
