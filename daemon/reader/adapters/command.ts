import os from 'node:os'
import path from 'node:path'
import { MemdError } from '../../support/errors.js'
import { clip } from '../../support/text.js'
import { environmentFor } from './environment.js'
import { runProcess } from './process.js'
import { type Reader, ReaderFailure } from './types.js'

const NAME = 'reader.command'

/** The user's own program: a list is started as it is, and a string by the shell. It runs in the repository, which it has to read. */
export function commandReader(command: string | string[]): Reader {
  const [program = '', ...args] = typeof command === 'string' ? ['/bin/sh', '-c', command] : command
  const named = typeof command === 'string' ? (/^\s*([\w.-]+\/\S*)/.exec(command)?.[1] ?? '') : program
  if (named.includes('/') && !path.isAbsolute(named))
    throw new MemdError(`${NAME} would start ${named} from the repository, which is untrusted; give the program's full path`)
  return {
    name: NAME,
    async read(task, options) {
      const printed: string[] = []
      const onLine = (line: string, stream: string): void => {
        if (stream === 'stdout') printed.push(line)
      }
      const [cwd, env] = [task.root ?? os.tmpdir(), await environmentFor(task.root)]
      try {
        const { code, signal, stdout, stderr } = await runProcess(
          { name: NAME, program, args, cwd, env, input: `${JSON.stringify(task)}\n`, onLine },
          options,
        )
        if (code === 0) return { text: stdout }
        const complaint = clip(stderr.trim().split('\n').at(-1) ?? '', 200)
        throw new ReaderFailure('failed', `${NAME} ended with ${signal ?? `exit code ${code}`}${complaint && `: ${complaint}`}`)
      } catch (error) {
        // It may print each answer as soon as it has it.
        return { text: printed.join('\n'), failure: error }
      }
    },
  }
}
