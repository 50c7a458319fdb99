import type { ScriptCall, WrittenCall } from '../find.js'
import type { Word } from '../../../markdown/types.js'
import type { Task, TaskList } from '../../../repo/manifests/tasks.js'
import type { Files } from '../../../repo/types.js'

export interface Runner {
  id: string
  programs: string[]
  /** Its name is an everyday word, so without a manifest the text is no command. */
  isCommonWord?: boolean
  /** Its manifest is a program, which memd can read only in part. */
  isProgram?: boolean
  /** What it calls a task. */
  noun: string
  /** File names by which its folders are found. */
  manifests: string[]
  /** It adds the tasks of the folders above to those of the folder that an option names. */
  inherits?: boolean
  /** Environment variables that make it read other files. */
  variables?: RegExp
  /** The names in a command that may be tasks. */
  callsIn(program: string, args: Word[]): WrittenCall[]
  tasksIn(files: Files, folder: string, manifest?: string): Promise<TaskList | undefined>
  /** What comes before a task's name in a command. */
  invocation(files: Files, folder: string): Promise<string> | string
  /** What it runs under this name although the list lacks it. */
  fallback?(files: Files, folder: string, call: ScriptCall): Promise<Fallback | undefined> | Fallback | undefined
  /** Whether the name is a command of its own, which may depend on its version and plugins. */
  builtIn?(files: Files, folder: string, call: ScriptCall): Promise<Precedence | undefined> | Precedence | undefined
  /** The folders of the packages that `call.packages` picks; undefined where that cannot be worked out. */
  select?(files: Files, packages: string[]): Promise<string[] | undefined>
}

/** Whether a built-in command wins over a task of the same name, or yields to it. */
export type Precedence = 'wins' | 'yields'

export interface Fallback extends Task {
  /** Why the name works, as evidence. */
  says: string
}
