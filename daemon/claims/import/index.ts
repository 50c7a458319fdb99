import { outlineOf } from '../../repo/code/outline.js'
import { follow } from '../../repo/history/renames.js'
import { dependencyIndex, keyOf } from '../../repo/manifests/dependencies.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { childOf, nameOf, parentOf } from '../../support/repo-path.js'
import { type Catalog, definitionFacts, endFacts, firstWithout, writtenFor } from '../definitions.js'
import { type Facts, upheld } from '../facts.js'
import { resolveWritten } from '../path/resolve.js'
import { fileUses } from '../symbol/removal.js'
import { CATALOGS } from '../target/catalogs.js'
import type { CheckInput, ClaimKind } from '../types.js'
import { extractImports, type ImportDetail } from './find.js'
import { fileNamesOf, findModule } from './modules.js'

type ImportInput = CheckInput<ImportDetail>

export const importKind: ClaimKind<ImportDetail> = {
  type: 'SYMBOL',
  name: 'import',
  extract: extractImports,
  async check(input, snapshot) {
    if (input.mustBeAbsent) return undefined
    const { syntax, isName } = input.detail
    return isName ? exportFacts(input, snapshot) : syntax === 'javascript' ? packageFacts(input, snapshot) : moduleFacts(input, snapshot)
  },
}

async function moduleFacts(input: ImportInput, snapshot: Snapshot): Promise<Facts | undefined> {
  const { syntax, module: name } = input.detail
  const present = await findModule(snapshot, syntax, name)
  if (present) return upheld(`${present.path} is that module`, [present.path])
  const history = await snapshot.history()
  const [last = '', ...fileNames] = fileNamesOf(syntax, name)
  if ([last, ...fileNames].every(fileName => history.everNamed(fileName).length === 0)) return undefined
  const since = await writtenFor(input, history)
  const former = since < 0 ? undefined : await findModule(history.at(since), syntax, name)
  if (!former || snapshot.kind(former.path)) return undefined

  // The module above may offer another under the old name, and a class need not have a file of its own.
  const folder = parentOf(former.path.replace(/\/(?:__init__\.py|mod\.rs)$/, ''))
  const neighbours = snapshot.list(folder).filter(one => /^(?:__init__\.py|mod\.rs|lib\.rs)$|\.kt$/.test(one))
  for (const one of [...neighbours.map(file => childOf(folder, file)), `${folder}.rs`])
    if (await fileUses(snapshot, one, last)) return undefined
  const moves = await follow(history, former.path)
  const [move] = moves
  const [now, rival] = moves.every(({ certain }) => certain) ? (moves.at(-1)?.paths ?? []) : []
  const { name: successor, proven } = (now === undefined || rival !== undefined ? undefined : former.nameAt(now, snapshot)) ?? {}
  if (!move || successor === name) return undefined
  return endFacts(input, snapshot, { commit: move.commit, path: former.path, what: `the module ${name}`, successor, proven }, { name })
}

/** A package of the workspace. One that has left the repository may come from the registry now. */
async function packageFacts(input: ImportInput, snapshot: Snapshot): Promise<Facts | undefined> {
  const name = /^(?:@[^/]+\/)?[^/]+/.exec(input.anchor)?.[0] ?? ''
  const packages: Catalog = CATALOGS.npmPackage(name)
  const own = (await packages.list(snapshot)).map(one => one.name)
  const isOfOwnScope = name.startsWith('@') && own.some(one => parentOf(one) === parentOf(name))
  if (!own.includes(name) && (!isOfOwnScope || (await dependencyIndex(snapshot)).get(keyOf(name))?.some(one => one.name === name)))
    return undefined
  return definitionFacts(input, snapshot, { ...packages, mayHide: undefined }, { name })
}

/** The module is there, but does it still offer the name? */
async function exportFacts(input: ImportInput, snapshot: Snapshot): Promise<Facts | undefined> {
  const { anchor: name, detail, file } = input
  const isPath = detail.syntax === 'javascript'
  if (isPath && !/^(?:\.|[@~]\/)/.test(detail.module)) return undefined
  const path = isPath ? resolveWritten(snapshot, detail.module, file) : (await findModule(snapshot, detail.syntax, detail.module))?.path
  if (path === undefined || snapshot.kind(path) !== 'file' || (await fileUses(snapshot, path, name))) return undefined
  const outline = await outlineOf(snapshot, path)
  const isSubmodule =
    snapshot.list(parentOf(path)).some(one => one.replace(/\.\w+$/, '') === name) && /^(?:__init__|mod)\./.test(nameOf(path))
  if (!outline || outline.imported.includes('*') || isSubmodule || (await fileUses(snapshot, path, '__getattr__'))) return undefined

  const history = await snapshot.history()
  const since = await writtenFor(input, history)
  const offers = async (files: Files): Promise<boolean> => {
    const { declarations = [], imported = [] } = (await outlineOf(files, path)) ?? {}
    return imported.includes(name) || declarations.some(one => one.name === name && one.owner === undefined)
  }
  const commit =
    since >= 0 && (await offers(history.at(since)))
      ? await firstWithout(history, [path], since, files => fileUses(files, path, name))
      : undefined
  // A name that is gone from all the code is reported as a symbol, with its successor.
  if (commit === undefined || (await snapshot.mentions(name)).length === 0) return undefined
  return { ...(await endFacts(input, snapshot, { commit, path, what: name }, { name })), gone: undefined }
}
