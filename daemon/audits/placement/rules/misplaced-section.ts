import { direct } from '../../../checks/outcomes.js'
import type { Evidence } from '../../../model/claim.js'
import type { Section } from '../../../model/document.js'
import { groupBy } from '../../../support/collections.js'
import { childOf, foldersUpFrom, isWithin, nameOf, parentOf } from '../../../support/repo-path.js'
import { isPackage } from '../../score/subjects.js'
import { type CoChange, coChangesOf } from '../co-change.js'
import { isDocument } from '../dimension.js'
import { homeIn, movingTo, offer } from '../fixes.js'
import { outermost, pathsNamed, titleOf, topicsOf, within } from '../sections.js'
import type { Audited, Rule } from '../types.js'

interface Misplaced {
  section: Section
  folder: string
  signal: string
  evidence: Evidence[]
}

const LEAST_ANCHORS = 2
const LEAST_COMMITS = 3
/** Folders that hold a project's main code or its tooling. What is said of them concerns everyone. */
const COMMON_GROUND = /^(?:\..*|src|lib|app|apps|packages|crates|internal|pkg|cmd|scripts?|bin|tools|docs?|config)$/
/** A map of the project belongs at its top, and a list of neighbours with whoever has them. */
const ORIENTATION = /\b(?:overview|structure|layout|related|see also|references?|key (?:files|directories)|resources)\b/i

export const misplacedSection: Rule = {
  id: 'A',
  group: 'CRP',
  severity: 'JUDGMENT',
  yieldsTo: ['B'],
  async check(audited) {
    const history = await audited.site.snapshot.history()
    const coChanges = await coChangesOf(audited.file, history)
    const found: Misplaced[] = []
    for (const section of topicsOf(audited.file.document).filter(({ title }) => !ORIENTATION.test(title))) {
      const misplaced = byAnchors(section, audited) ?? (await byHistory(section, coChanges.get(section.title) ?? [], audited))
      if (misplaced) found.push(misplaced)
    }
    // One finding for each destination, since only one fix can create its file.
    return [...groupBy(outermost(found), ({ folder }) => folder)].map(([folder, all]) => ({
      line: all[0]?.section.line ?? 1,
      span: all[0]?.section,
      reason: all.map(({ section, signal }) => `${titleOf(section)} ${signal}`).join('; '),
      evidence: all.flatMap(({ evidence }) => evidence),
      fixes: offer(`move to ${homeIn(folder, audited)}`, movingTo(folder, audited, all.map(({ section }) => section))),
    }))
  },
}

function byAnchors(section: Section, audited: Audited): Misplaced | undefined {
  const { scope } = audited.file
  const claims = within(section, audited.claims)
  const paths = pathsNamed(claims).filter(path => !isDocument(path))
  const folder = paths.length >= LEAST_ANCHORS ? betterFolder(paths, audited) : undefined
  if (folder === undefined) return undefined
  const isInward = isWithin(scope, folder)
  const staysHere = (target: string): boolean => (isInward ? !isWithin(folder, target) : isWithin(scope, target))
  if (claims.some(claim => (claim.type === 'SCRIPT' || claim.type === 'SYMBOL') && claim.targets?.length && claim.targets.every(staysHere))) return undefined
  const signal = isInward ? `names only files in ${folder}/` : `names only files outside ${scope}/`
  return { section, folder, signal, evidence: [direct(`it names ${paths.slice(0, 4).join(', ')}`)] }
}

async function byHistory(section: Section, changes: CoChange[], audited: Audited): Promise<Misplaced | undefined> {
  const folder = changes.length >= LEAST_COMMITS ? betterFolder(changes.flatMap(change => change.paths), audited) : undefined
  if (!folder) return undefined
  const history = await audited.site.snapshot.history()
  const evidence = await Promise.all(changes.slice(-LEAST_COMMITS).map(({ step, paths }) => history.cite(step, `changed it with ${paths[0]}`)))
  return { section, folder, signal: `changes only with files in ${folder}/`, evidence }
}

/** The folder that these paths belong to, where that is a part of the file's own, or lies wholly outside it. */
function betterFolder(paths: string[], { file: { scope }, site }: Audited): string | undefined {
  const { snapshot } = site
  const [first = ''] = paths
  const shared = foldersUpFrom(snapshot.kind(first) === 'dir' ? first : parentOf(first)).filter(folder => paths.every(path => isWithin(folder, path)))
  if (paths.every(path => !isWithin(scope, path) && !isWithin(path, scope))) return shared.find(folder => site.inFolder(folder))
  const below = shared.filter(folder => folder !== scope && isWithin(scope, folder) && snapshot.kind(folder) === 'dir')
  const hasSibling = (folder: string): boolean =>
    snapshot.list(parentOf(folder)).some(name => name !== nameOf(folder) && !name.startsWith('.') && snapshot.kind(childOf(parentOf(folder), name)) === 'dir')
  const isComponent = (folder: string): boolean => !COMMON_GROUND.test(nameOf(folder)) && !/(?:^|\/)\./.test(folder) && hasSibling(folder)
  return below.find(folder => site.inFolder(folder) ?? isPackage(folder, snapshot)) ?? below.find(isComponent)
}
