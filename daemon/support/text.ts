import { isUtf8 } from 'node:buffer'

export interface Encoding {
  name: 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252'
  bom: boolean
}

export interface DecodedText {
  text: string
  encoding: Encoding
}

/** No larger memory file or manifest is read. */
export const MAX_FILE_BYTES = 2 << 20

// Windows-1252 differs from Latin-1 in 0x80 to 0x9f only. Node's TextDecoder treats them as one in some releases.
const WINDOWS_1252_HIGH = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ'

/** `encodeText` gives the same bytes back. Throws for binary data. */
export function decodeText(bytes: Buffer): DecodedText {
  const wide = wideEncodingOf(bytes)
  if (wide) {
    const units = Buffer.from(bytes.subarray(wide.bom ? 2 : 0))
    const text = (wide.name === 'utf-16be' ? units.swap16() : units).toString('utf16le')
    if (!text.includes('\0')) return { text, encoding: wide }
  }
  if (bytes.includes(0)) throw new Error('binary data, not text')
  if (isUtf8(bytes)) {
    const bom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf
    return { text: bytes.toString('utf8', bom ? 3 : 0), encoding: { name: 'utf-8', bom } }
  }
  const text = bytes.toString('latin1').replace(/[\x80-\x9f]/g, char => WINDOWS_1252_HIGH.charAt(char.charCodeAt(0) - 0x80))
  return { text, encoding: { name: 'windows-1252', bom: false } }
}

/** Throws when the encoding cannot hold a character. */
export function encodeText({ text, encoding }: DecodedText): Buffer {
  const marked = encoding.bom ? `\uFEFF${text}` : text
  if (encoding.name === 'utf-8') return Buffer.from(marked)
  if (encoding.name === 'utf-16le') return Buffer.from(marked, 'utf16le')
  if (encoding.name === 'utf-16be') return Buffer.from(marked, 'utf16le').swap16()
  return Buffer.from(Array.from(text, windows1252Byte))
}

function windows1252Byte(char: string): number {
  const high = WINDOWS_1252_HIGH.indexOf(char)
  const code = char.charCodeAt(0)
  if (high >= 0) return 0x80 + high
  if (code < 0x80 || (code >= 0xa0 && code <= 0xff)) return code
  throw new Error(`"${char}" cannot be written in the file's encoding, Windows-1252`)
}

function wideEncodingOf(bytes: Buffer): Encoding | undefined {
  if (bytes.length < 2 || bytes.length % 2 === 1) return undefined
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return { name: 'utf-16le', bom: true }
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return { name: 'utf-16be', bom: true }
  // With no BOM, mostly-ASCII text shows as a zero in every other byte.
  const sample = bytes.subarray(0, 512)
  const zeroShare = (parity: number): number => sample.filter((byte, at) => byte === 0 && at % 2 === parity).length / (sample.length / 2)
  if (!sample.includes(0)) return undefined
  if (zeroShare(1) > 0.7 && zeroShare(0) < 0.1) return { name: 'utf-16le', bom: false }
  if (zeroShare(0) > 0.7 && zeroShare(1) < 0.1) return { name: 'utf-16be', bom: false }
  return undefined
}

export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4)
}

/** The line end that new lines in this text should have. */
export function lineEndOf(text: string): string {
  return /\r\n|\r|\n/.exec(text)?.[0] ?? '\n'
}

export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : many}`
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim()
}

/** At most `length` UTF-16 units, ending in `...` where it was cut, and never in half a character. */
export function clip(text: string, length: number): string {
  return text.length <= length
    ? text
    : `${text
        .slice(0, length - 3)
        .replace(/[\ud800-\udbff]$/, '')
        .trimEnd()}...`
}
