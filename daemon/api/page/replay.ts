import type { Verification } from '../../model/verification.js'
import { messageOf } from '../../support/errors.js'
import { countClaims, healthOf } from '../../verify/health.js'
import type { Workspace } from '../../verify/workspace.js'
import type { Host } from '../host.js'
import type { Figures } from './types.js'

export type Replayed = { commit: string } & ({ figures: Figures } | { failure: string })

/** Verifies each commit by its own tree, read from git's objects. Today's untracked files and readings have no part in it. */
export async function* replay(host: Host, cwd: string, commits: string[]): AsyncGenerator<Replayed> {
  const workspace = await host.workspace(cwd)
  for (const commit of commits) {
    try {
      yield { commit, figures: figuresOf(workspace, await workspace.verify({ snapshot: await workspace.repository.at(commit) })) }
    } catch (error) {
      yield { commit, failure: messageOf(error) }
    }
  }
}

export function figuresOf(workspace: Workspace, verification: Verification): Figures {
  const counts = countClaims(verification.claims)
  return { health: healthOf(counts), coverage: workspace.coverage.total(verification), contradicted: counts.contradicted }
}
