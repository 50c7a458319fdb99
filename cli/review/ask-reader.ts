import { loadConfig } from '../../config/load.js'
import type { QueuedFix } from '../../daemon/api/queue.js'
import type { Context, Options } from '../command.js'
import { consult } from '../consult.js'
import { ask } from '../render/prompt.js'
import { renderConsultation } from '../render/reader.js'
import { say } from '../render/setup.js'
import { print } from '../render/terminal.js'

/** Has the reader word these findings, whose rewrites then join the queue. `flags` are the command's own, which may name it. */
export async function askReader(context: Context, fixes: QueuedFix[], flags: Options): Promise<void> {
  const { name, command } = (await loadConfig(context.paths)).config.reader
  const isNamed = flags.reader !== undefined || name !== undefined || command !== undefined
  const reader = isNamed ? flags.reader : (await ask('Which agent is to read, such as claude or codex?'))?.trim()
  if (!isNamed && !reader) return
  const params = { cwd: context.cwd, claims: fixes.map(fix => fix.finding) }
  const consultation = await consult(context, { job: 'statements', params }, { reader, limit: flags.limit })
  if (consultation) print(...renderConsultation(consultation))
  if (consultation?.failure !== undefined) say('bad', consultation.failure)
}
