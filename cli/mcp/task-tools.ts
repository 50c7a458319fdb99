import path from 'node:path'
import type { McpServer } from '@modelcontextprotocol/server'
import * as z from 'zod'
import type { JobRequest } from '../../daemon/api/reader/jobs.js'
import { answer } from './answers.js'
import { folder, type ToolContext } from './folder.js'

/** The agent has work of its own, so one batch should take little of its context. */
const BATCH = { items: 8, characters: 2500 }
const MOST_ANSWERS = 200

export function addTaskTools(server: McpServer, { api, inFolder }: ToolContext): void {
  const requestFor = (cwd: string, files: string[] = []): JobRequest => ({
    job: 'statements',
    params: { cwd, files, size: BATCH, mostTasks: 1 },
  })

  server.registerTool(
    'next_task',
    {
      description:
        'A small batch of statements that only a reader can settle, the most valuable first: suspects, contradictions with no fix, statements whose proof has changed, then unread ones. ' +
        'It says how to judge them. Read the code, then call answer_task with the same folder. Answered statements do not come again.',
      inputSchema: z.strictObject({
        file: z.string().optional().describe("Only this memory file or folder, from the repository's root; also one that loads on demand."),
        folder,
      }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    inFolder(async ({ file }, cwd) => {
      const { here } = await api.call('status', { cwd })
      const [task] = await api.call('readerTasks', requestFor(cwd, file === undefined ? [] : [path.resolve(here?.root ?? cwd, file)]))
      const text = task ? `${task.prompt} Pass that object to answer_task.` : 'No statement is waiting for a reader.'
      return { content: [{ type: 'text', text }] }
    }),
  )

  server.registerTool(
    'answer_task',
    {
      description:
        'Takes the answers to a task from next_task, and checks their proof. A true statement is then watched at each commit, and a false one is queued for the user to approve; no file changes. ' +
        'It says why an answer was dropped, so that you can mend it.',
      // Each answer is checked by itself, so that a bad one does not cost the others.
      inputSchema: z.strictObject({
        answers: z
          .array(z.looseObject({ id: z.string() }))
          .min(1)
          .max(MOST_ANSWERS)
          .describe('In the form that the task describes.'),
        folder,
      }),
      annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
    },
    inFolder(async ({ answers }, cwd) => {
      const { kept, dropped } = await api.call('readerAnswers', { ...requestFor(cwd), answers })
      const { open, findings } = await api.call('reviewReport', { cwd })
      return answer({ kept: kept.length, dropped, queued: findings.length, still_open: open })
    }),
  )
}
