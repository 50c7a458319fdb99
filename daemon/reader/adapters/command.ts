import os from 'node:os'
import { clip } from '../../support/text.js'
import { runProcess } from './process.js'
import { type Reader, ReaderFailure } from './types.js'

const NAME = 'reader.command'

/** The user's own program: a list is started as it is, and a string by the shell. */
export function commandReader(command: string | string[]): Reader {
  const [program = '', ...args] = typeof command === 'string' ? ['/bin/sh', '-c', command] : command
  return {
    name: NAME,
    async read(task, options) {
      const launch = { name: NAME, program, args, cwd: task.root ?? os.tmpdir(), input: `${JSON.stringify(task)}\n` }
      const { code, signal, stdout, stderr } = await runProcess(launch, options)
      if (code === 0) return { text: stdout }
      const complaint = clip(stderr.trim().split('\n').at(-1) ?? '', 200)
      const message = `${NAME} ended with ${signal ?? `exit code ${code}`}${complaint && `: ${complaint}`}`
      return { text: stdout, failure: new ReaderFailure('failed', message) }
    },
  }
}
