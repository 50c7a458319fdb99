import { supportsUnicode } from '../../daemon/support/visible.js'

const UNICODE = {
  ok: '✓',
  bad: '✗',
  warn: '!',
  unknown: '?',
  arrow: '→',
  dot: '·',
  ellipsis: '…',
  rule: '─',
  full: '█',
  half: '▓',
  light: '▒',
  empty: '░',
}
const ASCII: typeof UNICODE = {
  ok: '+',
  bad: 'x',
  warn: '!',
  unknown: '?',
  arrow: '->',
  dot: '|',
  ellipsis: '...',
  rule: '-',
  full: '#',
  half: '~',
  light: 'x',
  empty: '.',
}

export const marks: typeof UNICODE = supportsUnicode() ? UNICODE : ASCII
