import { isDeepStrictEqual } from 'node:util'
import { parse, stringify, TomlError } from 'smol-toml'
import { isRecord } from '../../../daemon/support/collections.js'
import { fieldAt } from '../../../daemon/support/fields.js'
import { lineEndOf } from '../../../daemon/support/text.js'

/* Adds and removes the table `[key.name]` in TOML text. The parser gives no positions, so each edit is by lines and is checked by parsing. */

export function tableAt(text: string, key: string, name: string): unknown {
  return fieldAt(parseToml(text), key, name)
}

export function withTable(text: string, key: string, name: string, table: Record<string, unknown>): string {
  const eol = lineEndOf(text)
  const block = `[${key}.${name}]\n${stringify(table).trim()}`.replaceAll('\n', eol)
  if (text.trim() === '') return block + eol
  const finalEnd = /\r?\n$/.exec(text)?.[0] ?? ''
  const edited = text.slice(0, text.length - finalEnd.length) + eol + eol + block + finalEnd
  if (parseOrUndefined(edited)) return edited
  throw new Error(`"${key}" at line ${lineNaming(text, key)} is not a [${key}] table that can be added to`)
}

/** Its subtables go too. Comments behind its last value belong to what follows. */
export function withoutTable(text: string, key: string, name: string): string {
  const header = `[ \\t]*\\[${key}\\.${name}(?:\\.[^\\r\\n]+)?\\][^\\r\\n]*`
  const values = '(?:(?:\\r?\\n[ \\t]*(?:#[^\\r\\n]*)?)*\\r?\\n[ \\t]*[^\\s#[][^\\r\\n]*)*'
  const edited = text.replace(new RegExp(`(?:(?:\\r?\\n){1,2}|^)${header}${values}`, 'g'), '')
  const others = (data: Record<string, unknown>): unknown => ({ ...data, [key]: { ...(isRecord(data[key]) && data[key]), [name]: 0 } })
  const result = parseOrUndefined(edited)
  if (result && fieldAt(result, key, name) === undefined && isDeepStrictEqual(others(result), others(parseToml(text)))) return edited
  throw new Error(`"${key}.${name}" near line ${lineNaming(text, name)} has been rewritten in a form that memd cannot take out`)
}

function lineNaming(text: string, word: string): number {
  return text.split('\n').findIndex(line => !line.trimStart().startsWith('#') && line.includes(word)) + 1
}

function parseToml(text: string): Record<string, unknown> {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' })
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    throw new Error(`invalid TOML at line ${error.line}: ${error.message.split('\n')[0]?.replace('Invalid TOML document: ', '')}`)
  }
}

function parseOrUndefined(text: string): Record<string, unknown> | undefined {
  try {
    return parseToml(text)
  } catch {
    return undefined
  }
}
