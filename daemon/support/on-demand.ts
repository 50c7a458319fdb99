/* The build turns each `import()` of an entry point into a call of `onDemand`. */
import fs from 'node:fs'
import path from 'node:path'
import type { Script } from 'node:vm'
import { resolvePaths } from '../../config/paths.js'
import { ensurePrivateDir, readIfPresent, writeAtomically } from './files.js'
import { CODE_CACHE_NAME, CORE_BUNDLE } from './installation.js'

interface Core {
  modules: Record<string, () => unknown>
  script: Script
  sourceChecksum: number
  isFromCache: boolean
}

const SEAL_BYTES = 4
/** With other flags, Node compiles its own modules afresh. By then it has loaded most of them. */
const TUNE_AFTER_MS = 80
let core: Core | undefined

/** A module of the core bundle. It is set up only now, with those that it imports. */
export function onDemand(name: string): unknown {
  return (core ??= loadCore()).modules[name]?.()
}

/** Stores the code that V8 has compiled by now, unless a usable copy was there. Call it after a verification, which runs the most. */
export function keepCompiledCode(): void {
  if (!core || core.isFromCache) return
  // V8 takes compiled code only under the flags that it was made with.
  setV8Flag('--heap-growing-percent=0')
  const code = core.script.createCachedData()
  try {
    writeAtomically(ownCodeCache(), Buffer.concat([sealOf(code, core.sourceChecksum), code]), { flush: false })
  } catch {
    // A full or read-only disk only makes the next run slower.
  }
}

/** Compiling takes half of a short run, and Node 20 caches nothing. The build ships the compiled code for the Node that ran it. */
function loadCore(): Core {
  const source = fs.readFileSync(CORE_BUNDLE)
  const sourceChecksum = checksumOf(process.version + process.arch, checksumOf(source))
  const folder = path.dirname(CORE_BUNDLE)
  // The user has a copy only if V8 once refused the shipped one, as it does under other flags.
  const cachedData = unsealed(ownCode(), sourceChecksum) ?? unsealed(readIfPresent(path.join(folder, CODE_CACHE_NAME)), sourceChecksum)
  const script = new (process.getBuiltinModule('node:vm').Script)(source.toString('latin1'), { filename: CORE_BUNDLE, cachedData })
  const module = { exports: {} }
  const run = script.runInThisContext() as (...scope: unknown[]) => void
  run(module, process.getBuiltinModule('node:module').createRequire(CORE_BUNDLE), folder)
  const isFromCache = script.cachedDataRejected === false
  setTimeout(() => tuneV8(isFromCache), TUNE_AFTER_MS).unref()
  return { modules: module.exports, script, sourceChecksum, isFromCache }
}

function tuneV8(isFromCache: boolean): void {
  // On a machine with much memory, the heap would grow to four times what is alive.
  setV8Flag('--heap-growing-percent=70')
  // Node 20 optimises so early that its compiler takes the second core from git, for code that soon is done.
  if (isFromCache && process.versions.v8.startsWith('11.')) setV8Flag('--interrupt-budget=1000000')
}

function setV8Flag(flag: string): void {
  process.getBuiltinModule('node:v8').setFlagsFromString(flag)
}

function ownCodeCache(): string {
  return path.join(resolvePaths().stateDir, CODE_CACHE_NAME)
}

/** It is going to be run, so it is trusted only in a folder that nobody else can write to. */
function ownCode(): Buffer | undefined {
  try {
    const code = fs.readFileSync(ownCodeCache())
    ensurePrivateDir(path.dirname(ownCodeCache()))
    return code
  } catch {
    return undefined
  }
}

function unsealed(stored: Buffer | undefined, sourceChecksum: number): Buffer | undefined {
  const code = stored?.subarray(SEAL_BYTES)
  return code && stored?.subarray(0, SEAL_BYTES).equals(sealOf(code, sourceChecksum)) ? code : undefined
}

/** V8 checks only the length of the source, and crashes on damaged code. */
function sealOf(code: Buffer, sourceChecksum: number): Buffer {
  return Buffer.from(Uint32Array.of(checksumOf(code, sourceChecksum)).buffer)
}

function checksumOf(data: string | Buffer, earlier?: number): number {
  return process.getBuiltinModule('node:zlib').crc32(data, earlier)
}
