import type { Paths } from '../config/paths.js'
import type { Api } from '../daemon/api/client.js'

export interface Context {
  /** Absolute: the current directory, or the one that `-C` names. */
  cwd: string
  paths: Paths
  api: Api
}

/** 0: nothing is contradicted or non-compliant. 1: something is. Throwing gives 2. */
export type ExitCode = 0 | 1

export type Options = Record<string, string | boolean | undefined>

/** What each file in `commands/` exports as `run`. `args` are the positional arguments. */
export type Run = (context: Context, args: string[], options: Options) => Promise<ExitCode>

export interface CommandSpec {
  /** The name and its arguments, as commander reads them. */
  usage: string
  summary: string
  options?: [flags: string, description: string][]
  /** Values of `--format` besides `text`. */
  formats?: string[]
  hidden?: boolean
  /** Loaded only when it runs, which keeps start-up short. */
  load(): Promise<{ run: Run }>
}
