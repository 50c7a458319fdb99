import type { Paths } from '../../config/paths.js'
import { becomeReadOnly } from '../support/read-only.js'
import { Host } from './host.js'

/** A host in a process that writes none of memd's state from here on. */
export function readOnlyHost(paths: Paths): Host {
  becomeReadOnly()
  return new Host(paths)
}
