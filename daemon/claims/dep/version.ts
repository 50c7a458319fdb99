import { hasContrast } from '../../markdown/wording.js'
import { direct } from '../../model/evidence.js'
import { type Facts, factsOf, unsettled, upheld } from '../facts.js'
import { lost } from '../loss.js'
import type { VersionDetail } from './find-library.js'
import type { Evidence } from '../../model/claim.js'
import { declaredIn, type Dependency, keyOf, withVersion } from '../../repo/manifests/dependencies.js'
import { runtimeOf, runtimeSources, type RuntimeVersion, runtimeVersions } from '../../repo/manifests/runtimes.js'
import type { Files, History, Snapshot } from '../../repo/types.js'
import { groupBy, unique } from '../../support/collections.js'
import { isWithin, parentOf } from '../../support/repo-path.js'
import type { CheckInput } from '../types.js'
import { holdersOf } from './holders.js'
import { checkLibrary } from './library.js'
import { allows, compareToLowest, lowestAt } from './ranges.js'

/** What one manifest says of the version. */
interface Stated {
  file: string
  range: string
  role?: RuntimeVersion['role']
}

interface Subject {
  /** The statements that count, the one that decides first. */
  statedIn(files: Files): Promise<Stated[]>
  sources: string[]
  isTrue(stated: Stated[]): boolean
  /** No proof either way, although the numbers differ. */
  isOpen(stated: Stated[]): boolean
}

/** The package of this name is only a client, with version numbers of its own. */
const SERVER =
  /^(redis|valkey|mongo|elastic|opensearch|mysql|mariadb|postgres|sqlite|kafka|neo4j|clickhouse|docker|kubernetes|graphql|openai|claude|gemini|yaml|toml)/i

export async function checkVersion(input: CheckInput<VersionDetail>, snapshot: Snapshot): Promise<Facts | undefined> {
  const { anchor, detail } = input
  const runtime = runtimeOf(keyOf(detail.name))
  const subject = runtime ? runtimeSubject(runtime, input) : await librarySubject(input, snapshot)
  if (!subject) return anchor.startsWith(detail.name) ? checkLibrary(input, snapshot) : undefined
  const stated = await subject.statedIn(snapshot)
  const [decisive] = stated
  const isName = /^[A-Z]/.test(detail.name) || detail.literal
  const stanceIn = (place: string): Facts['stance'] => ({
    topic: `the version of ${runtime ?? keyOf(detail.name)} in ${place}`,
    value: detail.version,
  })
  // A line that cannot be disproved still disagrees with another file, if it plainly gives this project's version.
  const isFirm = (detail.listed || detail.own) && !detail.orLater && input.file.kind !== 'skill'
  if (!decisive) {
    const stance = isFirm ? stanceIn(input.file.scope || 'the repository') : undefined
    return isName ? { ...unsettled(`no manifest states a version of ${detail.name}`), stance } : undefined
  }

  const says = ({ file, range }: Stated): string => `${file} has ${detail.name} ${range}`
  const stance = stanceIn(decisive.file)
  if (subject.isTrue(stated)) {
    const agreeing = stated.find(one => compareToLowest(detail.version, one.range) === 0) ?? decisive
    return { ...upheld(says(agreeing), [agreeing.file]), stance }
  }
  if (subject.isOpen(stated)) return unsettled(`${says(decisive)}, which neither requires nor rules out ${detail.version}`)
  if (detail.beside?.some(other => compareToLowest(other, decisive.range) === 0))
    return unsettled(`${says(decisive)}, as the same paragraph says, so this number may mean something else`)

  const proof = await disproof(input, subject, decisive, await snapshot.history())
  if (!proof && (!isName || SERVER.test(detail.name))) return undefined
  if (!proof) {
    const open = detail.listed
      ? factsOf('partial', direct(says(decisive)))
      : unsettled(`${says(decisive)}, but the line may not mean this project's`)
    return isFirm ? { ...open, stance } : open
  }
  const evidence = [...proof.evidence, direct(says(decisive))]
  const failsAnyway = detail.listed && compareToLowest(detail.version, decisive.range) < 0 && !hasContrast(input.statement.words)
  const facts =
    proof.commit === undefined
      ? factsOf('refuted', ...evidence)
      : await lost(input, snapshot, { commit: proof.commit, evidence, failsAnyway })
  const [replacement = '', ...others] = unique((runtime ? [decisive] : stated).map(({ range }) => rewritten(anchor, detail.version, range)))
  const remedy = others.length > 0 ? { candidates: [replacement, ...others] } : { correction: { replacement, proven: true } }
  return { ...facts, ...remedy, stance, targets: [decisive.file] }
}

/**
 * A number that was not the project's own when it was written may date a feature or speak of other software.
 * Undefined unless something shows that it means this project; then the commit that changed it, if there is one.
 */
async function disproof(
  input: CheckInput<VersionDetail>,
  subject: Subject,
  decisive: Stated,
  history: History,
): Promise<{ evidence: Evidence[]; commit?: number } | undefined> {
  const { name, version, literal, listed, cued } = input.detail
  const matches = async (files: Files): Promise<boolean> =>
    (await subject.statedIn(files)).some(one => compareToLowest(version, one.range) === 0)
  const wasOwn = await matches(history.at(await input.writtenAt()))
  if (!wasOwn && (input.file.kind === 'skill' || !(listed || cued) || (!literal && SERVER.test(name)))) return undefined
  const commit = await history.whenBroken(subject.sources, matches)
  if (commit !== undefined)
    return { commit, evidence: [await history.cite(commit, `moved ${name} on from ${version} in ${decisive.file}`, decisive.file)] }
  return wasOwn || (listed && compareToLowest(version, decisive.range) < 0) ? { evidence: [] } : undefined
}

function rewritten(anchor: string, version: string, range: string): string {
  const at = anchor.lastIndexOf(version)
  return anchor.slice(0, at) + lowestAt(range, version.split('.').length) + anchor.slice(at + version.length)
}

function runtimeSubject(runtime: string, { detail: { version, orLater }, file }: CheckInput<VersionDetail>): Subject {
  const isMinimum = (stated: Stated): boolean => stated.role === 'minimum'
  const isBelowMinimum = (stated: Stated[]): boolean =>
    stated.slice(0, 1).some(one => isMinimum(one) && compareToLowest(version, one.range) < 0)
  return {
    sources: runtimeSources(runtime, file.scope),
    statedIn: async files =>
      (await runtimeVersions(files, runtime, file.scope)).sort((a, b) => Number(isMinimum(b)) - Number(isMinimum(a))),
    isTrue: stated =>
      !isBelowMinimum(stated) &&
      stated.some(
        one => compareToLowest(version, one.range) === 0 || (orLater && !isMinimum(one) && compareToLowest(version, one.range) < 0),
      ),
    // "Rust 2021" is an edition, and a project may ask more of its developers than of its users.
    isOpen: stated =>
      (/^(rust|go|python)$/.test(runtime) && !version.includes('.')) || (!isBelowMinimum(stated) && (orLater || stated.every(isMinimum))),
  }
}

async function librarySubject({ detail, file }: CheckInput<VersionDetail>, snapshot: Snapshot): Promise<Subject | undefined> {
  const { version, orLater } = detail
  const holders = await holdersOf(snapshot, detail)
  if (holders.length === 0) return undefined
  const isOwn = ({ file: manifest }: Dependency): boolean => isWithin(parentOf(manifest), file.scope)
  const around = holders.filter(one => isOwn(one) || isWithin(file.scope, one.file))
  const depthOf = (one: Dependency): number => (isOwn(one) ? -1 : 1) * one.file.split('/').length
  const nearestFirst = (around.length > 0 ? around : holders).toSorted((a, b) => depthOf(a) - depthOf(b))
  // Hundreds of packages with one range say no more than the first of them.
  const chosen = [...groupBy(nearestFirst, ({ name, range }) => `${name} ${range}`).values()].flatMap(same => same.slice(0, 1))
  const manifests = unique(chosen.map(one => one.file))
  const statedIn = async (files: Files): Promise<Stated[]> => {
    const declared = (await declaredIn(files, manifests, keyOf(detail.name))).filter(({ name }) => chosen.some(one => one.name === name))
    const versioned = await Promise.all(declared.map(one => withVersion(files, one)))
    return versioned.flatMap(({ file, range }) => (range && lowestAt(range, 1) ? [{ file, range }] : []))
  }
  return {
    sources: unique([...manifests, ...(await statedIn(snapshot)).map(one => one.file)]),
    statedIn,
    isTrue: stated => stated.some(({ range }) => compareToLowest(version, range) === 0 || (orLater && compareToLowest(version, range) < 0)),
    isOpen: stated => stated.some(({ range }) => allows(range, version)),
  }
}
