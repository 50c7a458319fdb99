import { hasContrast } from '../../markdown/wording.js'
import { direct } from '../../model/evidence.js'
import type { Setting } from '../../repo/manifests/settings.js'
import { isTestOrFixture } from '../../repo/role.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { isWithin } from '../../support/repo-path.js'
import { type Facts, factsOf, unsettled, upheld } from '../facts.js'
import { lost } from '../loss.js'
import type { CheckInput } from '../types.js'
import { plain, respelled, settingsOf } from '../value/settings.js'
import type { FactDetail } from './find.js'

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
  const replacement = respelled(anchor, setting.value)
  return {
    ...(await lost(input, snapshot, { commit, evidence: [change, now], name, failsAnyway: !hasContrast(input.statement.words) })),
    correction: replacement ? { replacement, proven: true } : undefined,
    stance,
    targets: [setting.file],
  }
}
