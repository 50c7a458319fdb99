import { digest } from '../../support/hash.js'
import { Recent } from '../../support/recent.js'
import { extensionOf } from '../../support/repo-path.js'
import type { Files } from '../types.js'
import { languageOf } from './languages.js'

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
const outlines = new Recent<string, Promise<Outline | undefined>>(16 << 20)

/** Undefined for a file that is missing, too large, in another language or does not parse. Equal content is parsed once. */
export async function outlineOf(files: Files, path: string): Promise<Outline | undefined> {
  const language = languageOf(extensionOf(path))
  const text = language && (await files.read(path))
  if (!language || text === undefined || text.length > MAX_PARSED_LENGTH) return undefined
  const parse = async (): Promise<Outline | undefined> => (await import('./parser.js')).outlineOfText(language, text)
  return outlines.obtain(digest(language.grammar, text), parse, text.length)
}
