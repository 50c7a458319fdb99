import { isMigration } from '../role.js'
import type { Files } from '../types.js'

/** What the last migration that touched a table, or a `table.column`, did to it. */
export interface Fate {
  path: string
  isDropped: boolean
  renamedTo?: string
}

const FOLDERS = ['migrations', 'migration', 'migrate', 'Migrations', 'versions', 'drizzle']
const ID = String.raw`(?:["\x60[]?\w+["\x60\]]?\.)?["\x60[]?(\w+)["\x60\]]?`
const ARGUMENT = String.raw`\s*(?:(?:new)?name: )?[:"'](\w+)["']?`
const sql = (source: string): RegExp => new RegExp(source.replaceAll(' ', String.raw`\s+`).replaceAll('ID', ID), 'gi')
const call = (names: string, count = 1): RegExp => new RegExp(`(?:${names})[( ]${Array(count).fill(ARGUMENT).join(',')}`, 'gi')
const ALTER = 'ALTER TABLE (?:IF EXISTS )?(?:ONLY )?ID'

type Step = (first: string, second: string, third: string) => [name: string, next: string | boolean]

/** Each gives what it is about, and its new name or whether it is there afterwards. SQL, then the calls of migration libraries. */
const STEPS: [RegExp, Step][] = [
  [sql('CREATE (?:OR REPLACE )?(?:VIRTUAL |MATERIALIZED |UNLOGGED )?(?:TABLE|VIEW) (?:IF NOT EXISTS )?ID'), table => [table, true]],
  [sql('DROP TABLE (?:IF EXISTS )?ID'), table => [table, false]],
  [sql(`(?:${ALTER.replace('ID', '')}|RENAME TABLE )ID (?:RENAME )?TO ID`), (table, next) => [table, next]],
  [sql(`${ALTER} ADD (?:COLUMN )?(?:IF NOT EXISTS )?ID`), (table, column) => [`${table}.${column}`, true]],
  [sql(`${ALTER} DROP COLUMN (?:IF EXISTS )?ID`), (table, column) => [`${table}.${column}`, false]],
  [sql(`${ALTER} RENAME COLUMN ID TO ID`), (table, column, next) => [`${table}.${column}`, `${table}.${next}`]],
  [call('create_?table|Schema::create'), table => [table, true]],
  [call('drop_?table(?:IfExists)?|Schema::drop(?:IfExists)?'), table => [table, false]],
  [call('add_column', 2), (table, column) => [`${table}.${column}`, true]],
  [call('(?:remove|drop)_column', 2), (table, column) => [`${table}.${column}`, false]],
  [call('rename_column', 3), (table, column, next) => [`${table}.${column}`, `${table}.${next}`]],
  [call('rename_?table|Schema::rename', 2), (table, next) => [table, next]],
]
const DOWN =
  /^\s*--\s*(?:\+goose |\+migrate |migrate:)down\b|\b(?:def (?:self\.)?|function |async |void |exports\.|const )down(?:grade)?\b|^\s*(?:async )?down[:(]/im
/** Made on first use, since that takes a tenth of memd's start. */
let collator: Intl.Collator | undefined
const inOrder = (a: string, b: string): number => (collator ??= new Intl.Collator('en', { numeric: true })).compare(a, b)

/** Applies the migrations of each folder in the order of their names, without their way back. */
export function schemaOf(files: Files): Promise<Map<string, Fate>> {
  return files.memo('schema', async own => {
    const fates = new Map<string, Fate>()
    for (const folder of FOLDERS.flatMap(name => own.named(name))) {
      const paths = own.filesUnder(folder).filter(path => isMigration(path) && !/(?:^|[/._-])(?:down|rollback|U\d+__.*)\.sql$/.test(path))
      const texts = await Promise.all(paths.sort(inOrder).map(path => own.read(path)))
      const here = new Map<string, Fate>()
      paths.forEach((path, at) => apply(path, texts[at] ?? '', here))
      // Another database may still have a table of that name.
      for (const [name, fate] of here) if (fates.get(name)?.isDropped !== false) fates.set(name, fate)
    }
    return fates
  })
}

function apply(path: string, text: string, fates: Map<string, Fate>): void {
  const up = (text.split(DOWN)[0] ?? '').replace(/^\s*(?:--|#|\/\/).*/gm, '')
  const steps = STEPS.flatMap(([pattern, step]) => Array.from(up.matchAll(pattern), match => ({ match, step })))
  for (const { match, step } of steps.sort((a, b) => a.match.index - b.match.index)) {
    const [name, next] = step(match[1] ?? '', match[2] ?? '', match[3] ?? '')
    const isThere = (one: string): void => {
      fates.set(one, { path, isDropped: false })
      // A table that is built anew may have any columns.
      for (const other of fates.keys()) if (other.startsWith(`${one}.`)) fates.delete(other)
    }
    if (next === true) isThere(name)
    else fates.set(name, { path, isDropped: true, renamedTo: next || undefined })
    if (typeof next === 'string') isThere(next)
  }
}
