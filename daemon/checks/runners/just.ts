import { JUSTFILES, readJustfile } from '../../repo/manifests/justfile.js'
import { callsOf, isNoAssignment, parseArguments } from './arguments.js'
import type { Runner } from './types.js'

export const just: Runner = {
  id: 'just',
  programs: ['just'],
  isCommonWord: true,
  noun: 'recipe',
  manifests: JUSTFILES,
  tasksIn: readJustfile,
  invocation: () => 'just',
  callsIn(_, args) {
    // Words after the first recipe may be its parameters.
    const parsed = parseArguments(args, '-f --justfile -d --working-directory --shell --dotenv-path --color', words =>
      words.some(isNoAssignment),
    )
    const recipe = parsed.positionals.find(isNoAssignment)
    if (recipe?.value.includes('/') || parsed.values('--set', '--completions', '-c', '--command', '--evaluate', '-g').length > 0) return []
    return callsOf([recipe], { manifest: parsed.values('-f', '--justfile')[0]?.value })
  },
}
