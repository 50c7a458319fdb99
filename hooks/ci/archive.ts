import fs from 'node:fs'
import path from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { Header } from 'tar/header'
import { VERSION } from '../../config/version.js'
import { CLI_ENTRY, CODE_CACHE_NAME } from '../../daemon/support/installation.js'

const BLOCK = 512
const MANIFEST = { name: 'agent-memd', version: VERSION, license: 'MIT', bin: { memd: 'dist/memd.js' } }

/**
 * This copy of memd as a package that npm installs without a registry. `existing` is returned if it holds the same files: zlib's
 * versions compress differently, and each teammate's Node would otherwise add megabytes to the history.
 */
export function packMemd(existing?: Buffer): Buffer {
  const dist = path.dirname(CLI_ENTRY)
  const names = fs
    .readdirSync(dist, { recursive: true, encoding: 'utf8' })
    .map(name => name.split(path.sep).join('/'))
    // Dot-files are the plugin's manifests, or what a file manager has left.
    .filter(name => !/(^|\/)\./.test(name) && fs.statSync(path.join(dist, name)).isFile())
    // It differs with each build of the same source.
    .filter(name => name !== CODE_CACHE_NAME)
  const tar = Buffer.concat([
    ...entryOf('package.json', Buffer.from(`${JSON.stringify(MANIFEST, null, 2)}\n`)),
    ...names.sort().flatMap(name => entryOf(`dist/${name}`, fs.readFileSync(path.join(dist, name)))),
    Buffer.alloc(2 * BLOCK),
  ])
  return existing && unpacksTo(existing, tar) ? existing : gzipSync(tar)
}

/** With no date, owner or mode of this machine's. */
function entryOf(name: string, content: Buffer): Buffer[] {
  const header = Buffer.alloc(BLOCK)
  const mode = name === MANIFEST.bin.memd ? 0o755 : 0o644
  new Header({ path: `package/${name}`, type: 'File', size: content.length, mode, mtime: new Date(0) }).encode(header)
  return [header, content, Buffer.alloc((BLOCK - (content.length % BLOCK)) % BLOCK)]
}

function unpacksTo(archive: Buffer, tar: Buffer): boolean {
  try {
    return gunzipSync(archive, { maxOutputLength: tar.length }).equals(tar)
  } catch {
    return false
  }
}
