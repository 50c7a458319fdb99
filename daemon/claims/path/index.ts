import { extractPaths, type PathDetail } from './find.js'
import { hasFileExtension } from '../../markdown/path-text.js'
import type { Modality, Outcome } from '../../model/claim.js'
import type { Snapshot } from '../../repo/types.js'
import { unverifiable } from '../outcomes.js'
import { absentOutcome } from './absent.js'
import { sectionOutcome } from './inside.js'
import { lookAlikeOutcome } from './look-alike.js'
import { missingOutcome } from './missing.js'
import { withPrefixSettled } from './prefix.js'
import { presentOutcome } from './present.js'
import { referenceOf } from './reference.js'
import { resolve } from './resolve.js'
import { ruleOutcome } from './rule.js'
import { namesTheProject } from './tree-top.js'
import type { ClaimKind, CheckInput } from '../types.js'

const NO_PRESENCE: Partial<Record<Modality, string>> = {
  past: 'the line speaks of the past',
  avoided: 'the line only warns against it',
  generated: 'generated, so it need not be there',
  template: 'a name to fill in, or a file yet to be written',
}

export const pathKind: ClaimKind<PathDetail> = { type: 'PATH', extract: extractPaths, check }

async function check(input: CheckInput<PathDetail>, snapshot: Snapshot): Promise<Outcome | undefined> {
  const { anchor, detail, modality, file } = input
  const reference = await withPrefixSettled(referenceOf(anchor, detail, file), snapshot)
  const looksLikeFile = hasFileExtension(reference.path) || reference.isFolder
  if (anchor.startsWith('#'))
    return detail.form === 'link' && file.kind !== 'personal' && anchor.length > 1
      ? sectionOutcome(file.path, anchor.slice(1), snapshot)
      : undefined
  if (!/[\p{L}\d]/u.test(reference.path)) return undefined
  if (/^[~$%]/.test(reference.path) || modality === 'external') return looksLikeFile ? unverifiable('outside this repository') : undefined
  if (modality === 'requires-absent') return absentOutcome(reference, snapshot)
  if (namesTheProject(input, snapshot)) return undefined
  if (detail.form === 'rule') return ruleOutcome(input, reference, snapshot)

  const found = resolve(snapshot, reference)
  if (found?.by === 'home') return presentOutcome(input, reference, found, snapshot)
  const excuse = NO_PRESENCE[modality]
  if (excuse)
    return found
      ? presentOutcome(input, reference, found, snapshot)
      : looksLikeFile && modality !== 'past'
        ? unverifiable(excuse)
        : undefined
  if (found) return (await lookAlikeOutcome(input, reference, found, snapshot)) ?? presentOutcome(input, reference, found, snapshot)
  return missingOutcome(input, reference, snapshot)
}
