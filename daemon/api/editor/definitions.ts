import path from 'node:path'
import type { CheckedClaim } from '../../model/claim.js'
import type { Snapshot } from '../../repo/types.js'
import { parentOf } from '../../support/repo-path.js'
import type { CheckedFile } from './checker.js'
import { claimsAt, readingsAt } from './explanations.js'
import { type Position, positionIn } from './position.js'

export interface Definition extends Position {
  /** Absolute. */
  file: string
}

const MOST_FILES = 50

/** Where the thing that is mentioned at this place is now. On other words of a statement, the code that a reader quoted for it. */
export async function definitionsAt(checked: CheckedFile, offset: number): Promise<Definition[]> {
  const { workspace, file } = checked
  const snapshot = checked.snapshot.fork()
  for (const claim of claimsAt(checked, offset)) {
    const found = await definitionsOf(claim, file.document.text, snapshot)
    if (found.length > 0) return found
  }
  return readingsAt(checked, offset).flatMap(({ quotes }) =>
    quotes.map(quote => ({ file: path.resolve(workspace.root, quote.file), line: quote.line, column: 1 })),
  )
}

async function definitionsOf(claim: CheckedClaim, text: string, snapshot: Snapshot): Promise<Definition[]> {
  // The targets of something that is gone are where it used to be.
  if (claim.gone) return []
  const found: Definition[] = []
  for (const target of claim.targets ?? []) {
    const real = await snapshot.realPath(target)
    if (real === undefined) continue
    const places =
      snapshot.kind(real) === 'dir'
        ? filesIn(real, snapshot).map(file => ({ file, line: 1, column: 1 }))
        : [{ file: real, ...(await positionIn(real, claim, text, snapshot)) }]
    found.push(...places.map(place => ({ ...place, file: path.join(snapshot.root, place.file) })))
  }
  return found.slice(0, MOST_FILES)
}

/** Not every editor can open a folder, and all can offer a choice of files. */
function filesIn(folder: string, snapshot: Snapshot): string[] {
  const all = snapshot.filesUnder(folder)
  const direct = all.filter(file => parentOf(file) === folder)
  return (direct.length > 0 ? direct : all).slice(0, MOST_FILES)
}
