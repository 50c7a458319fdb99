import { isSourceFile } from '../../markdown/path-text.js'
import { inferred } from '../../model/evidence.js'
import { searchFor } from '../../repo/code/shapes.js'
import { readData } from '../../repo/manifests/data.js'
import { ownPrograms } from '../../repo/manifests/programs.js'
import type { Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { textAt } from '../../support/fields.js'
import { childOf, foldersUpFrom, parentOf } from '../../support/repo-path.js'
import { escapeRegExp } from '../../support/text.js'
import { type Declared, declaredFacts } from '../declared.js'
import { type Facts, factsOf } from '../facts.js'
import { resolveWritten } from '../path/resolve.js'
import type { CheckInput, ClaimKind } from '../types.js'
import { extractArguments, type ProgramDetail } from './find.js'

const MIN_SIBLINGS = 3

export const flagKind = kindOf('flag')
export const subcommandKind = kindOf('subcommand')

function kindOf(shape: ProgramDetail['shape']): ClaimKind<ProgramDetail> {
  return {
    type: 'SCRIPT',
    name: shape,
    extract: parsed => extractArguments(parsed, shape),
    async check(input, snapshot) {
      const place = input.mustBeAbsent ? undefined : await placeOf(input, snapshot)
      if (!place) return undefined
      const name = input.anchor.replace(/^--/, '')
      const facts = await declaredFacts(input, snapshot, { ...place, shape, name })
      if (!facts) return place.home === undefined ? outlierFacts(input, snapshot) : undefined
      // Another program's flag is not confirmed by one of that name here.
      if (facts.state === 'upheld') return place.match === 'loose' ? undefined : facts
      if (place.match === 'loose' && (await isPassedOn(input.anchor, facts, snapshot))) return undefined
      // Only a shell script is sure to read its arguments itself.
      const mayImport = place.home !== undefined && !/\.(?:ba)?sh$/.test(place.home)
      return mayImport && (await declaredFacts(input, snapshot, { shape, name }))?.state === 'upheld' ? undefined : facts
    },
  }
}

/** The file that stopped declaring the flag still has it as a string, so the line may mean the program that it is handed to. */
async function isPassedOn(flag: string, { targets: [path] = [] }: Facts, snapshot: Snapshot): Promise<boolean> {
  return path !== undefined && new RegExp(`["']${escapeRegExp(flag)}["'=]`).test((await snapshot.read(path)) ?? '')
}

/** That the subcommands listed with it are all declared shows that memd can read this program's. */
async function outlierFacts({ anchor, detail }: CheckInput<ProgramDetail>, snapshot: Snapshot): Promise<Facts | undefined> {
  const { siblings = [], program } = detail
  if (siblings.length < MIN_SIBLINGS || program.by !== 'name') return undefined
  const homes = await Promise.all(siblings.map(async name => (await snapshot.mentions(searchFor('subcommand', name)))[0]))
  const folders = unique(homes.map(home => home && parentOf(home)))
  const [folder] = folders
  if (folders.length > 1 || folder === undefined) return undefined
  // It may be declared in another way: as a file of its own, as an alias, or in a table beside the others.
  const quoted = new RegExp(String.raw`(?:^|[[{,=]|\bcase) *["']?${escapeRegExp(anchor)}["']?(?:[\]}:]|,(?! *(?:false|true|"")))`, 'm')
  const texts = await Promise.all(unique(homes).map(home => snapshot.read(home ?? '')))
  const hasFile = snapshot.list(folder).some(name => name.replaceAll('_', '-').startsWith(anchor))
  if (hasFile || texts.some(text => quoted.test(text ?? ''))) return undefined
  return factsOf('outlier', inferred(`${program.name} declares no such subcommand, while it declares those listed with it`))
}

/** Undefined for a program that is not this project's. */
async function placeOf(input: CheckInput<ProgramDetail>, snapshot: Snapshot): Promise<Pick<Declared, 'home' | 'match'> | undefined> {
  const { program } = input.detail
  const isOwn = async (name: string): Promise<boolean> => (await ownPrograms(snapshot)).has(name)
  switch (program.by) {
    case 'build':
      return {}
    case 'name':
      return (await isOwn(program.name)) ? {} : undefined
    case 'script': {
      const home = resolveWritten(snapshot, program.path, input.file)
      return home === undefined ? undefined : { home }
    }
    case 'task':
      return (await startsOwnCode(program.name, input, snapshot)) ? {} : undefined
    case 'text':
      return (await Promise.all(program.names.map(isOwn))).includes(true) ? {} : undefined
    case 'context': {
      const own = await Promise.all(program.names.map(isOwn))
      return own.length > 0 && !own.includes(false)
        ? {}
        : own.includes(true) || input.anchor.lastIndexOf('-') > 1
          ? { match: 'loose' }
          : undefined
    }
  }
}

async function startsOwnCode(task: string, { file }: CheckInput<ProgramDetail>, snapshot: Snapshot): Promise<boolean> {
  const manifests = await Promise.all(foldersUpFrom(file.scope).map(folder => readData(snapshot, childOf(folder, 'package.json'))))
  const body = manifests.map(manifest => textAt(manifest, 'scripts', task)).find(Boolean)
  const words = body?.split(/&&|;/).at(-1)?.trim().split(/\s+/) ?? []
  const programs = await ownPrograms(snapshot)
  // A script that only hands over to another package's is taken for the project's own, unless it is named as a tool's is.
  const handsOver = /^(?:npm|pnpm|yarn|bun)$/.test(words[0] ?? '') && !/^(?:test|lint|build|format|check)/.test(task)
  return programs.has(words[0] ?? task) || handsOver || isSourceFile(words.at(-1) ?? '')
}
