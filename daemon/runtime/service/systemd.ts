import path from 'node:path'
import type { ServiceManager } from './types.js'

const UNIT = 'memd.service'

/** See "Quoting" in systemd.syntax(7), and "Specifiers" in systemd.unit(5) for `%`. */
function quote(word: string): string {
  const escaped = word.replace(/[\\"]/g, '\\$&').replaceAll('%', '%%')
  return `"${escaped.replace(/\p{Cc}/gu, char => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)}"`
}

export const systemd: ServiceManager = {
  name: 'systemd',
  template: `systemd/${UNIT}`,
  // systemd expands `$NAME` in the arguments, but not in the program's own path.
  formatCommand: ([program, ...args]) => [program, ...args.map(arg => arg.replaceAll('$', '$$$$'))].map(quote).join(' '),
  formatEnvironment: variables => variables.map(([name, value]) => quote(`${name}=${value}`)).join('\nEnvironment='),
  file: ({ home }) => path.join(process.env.XDG_CONFIG_HOME || path.join(home, '.config'), 'systemd', 'user', UNIT),
  probe: ['systemctl', '--user', 'show-environment'],
  load: () => [
    ['systemctl', '--user', 'daemon-reload'],
    ['systemctl', '--user', 'enable', '--now', UNIT],
  ],
  unload: ['systemctl', '--user', 'disable', '--now', UNIT],
}
