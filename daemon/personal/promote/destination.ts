import fs from 'node:fs'
import path from 'node:path'
import { displayPath, relativeInside } from '../../../config/paths.js'
import { parseDocument } from '../../markdown/document.js'
import type { Problem } from '../../model/problem.js'
import { MemdError, messageOf } from '../../support/errors.js'
import { readText } from '../shared/files.js'
import { isWhollyGenerated } from '../../audits/prose/generated.js'
import { sourcesOf } from './generated-source.js'
import { isAboutHere, saysEverywhere } from './reach.js'
import type { Candidate, Placement } from './types.js'

/** Whose files a memory goes into: the user's own, or the repository's. */
export type Layer = 'user' | 'project'

export interface Destination {
  file: string
  shown: string
  /** Undefined for a file that is not there yet. */
  text: string | undefined
  /** The file that a tool makes from this one, and that agents load. */
  generates?: Destination
}

/** A file that a promotion would edit is broken. */
export class UnusableFile extends MemdError {
  constructor(readonly problem: Problem) {
    super(`${problem.file} cannot be edited: ${problem.message}`)
  }
}

/** For a hook or skill, which can serve in either. */
export function betterLayer(candidate: Candidate): Layer {
  return candidate.workspace !== undefined && isAboutHere(candidate) && !saysEverywhere(candidate) ? 'project' : 'user'
}

/** Only a reader can be sure how far a memory reaches, so the other layer is offered too where that can be done. */
export function inEachLayer(first: Layer, placeIn: (layer: Layer) => Placement): Placement[] {
  const preferred = placeIn(first)
  try {
    return [preferred, placeIn(first === 'user' ? 'project' : 'user')]
  } catch (error) {
    if (error instanceof MemdError) return [preferred]
    throw error
  }
}

/** A file in the layer's `.claude` folder. */
export function claudeFile(candidate: Candidate, layer: Layer, name: string): Destination {
  return layer === 'user' ? open(candidate, path.join(candidate.paths.claudeDir, name)) : repositoryFile(candidate, `.claude/${name}`)
}

export function repositoryFile(candidate: Candidate, name: string): Destination {
  const root = candidate.workspace?.root
  if (root === undefined) throw new MemdError('its repository was not found on this machine')
  const file = path.join(root, name)
  const real = fs.existsSync(file) ? fs.realpathSync(file) : file
  if (relativeInside(root, real) === undefined) throw new UnusableFile({ file: name, message: 'a link that leads out of the repository' })
  return open(candidate, real)
}

/** The file of instructions that agents load from the layer, or the one from which a tool generates that. */
export function instructionFile(candidate: Candidate, layer: Layer): Destination {
  const { workspace, paths } = candidate
  const loaded = loadedFile(candidate, layer)
  const root = layer === 'project' && workspace ? workspace.root : paths.claudeDir
  const sources = sourcesOf(loaded.text === undefined ? undefined : parseDocument(loaded.text), root, paths)
  if (!sources) return loaded
  for (const name of sources.filter(
    one => /\.(?:md|markdown)$/i.test(one) && relativeInside(root, path.resolve(root, one)) !== undefined,
  )) {
    const source = layer === 'user' ? claudeFile(candidate, layer, name) : repositoryFile(candidate, name)
    if (source.text !== undefined && !isWhollyGenerated(parseDocument(source.text))) return { ...source, generates: loaded }
  }
  const origin = sources[0] === undefined ? 'by another tool' : `from ${sources[0]}`
  throw new MemdError(`${loaded.shown} is generated ${origin}, and would lose the text; add it to the source by hand`)
}

function loadedFile(candidate: Candidate, layer: Layer): Destination {
  if (layer === 'user') return claudeFile(candidate, layer, 'CLAUDE.md')
  const onlyImportsAgents = (text: string): boolean => /^\s*@(?:\.\.?\/)?AGENTS\.md\s*$/.test(text.replace(/^#.*/gm, ''))
  // A new CLAUDE.md beside an AGENTS.md would switch that one off.
  for (const name of ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md', '.claude/AGENTS.md']) {
    const destination = repositoryFile(candidate, name)
    if (destination.text !== undefined && !onlyImportsAgents(destination.text)) return destination
  }
  return repositoryFile(candidate, 'CLAUDE.md')
}

/** The first of `stem`, `stem-2`, … under which no file exists yet. */
export function freeName(
  stem: string,
  destinationOf: (name: string) => Destination,
  taken?: Set<string>,
): { name: string; destination: Destination } {
  for (let count = 1; ; count++) {
    const name = count === 1 ? stem : `${stem}-${count}`
    const destination = destinationOf(name)
    if (destination.text === undefined && !taken?.has(name)) return { name, destination }
  }
}

function open({ workspace, paths }: Candidate, file: string): Destination {
  const shown = displayPath(file, workspace?.root, paths)
  try {
    return { file, shown, text: readText(file) }
  } catch (error) {
    throw new UnusableFile({ file: shown, message: messageOf(error) })
  }
}
