import type { EmptyContainers } from '../../../daemon/support/json-edit.js'

/** What an install cannot tell from the file afterwards, and uninstalling needs in order to restore it. */
export interface Before {
  /** The file did not exist. */
  wasMissing?: boolean
  /** The topmost folder that had to be made for it. */
  madeFolder?: string
  /** All of a file that held only white space. */
  blank?: string
  empty?: EmptyContainers
  /** memd added the `version` that Cursor requires. */
  lackedVersion?: boolean
}

/** One thing that memd puts into one file. Its functions work on the text, in which a missing file is ''. */
export interface Part {
  what: 'hooks' | 'MCP server'
  /** Absolute. It goes into the first that exists, or else the first. */
  files: string[]
  /** memd makes the whole file. */
  isOwnFile?: boolean
  /** Safe to repeat. It notes in `before` what `remove` will need. */
  add(text: string, before: Before): string
  remove(text: string, before: Before): string
  /** The user has put something of their own in its place, which stays. */
  isForeign?(text: string): boolean
}

/** Ends each command of memd's. It is how memd knows them again, whichever install wrote them. */
export const MARK = '# added by memd'
