import { type CallToolResult, McpServer } from '@modelcontextprotocol/server'
import * as z from 'zod'
import { VERSION } from '../../config/version.js'
import type { RepositoryFiles } from '../../daemon/reader/adapters/repository-files.js'

/** Agents cut a longer answer in the middle, or move it to a file that the model then has no tool to read. */
const MAX_ANSWER_BYTES = 9000

const annotations = { readOnlyHint: true, openWorldHint: false }
const place = z.string().optional().describe('A file, a folder or a glob such as src/**/*.ts. By default, the whole repository.')

/** The only tools of an agent that reads for memd from outside the repository. */
export function createRepositoryServer(files: RepositoryFiles): McpServer {
  const server = new McpServer({ name: 'memd', version: VERSION })
  server.registerTool(
    'read',
    {
      description: 'Reads a file of the repository, with line numbers.',
      inputSchema: z.object({
        file: z.string().describe("From the repository's root."),
        line: z.number().int().min(1).default(1).describe('The line to start at.'),
      }),
      annotations,
    },
    ({ file, line }) => answerOf(files.read(file).slice(line - 1), shown => `read on from line ${line + shown}`),
  )
  server.registerTool(
    'search',
    {
      description: "Finds the lines in the repository's files that match a regular expression.",
      inputSchema: z.object({
        pattern: z.string().describe('In JavaScript syntax.'),
        place,
        ignore_case: z.boolean().default(false),
      }),
      annotations,
    },
    params => answerOf(files.search(params.pattern, params.place, params.ignore_case), () => 'narrow the pattern or the place'),
  )
  server.registerTool('list', { description: "Lists the repository's files.", inputSchema: z.object({ place }), annotations }, params =>
    answerOf(files.list(params.place), () => 'narrow the place'),
  )
  return server
}

function answerOf(lines: Iterable<string>, wayOn: (shown: number) => string): CallToolResult {
  const shown: string[] = []
  let size = 0
  for (const line of lines) {
    if ((size += Buffer.byteLength(line) + 1) > MAX_ANSWER_BYTES) {
      shown.push(`(There is more: ${wayOn(shown.length)}.)`)
      break
    }
    shown.push(line)
  }
  return { content: [{ type: 'text', text: shown.join('\n') || '(Nothing.)' }] }
}
