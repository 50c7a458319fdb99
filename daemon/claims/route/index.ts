import { wordsOutside } from '../../markdown/loose-words.js'
import { hasFileExtension } from '../../markdown/path-text.js'
import type { Draft, ParsedFile } from '../../markdown/types.js'
import { searchFor, segmentsOf } from '../../repo/code/shapes.js'
import { roleOf } from '../../repo/role.js'
import type { Snapshot } from '../../repo/types.js'
import { declaredFacts } from '../declared.js'
import { definitionFacts, writtenFor } from '../definitions.js'
import type { Facts } from '../facts.js'
import { draftAt } from '../surroundings.js'
import { fileUses } from '../symbol/removal.js'
import type { CheckInput, ClaimKind } from '../types.js'
import { routeFiles } from './files.js'

interface RouteDetail {
  /** '' where the text gives none. */
  method: string
}

const ROUTE =
  /(?<=\b(?:GET|POST|PUT|PATCH|DELETE)[`*| ]{1,12}|`(?=\/api\/))(?:\/(?:[\w-]+|:\w+|[{<[][\w:.]+[}>\]]))+(?![\w/*{.-]\w|\/[*.])/g

export const routeKind: ClaimKind<RouteDetail> = { type: 'SYMBOL', name: 'route', extract, check }

function extract(parsed: ParsedFile): Draft<RouteDetail>[] {
  return wordsOutside([], parsed, ROUTE).flatMap(({ start, end, text, block, sentence }) => {
    if (!block || hasFileExtension(text) || segmentsOf(text).every(segment => segment === '*')) return []
    const method = /([A-Z]{3,})\W*$/.exec(parsed.file.document.text.slice(Math.max(block.start, start - 20), start))?.[1] ?? ''
    return draftAt(parsed, { start, end }, block, sentence, { method: /^(?:GET|POST|PUT|PATCH|DELETE)$/.test(method) ? method : '' })
  })
}

async function check(input: CheckInput<RouteDetail>, snapshot: Snapshot): Promise<Facts | undefined> {
  if (input.mustBeAbsent) return undefined
  const { anchor, detail } = input
  const search = `${detail.method} ${anchor}`
  // Asked before history, so that one scan of the code serves all claims.
  await snapshot.mentions(searchFor('route', search))
  const inFiles = await definitionFacts(input, snapshot, routeFiles(detail.method, anchor), { name: anchor })
  if (inFiles?.state === 'upheld') return inFiles
  const inCode = await declaredFacts(input, snapshot, { shape: 'route', name: anchor, search })
  return inCode ?? (inFiles && !(await mayBeServedByCode(input, snapshot)) ? inFiles : undefined)
}

/** Its clients had the route all along. Code that has come to name it since may serve it, in a way that memd does not know. */
async function mayBeServedByCode(input: CheckInput<RouteDetail>, snapshot: Snapshot): Promise<boolean> {
  const history = await snapshot.history()
  const then = history.at(Math.max(0, await writtenFor(input, history)))
  const users = (await snapshot.mentions(input.anchor)).filter(path => roleOf(path) === 'source')
  return (await Promise.all(users.map(path => fileUses(then, path, input.anchor)))).includes(false)
}
