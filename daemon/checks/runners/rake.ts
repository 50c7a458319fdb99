import { RAKEFILES, readRakeTasks } from '../../repo/manifests/rakefile.js'
import { callsOf, isNoAssignment, parseArguments } from './arguments.js'
import type { Runner } from './types.js'

export const rake: Runner = {
  id: 'rake',
  programs: ['rake', 'rails'],
  isProgram: true,
  noun: 'task',
  manifests: RAKEFILES,
  tasksIn: readRakeTasks,
  invocation: () => 'rake',
  callsIn(program, args) {
    const parsed = parseArguments(args, '-f --rakefile -C -I -r -T -D -W')
    const tasks = parsed.positionals.filter(isNoAssignment).map(word => {
      const name = word.value.replace(/\[.*/, '')
      return name !== word.value && word.end - word.start === word.value.length
        ? { ...word, value: name, end: word.start + name.length }
        : word
    })
    return program === 'rails' ? callsOf([tasks[0]], { may: 'built-in' }) : callsOf(tasks, { folder: parsed.values('-C')[0]?.value })
  },
}
