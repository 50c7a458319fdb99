import { direct } from '../../model/evidence.js'
import { type Facts, factsOf, unsettled, upheld } from '../facts.js'
import { extractFacts, type FactDetail } from './find.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { childOf, resolveFrom } from '../../support/repo-path.js'
import { checkService } from './service.js'
import { checkValue } from './value.js'
import type { ClaimKind, CheckInput } from '../types.js'

export const factKind: ClaimKind<FactDetail> = {
  type: 'FACT',
  extract: extractFacts,
  async check(input, snapshot) {
    const { detail } = input
    switch (detail.form) {
      case 'value':
        return checkValue({ ...input, detail }, snapshot)
      case 'service':
        return checkService(input, snapshot)
      case 'branch':
        return checkBranch(detail.branch, detail.merged, snapshot)
      case 'count':
        return checkCount(input, detail.folder, snapshot)
    }
  },
}

async function checkBranch(branch: string, saidMerged: boolean, snapshot: Snapshot): Promise<Facts | undefined> {
  const merged = await snapshot.branchMerged(branch)
  if (merged === undefined)
    return /^[\w-]+\/[\w-]+$/.test(branch) && !snapshot.kind(branch) ? unsettled(`there is no branch ${branch} in this clone`) : undefined
  const state = `the default branch ${merged ? 'contains' : 'does not contain'} ${branch}`
  if (merged === saidMerged) return upheld(state)
  // A squashed branch is merged without its commits.
  return merged ? factsOf('refuted', direct(state)) : factsOf('partial', direct(`${state}, unless it was squashed`))
}

/** What is counted is a guess, so a count is never contradicted, and stale only if the guess once gave the number. */
async function checkCount(input: CheckInput<FactDetail>, written: string, snapshot: Snapshot): Promise<Facts | undefined> {
  const folder = [input.file.scope, ''].flatMap(from => resolveFrom(from, written) ?? []).find(path => snapshot.kind(path) === 'dir')
  if (folder === undefined) return undefined
  const countsIn = (files: Files): number[] => {
    const names = files.list(folder).filter(name => !/^(\.|index\.|__|mod\.rs|README)|[._](test|spec)\./.test(name))
    return [names.length, names.filter(name => files.kind(childOf(folder, name)) === 'dir').length, files.list(folder).length]
  }
  const said = Number(input.anchor)
  if (countsIn(snapshot).includes(said)) return upheld(`${folder} holds ${said}`, [folder])
  const way = countsIn((await snapshot.history()).at(await input.writtenAt(written))).indexOf(said)
  return way < 0
    ? unsettled(`it is not clear what is counted in ${folder}`)
    : factsOf('partial', direct(`${folder} now holds ${countsIn(snapshot)[way]}`))
}
