import type { McpServer } from '@modelcontextprotocol/server'
import * as z from 'zod'
import { shellQuote } from '../../hooks/launch.js'
import { answer, refusal } from './answers.js'
import { folder, type ToolContext } from './folder.js'

/** A person has to read each proposal through. */
const MAX_TEXT = 8000

const annotations = { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false }
const file = z.string().min(1).max(1000)
const line = z.number().int().min(1)

export function addAnsweringTools(server: McpServer, { api, cwd: own, inFolder }: ToolContext): void {
  server.registerTool(
    'propose_fix',
    {
      description:
        'Queues an edit of a memory file for the user to approve; it changes no file. The proposal must quote its proof. ' +
        'memd rejects it, and says why, if a quote is not at that file and line, if the file is no memory file, or if the new text has a contradicted claim.',
      inputSchema: z.strictObject({
        file: file.describe("The memory file, from the repository's root or as open_questions names it."),
        line: line.describe('The line on which old_text starts, from 1.'),
        old_text: z.string().max(MAX_TEXT).describe('The exact text to replace. It may run over several lines.'),
        new_text: z.string().max(MAX_TEXT).describe('Empty to remove the old text.'),
        reason: z.string().trim().min(1).max(500).describe('One sentence for the user: what is wrong with the old text.'),
        quotes: z
          .array(
            z.strictObject({
              file,
              line: line.describe('The line on which the text starts.'),
              text: z.string().max(2000).describe('Copied from the file; only spacing may differ.'),
            }),
          )
          .min(1)
          .max(10)
          .describe('The lines of the repository that prove the edit right.'),
        folder,
      }),
      annotations,
    },
    inFolder(async ({ old_text: oldText, new_text: newText, ...proposal }, cwd) => {
      const result = await api.call('proposeFix', { cwd, oldText, newText, ...proposal })
      if ('rejected' in result) return refusal(['Rejected; nothing was queued:', ...result.rejected.map(fault => `- ${fault}`)].join('\n'))
      const { id, diff, evidence } = result.queued
      // Each worktree has its own queue, and the user's shell may be in another.
      const memd = cwd === own ? 'memd' : `memd -C ${shellQuote(cwd)}`
      return answer({ queued: id, diff, evidence, next: `Nothing has changed yet. The user decides with: ${memd} approve ${id}` })
    }),
  )

  server.registerTool(
    'close_question',
    {
      description:
        'Records that the text behind an open question was read and is right as it stands. It is asked again when the text or its evidence changes. No verdict, score or audit result changes.',
      inputSchema: z.strictObject({ id: z.string().describe('From open_questions.'), folder }),
      annotations,
    },
    inFolder(async ({ id }, cwd) => answer(await api.call('closeQuestion', { cwd, id }))),
  )
}
