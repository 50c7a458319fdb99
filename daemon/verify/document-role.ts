import type { DocumentRole } from '../claims/decide.js'
import { describesElsewhere } from '../claims/unresolved-share.js'
import { holds } from '../markdown/inlines.js'
import type { Block } from '../model/document.js'
import type { MemoryFile } from '../model/source.js'
import { groupBy, unique } from '../support/collections.js'
import type { Decided } from './decisions.js'

type Test = (one: Decided) => boolean

/** What the file, skill or fence of each claim is about, as its claims together show. A few of them (`isWhole` false) show no library. */
export function rolesOf(files: MemoryFile[], all: Decided[], isWhole: boolean): (one: Decided) => DocumentRole {
  const byPath = new Map(files.map(file => [file.path, file]))
  // An incidental mention is a claim only if it resolves, so it would always speak for this repository.
  const witnesses = all.filter(({ claim }) => !claim.incidental)
  const witnessesOf = groupBy(witnesses, ({ claim }) => claim.file)
  const ofFiles = new Map(files.map(file => [file.path, roleOfFile(file, witnessesOf.get(file.path) ?? [])]))
  const isOpen: Test = ({ checked }) => checked.verdict === 'CONTRADICTED' || checked.suspect === true
  const filesInDoubt = new Set(all.filter(one => isWhole && isOpen(one)).map(({ claim }) => claim.file))
  const tests =
    filesInDoubt.size === 0
      ? []
      : [
          librarySkillTest(byPath, witnesses),
          layoutTest(
            byPath,
            [...filesInDoubt].flatMap(file => witnessesOf.get(file) ?? []),
          ),
        ]
  return one => ofFiles.get(one.claim.file) ?? (isOpen(one) && tests.some(test => test(one)) ? 'library' : 'instruction')
}

function roleOfFile({ foreign }: MemoryFile, own: Decided[]): DocumentRole | undefined {
  if (foreign !== 'possible') return foreign && (foreign === 'past' ? 'record' : 'fixture')
  return describesElsewhere('sample', own.filter(({ facts }) => facts.state !== 'upheld').length, own.length) ? 'fixture' : undefined
}

/** All pages of a skill are judged together. Any other file's verdicts do not depend on the files beside it. */
export function skillHolding({ kind, path }: MemoryFile): string | undefined {
  return kind === 'skill' ? (/^.*skills\/[^/]+\//.exec(path)?.[0] ?? path) : undefined
}

function librarySkillTest(files: Map<string, MemoryFile>, witnesses: Decided[]): Test {
  const skillOf = ({ claim }: Decided): string | undefined => {
    const file = files.get(claim.file)
    return file && skillHolding(file)
  }
  // Links among a skill's own pages hold wherever it is installed.
  const isOutward: Test = one => {
    const skill = skillOf(one)
    return skill !== undefined && !one.facts.targets?.some(target => target.startsWith(skill))
  }
  return illustrationTest(witnesses.filter(isOutward), skillOf)
}

/** Each fence is judged by itself, and only for its paths. */
function layoutTest(files: Map<string, MemoryFile>, witnesses: Decided[]): Test {
  const fenceOf = ({ claim: { file, place, start } }: Decided): Block | undefined =>
    place === 'fence' ? files.get(file)?.document.blocks.find(block => block.kind === 'fence' && holds(block, start)) : undefined
  const isInIllustration = illustrationTest(witnesses, fenceOf)
  return one => one.claim.type === 'PATH' && isInIllustration(one)
}

/** Whether a claim stands in a text where too many of `witnesses` are unverifiable. */
function illustrationTest<Text>(witnesses: Decided[], textOf: (one: Decided) => Text | undefined): Test {
  const anchorsOf = (some: Decided[]): number => unique(some.map(({ claim }) => claim.anchor)).length
  const illustrations = new Set<Text | undefined>()
  for (const [text, own] of groupBy(witnesses, textOf)) {
    const unresolved = own.filter(({ checked }) => checked.verdict === 'UNVERIFIABLE')
    if (text !== undefined && describesElsewhere('illustration', anchorsOf(unresolved), anchorsOf(own))) illustrations.add(text)
  }
  return one => illustrations.has(textOf(one))
}
