import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { relativeInside } from '../../../config/paths.js'
import { locate } from '../../repo/git/locate.js'
import { ReaderFailure } from './types.js'

/** Set by a git hook, by npm or by an agent that runs memd. They would lead the reader back to the repository or to that agent. */
const OF_THE_CALLER =
  /^(?:GIT_(?:DIR|WORK_TREE|INDEX_FILE)|OLDPWD|INIT_CWD|CLAUDECODE|CLAUDE_PROJECT_DIR|CLAUDE_CODE_SSE_PORT|GEMINI_CLI_IDE_\w+)$/

/** The user's own, which holds their login, with a PATH on which the repository has no program. */
export async function environmentFor(root: string | undefined): Promise<NodeJS.ProcessEnv> {
  const here = await locate(root ?? process.cwd())
  // A repository that holds the home folder is the user's dotfiles, and their agent is installed in it.
  const isForeign = (root ?? here.gitDir) !== undefined && relativeInside(here.root, realPathOf(os.homedir())) === undefined
  const isInRepository = (folder: string): boolean =>
    isForeign && [folder, realPathOf(folder)].some(one => relativeInside(here.root, one) !== undefined)
  const folders = (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter(folder => path.isAbsolute(folder) && !/node_modules[\\/]\.bin[\\/]?$/.test(folder) && !isInRepository(folder))
  const own = Object.entries(process.env).filter(([name]) => !OF_THE_CALLER.test(name))
  return { ...Object.fromEntries(own), PATH: folders.join(path.delimiter) }
}

export function findProgram(name: string, env: NodeJS.ProcessEnv): string {
  const folders = env.PATH ? env.PATH.split(path.delimiter) : []
  const program = folders.map(folder => path.join(folder, process.platform === 'win32' ? `${name}.exe` : name)).find(isProgram)
  if (program) return program
  throw new ReaderFailure('missing', `${name} was not found on the PATH, outside the repository; install it, or name another reader`)
}

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK)
    return fs.statSync(file).isFile()
  } catch {
    return false
  }
}

function realPathOf(folder: string): string {
  try {
    return fs.realpathSync(folder)
  } catch {
    return folder
  }
}
