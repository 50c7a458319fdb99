import { isSourceFile } from '../../markdown/path-text.js'
import { outlinedText } from '../../repo/code/outline.js'
import { isDataFile, setsIn } from '../../repo/manifests/settings.js'
import { isNamedAsTest, roleOf } from '../../repo/role.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { groupBy, unique } from '../../support/collections.js'
import { childOf, extensionOf, nameOf, parentOf, resolveFrom } from '../../support/repo-path.js'
import { escapeRegExp } from '../../support/text.js'
import { referenceOf } from '../path/reference.js'
import { resolve, resolveWritten } from '../path/resolve.js'
import type { CheckInput } from '../types.js'
import type { ListDetail } from './find.js'

/** A folder, enum or table of keys that a list goes through. */
export interface ListedSet {
  /** The folder or file. */
  path: string
  label: string
  /** Each of the list's members that belongs here, by the name that the set has for it. */
  listed: Map<string, string>
  membersIn(files: Files): Promise<string[]>
}

/** The share of a list that must be in a set today for the set to be looked into. */
const MIN_SHARE = 0.6
/** What every folder has, and no list bothers with. */
const SCAFFOLDING =
  /^(?:\.|__|(?:index|mod|lib|main|doc|readme|agents|claude|gemini|changelog|license)\.|(?:tests?|fixtures|testdata|node_modules)$)/i
const stemOf = (name: string): string => name.replace(/\.\w+$/, '')

export async function setOf(input: CheckInput<ListDetail>, snapshot: Snapshot): Promise<ListedSet | undefined> {
  return (
    folderOf(input, snapshot) ?? (input.detail.within === undefined && !input.detail.isPlain ? declaredSetOf(input, snapshot) : undefined)
  )
}

function isMostOf(some: unknown[], members: string[]): boolean {
  return some.length >= Math.max(2, members.length * MIN_SHARE)
}

function folderOf({ detail, file }: CheckInput<ListDetail>, snapshot: Snapshot): ListedSet | undefined {
  const { members, near, within } = detail
  const form = within === undefined ? 'code' : 'tree'
  const placed = members.flatMap(member => {
    const { paths = [] } = resolve(snapshot, referenceOf(member, { form, near, within }, file)) ?? {}
    // A bare word may be a folder anywhere, whatever else of that name is nearer.
    return unique([...paths, ...(/^[\w-]+$/.test(member) && form === 'code' ? snapshot.named(member) : [])]).map(path => ({ member, path }))
  })
  const folders = near.flatMap(text => resolveWritten(snapshot, text, file) ?? []).filter(path => snapshot.kind(path) === 'dir')
  const byStem = folders.flatMap(folder =>
    snapshot.list(folder).flatMap(name => (members.includes(stemOf(name)) ? { member: stemOf(name), path: childOf(folder, name) } : [])),
  )
  const byFolder = Array.from(
    groupBy([...placed, ...byStem], ({ path }) => parentOf(path)),
    ([folder, all]) => ({
      folder,
      found: [...new Map(all.map(one => [one.member, one.path]))],
    }),
  )
  const [best, rival] = byFolder
    .filter(({ folder }) => roleOf(`${folder}/file`) !== 'fixture')
    .sort((a, b) => b.found.length - a.found.length)
  if (!best || !isMostOf(best.found, members) || rival?.found.length === best.found.length) return undefined

  const { folder, found } = best
  const sortOf = (files: Files, path: string): string =>
    files.kind(path) === 'dir' ? '/' : isNamedAsTest(path) ? 'test' : extensionOf(path).replace(/x$/, '')
  const sorts = found.map(([, path]) => sortOf(snapshot, path))
  // One file among folders, or one manifest among sources, does not ask for all the others of its sort.
  const wanted = new Set(
    sorts.filter(
      sort =>
        (sorts.filter(other => other === sort).length > 1 || (form === 'tree' && found.length < 4 && isSourceFile(`a.${sort}`))) &&
        (folder !== '' || sort === '/' || isSourceFile(`a.${sort}`)),
    ),
  )
  const usesStems = found.some(([member, path]) => nameOf(member.replace(/\/$/, '')) !== nameOf(path))
  const spelled = (name: string): string => (usesStems ? stemOf(name) : name)
  const isOwn = (member: string): boolean =>
    !member.replace(/\/$/, '').includes('/') || parentOf(resolveFrom(file.scope, member) ?? '') === folder
  const lostOnes = members.filter(member => isOwn(member) && !placed.some(one => one.member === member))
  const listed = new Map([
    ...lostOnes.map(member => [member, nameOf(member.replace(/\/$/, ''))] as const),
    ...found.map(([member, path]) => [member, spelled(nameOf(path))] as const),
  ])
  const names = new Set(listed.values())
  const isOfFamily = familyOf([...names])
  return {
    path: folder,
    label: `${folder || '.'}/`,
    listed,
    membersIn: async files =>
      unique(
        files
          .list(folder)
          .filter(
            name =>
              names.has(spelled(name)) ||
              (!SCAFFOLDING.test(name) && isOfFamily(spelled(name)) && wanted.has(sortOf(files, childOf(folder, name)))),
          )
          .map(spelled),
      ),
  }
}

/** The index points to the files that have the type which the text names, or the list's rarest members. */
async function declaredSetOf({ detail, file }: CheckInput<ListDetail>, snapshot: Snapshot): Promise<ListedSet | undefined> {
  const { members, near } = detail
  if (members.some(member => member.includes('/'))) return undefined
  const rarest = members.toSorted((a, b) => b.length - a.length).slice(0, 2)
  const searches = [...near.filter(text => /^\w+$/.test(text)).slice(0, 2), ...rarest]
  const named = near.flatMap(text => (text.includes('.') ? (resolveWritten(snapshot, text, file) ?? []) : []))
  const mentioning = (await Promise.all(searches.map(name => snapshot.mentions(name)))).flat()
  const paths = unique([...named, childOf(file.scope, 'package.json'), ...mentioning]).filter(
    path => roleOf(path) === 'source' && snapshot.kind(path) === 'file',
  )

  const foldedMembers = members.map(folded)
  // As `folded` has it, without a copy of each file.
  const patterns = foldedMembers.map(member => new RegExp(Array.from(member, escapeRegExp).join('[_-]*'), 'i'))
  const hasMost = (text = ''): boolean =>
    isMostOf(
      patterns.filter(pattern => pattern.test(text)),
      members,
    )
  const candidates = await Promise.all(
    paths.map(async path =>
      hasMost(await snapshot.read(path)) && (isDataFile(path) || hasMost(await outlinedText(snapshot, path))) ? setsIn(snapshot, path) : [],
    ),
  )
  const shared = ({ members: own }: { members: string[] }): string[] => {
    const present = new Set(own.map(folded))
    return members.filter((_, at) => present.has(foldedMembers[at] as string))
  }
  const [best] = candidates
    .flat()
    .filter(set => isMostOf(shared(set), members))
    .sort(
      (a, b) =>
        Number(near.includes(b.name)) - Number(near.includes(a.name)) ||
        shared(b).length - shared(a).length ||
        a.members.length - b.members.length,
    )
  if (!best) return undefined
  const respelled = (name: string): string => members[foldedMembers.indexOf(folded(name))] ?? name
  return {
    path: best.file,
    label: best.name ? `${best.name} in ${best.file}` : best.file,
    listed: new Map(members.map(member => [member, member])),
    async membersIn(files) {
      const sets = (await setsIn(files, best.file)).filter(({ name }) => name === best.name)
      return (
        sets
          .sort((a, b) => shared(b).length - shared(a).length)[0]
          ?.members.map(respelled)
          .filter(familyOf(members)) ?? []
      )
    },
  }
}

/** A list whose names all open alike, as `test:unit` and `test:types` do, goes through only those of a set. */
function familyOf(names: string[]): (name: string) => boolean {
  const [prefix = '', other] = unique(names.map(name => /^(?:[a-z]*[_:-])?/i.exec(name)?.[0]))
  return name => other !== undefined || name.startsWith(prefix)
}

/** An enum's `InProgress` is written `in_progress` on the wire. */
function folded(text: string): string {
  return text.toLowerCase().replace(/[_-]/g, '')
}
