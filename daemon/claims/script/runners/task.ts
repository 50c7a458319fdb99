import { readTaskfile, TASKFILES } from '../../../repo/manifests/taskfile.js'
import { type Options, isNoAssignment, parseArguments } from './arguments.js'
import type { Runner } from './types.js'

const OPTIONS: Options = {
  switches: `-c --color --disable-fuzzy -n --dry -x --exit-code -F --failfast -f --force --force-all --insecure --interactive -j --json --nested
    --no-status --output-group-error-only -p --parallel -s --silent --status --summary -v --verbose -w --watch -y --yes --download --offline`,
  valued: `-C --concurrency -I --interval -o --output --output-group-begin --output-group-end --sort --timeout --expiry --cacert --cert
    --cert-key --trusted-hosts --remote-cache-dir`,
  folder: '-d --dir',
  manifest: '-t --taskfile',
  noTask: '-l --list -a --list-all --completion --experiments -g --global -i --init --clear-cache',
}

export const task: Runner = {
  id: 'task',
  programs: ['task', 'go-task'],
  isCommonWord: true,
  noun: 'task',
  manifests: TASKFILES,
  tasksIn: readTaskfile,
  invocation: () => 'task',
  callsIn(_, args) {
    const parsed = parseArguments(args, OPTIONS)
    return parsed.calls(parsed.positionals.filter(isNoAssignment))
  },
}
