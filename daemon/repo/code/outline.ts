import { digest } from '../../support/hash.js'
import { Recent, sharedCache } from '../../support/recent.js'
import { extensionOf } from '../../support/repo-path.js'
import type { Files } from '../types.js'
import { languageOf } from './languages.js'
import type { SourceText } from './parser.js'
import { hasSecondThread, onSecondThread } from '../second-thread.js'
import { type Skeleton, skeletonOf } from './skeleton.js'

export interface Parameter {
  name: string
  /** A call may leave it out: it has a default, or takes the remaining arguments. */
  isOptional: boolean
  isRest: boolean
}

/** A name that a file declares outside the bodies of functions. */
export interface Declaration {
  name: string
  kind: 'type' | 'function' | 'value'
  /** The type, or the value, that it is a member of. */
  owner?: string
  line: number
  /** What a type inherits, implements, mixes in or embeds, by the last part of each name. */
  bases?: string[]
  parameters?: Parameter[]
  /** The literal that it is set to, without quotes. */
  value?: string
  /** The strings of a union or list. The members of an enum or object are declarations with this one as their owner. */
  strings?: string[]
  /** It is an enum, or an object or map written out. */
  isSet?: boolean
}

export interface Outline {
  declarations: Declaration[]
  /** Every name in the file's imports and re-exports; `*` where it takes all of a module's. */
  imported: string[]
}

/** Larger files are generated, or take longer to parse than they are worth. */
export const MAX_PARSED_LENGTH = 400_000
const outlines = sharedCache(new Recent<string, Promise<Outline | undefined>>(3 << 20))
const sources = sharedCache(new Recent<string, Source>(1 << 20))

interface Source {
  extension: string
  text: string
  skeleton: Skeleton
  outline?: Promise<Outline | undefined>
}

/** Undefined for a file that is missing, too large, in another language or does not parse. Equal content is parsed once. */
export async function outlineOf(files: Files, path: string): Promise<Outline | undefined> {
  const source = await sourceOf(files, path)
  return source && (source.outline ??= parse(source))
}

/** The part of a file that its outline is made from, to tell whether a parse is worth its time. Empty where it can have none. */
export async function outlinedText(files: Files, path: string): Promise<string> {
  return (await sourceOf(files, path))?.skeleton.text ?? ''
}

async function sourceOf(files: Files, path: string): Promise<Source | undefined> {
  const extension = extensionOf(path)
  const language = languageOf(extension)
  const text = language && (await files.read(path))
  if (!language || text === undefined || text.length > MAX_PARSED_LENGTH) return undefined
  return sources.obtain(`${text.length} ${path}`, () => ({ extension, text, skeleton: skeletonOf(language, text) }), text.length, text)
}

async function parse({ extension, text, skeleton }: Source): Promise<Outline | undefined> {
  const quick = skeleton.gaps.length > 0 ? await parseOnce({ extension, ...skeleton }) : undefined
  return quick ?? parseOnce({ extension, text })
}

function parseOnce(source: SourceText): Promise<Outline | undefined> {
  const run = async (): Promise<Outline | undefined> => {
    const json = hasSecondThread() ? await onSecondThread('outline', source) : undefined
    return json === undefined ? (await import('./parser.js')).outlineOfSource(source) : ((JSON.parse(json) as Outline | null) ?? undefined)
  }
  return outlines.obtain(digest(source.extension, source.text, String(source.gaps)), run, source.text.length)
}
