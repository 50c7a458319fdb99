import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser'
import { hasFileExtension } from '../../markdown/path-text.js'
import { commandsOfLine } from '../../markdown/shell.js'
import type { Draft } from '../../markdown/types.js'
import type { PathDetail } from './find.js'

const PROJECT_ROOT = /\$\{?(?:\w+_PROJECT_DIR|workspaceFolder)(?::-[^}]*)?\}?|\$\(git rev-parse --show-toplevel\)/g
const LAUNCHER = /^(?:(?:ba|z)?sh|node|bunx?|npx|deno|tsx|ts-node|python[\d.]*|ruby|php|pwsh|uv|poetry|pnpm|exec|run|-[a-bd-z]|--[\w-]+)$/
/** The command looks before it runs, so it is meant to work without the file. */
const GUARDED = /(?:\btest|\[) +!? *-[efxs] /

/** The scripts of this repository that the hooks and MCP servers in an agent's settings start. */
export function scriptsInSettings(text: string): Draft<PathDetail>[] {
  const root = parseTree(text)
  return (root ? objectsIn(root) : []).flatMap(object => {
    const command = findNodeAtLocation(object, ['command'])
    const args = findNodeAtLocation(object, ['args'])?.children ?? []
    if (command?.type !== 'string' || findNodeAtLocation(object, ['cwd'])) return []
    const line = [command.value, ...args.map(({ value }) => JSON.stringify(value))].join(' ').replace(PROJECT_ROOT, '.')
    return (GUARDED.test(line) ? [] : commandsOfLine(line)).flatMap(({ words, cwd }) => {
      const script = words.find(({ value }) => !LAUNCHER.test(value))
      const path = script?.value.replace(/^(?:\.\/)+/, '') ?? ''
      const isOwn = /^[\w.]/.test(path) && (script?.value.includes('/') || (script !== words[0] && hasFileExtension(path)))
      if (cwd !== '' || !script || script.dynamic || !isOwn || path.includes(':')) return []
      const [start] = [command, ...args].flatMap(({ offset, length }) => {
        const at = text.slice(offset, offset + length).indexOf(path)
        return at < 0 ? [] : offset + at
      })
      const detail: PathDetail = { form: 'program', near: [] }
      return start === undefined ? [] : { start, end: start + path.length, modality: 'requires-present' as const, detail }
    })
  })
}

function objectsIn(node: Node): Node[] {
  return [...(node.type === 'object' ? [node] : []), ...(node.children ?? []).flatMap(objectsIn)]
}
