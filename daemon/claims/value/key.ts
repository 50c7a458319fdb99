import { hasFileExtension, isSourceFile } from '../../markdown/path-text.js'
import type { Draft, ParsedFile } from '../../markdown/types.js'
import { isDataFile, keysIn } from '../../repo/manifests/settings.js'
import { roleOf } from '../../repo/role.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { type Catalog, definitionFacts, endFacts, writtenFor } from '../definitions.js'
import type { Facts } from '../facts.js'
import { resolveWritten } from '../path/resolve.js'
import { ownershipIn } from '../symbol/ownership.js'
import { fileUses, removalOf } from '../symbol/removal.js'
import type { CheckInput, ClaimKind } from '../types.js'

interface KeyDetail {
  /** The config files that its sentence names. */
  paths: string[]
}

const DOTTED = /^[a-z][\w-]*(?:(?:\[[\d*]*\])?\.[a-z][\w-]*)+(?=$| ?[:=] ?\S)/
const SINGLE = /^[a-z][\w-]{2,}(?=$|:| ?=)/

/** `cache.ttl`, or "`ttl` in `app.yml`": everyday words, which only a config file shows to be a key. */
export const keyKind: ClaimKind<KeyDetail> = { type: 'SYMBOL', name: 'key', extract, check }

function extract(parsed: ParsedFile): Draft<KeyDetail>[] {
  return parsed.sentences.flatMap(sentence => {
    const { block, inlines } = sentence
    const paths = inlines.map(({ value }) => value).filter(value => isDataFile(value) && !/[\s*]/.test(value))
    return inlines.flatMap(({ kind, value, valueStart: start }) => {
      const key = kind === 'code' ? (DOTTED.exec(value) ?? (paths.length === 1 ? SINGLE.exec(value) : null))?.[0] : undefined
      if (!key || hasFileExtension(key)) return []
      const span = { start, end: start + key.length }
      return { ...span, block, sentence, modality: parsed.modalityOf(span, block, sentence), incidental: true, detail: { paths } }
    })
  })
}

async function check(input: CheckInput<KeyDetail>, snapshot: Snapshot): Promise<Facts | undefined> {
  if (input.mustBeAbsent) return undefined
  const name = input.anchor.replace(/\[[\d*]*\]/g, '')
  const parts = name.split('.')
  const named = input.detail.paths.flatMap(path => resolveWritten(snapshot, path, input.file) ?? [])
  const users = parts.length > 1 ? await Promise.all(parts.map(part => snapshot.mentions(part))) : []
  const paths = unique([...named, ...users.flat().filter(path => isDataFile(path) && roleOf(path) === 'source')])
  const facts = paths.length > 0 ? await definitionFacts(input, snapshot, catalogOf(paths, parts), { name }) : undefined
  const unused = parts.find((part, at) => users[at]?.length === 0 && part.length > 4)
  return facts ?? (unused === undefined || input.file.kind === 'skill' ? undefined : unusedFacts(input, unused, snapshot))
}

function catalogOf(paths: string[], parts: string[]): Catalog {
  return {
    noun: 'key',
    async list(files, name) {
      // To parse YAML takes far longer than to see that it lacks a word.
      const mayHave = async (path: string): Promise<boolean> => {
        const text = (await files.read(path)) ?? ''
        return name?.split('.').every(part => text.includes(part)) ?? true
      }
      return (await Promise.all(paths.map(async path => ((await mayHave(path)) ? keysOfLength(files, path, parts.length) : [])))).flat()
    },
    // Code may still read a key that the file no longer sets, and a single word may still be a value there.
    async mayHide(files, name) {
      const [first = '', last = first] = [parts[0], parts.at(-1)]
      const readers = parts.length > 1 ? (await files.mentions(last)).filter(isSourceFile) : paths
      const uses = await Promise.all(readers.map(path => fileUses(files, path, first)))
      return uses.includes(true) || (await files.mentions(name)).some(isSourceFile)
    },
  }
}

/** The text may leave out the tables above a key, so each is named by its last parts. */
function keysOfLength(files: Files, path: string, length: number): ReturnType<Catalog['list']> {
  return files.memo(`keys of length ${length} ${path}`, async own =>
    (await keysIn(own, path))
      .filter(({ keys }) => keys.length >= length)
      .map(({ keys, value }) => ({ name: keys.slice(-length).join('.'), path, body: `${keys.slice(0, -1).join('.')} ${value}` })),
  )
}

/** A key that the code set or read itself, of which no code has one part now. */
async function unusedFacts(input: CheckInput<KeyDetail>, name: string, snapshot: Snapshot): Promise<Facts | undefined> {
  const history = await snapshot.history()
  const since = await writtenFor(input, history)
  const users = since < 0 ? [] : (await history.formerUses(name, since, [''])).filter(path => roleOf(path) === 'source')
  const others = input.anchor.match(/\w+/g)?.filter(part => part !== name) ?? []
  for (const path of users.slice(0, 5)) {
    const text = (await history.at(since).read(path)) ?? ''
    const isKey = ownershipIn(text, name) === 'keyed' && others.some(part => text.includes(part))
    const removal = isKey ? await removalOf(history, path, name, since) : undefined
    const successor = removal?.successor?.certain ? removal.successor.name : undefined
    if (removal) return endFacts(input, snapshot, { ...removal, what: `the key ${name}`, successor }, { name })
  }
  return undefined
}
