import { direct, inferred } from '../../model/evidence.js'
import { isForeign } from '../../repo/role.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { expandRuleGlob, ruleGlobsOf } from '../../sources/rule-globs.js'
import type { GlobMatching } from '../../sources/types.js'
import { unique } from '../../support/collections.js'
import { globBase, globMatcher } from '../../support/glob.js'
import { childOf, foldersUpFrom, parentOf, relativeTo } from '../../support/repo-path.js'
import { plural } from '../../support/text.js'
import { type Facts, factsOf, unsettled, upheld } from '../facts.js'
import type { CheckInput } from '../types.js'
import type { PathDetail } from './find.js'
import { lookAlikeFacts } from './look-alike.js'
import { missingFacts } from './missing.js'
import { MAX_TARGETS, presentFacts } from './present.js'
import type { Reference } from './reference.js'
import { type Resolution, resolve } from './resolve.js'

/** For a glob that says when a rule loads: it holds if the rule's agent matches a file with it. */
export async function ruleFacts(input: CheckInput<PathDetail>, reference: Reference, snapshot: Snapshot): Promise<Facts | undefined> {
  const { anchor, detail, file } = input
  const { matching, ignoredIf } = ruleGlobsOf(file.path, detail.rule?.key ?? '') ?? {}
  const matches = matching ? matchesOf(anchor, matching, file.scope, snapshot) : []
  if (matches.length > 0) return upheld(`matches ${plural(matches.length, 'file')}`, matches.slice(0, MAX_TARGETS))

  const found = resolve(snapshot, reference)
  const facts = await (found
    ? ((found.by === 'home' ? undefined : await lookAlikeFacts(input, reference, found, snapshot)) ??
      looseMatchFacts(input, reference, found, matching, snapshot))
    : missingFacts(input, reference, snapshot))
  if (!facts || !ignoredIf?.(detail.rule?.settings ?? {})) return facts
  const explanation = 'the rule does not load by its globs'
  if (facts.loss) return { ...facts, loss: { ...facts.loss, explanation } }
  return facts.state === 'unworkable' ? factsOf('partial', ...facts.evidence, inferred(explanation)) : facts
}

/** Whether a nested rule's globs start at its own folder or at the project's is not known of every agent, so both count. */
function matchesOf(written: string, matching: GlobMatching, scope: string, files: Files): string[] {
  const globs = foldersUpFrom(scope).flatMap(base => expandRuleGlob(written, matching).map(glob => childOf(base, glob)))
  return unique(globs.flatMap(glob => files.glob(glob))).sort()
}

/** A reader would take the glob for files that exist. */
async function looseMatchFacts(
  input: CheckInput<PathDetail>,
  reference: Reference,
  found: Resolution,
  matching: GlobMatching | undefined,
  snapshot: Snapshot,
): Promise<Facts | undefined> {
  const { anchor, detail, file } = input
  const [example = ''] = found.paths
  if (!matching) {
    return found.by === 'tail' && reference.path.replace(/\/\*\*$/, '').includes('/')
      ? unsettled(`it matches only if the agent looks below the root, as for ${example}`)
      : presentFacts(input, reference, found, snapshot)
  }
  const start = childOf(file.scope, reference.path)
  if (found.by === 'tail' && (await snapshot.ignored(start.replaceAll('*', 'x'))))
    return unsettled('ignored by git, so it need not be there')

  const evidence = direct(`as its agent reads it, it matches no file, not even ${example}`)
  const replacement = corrected(reference, found)
  const globs = detail.rule?.globs ?? []
  const [head = ''] = globBase(reference.path).split('/')
  const isDead =
    file.kind === 'rule' &&
    globs.includes(anchor) &&
    globs.every(glob => matchesOf(glob, matching, file.scope, snapshot).length === 0) &&
    matchesOf(replacement, matching, file.scope, snapshot).some(path => !isForeign(path)) &&
    // With its first folder in place, the glob may be waiting for files yet to come.
    (found.by !== 'tail' || !head || !snapshot.kind(childOf(file.scope, head)))
  return isDead
    ? {
        ...factsOf('unworkable', evidence, inferred('so the rule never loads')),
        correction: { replacement, proven: false },
        targets: [example],
      }
    : factsOf('partial', evidence)
}

/** With the one folder in front that holds all the matches, or else `**`. */
function corrected({ path, isFolder, file }: Reference, { by, paths }: Resolution): string {
  const glob = isFolder ? `${path}/**` : path
  if (by !== 'tail') return glob
  const holdsAll = (base: string): boolean => paths.every(globMatcher(childOf(base, glob)))
  const base = path.includes('/') ? foldersUpFrom(parentOf(paths[0] ?? '')).find(holdsAll) : undefined
  return childOf(base === undefined ? '**' : relativeTo(file.scope, base), glob)
}
