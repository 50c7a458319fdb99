import { locationVariables } from '../config/paths.js'

export function shellQuote(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`
}

/** The end of a launcher script. It holds all that is special to this machine, and uses only shell built-ins, since a GUI client's PATH is bare. */
export function launchLines(entry: string, ending = '"$node" "$entry" "$@"\nexit 0'): string {
  const defaults = Object.entries(locationVariables()).map(([name, value]) => `[ -n "$${name}" ] || export ${name}=${shellQuote(value)}\n`)
  return `node=${shellQuote(process.execPath)}
entry=${shellQuote(entry)}
[ -x "$node" ] || node=$(command -v node) || exit 0
[ -f "$entry" ] || exit 0
${defaults.join('')}# A project's own Node settings are not meant for memd, and slow its start.
unset NODE_OPTIONS NODE_EXTRA_CA_CERTS
${ending}
`
}
