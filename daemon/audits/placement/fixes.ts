import { importsIn } from '../../markdown/imports.js'
import type { Block, Span } from '../../model/document.js'
import type { Fix, Operation } from '../../model/finding.js'
import type { MemoryFile } from '../../model/source.js'
import { replaceSpan, wholeLines } from '../../support/edits.js'
import { childOf, parentOf, relativeTo, resolveFrom } from '../../support/repo-path.js'
import { lineEndOf } from '../../support/text.js'
import { appending, appendUnder, namesakeOf } from '../prose/append.js'
import { closeGaps, spansWithout, standing } from '../prose/cuts.js'
import { isWhollyGenerated } from '../prose/generated.js'
import type { Statement } from '../prose/statements.js'
import { mainNameOf } from '../score/subjects.js'
import { spanOver, within } from './sections.js'
import type { Site } from './site.js'
import type { Audited } from './types.js'

/** A fix that needs its own decision. */
export function offer(title: string, operations: Operation[]): Fix[] {
  return operations.length > 0 ? [{ title, operations, proven: false }] : []
}

/** A fix for the AUTO bucket. */
export function auto(title: string, operations: Operation[]): Fix[] {
  return operations.length > 0 ? [{ title, operations, proven: true }] : []
}

/** A copy may be deleted only while its original stands. */
export function keeping(originals: Statement[], { site }: Audited, fixes: Fix[]): Fix[] {
  return fixes.map(fix => ({ ...fix, requires: originals.map(original => standing(site.absolute(original.file.path), original)) }))
}

export function replacing({ site, file }: Audited, span: Span, text: string): Operation {
  return replaceSpan(site.absolute(file.path), file.document.text, span, text.replaceAll('\n', lineEndOf(file.document.text)))
}

export function removingBlocks(audited: Audited, blocks: Block[]): Operation[] {
  return spansWithout(audited.file.document, blocks).map(span => replacing(audited, span, ''))
}

/** Each run of sentences goes with the space that parts it from the rest of its paragraph. */
export function removingSentences(audited: Audited, sentences: Statement[], own: Statement[]): Operation[] {
  return sentences.flatMap(sentence => {
    const siblings = own.filter(other => other.block === sentence.block)
    const at = siblings.indexOf(sentence)
    const previous = siblings[at - 1]
    if (previous && sentences.includes(previous)) return []
    const next = siblings.slice(at).find(other => !sentences.includes(other))
    return [
      replacing(
        audited,
        next ? { start: sentence.start, end: next.start } : { start: previous?.end ?? sentence.start, end: spanOver(siblings).end },
        '',
      ),
    ]
  })
}

/** For whole sections. */
export function removingSpans(audited: Audited, spans: Span[]): Operation[] {
  const { text } = audited.file.document
  const lines = spans.map(({ start, end }) => wholeLines(text, { start, end: start + text.slice(start, end).trimEnd().length }))
  return closeGaps(text, lines).map(span => replacing(audited, span, ''))
}

/** `removal` takes the text from where it was. Empty where another tool writes the target, and would drop the text. */
export function appendingTo({ site }: Audited, target: MemoryFile, addition: string, removal: Operation[] = []): Operation[] {
  if (isWhollyGenerated(target.document)) return []
  const namesake = namesakeOf(target.document, addition)
  if (namesake) return [...removal, appendUnder(site.absolute(target.path), target.document, namesake, addition)]
  const { span, text } = appending(target.document.text, addition)
  return [...removal, replaceSpan(site.absolute(target.path), target.document.text, span, text)]
}

export function creating({ site, file }: Audited, path: string, text: string): Operation {
  return { kind: 'create', file: site.absolute(path), text: `${text}\n`.replaceAll('\n', lineEndOf(file.document.text)) }
}

/** The text of a span as it must read in the file at `target`: with LF line ends, and links and imports that still lead where they did. */
export function textFor(target: string, file: MemoryFile, span: Span, { snapshot }: Site): string {
  const { document } = file
  const links = document.blocks.flatMap(block => block.inlines).filter(inline => inline.kind === 'link')
  const references = [
    ...links.map(({ value, valueStart }) => ({ start: valueStart, end: valueStart + value.length })),
    ...importsIn(document),
  ]
  let text = document.text.slice(span.start, span.end)
  for (const { start, end } of within(span, references).sort((a, b) => b.start - a.start)) {
    const written = document.text.slice(start, end).replace(/[#?].*/, '')
    const meant = /^(?:$|[/~]|\w+:)/.test(written) ? undefined : resolveFrom(parentOf(file.path), written)
    if (meant === undefined || !snapshot.kind(meant)) continue
    const rebased = (relativeTo(parentOf(target), meant) || '.') + (written.endsWith('/') ? '/' : '')
    text = text.slice(0, start - span.start) + rebased + text.slice(start - span.start + written.length)
  }
  return text.replace(/\r\n?/g, '\n').trimEnd()
}

/** Where text for that folder goes, whether or not the file is there yet. */
export function homeIn(folder: string, { site, file }: Audited): string {
  const existing = site.inFolder(folder, file)
  return existing && site.loadTogether(existing, file) ? existing.path : childOf(folder, mainNameOf(file) ?? 'CLAUDE.md')
}

/** Moves whole sections to the folder's memory file. Empty where something that memd does not read is in the way. */
export function movingTo(folder: string, audited: Audited, spans: Span[]): Operation[] {
  const { site, file } = audited
  const target = homeIn(folder, audited)
  const text = spans.map(span => textFor(target, file, span, site)).join('\n\n')
  return placingIn(folder, audited, (site.at(target) ? topicHeading(file, spans[0]) : '') + text, removingSpans(audited, spans))
}

/** Adds text to the folder's memory file, which it creates if need be. `removal` takes the text from where it was. */
export function placingIn(folder: string, audited: Audited, text: string, removal: Operation[]): Operation[] {
  const { site, file } = audited
  const target = homeIn(folder, audited)
  const existing = site.at(target)
  if (existing) return appendingTo(audited, existing, text, removal)
  if (site.snapshot.kind(target)) return []
  // Agents that reach this file under another name must reach the new one too.
  const pointers = site
    .namesOf(file)
    .map(name => childOf(folder, name))
    .filter(path => path !== target && !site.snapshot.kind(path))
  return [...removal, creating(audited, target, text), ...pointers.map(path => creating(audited, path, `@${relativeTo(folder, target)}`))]
}

/** A subsection brings the heading of its topic, or it would become part of whatever the other file ends with. */
export function topicHeading({ document }: MemoryFile, span: Span | undefined): string {
  let section = document.sections.find(each => each.depth > 2 && each.start === span?.start)
  if (!section) return ''
  while (section.parent && section.parent.depth >= 2) section = section.parent
  return `## ${section.title}\n\n`
}
