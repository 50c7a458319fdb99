import type { Evidence } from '../../model/claim.js'
import { direct, inferred } from '../../model/evidence.js'
import type { Quote } from '../../model/finding.js'
import { isCode } from '../../repo/role.js'
import { withCredentialsMasked } from '../../support/credentials.js'
import { clip, oneLine } from '../../support/text.js'
import type { Proof } from './types.js'

const SHOWN_OF_QUOTE = 200

export function evidenceOf({ quotes, absent, present }: Pick<Proof, 'absent' | 'present'> & { quotes: Quote[] }): Evidence[] {
  const shown = (text: string): string => clip(oneLine(withCredentialsMasked(text)), SHOWN_OF_QUOTE)
  const isOnlyDocuments = absent.length + present.length === 0 && quotes.length > 0 && !quotes.some(quote => isCode(quote.file))
  return [
    ...quotes.map(({ file, line, text }) => direct(`${file}:${line} has "${shown(text)}"`)),
    ...present.map(path => direct(`${path} exists`)),
    ...absent.map(({ path, text }) => direct(text ? `no code${path && ` in ${path}`} has "${shown(text)}"` : `${path} does not exist`)),
    ...(isOnlyDocuments ? [inferred('it quotes only documents, and no code')] : []),
  ]
}
