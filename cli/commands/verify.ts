import { MemdError } from '../../daemon/support/errors.js'
import { keepCompiledCode } from '../../daemon/support/on-demand.js'
import type { Run } from '../command.js'
import { EXPIRING_SHOWN, VERIFY_FORMATS } from '../formats/index.js'
import { withProgress } from '../render/progress.js'

export const run: Run = async ({ api, cwd }, files, options) => {
  const since = typeof options.since === 'string' ? options.since : undefined
  const confirmedLimit = options.format === 'json' ? undefined : EXPIRING_SHOWN
  const verifying = api.call('verify', {
    cwd,
    files,
    since,
    record: Boolean(options.record),
    stamp: Boolean(options.stamp),
    confirmedLimit,
    diffs: options.format === 'markdown' || Boolean(options.full),
  })
  const [report, format] = await Promise.all([withProgress('Verifying', verifying), VERIFY_FORMATS[String(options.format)]?.()])
  await format?.printReport(report, options)
  keepCompiledCode()
  if (report.failure) throw new MemdError(report.failure)
  return report.claims.some(claim => claim.verdict === 'CONTRADICTED' && !claim.dismissed) ? 1 : 0
}
