import type { Block } from '../../model/document.js'
import { isRecord } from '../../support/collections.js'
import { fieldAt } from '../../support/fields.js'

export interface SchemaFault {
  /** Keys and indexes below `claude_md`. */
  at: (string | number)[]
  problem:
    | 'is missing'
    | 'must be a string'
    | 'must be a mapping'
    | 'must be a list'
    | `must be a list of ${number} or more`
    | 'needs an insight or a convention'
}

type Field = 'string' | 'any' | 'keywords'

const RECORDS: Record<string, Record<string, Field>> = {
  insights: {
    id: 'string',
    summary: 'string',
    origin: 'string',
    added: 'string',
    keywords: 'keywords',
    detail: 'any',
    'stale_when?': 'string',
  },
  conventions: { rule: 'string', why: 'string', keywords: 'keywords' },
  glossary: { term: 'string', definition: 'string' },
}

export function holdsSchema({ text }: Block): boolean {
  return /^claude_md:/m.test(text)
}

/** What is wrong with the value of a `claude_md:` block. Unknown keys pass. */
export function schemaFaults(block: unknown): SchemaFault[] {
  if (!isRecord(block)) return [{ at: [], problem: 'must be a mapping' }]
  const hasRecords = [block.insights, block.conventions].some(list => Array.isArray(list) && list.length > 0)
  return [
    ...(block._schema_version === undefined ? [] : stringFaults(['_schema_version'], block._schema_version)),
    ...scopeFaults(block.scope),
    ...Object.entries(RECORDS).flatMap(([key, fields]) => (block[key] === undefined ? [] : recordFaults(key, block[key], fields))),
    ...(hasRecords ? [] : [{ at: [], problem: 'needs an insight or a convention' as const }]),
  ]
}

function scopeFaults(scope: unknown): SchemaFault[] {
  if (!isRecord(scope)) return [{ at: ['scope'], problem: scope === undefined ? 'is missing' : 'must be a mapping' }]
  return [
    ...stringFaults(['scope', 'directory'], scope.directory),
    ...listFaults(['scope', 'covers'], scope.covers, 1),
    ...(scope.excludes === undefined ? [] : listFaults(['scope', 'excludes'], scope.excludes, 0)),
  ]
}

function recordFaults(key: string, records: unknown, fields: Record<string, Field>): SchemaFault[] {
  if (!Array.isArray(records)) return listFaults([key], records, 0)
  return records.flatMap((record: unknown, index): SchemaFault[] => {
    if (!isRecord(record)) return [{ at: [key, index], problem: 'must be a mapping' }]
    return Object.entries(fields).flatMap(([spec, type]): SchemaFault[] => {
      const name = spec.replace('?', '')
      const [at, value] = [[key, index, name], fieldAt(record, name)]
      if (value === undefined) return spec.endsWith('?') ? [] : [{ at, problem: 'is missing' }]
      return type === 'string' ? stringFaults(at, value) : type === 'keywords' ? listFaults(at, value, 3) : []
    })
  })
}

function stringFaults(at: SchemaFault['at'], value: unknown): SchemaFault[] {
  return typeof value === 'string' ? [] : [{ at, problem: value === undefined ? 'is missing' : 'must be a string' }]
}

function listFaults(at: SchemaFault['at'], value: unknown, least: number): SchemaFault[] {
  if (Array.isArray(value) && value.length >= least) return []
  return [{ at, problem: value === undefined ? 'is missing' : least === 0 ? 'must be a list' : `must be a list of ${least} or more` }]
}
