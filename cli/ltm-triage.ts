import type { LtmFinding, LtmReport } from '../daemon/api/ltm.js'
import { renderLtmPage } from './render/ltm.js'
import { ask, parseNumbers } from './render/prompt.js'
import { print, style, visible } from './render/terminal.js'
import { wrap, wrapParts } from './render/wrap.js'

/** One of the finding's options, the user's own text for it, or neither. */
export type Decision = { option: number } | { wording: string } | 'dismiss'

const PAGE = 10
const ANSWER = /^(archive|correct|keep|edit|dismiss)?\s*(.*)$/i
const ACTIONS: Record<string, string> = { archive: 'archive', correct: 'correct', keep: 'archive-other' }

/** Shows the findings ten at a time, and collects what the user wants done with each. */
export async function triage(report: LtmReport): Promise<Map<LtmFinding, Decision>> {
  const decisions = new Map<LtmFinding, Decision>()
  for (let first = 0; first < report.findings.length; first += PAGE) {
    const page = report.findings.slice(first, first + PAGE)
    print(...renderLtmPage(report, page), ...helpFor(report, page).map(style.dim))
    if (!(await decidePage(page, first, report.findings.length, decisions))) break
    print('')
  }
  return decisions
}

function helpFor({ context }: LtmReport, page: LtmFinding[]): string[] {
  const offers = (action: string): boolean => page.some(({ options }) => options.some(option => option.action === action))
  return wrapParts([
    context === undefined ? '1,3 or all: archive those' : '1,3 or all: do as suggested',
    ...(context === undefined ? (offers('correct') ? ['correct N: in place'] : []) : ['archive N']),
    ...(offers('archive-other') ? ['keep N: archive the other one'] : []),
    'edit N: your own wording',
    'dismiss N',
    'Enter: go on',
    'quit',
  ])
}

/** False when the user quits; what they have decided so far still counts. */
async function decidePage(page: LtmFinding[], first: number, total: number, decisions: Map<LtmFinding, Decision>): Promise<boolean> {
  const last = first + page.length
  while (!page.every(finding => decisions.has(finding))) {
    const answer = (await ask(`${first + 1}-${last} of ${total}>`))?.trim() ?? 'quit'
    if (/^(q|quit)$/i.test(answer)) return false
    if (/^(n|no|none|)$/i.test(answer)) break
    const [, verb = '', which = ''] = ANSWER.exec(answer) ?? []
    const open = page.flatMap((finding, at) => (decisions.has(finding) ? [] : [first + at + 1]))
    const numbers = /^(y|yes|all)$/i.test(which) ? open : parseNumbers(which, first + 1, last)
    if (!numbers) print(`Answer with numbers from ${first + 1} to ${last}, or as shown above.`)
    for (const [at, finding] of page.entries()) {
      const decision = numbers?.includes(first + at + 1) ? await decide(verb.toLowerCase(), finding, first + at + 1) : undefined
      if (decision) decisions.set(finding, decision)
    }
  }
  return true
}

async function decide(verb: string, finding: LtmFinding, number: number): Promise<Decision | undefined> {
  if (verb === 'dismiss') return 'dismiss'
  const option = finding.options.findIndex(({ action }) => verb === '' || action === ACTIONS[verb])
  if (verb === 'edit' || (verb === 'correct' && option < 0)) return askWording(finding)
  print(...wrap(visible(finding.options[option]?.title ?? 'that cannot be done with this one'), `  ${number}: `))
  return option < 0 ? undefined : { option }
}

async function askWording({ category, other, correction, text }: LtmFinding): Promise<Decision | undefined> {
  const kept = category === 'duplicate' ? other?.text : undefined
  if (kept !== undefined) print(...wrap(`Write the one entry that stands for both. The other says: ${visible(text)}`).map(style.dim))
  const wording = (await ask('>', visible((kept ?? correction ?? text).replace(/\s+/g, ' '))))?.trim()
  return wording && wording !== (kept ?? text) ? { wording } : undefined
}
