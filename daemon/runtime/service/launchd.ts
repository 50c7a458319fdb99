import path from 'node:path'
import type { ServiceManager } from './types.js'

const LABEL = 'dev.memd.daemon'
const DOMAIN = `gui/${process.getuid?.()}`
const NEXT_LINE = '\n    '

function element(tag: string, text: string): string {
  return `<${tag}>${text.replace(/[&<>\r]/g, char => `&#${char.charCodeAt(0)};`)}</${tag}>`
}

export const launchd: ServiceManager = {
  name: 'launchd',
  template: `launchd/${LABEL}.plist`,
  formatCommand: command => command.map(word => element('string', word)).join(NEXT_LINE),
  formatEnvironment: variables => variables.flatMap(([name, value]) => [element('key', name), element('string', value)]).join(NEXT_LINE),
  file: ({ home }) => path.join(home, 'Library', 'LaunchAgents', `${LABEL}.plist`),
  probe: ['launchctl', 'print', DOMAIN],
  load: file => [['launchctl', 'bootstrap', DOMAIN, file]],
  unload: ['launchctl', 'bootout', `${DOMAIN}/${LABEL}`],
}
