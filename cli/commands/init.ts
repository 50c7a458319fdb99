import type { Report } from '../../daemon/api/report.js'
import { startDaemon } from '../../daemon/runtime/control.js'
import { MemdError } from '../../daemon/support/errors.js'
import { gather } from '../../daemon/support/collections.js'
import { alsoAt } from '../../daemon/support/places.js'
import { plural } from '../../daemon/support/text.js'
import { findAgents } from '../../hooks/agent/setup/find.js'
import { installWorkflow } from '../../hooks/ci/install.js'
import { installHooks } from '../../hooks/git/install.js'
import type { Run } from '../command.js'
import { sayAgentsFound } from '../render/agents.js'
import { sayWorkflowInstalled } from '../render/ci.js'
import { queuedText } from '../render/decisions.js'
import { place, renderProblems } from '../render/findings.js'
import { figuresAfterHeadline, gapIn } from '../render/headline.js'
import { withProgress } from '../render/progress.js'
import { say, sayHooksInstalled } from '../render/setup.js'
import { print } from '../render/terminal.js'

const SHOWN_FINDINGS = 3

/** Setting up has succeeded whatever verification finds, so it exits 0. */
export const run: Run = async ({ cwd, paths, api }, _args, options) => {
  const { root, changed } = await api.call('watch', { cwd })
  say('ok', `${changed ? 'Watching' : 'Already watching'} ${root}`)
  await installHooks(cwd, paths).then(sayHooksInstalled, sayAndGoOn)
  await startDaemon(paths).then(
    ({ pid, alreadyRunning }) => say('ok', `${alreadyRunning ? 'The daemon is running' : 'Started the daemon'} (pid ${pid}).`),
    sayAndGoOn,
  )
  sayAgentsFound(findAgents(paths))
  if (options.ci) sayWorkflowInstalled(await installWorkflow(cwd))
  sayFindings(await withProgress('Verifying', api.call('verify', { cwd })))
  return 0
}

/** memd is of use without hooks and without a daemon. */
function sayAndGoOn(error: unknown): void {
  if (!(error instanceof MemdError)) throw error
  say('warn', error.message)
}

function sayFindings(report: Report): void {
  const { files, claims, queued, problems, failure } = report
  const gap = gapIn(report)
  print(...renderProblems(problems))
  if (failure) say('bad', failure)
  if (files.length === 0)
    return say('warn', gap ? 'No memory file could be checked.' : 'No memory file yet; memd will check one as soon as it appears.')
  const broken = claims.filter(claim => claim.verdict === 'CONTRADICTED' && !claim.dismissed)
  const dismissed = claims.filter(claim => claim.verdict === 'CONTRADICTED').length - broken.length
  const contradicted = `${broken.length || 'none'} contradicted${dismissed > 0 ? ` besides ${dismissed} that you dismissed` : ''}`
  say(
    gap ? 'warn' : 'ok',
    `Checked ${plural(claims.length, 'claim')} in ${plural(files.length, 'memory file')}: ${contradicted}, ${figuresAfterHeadline(report).join(', ')}${gap ? `, but ${gap}` : ''}.`,
  )
  const findings = gather(broken, claim => claim.group)
  for (const same of findings.slice(0, SHOWN_FINDINGS)) say('bad', `${place(same[0])} ${same[0].reason}${alsoAt(same)}`)
  if (findings.length > SHOWN_FINDINGS) say('bad', `${findings.length - SHOWN_FINDINGS} more; memd verify lists them.`)
  if (queued.total > 0) print('', `${queuedText(queued)}. Run \`memd approve\` to review.`)
}
