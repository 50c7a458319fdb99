import { wordsOutside } from '../../markdown/loose-words.js'
import { hasFileExtension } from '../../markdown/path-text.js'
import type { Draft, ParsedFile } from '../../markdown/types.js'
import { outlineOf } from '../../repo/code/outline.js'
import { DEFINED } from '../../repo/code/scanner.js'
import { roleOf } from '../../repo/role.js'
import type { Files, History, Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { changedFilesOf } from '../changed-files.js'
import { endFacts, firstWithout, writtenFor } from '../definitions.js'
import { type Facts, upheld } from '../facts.js'
import type { CheckInput, ClaimKind } from '../types.js'
import { declarationsOf, lookUpMember, type Placed } from './members.js'
import { fileUses } from './removal.js'
import { successorOf } from './successor.js'
import { linesUsing } from './uses.js'

interface MemberDetail {
  inSample: boolean
}

const QUALIFIED = /(?<![\w./:-])[A-Z]\w+(?:\.|::|#|->)[A-Za-z_]\w+(?:[!?](?=[`(]))?(?:\(\))?(?![\w/-]|\.\w|::)/g

export const memberKind: ClaimKind<MemberDetail> = { type: 'SYMBOL', name: 'member', extract, check }

function extract(parsed: ParsedFile): Draft<MemberDetail>[] {
  return wordsOutside([], parsed, QUALIFIED).flatMap(({ start, end, text, block, sentence }) => {
    if (!block || hasFileExtension(text)) return []
    const modality = parsed.modalityOf({ start, end }, block, sentence)
    return { start, end, block, sentence, modality, incidental: true, detail: { inSample: block.kind === 'fence' } }
  })
}

/** `Cart.clear` holds only if that type declares the member or inherits it. */
async function check(input: CheckInput<MemberDetail>, snapshot: Snapshot): Promise<Facts | undefined> {
  const [owner = '', member = ''] = input.anchor.match(/\w+/g) ?? []
  const isOwnType = (await snapshot.sightings(owner)).some(({ path, usage }) => usage === DEFINED && roleOf(path) === 'source')
  if (input.mustBeAbsent || !isOwnType) return undefined
  const now = await lookUpMember(owner, member, snapshot, snapshot)
  if (now.found) return upheld(`${now.found.path}:${now.found.line} declares it in ${now.found.owner}`, [now.found.path])
  if (now.paths.length === 0) return undefined

  const history = await snapshot.history()
  const since = await writtenFor(input, history)
  const { found, paths } = since < 0 ? now : await lookUpMember(owner, member, history.at(since), snapshot)
  if (!found) return undefined
  const holds = async (files: Files): Promise<boolean> => !!(await lookUpMember(owner, member, files, snapshot)).found
  const commit = await firstWithout(history, unique([found.path, ...paths]), since, holds)
  if (commit === undefined) return undefined
  const before = await lookUpMember(owner, member, history.at(commit - 1), snapshot)
  const inheritsMore = now.unknownBases.some(base => !before.unknownBases.includes(base))
  if (inheritsMore || (await mayLiveOn(found, now.paths, history, commit, snapshot))) return undefined

  const [old = '', next = ''] = await Promise.all([history.at(commit - 1).read(found.path), history.at(commit).read(found.path)])
  const candidate = successorOf(member, old, next)
  const successor = candidate?.certain && (await lookUpMember(owner, candidate.name, snapshot, snapshot)).found ? candidate.name : undefined
  const end = { commit, path: found.path, what: `${found.owner}.${member}`, successor }
  return endFacts(input, snapshot, end, { name: member, inSample: input.detail.inSample })
}

/** A macro, an assignment in a constructor or a file that the index did not point to may supply it now. */
async function mayLiveOn(
  { name, owner, path }: Placed,
  typePaths: string[],
  history: History,
  commit: number,
  snapshot: Snapshot,
): Promise<boolean> {
  for (const file of unique([path, ...typePaths]).filter(one => snapshot.kind(one))) {
    const outline = await outlineOf(snapshot, file)
    const isAnothers = outline?.declarations.some(one => one.name === name) ?? false
    const supplies = new RegExp(String.raw`(?:\b(?:self|this)\.|[:@"']|\b(?:readonly|private|public|protected) )${name}\b`)
    if (!outline || (!isAnothers && linesUsing(await snapshot.read(file), name).some(line => supplies.test(line)))) return true
  }
  const { files, hasMore } = await changedFilesOf(history, commit, 'source')
  const [before, after] = [history.at(commit - 1), history.at(commit)]
  const took = await Promise.all(
    files
      .filter(({ text }) => text.includes(name))
      .map(async ({ path: file }) => {
        if (!(await fileUses(after, file, name)) || (await fileUses(before, file, name))) return false
        const namesakes = (await declarationsOf(name, after, [file])).filter(one => one.name === name)
        return !(await outlineOf(after, file)) || namesakes.some(one => one.owner === owner || one.owner === undefined)
      }),
  )
  return took.includes(true) || hasMore
}
