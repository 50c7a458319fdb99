import { isRuleOn } from '../../../../config/defaults.js'
import type { Quote } from '../../../model/finding.js'
import type { Candidate, Fit, Memory, Target, TargetId } from '../types.js'
import { denyHook } from './deny-hook.js'
import { existingSkill } from './existing-skill.js'
import { newSkill } from './new-skill.js'
import { orderHook } from './order-hook.js'
import { references } from './references.js'
import { repository } from './repository.js'
import { stay } from './stay.js'
import { user } from './user.js'
import { workflow } from './workflow.js'

const TARGETS: Target[] = [existingSkill, denyHook, stay, user, orderHook, newSkill, workflow, references, repository]

/** The first target that fits. */
export function targetOf(candidate: Candidate): Fit & { target: TargetId } {
  if (isEmpty(candidate.memory)) return { target: 'stay', why: 'it is empty' }
  for (const target of TARGETS) {
    const fit = isRuleOn(candidate.config, `promote/${target.id}`) ? target.fit(candidate) : undefined
    if (fit) return { ...fit, target: target.id }
  }
  return { target: 'stay', why: candidate.memory.type ? 'no target fits' : 'it has no type to go by' }
}

/** A memory may always stay. Any other target that is switched off is off for a reader too. */
export function chosenFit(id: TargetId, candidate: Candidate, said: Quote[]): Fit | undefined {
  const isOn = id === 'stay' || isRuleOn(candidate.config, `promote/${id}`)
  return isOn ? TARGETS.find(target => target.id === id)?.chosen(candidate, said) : undefined
}

export function isEmpty({ body, description }: Memory): boolean {
  return body === '' && description === undefined
}
