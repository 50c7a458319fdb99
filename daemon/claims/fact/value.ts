import { hasContrast } from '../../markdown/wording.js'
import { direct } from '../../model/evidence.js'
import { isTestOrFixture } from '../../repo/role.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { isWithin } from '../../support/repo-path.js'
import { escapeRegExp } from '../../support/text.js'
import { type Facts, factsOf, unsettled, upheld } from '../facts.js'
import { lost } from '../loss.js'
import type { CheckInput } from '../types.js'
import type { FactDetail } from './find.js'

interface Setting {
  file: string
  value: string
}

const LITERAL = String.raw`(?:"([^"\n]*)"|'([^'\n]*)'|(-?\d[\d_]*(?:\.\d+)?|[Tt]rue|[Ff]alse)[LlFf]?)(?=[ \t]*(?:$|[,;)}#]|//|as const))`

export async function checkValue(
  input: CheckInput<Extract<FactDetail, { form: 'value' }>>,
  snapshot: Snapshot,
): Promise<Facts | undefined> {
  const { anchor, detail } = input
  const name = detail.name.split('.').at(-1) ?? ''
  const paths = (await snapshot.mentions(name)).filter(path => !isTestOrFixture(path))
  if (paths.length === 0) return undefined
  const settings = await settingsOf(snapshot, paths, name)
  const agrees = ({ value }: Setting): boolean => plain(value) === plain(anchor)
  const values = unique(settings.map(({ value }) => plain(value)))
  const agreeing = settings.find(agrees)
  const [setting] = settings
  const stance = { topic: `the value of ${name}`, value: plain(anchor) }
  if (agreeing && values.length === 1) return { ...upheld(`${agreeing.file} sets ${name} to ${agreeing.value}`, [agreeing.file]), stance }
  if (!setting || values.length > 1) return unsettled(setting ? `${name} is given several values` : `no plain value of ${name} was found`)

  const history = await snapshot.history()
  const holds = async (files: Files): Promise<boolean> => (await settingsOf(files, [setting.file], name)).some(agrees)
  const now = direct(`${setting.file} sets ${name} to ${setting.value}`)
  const commit = await history.whenBroken([setting.file], holds)
  if (commit === undefined) {
    // It never had this value: the line may use another unit, or the default may be applied somewhere else.
    const isComparable = !detail.unit && /^[A-Z\d_]+$/.test(name) && /^\d+$/.test(plain(anchor)) && /^\d+$/.test(plain(setting.value))
    if (!isComparable) return unsettled(`${now.text}, which may or may not be what is meant`)
    // A file for another folder may speak of another program's setting.
    return input.file.kind !== 'skill' && isWithin(input.file.scope, setting.file)
      ? { ...factsOf('partial', now), stance }
      : factsOf('partial', now)
  }
  const change = await history.cite(commit, `changed ${name} from ${anchor} in ${setting.file}`, setting.file)
  const replacement = /^(true|false)$/.test(anchor)
    ? plain(setting.value)
    : setting.value.replace(/(?<=\d)_(?=\d)/g, anchor.includes('_') ? '_' : anchor.includes(',') ? ',' : '')
  return {
    ...(await lost(input, snapshot, { commit, evidence: [change, now], name, failsAnyway: !hasContrast(input.statement.words) })),
    correction: replacement ? { replacement, proven: true } : undefined,
    stance,
    targets: [setting.file],
  }
}

/** Literal values that are assigned to the name, or that stand in for it when a variable of that name is not set. */
async function settingsOf(files: Files, paths: string[], name: string): Promise<Setting[]> {
  const assigned = String.raw`["']?(?:[ \t]*:[ \t]*[A-Za-z&][\w<>[\].&' ]{0,40}| \w+)?[ \t]*(?::=|\?=|=|:)`
  const fallback = String.raw`["']?[\])]{0,2} *(?:\?\?|\|\||or)|["'], *(?:default ?= ?)?`
  const pattern = new RegExp(String.raw`(?<![\w$-])${escapeRegExp(name)}(?:${assigned}|${fallback})[ \t]*${LITERAL}`, 'gm')
  const texts = await Promise.all(paths.map(path => files.read(path)))
  return paths.flatMap((file, at) => {
    const lines = (texts[at] ?? '')
      .split(/\r?\n/)
      .filter(line => line.includes(name) && line.length < 400 && !/^\s*(\/\/|#|\*|\/\*)/.test(line))
    return Array.from(lines.join('\n').matchAll(pattern), ([, double, single, bare]) => ({ file, value: double ?? single ?? bare ?? '' }))
  })
}

function plain(value: string): string {
  const digits = value.replace(/[_,]/g, '')
  return /^-?\d+(\.0+)?$/.test(digits) ? String(Number(digits)) : value.replace(/^(True|False)$/, word => word.toLowerCase())
}
