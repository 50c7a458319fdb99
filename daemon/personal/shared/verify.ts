import { sentencesOf } from '../../markdown/sentences.js'
import type { CheckedClaim } from '../../model/claim.js'
import type { Document } from '../../model/document.js'
import type { Problem } from '../../model/problem.js'
import type { MemoryFile } from '../../model/source.js'
import { looseMemoryFile } from '../../sources/memory-file.js'
import type { VerifyOptions, Workspace } from '../../verify/workspace.js'
import { asSaidAtHome } from './project.js'

const BARE_CODE =
  /(?<=^|[\s(])(?:[A-Za-z_][\w.]*\(\)|[A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)+|(?<=\b(?:[Rr]un|[Uu]se|with|via) )(?:npm|pnpm|yarn|bun) run [\w:-]*\w)(?=$|[\s),;]|[.:](?:\s|$))/g

/**
 * The claims of files that git does not know. Agents often leave the backticks out of their own notes, so what can
 * only be code is checked as if it had them. The claims' anchors are spans of the files as they are.
 */
export async function verifyPersonal(
  workspace: Workspace,
  files: MemoryFile[],
  options: Pick<VerifyOptions, 'dateOf' | 'snapshot'>,
  problems: Problem[] = [],
): Promise<CheckedClaim[]> {
  const ticks = new Map(files.map(file => [file.path, missingTicks(file.document)]))
  const marked = files.map(({ path, document }) => {
    const text = asSaidAtHome(document.text, workspace.location)
    const cuts = ticks.get(path) ?? []
    return looseMemoryFile(path, [0, ...cuts].map((start, at) => text.slice(start, cuts[at])).join('`'))
  })
  const { claims, problems: met } = await workspace.verify({ ...options, files: marked })
  problems.push(...met)
  // Claims come in the order of their file, so the count of backticks added before each only grows.
  let [file, added] = ['', 0]
  return claims.map(claim => {
    if (claim.file !== file) [file, added] = [claim.file, 0]
    while ((ticks.get(file)?.[added] ?? Infinity) + added < claim.start) added++
    return { ...claim, start: claim.start - added, end: claim.end - added }
  })
}

function missingTicks(document: Document): number[] {
  return sentencesOf(document).flatMap(({ start, text, words }) =>
    [...text.matchAll(BARE_CODE)].flatMap(({ 0: code, index }) =>
      words.startsWith(code, index) ? [start + index, start + index + code.length] : [],
    ),
  )
}
