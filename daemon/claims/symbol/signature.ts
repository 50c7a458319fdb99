import type { Draft, ParsedFile } from '../../markdown/types.js'
import { direct } from '../../model/evidence.js'
import type { Parameter } from '../../repo/code/outline.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { firstWithout, writtenFor } from '../definitions.js'
import { type Facts, upheld } from '../facts.js'
import { lost } from '../loss.js'
import type { CheckInput, ClaimKind } from '../types.js'
import { declarationsOf, filesDeclaring, type Placed } from './members.js'

interface SignatureDetail {
  owner?: string
  name: string
  /** One for each argument; '' for a value or an expression. */
  parameters: string[]
}

const CALL = /^(?:await |new |def |fn |func |fun )?(?:(\w+)(?:\.|::|#|->))?(\w{3,})\((.+?)\)(?:$|:| ->| =>)/d
const PARAMETER = /^(?:[A-Z]\w*(?:<.*>)? |[a-z]+ (?=\w+$))?[$&]?([A-Za-z_]\w*)\??(?: ?[:=].*)?$/

export const signatureKind: ClaimKind<SignatureDetail> = { type: 'SYMBOL', name: 'signature', extract, check }

function extract(parsed: ParsedFile): Draft<SignatureDetail>[] {
  return parsed.sentences.flatMap(sentence =>
    sentence.inlines.flatMap(({ kind, value, valueStart }) => {
      const match = kind === 'code' && value.length < 200 ? CALL.exec(value) : null
      const [, owner, name = '', list = ''] = match ?? []
      if (!match || /\.\.\.|…|[{(*]/.test(list)) return []
      const parameters = list
        .replace(/<[^>]*>|\[[^\]]*\]/g, '')
        .split(',')
        .map(part => parameterIn(part.trim()))
      if (!parameters.some(Boolean)) return []
      const span = { start: valueStart + (match.indices?.[2]?.[0] ?? 0), end: valueStart + (match.indices?.[3]?.[1] ?? 0) + 1 }
      const modality = parsed.modalityOf(span, sentence.block, sentence)
      return { ...span, block: sentence.block, sentence, modality, incidental: true, detail: { owner, name, parameters } }
    }),
  )
}

/** Go puts the type last, and Java first. */
function parameterIn(text: string): string {
  return (/^([a-z]\w*) (?:[\w.]*[A-Z][\w.]*|string|int\d*|bool|error)$/.exec(text) ?? PARAMETER.exec(text))?.[1] ?? ''
}

/** The line gave the parameters by their own names once. Would such a call still be right? */
async function check(input: CheckInput<SignatureDetail>, snapshot: Snapshot): Promise<Facts | undefined> {
  const { owner, name, parameters: written } = input.detail
  const paths = input.mustBeAbsent ? [] : await filesDeclaring(name, snapshot)
  const functionsIn = async (files: Files, where = paths): Promise<Placed[]> =>
    (await declarationsOf(name, files, where)).filter(
      one => one.name === name && one.parameters && (!owner || !/^[A-Z]/.test(owner) || one.owner === owner),
    )
  const isAsWritten = ({ parameters = [] }: Placed): boolean =>
    takes(parameters, written.length) && written.every((one, at) => one === '' || one === parameters[at]?.name)

  const present = await functionsIn(snapshot)
  const same = present.find(isAsWritten)
  if (same) return upheld(`${same.path}:${same.line} declares it so`, [same.path])
  // A parameter that only has a new name is passed as before.
  const isPassedAlike = ({ parameters = [] }: Placed): boolean =>
    takes(parameters, written.length) &&
    written.every((one, at) => one === parameters[at]?.name || !parameters.some(({ name }) => name === one))
  if (present.length === 0 || present.some(isPassedAlike)) return undefined

  const history = await snapshot.history()
  const since = await writtenFor(input, history)
  const former = since < 0 ? undefined : (await functionsIn(history.at(since))).find(isAsWritten)
  const now = present.find(one => one.path === former?.path && one.owner === former.owner)
  const holds = async (files: Files): Promise<boolean> => (await functionsIn(files, [now?.path ?? ''])).some(isAsWritten)
  const commit = now && (await firstWithout(history, [now.path], since, holds))
  if (!now || commit === undefined) return undefined

  const names = unique((now.parameters ?? []).filter(one => !one.isOptional || written.includes(one.name)).map(one => one.name))
  const replacement = `${name}(${names.map(one => one || '…').join(', ')})`
  const evidence = [await history.cite(commit, `changed its parameters in ${now.path}`, now.path), direct(`it is now ${replacement}`)]
  return { ...(await lost(input, snapshot, { commit, evidence })), correction: { replacement, proven: false }, targets: [now.path] }
}

function takes(parameters: Parameter[], count: number): boolean {
  return parameters.filter(one => !one.isOptional).length <= count && (count <= parameters.length || parameters.some(one => one.isRest))
}
