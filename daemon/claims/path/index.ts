import { type Facts, unsettled } from '../facts.js'
import { extractPaths, type PathDetail } from './find.js'
import { scriptsInSettings } from './find-in-settings.js'
import { hasFileExtension } from '../../markdown/path-text.js'
import type { Snapshot } from '../../repo/types.js'
import { isWithin } from '../../support/repo-path.js'
import { absentFacts } from './absent.js'
import { sectionFacts } from './inside.js'
import { lookAlikeFacts } from './look-alike.js'
import { missingFacts } from './missing.js'
import { movedFileFacts } from './moved-file.js'
import { withPrefixSettled } from './prefix.js'
import { presentFacts } from './present.js'
import { referenceOf } from './reference.js'
import { resolve } from './resolve.js'
import { ruleFacts } from './rule.js'
import { namesTheProject } from './tree-top.js'
import type { ClaimKind, CheckInput } from '../types.js'

export const pathKind: ClaimKind<PathDetail> = {
  type: 'PATH',
  extract: parsed => (parsed.file.kind === 'settings' ? scriptsInSettings(parsed.file.document.text) : extractPaths(parsed)),
  check,
}

async function check(input: CheckInput<PathDetail>, snapshot: Snapshot): Promise<Facts | undefined> {
  const { anchor, detail, file } = input
  const reference = await withPrefixSettled(referenceOf(anchor, detail, file), snapshot)
  const looksLikeFile = hasFileExtension(reference.path) || reference.isFolder
  if (anchor.startsWith('#'))
    return detail.form === 'link' && file.kind !== 'personal' && anchor.length > 1
      ? sectionFacts(input, file.path, anchor.slice(1), snapshot)
      : undefined
  if (!/[\p{L}\d]/u.test(reference.path)) return undefined
  if (/^[~$%]/.test(reference.path)) return looksLikeFile ? unsettled('outside this repository') : undefined
  if (input.mustBeAbsent) return absentFacts(reference, snapshot)
  if (namesTheProject(input, snapshot)) return undefined
  if (detail.form === 'rule') return ruleFacts(input, reference, snapshot)

  const found = resolve(snapshot, reference)
  if (found?.by === 'home') return presentFacts(input, reference, found, snapshot)
  if (!found || (await areDanglingLinks(found.paths, snapshot))) {
    const climbs = reference.path.startsWith('../')
    return (climbs ? await movedFileFacts(input, reference, snapshot) : undefined) ?? missingFacts(input, reference, snapshot)
  }
  const isElsewhere = !found.paths.some(path => isWithin(file.scope, path)) && found.by === 'tail'
  return (
    (await lookAlikeFacts(input, reference, found, snapshot)) ??
    (isElsewhere ? await movedFileFacts(input, reference, snapshot) : undefined) ??
    presentFacts(input, reference, found, snapshot)
  )
}

async function areDanglingLinks(paths: string[], snapshot: Snapshot): Promise<boolean> {
  if (paths.some(path => snapshot.kind(path) !== 'link')) return false
  return (await Promise.all(paths.map(path => snapshot.realPath(path)))).every(real => real === undefined)
}
