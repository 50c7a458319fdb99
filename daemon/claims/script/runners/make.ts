import { MAKEFILES, readMakefile } from '../../../repo/manifests/makefile.js'
import { resolveFrom } from '../../../support/repo-path.js'
import { type Options, isNoAssignment, parseArguments } from './arguments.js'
import type { Runner } from './types.js'

const OPTIONS: Options = {
  switches: `-b -m -B --always-make -d -e --environment-overrides -i --ignore-errors -k --keep-going -L --check-symlink-times -n --just-print
    --dry-run --recon -q --input -r --no-builtin-rules -R --no-builtin-variables -s --silent --quiet -S --stop -t --touch --trace -w
    --print-directory --warn-undefined-variables`,
  optional: '-j --jobs -l --load-average --max-load -O --output-sync --debug --shuffle --jobserver-style',
  valued: '-I --include-dir -o --old-file --assume-old -W --what-if --new-file --assume-new',
  folder: '-C --directory',
  manifest: '-f --file --makefile',
  extending: '-E --eval',
  noTask: '-v -p --print-data-base --print-targets',
}

/** What make's built-in rules make a program or an object file from. */
const SOURCE_ENDINGS = ['.c', '.cc', '.cpp', '.s']

export const make: Runner = {
  id: 'make',
  programs: ['make', 'gmake'],
  isProgram: true,
  noun: 'target',
  manifests: MAKEFILES,
  variables: /^MAKEFILES$/,
  tasksIn: readMakefile,
  invocation: () => 'make',
  callsIn(_, args) {
    const parsed = parseArguments(args, OPTIONS)
    // A number belongs to the `-j` or `-l` before it.
    return parsed.calls(parsed.positionals.filter(word => isNoAssignment(word) && !/^[\d.]+$/.test(word.value)))
  },
  fallback(files, folder, { name }) {
    const file = resolveFrom(folder, name)
    const source =
      file && [file, ...SOURCE_ENDINGS.map(ending => file.replace(/\.o$/, '') + ending)].find(path => files.kind(path) === 'file')
    return source ? { file: source, body: '', says: `make builds it from ${source}` } : undefined
  },
}
