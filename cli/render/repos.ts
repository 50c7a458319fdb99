import { displayPath, type Paths } from '../../config/paths.js'
import { marks } from './marks.js'
import { style, visible } from './terminal.js'

export const NOTHING_WATCHED = 'Nothing is watched yet; run `memd init` in a repository.'

/** Leads one repository's part of output that covers several. */
export function repoHeading(root: string, paths: Paths): string {
  return style.bold(`${marks.rule.repeat(2)} ${visible(displayPath(root, undefined, paths))}`)
}
