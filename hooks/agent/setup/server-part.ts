import path from 'node:path'
import type { AgentFolders } from '../../../config/paths.js'
import { fieldAt, stringsOf } from '../../../daemon/support/fields.js'
import { emptyContainerOn, propertyAt, without, withProperty } from '../../../daemon/support/json-edit.js'
import type { ServerPlace } from '../agents/types.js'
import type { Before, Part } from './part.js'
import { tableAt, withoutTable, withTable } from './toml-table.js'

const NAME = 'memd'

interface Syntax {
  entry(text: string, key: string): unknown
  add(text: string, key: string, entry: Record<string, unknown>, before: Before): string
  remove(text: string, key: string, before: Before): string
}

const JSON_SYNTAX: Syntax = {
  entry: (text, key) => propertyAt(text, [key], NAME),
  add(text, key, entry, before) {
    before.empty = { ...before.empty, ...emptyContainerOn(text, [key]) }
    return withProperty(text, [key], NAME, entry)
  },
  remove: (text, key, before) => without(text, [key, NAME], before.empty),
}

const TOML_SYNTAX: Syntax = {
  entry: (text, key) => tableAt(text, key, NAME),
  add: (text, key, entry) => withTable(text, key, NAME, entry),
  remove: (text, key) => withoutTable(text, key, NAME),
}

/** An entry is memd's own if it runs a launcher of this name, in whichever state folder. Settings that the user adds to it stay. */
export function serverPart({ key, entry, ...place }: ServerPlace, folders: AgentFolders, launcher: string): Part {
  const files = place.files(folders)
  const syntax = files.some(file => file.endsWith('.toml')) ? TOML_SYNTAX : JSON_SYNTAX
  const programIn = (text: string): string => stringsOf(fieldAt(syntax.entry(text, key), 'command'))[0] ?? ''
  const isOurs = (text: string): boolean => path.basename(programIn(text)) === path.basename(launcher)
  const remove = (text: string, before: Before): string => (isOurs(text) ? syntax.remove(text, key, before) : text)
  return {
    what: 'MCP server',
    files,
    isForeign: text => syntax.entry(text, key) !== undefined && !isOurs(text),
    add: (text, before) => (programIn(text) === launcher ? text : syntax.add(remove(text, before), key, entry(launcher, []), before)),
    remove,
  }
}
