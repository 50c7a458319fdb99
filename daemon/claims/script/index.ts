import { type Facts, upheld } from '../facts.js'
import { extractScripts, type ScriptDetail } from './find.js'
import { ciCommands } from '../../repo/manifests/ci.js'
import type { Snapshot } from '../../repo/types.js'
import { foldersUpFrom } from '../../support/repo-path.js'
import { RUNNERS } from './runners/index.js'
import { checkCall } from './call.js'
import { removalOf } from './removal.js'
import { allFolders, foldersDefining, lookUp } from './resolve.js'
import type { ClaimKind, CheckInput } from '../types.js'

export const scriptKind: ClaimKind<ScriptDetail> = {
  type: 'SCRIPT',
  extract: parsed =>
    extractScripts(parsed, (program, args) => {
      const runner = RUNNERS.find(({ programs }) => programs.includes(program))
      return runner && { runner: runner.id, calls: runner.callsIn(program, args), variables: runner.variables }
    }),

  async check(input, snapshot) {
    const { detail } = input
    if (input.mustBeAbsent) return undefined
    if (detail.form === 'name') return checkName(input, snapshot)
    if (detail.form === 'command') {
      const file = (await ciCommands(snapshot)).get(detail.line)
      return file ? upheld(`${file} runs it`, [file]) : undefined
    }
    const runner = RUNNERS.find(({ id }) => id === detail.call.runner)
    return runner && checkCall({ ...input, detail }, runner, snapshot)
  },
}

/** "The `lint` script" names no runner and may be a file or a CI job, so only its removal tells against it. */
async function checkName(input: CheckInput<ScriptDetail>, snapshot: Snapshot): Promise<Facts | undefined> {
  const folders = foldersUpFrom(input.file.scope)
  const runners = RUNNERS.map(runner => ({ runner, call: { runner: runner.id, program: '', name: input.anchor } }))
  for (const { runner, call } of runners) {
    const { found } = await lookUp(runner, snapshot, folders, call)
    if (found?.body) return upheld(found.says, [found.file])
  }
  if ((await snapshot.mentions(input.anchor)).length > 0) return undefined
  const history = await snapshot.history()
  const then = history.at(await input.writtenAt())
  for (const { runner, call } of runners) {
    if ((await foldersDefining(runner, then, folders, call.name)).length === 0) continue
    if ((await foldersDefining(runner, snapshot, allFolders(runner, snapshot), call.name)).length > 0) return undefined
    return removalOf({ ...input, detail: { call } }, runner, snapshot, folders)
  }
  return undefined
}
