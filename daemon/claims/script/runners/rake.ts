import { RAKEFILES, readRakeTasks } from '../../../repo/manifests/rakefile.js'
import { childOf } from '../../../support/repo-path.js'
import { type Options, isNoAssignment, parseArguments, wordSet } from './arguments.js'
import type { Runner } from './types.js'

const OPTIONS: Options = {
  switches: `-B --build-all -m --multitask -n --dry-run -N --no-search --nosearch -G --no-system --nosystem -q --quiet -s --silent -v --verbose
    -X --no-deprecation-warnings --rules`,
  optional: '-t --trace --backtrace -j --jobs --job-stats',
  valued: '-I --libdir --suppress-backtrace',
  folder: '-C --directory',
  manifest: '-f --rakefile',
  extending: '-r --require -R --rakelibdir --rakelib -E --execute-continue',
  noTask: '-A --all --comments -T --tasks -D --describe -W --where -P --prereqs -e --execute -p --execute-print -g --system -H -V',
}

/** An application's own task of such a name only adds to the one that Rails defines. */
const RAILS_TASKS =
  wordSet(`about assets:clean assets:clobber assets:precompile db:create db:drop db:migrate db:prepare db:reset db:rollback
  db:schema:dump db:schema:load db:seed db:setup db:test:prepare log:clear notes routes stats test test:all test:prepare test:system tmp:clear`)

export const rake: Runner = {
  id: 'rake',
  programs: ['rake', 'rails'],
  isProgram: true,
  noun: 'task',
  manifests: RAKEFILES,
  tasksIn: readRakeTasks,
  invocation: () => 'rake',
  callsIn(program, args) {
    const parsed = parseArguments(args, OPTIONS, { isComplete: () => program === 'rails' })
    const tasks = parsed.positionals
      .filter(word => isNoAssignment(word) && !/^\d+$/.test(word.value))
      .map(word => {
        const name = word.value.replace(/\[.*/, '')
        return name !== word.value && word.end - word.start === word.value.length
          ? { ...word, value: name, end: word.start + name.length }
          : word
      })
    return parsed.calls(tasks, { may: program === 'rails' ? 'built-in' : undefined })
  },
  builtIn(files, folder, { name }) {
    return RAILS_TASKS.has(name) && files.kind(childOf(folder, 'config/application.rb')) ? 'yields' : undefined
  },
}
