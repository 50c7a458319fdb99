import { sum } from '../../../support/collections.js'
import { agreeInSign } from '../../../markdown/similarity.js'
import { type Statement, statementOf } from '../../../markdown/statement.js'
import { sharedTerms } from '../../../markdown/terms.js'
import { fullText, titleOf } from '../content.js'
import { instructionFile } from '../destination.js'
import { remainderOf } from '../remainder.js'
import { addToSection } from '../sections.js'
import type { Skill } from '../skills.js'
import type { Candidate, Fit, Target } from '../types.js'

const ENOUGH = 0.8
const MIN_TERMS = 4

/** What an installed skill already says needs only a pointer to that skill. */
export const existingSkill: Target = {
  id: 'existing-skill',
  fit(candidate) {
    const { memory, skills } = candidate
    const rules = memory.rules.map(statementOf)
    const weightOf = (statements: Statement[]): number => sum(statements.map(({ terms }) => terms.size))
    const skill = skills.find(one => weightOf(rules.filter(rule => says(one, rule))) >= Math.max(MIN_TERMS, ENOUGH * weightOf(rules)))
    return skill && pointingTo(skill, candidate)
  },
  chosen(candidate, said) {
    const skill = candidate.skills.find(({ file }) => said.some(quote => quote.file === file.path))
    return skill && pointingTo(skill, candidate)
  },
}

function pointingTo(skill: Skill, candidate: Candidate): Fit {
  const { memory } = candidate
  return {
    why: `the ${skill.owner}'s "${skill.name}" skill already says it`,
    place() {
      const { path, document } = skill.file
      // What the skill does not have word for word, such as a reason or an exception, goes along with the pointer.
      const { rest, holders, holds } = remainderOf(fullText(memory, titleOf(memory)), document)
      const pointer = `${titleOf(memory)}: follow the "${skill.name}" skill.\n\n${rest}`.trimEnd()
      const existing = holders.map(({ start, end }) => ({
        file: path,
        line: document.lineOf(start),
        text: document.text.slice(start, end),
      }))
      const placement = addToSection(
        instructionFile(candidate, skill.owner === 'project' ? 'project' : 'user'),
        { title: 'Skills' },
        pointer,
      )
      return [
        {
          ...placement,
          where: `a pointer to the "${skill.name}" skill in ${placement.where}`,
          existing,
          holds: [...holds, ...(placement.holds ?? [])],
        },
      ]
    },
  }
}

/** A long skill holds most words somewhere, so one of its sentences must also come close, and not say the opposite. */
function says(skill: Skill, rule: Statement): boolean {
  const { terms, exact } = rule
  if (sharedTerms(exact, skill.terms).length < exact.size || sharedTerms(terms, skill.terms).length < ENOUGH * terms.size) return false
  const closeness = skill.sentences.map(sentence => sharedTerms(terms, sentence.terms).length)
  const best = closeness.reduce((a, b) => Math.max(a, b), 0)
  return best >= terms.size / 3 && skill.sentences.some((sentence, at) => closeness[at] === best && agreeInSign(rule, sentence))
}
