import type { McpServer } from '@modelcontextprotocol/server'
import * as z from 'zod'
import type { Report, ReportedClaim } from '../../daemon/api/report.js'
import { MemdError } from '../../daemon/support/errors.js'
import { answer, page } from './answers.js'
import { folder, type ToolContext } from './folder.js'

const QUESTIONS_PER_PAGE = 10
const PROBLEMS_SHOWN = 10

// Verifying updates memd's own queue and caches, and nothing of the user's.
const annotations = { readOnlyHint: true, openWorldHint: false }
const offset = z.number().int().min(0).default(0).describe('The next_offset of the previous answer.')

export function addReadingTools(server: McpServer, { api, inFolder }: ToolContext): void {
  server.registerTool(
    'status',
    {
      description:
        "Whether memd's daemon runs and watches this repository, with the stored health, coverage and queue length. Checks nothing.",
      // Not strict, since clients have been free to pass this tool anything.
      inputSchema: z.object({ folder }),
      annotations,
    },
    inFolder(async (_params, cwd) => {
      const { daemon, here, repos } = await api.call('status', { cwd })
      return answer({ daemon, ...here, ...repos.find(repo => repo.root === here?.root) })
    }),
  )

  server.registerTool(
    'verify',
    {
      description:
        'Checks the memory files against the code and git history now. Lists each contradicted claim with its evidence and, where there is one, what is true instead. ' +
        'Claims with suspect: true follow; they are probably wrong, but not proven. Claims with the same group follow from one rename. ' +
        'Health speaks only for what was checked: coverage counts the statements that were, and the unread ones may be false.',
      inputSchema: z.strictObject({
        file: z.string().optional().describe("List only the findings in this memory file, named from the repository's root."),
        since: z.string().optional().describe('Only what broke since the branch left this ref; HEAD for uncommitted changes.'),
        stale: z.boolean().default(false).describe('Also list the claims that are in doubt but no suspects.'),
        offset,
        folder,
      }),
      annotations,
    },
    inFolder(async ({ since, ...view }, cwd) => answer(findingsOf(await api.call('verify', { cwd, since }), view))),
  )

  server.registerTool(
    'why',
    {
      description: 'The whole chain of evidence behind a claim, conflict, queued fix or group.',
      inputSchema: z.strictObject({ id: z.string().describe('From verify or queue.'), folder }),
      annotations,
    },
    inFolder(async ({ id }, cwd) => answer(await api.call('why', { cwd, id }))),
  )

  server.registerTool(
    'queue',
    {
      description:
        'The fixes that wait for the user to run `memd approve`, with their diffs. One with an empty diff needs new wording, which propose_fix can give. ' +
        'Fixes with the same group follow from one rename, and the user decides on them together. Suspects come last.',
      inputSchema: z.strictObject({ offset, folder }),
      annotations,
    },
    inFolder(async ({ offset: from }, cwd) => {
      const { fixes } = await api.call('queue', { cwd, check: true })
      const items = fixes.slice(from).map(({ id, origin, file, line, lineText, reason, diff, suspect, group }) => ({
        id,
        origin,
        file,
        line,
        lineText,
        reason,
        diff,
        suspect,
        group,
      }))
      return answer(page(items, from, fixes.length))
    }),
  )

  server.registerTool(
    'open_questions',
    {
      description:
        "What memd cannot settle mechanically: the audits' JUDGMENT findings (is this section misplaced? is this workaround still needed?) and prose whose code has changed since it was written. " +
        'To check statements against the code, next_task costs less and finds more. Each question here has its text and evidence. Read the code, then call propose_fix if the text should change, or close_question if it is right. Answered questions leave the list, so start again at offset 0 after answering.',
      inputSchema: z.strictObject({
        file: z.string().optional().describe('Only questions about this memory file.'),
        density: z.boolean().default(false).describe('Also ask about wordy or repeated text.'),
        offset,
        folder,
      }),
      annotations,
    },
    inFolder(async (params, cwd) => {
      const { questions, total } = await api.call('openQuestions', { cwd, ...params, limit: QUESTIONS_PER_PAGE })
      return answer(page(questions, params.offset, total))
    }),
  )
}

/** Confirmed claims are only counted, since they would fill the agent's context and tell it nothing. */
function findingsOf(
  { root, health, coverage, counts, history, files, claims, conflicts, problems, failure }: Report,
  view: { file?: string; stale: boolean; offset: number },
): object {
  if (view.file !== undefined && !files.some(file => file.path === view.file))
    throw new MemdError(`${view.file} is not a memory file of this repository`)
  const own = claims.filter(claim => (view.file ?? claim.file) === claim.file)
  const open = conflicts.filter(conflict => !conflict.dismissed && own.some(claim => conflict.claims.includes(claim.id)))
  const tiers: ((claim: ReportedClaim) => boolean)[] = [
    claim => claim.verdict === 'CONTRADICTED',
    claim => Boolean(claim.suspect),
    claim => view.stale && claim.verdict === 'STALE' && !claim.suspect,
  ]
  const findings = [
    ...tiers.flatMap(isInTier =>
      own
        .filter(claim => isInTier(claim) && !claim.dismissed)
        .map(({ id, file, line, verdict, suspect, reason, evidence, replacement, candidates, fix, group }) => ({
          id,
          file,
          line,
          verdict,
          suspect,
          reason,
          evidence,
          replacement,
          candidates,
          fix: fix?.id,
          group,
        })),
    ),
    ...open.map(({ id, claims: ids, supported }) => ({
      id,
      verdict: 'CONFLICT',
      sides: claims
        .filter(claim => ids.includes(claim.id))
        .map(({ id: side, file, line, anchor }) => ({ file, line, anchor, supported: side === supported })),
    })),
  ]
  return {
    root,
    failure,
    health,
    coverage,
    counts,
    history,
    problems: problems.slice(0, PROBLEMS_SHOWN),
    ...page(findings.slice(view.offset), view.offset, findings.length),
  }
}
