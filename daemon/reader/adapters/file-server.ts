import { gitSettings } from '../../../config/git-settings.js'
import { CLI_ENTRY } from '../../support/installation.js'
import type { Task } from '../task.js'

/** Agents join it to the tools' names, each with another mark, so it has none itself. */
export const FILE_SERVER = 'memdfiles'
export const FILE_TOOLS = ['read', 'search', 'list']

/** How an agent starts the MCP server through which it reads the repository. */
export function fileServer(root: string): { command: string; args: string[]; env: Record<string, string> } {
  return { command: process.execPath, args: [CLI_ENTRY, '-C', root, 'reader-tools'], env: gitSettings() }
}

/** memd's words come first in any case, since an agent takes a leading slash for a command. */
export function promptWithFileServer({ root, prompt }: Task): string {
  const tools = root
    ? `The repository is not in your working folder. Read it with the tools of the MCP server ${FILE_SERVER} (${FILE_TOOLS.join(', ')}), and name files from its root.`
    : 'You need no tools for this task.'
  return `${tools}\n\n${prompt}`
}
