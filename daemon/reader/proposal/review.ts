import path from 'node:path'
import { expandHome } from '../../../config/paths.js'
import { parseDocument } from '../../markdown/document.js'
import { type CheckedClaim, type Evidence, isUnfitToWrite } from '../../model/claim.js'
import type { Finding, Quote } from '../../model/finding.js'
import type { MemoryFile } from '../../model/source.js'
import type { Verification } from '../../model/verification.js'
import { replaceSpan } from '../../support/edits.js'
import { messageOf } from '../../support/errors.js'
import { digest, shortId } from '../../support/hash.js'
import { clip, oneLine } from '../../support/text.js'
import { newlyBroken } from '../../verify/compare.js'
import { objectionTo } from '../../verify/findings.js'
import type { Workspace } from '../../verify/workspace.js'
import { quoteFault, type Reach, reportedName } from './quotes.js'
import { type Rewrite, rewriteOf } from './rewrite.js'

/** An edit that an agent has worked out by reading. Nothing in it is believed until it is checked. */
export interface Proposal {
  file: string
  /** Where `oldText` starts. */
  line: number
  oldText: string
  newText: string
  reason: string
  quotes: Quote[]
}

export type Review = { finding: Finding } | { faults: string[] }

const SHOWN_OF_QUOTE = 200

/** The proposal as a finding, or all that is wrong with it. */
export async function reviewProposal(proposal: Proposal, workspace: Workspace, reach: Reach): Promise<Review> {
  const name = await reportedName(proposal.file, reach)
  const file = reach.memory.find(one => one.path === name)
  if (!file) return { faults: [`${proposal.file} is not a memory file of this repository`] }

  const quotes = await Promise.all(proposal.quotes.map(async quote => ({ ...quote, file: await reportedName(quote.file, reach) })))
  const faults = (await Promise.all(quotes.map(quote => quoteFault(quote, reach)))).filter(fault => fault !== undefined)
  if (quotes.length === 0) faults.push('it quotes no proof')
  const rewrite = rewriteOf(file, proposal.line, proposal.oldText, proposal.newText)
  if (typeof rewrite === 'string') return { faults: [rewrite, ...faults] }

  const checked = await checkNewText(file, rewrite, workspace)
  if (faults.length + checked.faults.length > 0) return { faults: [...faults, ...checked.faults] }

  const isSelfQuoted = quotes.every(quote => reach.memory.some(one => one.path === quote.file))
  const evidence: Evidence[] = [
    ...quotes.map(quote => ({ text: `${quote.file}:${quote.line} has "${clip(oneLine(quote.text), SHOWN_OF_QUOTE)}"`, direct: true })),
    ...(isSelfQuoted ? [{ text: 'it quotes only memory files, and no code', direct: false }] : []),
    ...checked.unconfirmed.map(({ anchor, evidence: [why] }) => ({
      text: `\`${anchor}\` in the new text is not confirmed: ${why?.text}`,
      direct: false,
    })),
  ]
  const { text: source } = file.document
  const old = source.slice(rewrite.start, rewrite.end)
  const operation = replaceSpan(path.resolve(workspace.root, expandHome(file.path, reach.paths)), source, rewrite, rewrite.text)
  return {
    finding: {
      id: shortId('p', file.path, JSON.stringify({ ...operation, file: undefined, start: undefined })),
      origin: 'agent',
      rule: 'PROPOSAL',
      file: file.path,
      line: proposal.line,
      reason: `an agent proposes: ${oneLine(proposal.reason)}`,
      evidence,
      proof: { root: workspace.root, quotes },
      fingerprint: digest(old, rewrite.text),
      fixes: [{ title: rewrite.text === '' ? 'remove the text' : "use the agent's text", proven: false, operations: [operation] }],
    },
  }
}

/** Verifies the whole file as it would be, since a new lead-in or heading changes what other lines claim. */
export async function checkNewText(
  file: MemoryFile,
  { start, end, text }: Rewrite,
  workspace: Workspace,
  falseIn = (verification: Verification): CheckedClaim[] => verification.claims.filter(isUnfitToWrite),
): Promise<{ faults: string[]; unconfirmed: CheckedClaim[] }> {
  const source = file.document.text
  let edited: MemoryFile
  try {
    edited = { ...file, document: parseDocument(source.slice(0, start) + text + source.slice(end)) }
  } catch (error) {
    return { faults: [`the file would no longer be readable: ${messageOf(error)}`], unconfirmed: [] }
  }
  const after = await workspace.verify({ files: [edited] })
  const broken = await newlyBroken(after, () => workspace.verify({ files: [file] }))
  const isInNewText = (claim: CheckedClaim): boolean => text !== '' && claim.start < start + text.length && start < claim.end
  const contradicted = falseIn(after).filter(claim => isInNewText(claim) || broken.claims.includes(claim))
  return {
    faults: contradicted.map(claim => `the new text says \`${claim.anchor}\`, but ${objectionTo(claim)}`),
    unconfirmed: after.claims.filter(claim => isInNewText(claim) && claim.verdict !== 'CONFIRMED'),
  }
}
