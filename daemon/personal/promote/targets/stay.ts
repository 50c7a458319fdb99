import { headlineOf } from '../memories.js'
import type { Memory, Target } from '../types.js'
import { isWorkLog } from '../work-log.js'

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*'
const DATE = String.raw`(?:\d{4}[- ]\d\d[- ]\d\d|${MONTH} \d{1,2}\b|\d{1,2} ${MONTH}\b|(?:mon|tues|wednes|thurs|fri)day\b(?!\.com)|Q[1-4]\b)`
const TICKET = String.raw`(?:#\d+|\b(?!UTF|SHA|ISO|RFC|AES|GPT|ADR)[A-Z]{2,10}-\d+\b)`

/** The further into a memory, the more a sign must say: there a date or ticket often just tells where a lasting fact came from. */
interface Bond {
  to: string
  /** In its file name or description. */
  headline?: RegExp
  /** Also in its first sentence. */
  start?: RegExp
  /** Also in its first few sentences and its first heading. */
  opening?: RegExp
}

const BONDS: Bond[] = [
  {
    to: 'a sprint',
    headline: /\b(?:sprint|session \d+|hand-?(?:off|over))\b/i,
    opening: /\b(?:sprint \d+|(?:this|next|current|last) (?:sprint|week|month|quarter|session)|milestone \d)\b/i,
  },
  {
    to: 'an incident',
    headline: /\b(?:known (?:bugs?|issues?)|investigati\w+|resolved:|incident|outage)/i,
    opening: /\b(?:(?:the|an|this) (?:[\w-]+ ){0,2}(?:incident|outage)|post-?mortem|INC-\d+|problem identified)\b/i,
  },
  {
    to: 'a date',
    headline: new RegExp(String.raw`(?<!(?:since|updated|decided|confirmed|verified|from|\(\w+ed) |\()\b${DATE}`, 'i'),
    start: new RegExp(
      String.raw`^\W*(?:on )?${DATE}|\b(?:closed|shipped|landed|audited|fixed|removed|merged|finished)\b[^\n]{0,80}\b${DATE}`,
      'im',
    ),
    opening: new RegExp(
      String.raw`\b(?:(?:until|by|due|before|starts?|begins?|ends?|scheduled for) (?:on |after |(?:the )?end of )?${DATE}|deadline|(?:code|merge|release) freeze)`,
      'i',
    ),
  },
  {
    to: 'a ticket',
    headline: new RegExp(String.raw`(?<![(,] ?)${TICKET}`),
    opening: /\b(?:blocked (?:on|by)|tracked in|open (?:ticket|issue|PR|question)s?|still open)\b/i,
  },
  {
    to: 'a person',
    headline: /\b[\w.]+@[\w-]+\.\w+|\b(?:stakeholders?|contact person|point of contact|first (?:paying|client|customer)|reached out)\b/i,
    opening:
      /\b(?!The|It|This)[A-Z][a-z]+ (?:is (?:on leave|on vacation|out|away|working on|leading|handling|taking over)|will (?:review|handle|take)|asked for)\b/,
  },
  {
    to: 'work in progress',
    headline:
      /\bstatus\b|^(?:current )?state$|^(?:plan|todo)\b| (?:plan|todo)$|\bopen work\b|(?<![.\w-])(?:progress|planned|roadmap|backlog|to-?do list|pending|future features?|upcoming|deferred|parked|paused|ongoing|awaiting|WIP|last worked|stashed|what's (?:next|missing|left)|still needs?)\b/im,
    opening:
      /\b(?:in progress|not yet (?:built|implemented|merged|started|done)|next steps?|is being \w+ed|waiting (?:on|for)|for now)\b|^\W*(?:planned|final state|resolved|historical|status(?=\W*:))\b/im,
  },
]
const OPENING_SENTENCES = 3
const STANDING_RULE = /^\W*(?:never|always)\b/i

/** What will soon stop being true is better left where it can fade. */
export const stay: Target = {
  id: 'stay',
  fit({ memory }) {
    if (memory.type !== 'project' && memory.type !== undefined) return undefined
    const parts = partsOf(memory)
    for (const { to, headline, start, opening } of BONDS) {
      const sign = headline?.exec(parts.headline) ?? start?.exec(parts.start) ?? opening?.exec(parts.opening)
      if (sign) return { why: `it is bound to ${to} ("${sign[0].replace(/^\W+(?=\w{2})/, '')}")` }
    }
    return !hasStandingRule(memory) && isWorkLog(memory) ? { why: 'it is bound to work in progress (it logs dates and steps)' } : undefined
  },
  chosen: () => ({ why: 'it will not last' }),
}

/** The dates in such a memory tell how the rule came about. */
function hasStandingRule({ rules }: Memory): boolean {
  return rules.some(rule => STANDING_RULE.test(rule))
}

function partsOf(memory: Memory): Record<'headline' | 'start' | 'opening', string> {
  const { rules, file } = memory
  const summary = mainPartOf(memory.summary)
  const headline = headlineOf({ ...memory, summary })
  if (hasStandingRule(memory)) return { headline, start: summary, opening: headline }
  const firstHeading = file.document.sections.find(section => section.depth > 0)?.title
  return {
    headline,
    start: `${summary}\n${rules[0] ?? ''}`,
    opening: [headline, firstHeading, ...rules.slice(0, OPENING_SENTENCES)].join('\n'),
  }
}

/** An overview lists its topics, and one near the end of the list is not what it is about. */
function mainPartOf(summary: string): string {
  const topics = summary.split(', ')
  const isList = topics.length > 2 && topics.slice(2).every(topic => topic.split(' ').length <= 6 && !/\d/.test(topic))
  return isList ? topics.slice(0, 2).join(', ') : summary
}
