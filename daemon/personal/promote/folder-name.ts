import { createHash } from 'node:crypto'

const MAX_NAME = 200
const MAX_NAME_ON_SHORT_FILE_SYSTEMS = 143

/** Every UTF-16 unit but ASCII letters and digits becomes a dash. */
export function dashed(text: string): string {
  return text.replace(/[^A-Za-z0-9]/g, '-')
}

/** What Claude Code calls the folder under `projects/` of the repository at `root`. */
export function folderNameOf(root: string): string {
  const name = dashed(root)
  if (name.length <= MAX_NAME) return name
  let hash = 0
  for (let at = 0; at < root.length; at++) hash = (Math.imul(31, hash) + root.charCodeAt(at)) | 0
  return `${name.slice(0, MAX_NAME)}-${Math.abs(hash).toString(36)}`
}

/** Each name that the folder may have, the likeliest first. `existing` are the names that are there. */
export function folderNamesOf(root: string, existing: string[]): string[] {
  const name = folderNameOf(root)
  const names = [name, folderNameOf(root.normalize('NFC'))]
  if (name.length > MAX_NAME_ON_SHORT_FILE_SYSTEMS)
    names.push(`${name.slice(0, 126)}-${createHash('sha256').update(root).digest('hex').slice(0, 16)}`)
  if (name.length <= MAX_NAME || names.some(one => existing.includes(one))) return names
  // Other builds of Claude Code hash differently. Two folders with the prefix are two projects, and neither is known to be this one.
  const alike = existing.filter(other => other.startsWith(name.slice(0, MAX_NAME + 1)))
  return alike.length === 1 ? alike : names
}
