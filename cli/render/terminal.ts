export { visible } from '../../daemon/support/visible.js'

const { env, stdin, stdout } = process

export const interactive: boolean = Boolean(stdin.isTTY && stdout.isTTY)
const coloured = Boolean(stdout.isTTY) && !env.NO_COLOR && env.TERM !== 'dumb'

const paint =
  (on: number, off: number) =>
  (text: string): string =>
    coloured ? `\x1b[${on}m${text}\x1b[${off}m` : text
export const style = {
  bold: paint(1, 22),
  dim: paint(2, 22),
  red: paint(31, 39),
  green: paint(32, 39),
  yellow: paint(33, 39),
  cyan: paint(36, 39),
}

export function print(...lines: string[]): void {
  if (lines.length > 0) stdout.write(`${lines.join('\n')}\n`)
}

export function printJson(value: unknown): void {
  // JSON leaves these as they are, and a terminal would obey them.
  print(
    JSON.stringify(value, null, 2).replace(
      /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
      char => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
  )
}
