import { MAKEFILES, readMakefile } from '../../repo/manifests/makefile.js'
import { resolveFrom } from '../../support/repo-path.js'
import { callsOf, isNoAssignment, parseArguments } from './arguments.js'
import type { Runner } from './types.js'

export const make: Runner = {
  id: 'make',
  programs: ['make', 'gmake'],
  isProgram: true,
  noun: 'target',
  manifests: MAKEFILES,
  tasksIn: readMakefile,
  invocation: () => 'make',
  callsIn(_, args) {
    const parsed = parseArguments(args, '-C --directory -f --file --makefile -I -o -W')
    const targets = parsed.positionals.filter(word => isNoAssignment(word) && !/^\d+$/.test(word.value))
    const folder = parsed.values('-C', '--directory')[0]?.value ?? args.find(word => /^-C./.test(word.value))?.value.slice(2)
    return callsOf(targets, { folder, manifest: parsed.values('-f', '--file', '--makefile')[0]?.value })
  },
  fallback(files, folder, { name }) {
    const file = resolveFrom(folder, name)
    const source = file && [file, `${file}.c`, `${file}.cpp`].find(path => files.kind(path) === 'file')
    return source ? { file: source, body: '', says: `make builds it from ${source}` } : undefined
  },
}
