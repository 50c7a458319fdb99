import type { Evidence } from '../../../model/claim.js'
import type { Section } from '../../../model/document.js'
import { direct } from '../../../model/evidence.js'
import { groupBy, unique } from '../../../support/collections.js'
import { childOf, isWithin, nameOf, parentOf } from '../../../support/repo-path.js'
import { isDirective } from '../../prose/signals.js'
import { isProse, type Statement } from '../../prose/statements.js'
import { contentOf } from '../../../markdown/words.js'
import { innerFolderOf, outerFolderOf } from '../belonging.js'
import { type CoChange, coChangesOf } from '../co-change.js'
import { homeIn, movingTo, offer } from '../fixes.js'
import { codePathsNamed, isSettled, outermost, pathsNamed, titleOf, topicsOf, within } from '../sections.js'
import type { Audited, Rule } from '../types.js'

interface Misplaced {
  section: Section
  folder: string
  signal: string
  evidence: Evidence[]
}

const LEAST_ANCHORS = 2
const LEAST_COMMITS = 3
const LEAST_SHARE = 0.2
const MAP_ENTRIES = 4
/** It opens with a name, or with a label and then a name. */
const ENTRY = /^(?:[^`]{1,40}[:(—–-])?\W{0,4}(?:`|[\w.-]+\/)/
/** A map of the project belongs at its top, and a list of neighbours with whoever has them. */
const ORIENTATION = /\b(?:overview|structure|layout|purpose|scope|related|see also|references?|key (?:files|directories)|resources)\b/i

export const misplacedSection: Rule = {
  id: 'A',
  group: 'CRP',
  severity: 'JUDGMENT',
  settledBy: 'placement',
  yieldsTo: ['B'],
  async check(audited) {
    const history = await audited.site.snapshot.history()
    const coChanges = await coChangesOf(audited.file, history)
    const found: Misplaced[] = []
    for (const section of topicsOf(audited.file.document).filter(({ title }) => !ORIENTATION.test(title))) {
      const misplaced = byAnchors(section, audited) ?? (await byHistory(section, coChanges, audited))
      // Here and not afterwards, since one finding may hold several sections.
      if (misplaced && !isSettled(section, 'placement', audited)) found.push(misplaced)
    }
    // One finding for each destination, since only one fix can create its file.
    return [...groupBy(outermost(found), ({ folder }) => folder)].map(([folder, all]) => ({
      line: all[0]?.section.line ?? 1,
      span: all[0]?.section,
      covers: all.map(({ section }) => section),
      reason: all.map(({ section, signal }) => `${titleOf(section)} ${signal}`).join('; '),
      evidence: all.flatMap(({ evidence }) => evidence),
      fixes: offer(
        `move to ${homeIn(folder, audited)}`,
        movingTo(
          folder,
          audited,
          all.map(({ section }) => section),
        ),
      ),
    }))
  },
}

function byAnchors(section: Section, audited: Audited): Misplaced | undefined {
  const { scope } = audited.file
  const statements = within(section, audited.statements)
  const paths = subjectPathsOf(statements)
  if (paths.length < LEAST_ANCHORS) return undefined
  const others = within(section, audited.claims).flatMap(claim =>
    claim.type === 'SCRIPT' || claim.type === 'SYMBOL' ? [claim.targets ?? []] : [],
  )
  const evidence = [direct(`it names ${paths.slice(0, 4).join(', ')}`)]

  const inner = innerFolderOf(paths, audited)
  if (inner !== undefined) {
    // To name the folder itself is to speak of it from outside.
    const inside = paths.filter(path => path !== inner)
    const inCommands = pathsNamed(statements.filter(each => !isProse(each)).flatMap(each => each.claims)).map(path => [path])
    const isWider = [...others, ...inCommands].some(targets => targets.length > 0 && !targets.some(target => isWithin(inner, target)))
    const fits =
      inside.length >= LEAST_ANCHORS &&
      !isWider &&
      !hasPatternBeyond(inner, statements, scope) &&
      !isMap(
        statements,
        inside.filter(path => parentOf(path) === inner),
      )
    return fits ? { section, folder: inner, signal: `names only files in ${inner}/`, evidence } : undefined
  }
  const ownName = contentOf(nameOf(scope))
  const concernsItself =
    others.flat().some(target => isWithin(scope, target)) || statements.some(({ content }) => ownName.some(word => content.includes(word)))
  const outer = concernsItself ? undefined : outerFolderOf(paths, audited)
  return outer === undefined ? undefined : { section, folder: outer, signal: `names only files outside ${scope}/`, evidence }
}

/** A glob or template fits no single file, but its fixed start still says where it points. */
function hasPatternBeyond(folder: string, statements: Statement[], scope: string): boolean {
  const starts = statements.flatMap(({ code }) => code.flatMap(({ value }) => /^([\w./-]+)\/[\w.-]*[*<{]\S*$/.exec(value)?.[1] ?? []))
  return starts.some(start => ![start, childOf(scope, start)].some(path => isWithin(folder, path)))
}

/** It tells the reader where things are. That is needed before going there, and the folder's own file loads only after. */
function isMap(statements: Statement[], children: string[]): boolean {
  const naming = statements.filter(({ claims }) => codePathsNamed(claims).length > 0)
  const entries = naming.filter(statement => statement.block.kind === 'item' && ENTRY.test(statement.text) && !isDirective(statement))
  return (
    (children.length >= MAP_ENTRIES || entries.length > naming.length / 2) && statements.filter(isDirective).length < statements.length / 2
  )
}

/** The paths that the statements are about. None where they are a passing mention, or outnumbered by names that fit no file or several. */
function subjectPathsOf(statements: Statement[]): string[] {
  const certain = ({ claims }: Statement): string[] => codePathsNamed(claims.filter(claim => claim.targets?.length === 1))
  // An argument in a sample command says little about the subject.
  const naming = statements.filter(statement => isProse(statement) && certain(statement).length > 0)
  const paths = unique(naming.flatMap(certain))
  const uncertain = statements.flatMap(({ claims }) => claims).filter(claim => claim.type === 'PATH' && claim.targets?.length !== 1)
  return naming.length >= statements.length * LEAST_SHARE && uncertain.length <= paths.length ? paths : []
}

async function byHistory(section: Section, coChanges: Map<string, CoChange[]>, audited: Audited): Promise<Misplaced | undefined> {
  const changes = coChanges.get(section.title) ?? []
  const paths = changes.flatMap(change => change.paths)
  const folder = changes.length >= LEAST_COMMITS ? (innerFolderOf(paths, audited) ?? outerFolderOf(paths, audited)) : undefined
  if (!folder) return undefined
  // Where the file's other edits mostly come with that folder too, it is only where the project's work happens.
  const others = [...groupBy([...coChanges.values()].flat(), ({ commit }) => commit)].filter(
    ([commit]) => !changes.some(change => change.commit === commit),
  )
  if (others.filter(([, [change]]) => change?.paths.some(path => isWithin(folder, path))).length > others.length / 2) return undefined
  const history = await audited.site.snapshot.history()
  const evidence = await Promise.all(
    changes.slice(-LEAST_COMMITS).map(change => history.cite(change.commit, `changed it with ${change.paths[0]}`)),
  )
  return { section, folder, signal: `changes only with files in ${folder}/`, evidence }
}
