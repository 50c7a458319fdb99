import { isSourceFile } from '../../markdown/path-text.js'
import { readData } from '../../repo/manifests/data.js'
import { ownPrograms } from '../../repo/manifests/programs.js'
import type { Snapshot } from '../../repo/types.js'
import { textAt } from '../../support/fields.js'
import { childOf, foldersUpFrom } from '../../support/repo-path.js'
import { type Declared, declaredFacts } from '../declared.js'
import { resolveWritten } from '../path/resolve.js'
import type { CheckInput, ClaimKind } from '../types.js'
import { extractArguments, type ProgramDetail } from './find.js'

export const flagKind = kindOf('flag')
export const subcommandKind = kindOf('subcommand')

function kindOf(shape: ProgramDetail['shape']): ClaimKind<ProgramDetail> {
  return {
    type: 'SCRIPT',
    name: shape,
    extract: parsed => extractArguments(parsed, shape),
    async check(input, snapshot) {
      const place = input.mustBeAbsent ? undefined : await placeOf(input, snapshot)
      const facts = place && (await declaredFacts(input, snapshot, { ...place, shape, name: input.anchor.replace(/^--/, '') }))
      // Another program's flag is not confirmed by one of that name here.
      return place?.match === 'loose' && facts?.state === 'upheld' ? undefined : facts
    },
  }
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
