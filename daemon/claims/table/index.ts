import { TABLE } from '../../markdown/cues.js'
import type { Draft, ParsedFile } from '../../markdown/types.js'
import { schemaOf } from '../../repo/manifests/migrations.js'
import { isMigration, isTestOrFixture } from '../../repo/role.js'
import type { Snapshot } from '../../repo/types.js'
import { endFacts } from '../definitions.js'
import { type Facts, upheld } from '../facts.js'
import { draftAt } from '../surroundings.js'
import type { CheckInput, ClaimKind } from '../types.js'

interface TableDetail {
  /** The sentence or its heading speaks of tables. */
  isCalledOne: boolean
}

const MAX_RENAMES = 5

export const tableKind: ClaimKind<TableDetail> = { type: 'SYMBOL', name: 'table', extract, check }

function extract(parsed: ParsedFile): Draft<TableDetail>[] {
  return parsed.sentences.flatMap(sentence => {
    const { block } = sentence
    const isCalledOne = [sentence.words, block.section.title, block.header?.text].some(text => TABLE.noun.pattern.test(text ?? ''))
    return sentence.inlines
      .filter(
        ({ kind, value }) => kind === 'code' && (isCalledOne ? /^\w+(?:\.\w+)?$/ : /^[a-z]+(?:_[a-z\d]+)+(?:\.[a-z_]+)?$/).test(value),
      )
      .map(({ valueStart: start, value }) => draftAt(parsed, { start, end: start + value.length }, block, sentence, { isCalledOne }))
  })
}

async function check(input: CheckInput<TableDetail>, snapshot: Snapshot): Promise<Facts | undefined> {
  const { anchor: name, detail } = input
  const users = input.mustBeAbsent ? [] : await snapshot.mentions(name.replace(/^.*\./, ''))
  if (!detail.isCalledOne && !users.every(path => isMigration(path) || isTestOrFixture(path))) return undefined
  const schema = users.length > 0 ? await schemaOf(snapshot) : undefined
  // A column is often named without its table.
  const columns = name.includes('_') ? [...(schema ?? [])].filter(([key]) => key.endsWith(`.${name}`)) : []
  const [key = name] = schema?.has(name) || columns.length > 1 ? [] : (columns[0] ?? [])
  const fate = schema?.get(key)
  if (!schema || !fate) return undefined
  const what = `the ${key.includes('.') ? 'column' : 'table'} ${key}`
  if (!fate.isDropped) return upheld(`${fate.path} makes ${what}, and no later migration drops it`, [fate.path])

  let successor = fate.renamedTo
  for (let hops = 0; successor && schema.get(successor)?.isDropped; hops++)
    successor = hops < MAX_RENAMES ? schema.get(successor)?.renamedTo : undefined
  if (key !== name) successor = successor?.replace(/^.*\./, '')
  const added = (await snapshot.history()).changesTo(fate.path).findLast(({ kind }) => kind === 'added')
  if (!added) return undefined
  // Code that still names it may mean something else by the word, or make the table itself.
  const isStillUsed = !name.includes('.') && users.some(path => !isMigration(path) && !isTestOrFixture(path))
  return endFacts(
    input,
    snapshot,
    { commit: added.commit, path: fate.path, what, successor },
    { name, match: isStillUsed && (!successor || key !== name) ? 'loose' : 'exact' },
  )
}
