import { JUSTFILES, readJustfile } from '../../../repo/manifests/justfile.js'
import { type Options, isNoAssignment, parseArguments } from './arguments.js'
import type { Runner } from './types.js'

const OPTIONS: Options = {
  switches: `--check --clear-shell-args -n --dry-run --explain --highlight --list-submodules --no-aliases --no-deps --no-dotenv --one -q --quiet
    --shell-command --timestamp -u --unsorted --unstable -v --verbose --yes`,
  valued: `--alias-style --ceiling --chooser --color --command-color --cygpath --dotenv-filename -E --dotenv-path --dump-format --group
    --list-heading --list-prefix --shell --shell-arg --tempdir --timestamp-format -d --working-directory`,
  pairs: '--set',
  manifest: '-f --justfile',
  noTask: `--allow-missing --changelog --choose -c --command --completions --dump -e --edit --evaluate --fmt -g --global-justfile --groups
    --init --json -l --list --man -s --show --summary --usage -V --variables`,
}

export const just: Runner = {
  id: 'just',
  programs: ['just'],
  isCommonWord: true,
  noun: 'recipe',
  manifests: JUSTFILES,
  variables: /^JUST_(JUSTFILE|ALLOW_MISSING)$/,
  tasksIn: readJustfile,
  invocation: () => 'just',
  callsIn(_, args) {
    // Words after the first recipe may be its parameters.
    const parsed = parseArguments(args, OPTIONS, { isComplete: words => words.some(isNoAssignment) })
    const recipe = parsed.positionals.find(isNoAssignment)
    return recipe?.value.includes('/') ? [] : parsed.calls([recipe])
  },
}
