import type { Section } from '../../../model/document.js'
import { direct } from '../../../model/evidence.js'
import { unique } from '../../../support/collections.js'
import { isStep } from '../../prose/statements.js'
import { type Destination, extracting, loadsUnasked } from '../extraction.js'
import { offer } from '../fixes.js'
import { isFolderTopic, lineCountOf, outermost, titleOf, topicsOf, within } from '../sections.js'
import type { Audited, Rule } from '../types.js'
import { sizeThresholdOf } from './size.js'

/** Work that most sessions never do, by the heading that announces it. */
const OCCASIONAL_TASKS: Record<string, RegExp> = {
  releasing: /\b(?:releas(?:e|es|ing)|publishing|versioning)\b/i,
  deploying: /\b(?:deploy\w*|docker|kubernetes)\b/i,
  migrating: /\b(?:migrat\w+|upgrading)\b/i,
  debugging: /\b(?:troubleshoot\w*|debugging|common (?:issues|errors|problems))\b/i,
  measuring: /\b(?:benchmark\w*|profiling)\b/i,
  'setting up': /\b(?:set-?up|installation|onboarding)\b/i,
  'adding a part': /^\W*(?:adding|creating|how to (?:add|create|write|implement))\b/i,
  reviewing: /\b(?:pull requests?|code reviews?|reviewing|triage)\b|^PRs?\b/i,
  translating: /\b(?:i18n|translations?|locali[sz]ation)\b/i,
}
/** Nearly every change ends in these, whatever else the heading names. */
const EVERY_CHANGE = /\b(?:commits?|changesets?|changelogs?|testing)\b/i
const LEAST_LINES = 20

export const mixedTasks: Rule = {
  id: 'C',
  group: 'CRP',
  severity: 'JUDGMENT',
  appliesTo: loadsUnasked,
  async check(audited) {
    const { document } = audited.file
    if (document.lineCount <= sizeThresholdOf(audited)) return []
    const candidates = topicsOf(document).flatMap(section => {
      const task = occasionalTaskOf(section, audited)
      const lines = lineCountOf(document, section)
      return task && lines >= LEAST_LINES && lines < document.lineCount * 0.8 ? [{ section, task, lines }] : []
    })
    const found = outermost(candidates)
    const [first] = found
    if (!first) return []
    const split = async (choose: (section: Section) => Destination): ReturnType<typeof extracting> =>
      (await Promise.all(found.map(({ section }) => extracting(audited, section, choose(section))))).flat()
    const hasSkill = found.some(({ section }) => destinationOf(section, audited) === 'skill')
    return [
      {
        line: first.section.line,
        span: first.section,
        reason: `${document.lineCount} lines load for every task, though some serve only ${unique(found.map(({ task }) => task)).join(', ')}`,
        evidence: found.map(({ section, lines }) => direct(`${titleOf(section)} takes ${lines} lines`)),
        fixes: [
          ...(hasSkill
            ? offer('split procedures into skills, the rest into references', await split(section => destinationOf(section, audited)))
            : []),
          ...offer('split into references', await split(() => 'reference')),
        ],
      },
    ]
  },
}

function occasionalTaskOf(section: Section, { file }: Audited): string | undefined {
  if (EVERY_CHANGE.test(section.title) || isFolderTopic(section, file.scope)) return undefined
  return Object.keys(OCCASIONAL_TASKS).find(name => OCCASIONAL_TASKS[name]?.test(section.title))
}

function destinationOf(section: Section, { statements, site, file }: Audited): Destination {
  return site.namesOf(file).includes('CLAUDE.md') && within(section, statements).filter(isStep).length >= 3 ? 'skill' : 'reference'
}
