import fs from 'node:fs'
import path from 'node:path'
import type { Finding, Fix, Operation } from '../../model/finding.js'
import { claude, MEMORY_INDEX_CAP } from '../../sources/agents/claude.js'
import { cutOff } from '../../sources/caps.js'
import { groupBy } from '../../support/collections.js'
import { plural } from '../../support/text.js'
import { addAt } from '../../audits/prose/append.js'
import { fingerprintOf } from '../shared/fingerprint.js'
import { relatedPairs } from '../shared/pairs.js'
import { statementOf } from '../../markdown/statement.js'
import { restates } from '../shared/wording.js'
import { partsOf, titleOf } from './content.js'
import { findingIn } from './findings.js'
import { INDEX } from './memories.js'
import { unlink } from './memory-index.js'
import { removalOf } from './promotion.js'
import type { Shelf } from './types.js'

const MAX_HOOK = 100

export function indexFaults(shelf: Shelf): Finding[] {
  return [...danglingLinks(shelf), ...repeatedLinks(shelf), ...pastTheCap(shelf), ...orphans(shelf), ...repeatedMemories(shelf)]
}

function fix(title: string, ...operations: Operation[]): Fix[] {
  return [{ title, operations, proven: false }]
}

function danglingLinks({ folder, index, links }: Shelf): Finding[] {
  if (!index) return []
  return [...groupBy(links, link => link.name)].flatMap(([name, own]) => {
    const [link] = own
    if (!link || fs.existsSync(path.join(folder, name))) return []
    const reason = `links to ${name}, which is not there`
    return [
      findingIn(index, 'dangling', name, {
        line: link.line,
        reason,
        fingerprint: fingerprintOf(name),
        fixes: fix('remove the link', ...unlink(index, own, '')),
      }),
    ]
  })
}

function repeatedLinks({ index, links, memories }: Shelf): Finding[] {
  if (!index) return []
  return [...groupBy(links, link => link.name)].flatMap(([name, [first, ...repeats]]) =>
    repeats.map((link, at) => {
      const memory = memories.find(one => one.name === name)
      const { start, end } = index.document.lineSpan(first?.line ?? 0)
      const said = [link.line === first?.line ? '' : index.document.text.slice(start, end), ...(memory ? partsOf(memory) : [])]
      const fixes = fix('remove the repeat', ...unlink(index, [link], said.join('\n\n')))
      return findingIn(index, 'duplicate', `${name} ${at}`, {
        line: link.line,
        reason: `lists ${name} again`,
        fingerprint: fingerprintOf(name),
        fixes,
      })
    }),
  )
}

function pastTheCap({ index, links }: Shelf): Finding[] {
  const cut = index && cutOff(index, claude.id, MEMORY_INDEX_CAP)
  if (!index || !cut) return []
  const hidden = plural(links.filter(link => link.line >= cut.line).length, 'entry', 'entries')
  return [
    findingIn(index, 'past-cap', '', {
      line: cut.line,
      reason: `${cut.reason}, which hides ${hidden}`,
      fingerprint: 'past-cap',
      fixes: [],
    }),
  ]
}

function orphans({ folder, index, links, memories }: Shelf): Finding[] {
  // The model writes the index, and may name a file without linking to it.
  const { text = '' } = index?.document ?? {}
  const listed = new Set([...links.map(link => link.name), ...text.split(/[^\w./-]+/)])
  return memories
    .filter(memory => !listed.has(memory.name))
    .map(memory => {
      const hook = memory.summary.length > MAX_HOOK ? `${memory.summary.slice(0, MAX_HOOK).replace(/\s+\S*$/, '')}...` : memory.summary
      const line = `- [${titleOf(memory).replace(/[[\]]/g, '')}](${encodeURI(memory.name)}) — ${hook}`
      const operation: Operation = index
        ? addAt(index.absolute, index.document, text.length, line)
        : { kind: 'create', file: path.join(folder, INDEX), text: `${line}\n` }
      const reason = `is not listed in ${INDEX}, so the agent does not know of it`
      return findingIn(memory.file, 'orphan', '', {
        reason,
        fingerprint: fingerprintOf(memory.name),
        fixes: fix(`list it in ${INDEX}`, operation),
      })
    })
}

/** A copy is offered for deletion only if the original has every word of it. */
function repeatedMemories(shelf: Shelf): Finding[] {
  const notes = shelf.memories.map(memory => ({ memory, statement: statementOf(memory.rules.join(' ')) }))
  return relatedPairs(notes).flatMap(({ relation, first: { memory: first }, second: { memory } }) => {
    if (relation !== 'same') return []
    const original = partsOf(first).join('\n\n')
    const isCopy = memory.body === first.body && partsOf(memory).every(part => part === first.body || restates(original, part))
    const fixes = isCopy ? fix('delete the copy', ...removalOf(memory, shelf)) : []
    return [
      findingIn(memory.file, 'duplicate', '', { reason: `says the same as ${first.name}`, fingerprint: fingerprintOf(first.name), fixes }),
    ]
  })
}
