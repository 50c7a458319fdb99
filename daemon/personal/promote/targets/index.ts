import { isRuleOn } from '../../../../config/defaults.js'
import type { Candidate, Fit, Target, TargetId } from '../types.js'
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
  if (candidate.memory.body === '' && candidate.memory.description === undefined) return { target: 'stay', why: 'it is empty' }
  for (const target of TARGETS) {
    const fit = isRuleOn(candidate.config, `promote/${target.id}`) ? target.fit(candidate) : undefined
    if (fit) return { ...fit, target: target.id }
  }
  return { target: 'stay', why: candidate.memory.type ? 'no target fits' : 'it has no type to go by' }
}
