import { credentialsIn } from '../../support/credentials.js'

/* A memory that is held back loses nothing, so promotion also stops at what only looks like a credential. */

const SIGNED = /-----BEGIN [A-Z ]*PRIVATE KEY|\b(?:sk-[\w-]{20,}|eyJ[\w-]{10,}\.[\w-]{10,}\.)/
const IN_URL = /\w:\/\/[^\s:/@]*:(?<value>[^\s/@]+)@/g
const LABELLED =
  /(?<label>pass(?:word|wd|phrase)|pwd|secret|token|(?:api|access|secret|private)[ _-]?key|bearer)[`'"*]{0,3}(?<sign> ?[:=]| is)?[ `'"*]{0,6}(?<value>[^\s`'",;)]{4,200})/gi
const STANDS_FOR_ONE =
  /^[$<{[(%~/.]|^[A-Z]+(?:_[A-Z\d]+)+\W?$|^(?:x+|\*+|pass(?:word)?|secret)$|\.\.\.|…|your[-_]|\benv\b|:\/\/|\(|\.[a-z]{2,4}\.?$|^1password/i

/** The offset of the first thing that looks like a password, key or token. */
export function findCredential(text: string): number | undefined {
  const known = credentialsIn(text)[0]?.start ?? SIGNED.exec(text)?.index
  if (known !== undefined) return known
  const inUrl = [...text.matchAll(IN_URL)].find(({ groups }) => !STANDS_FOR_ONE.test(groups?.value ?? ''))
  return (inUrl ?? [...text.matchAll(LABELLED)].find(isSecretValue))?.index
}

function isSecretValue({ 0: whole, groups }: RegExpMatchArray): boolean {
  const { label = '', sign, value = '' } = groups ?? {}
  if (STANDS_FOR_ONE.test(value) || whole === label + value) return false
  const mixesDigits = /\d/.test(value) && /[a-z]/i.test(value)
  if (!/^p/i.test(label) || sign === undefined) return mixesDigits && value.length >= (sign === undefined && !/^p/i.test(label) ? 16 : 8)
  return /\d/.test(value) || sign.endsWith('=') || /[`'"]$/.test(whole.slice(0, -value.length))
}
