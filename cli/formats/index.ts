import type { Report } from '../../daemon/api/report.js'
import type { Options } from '../command.js'
import { printJson } from '../render/terminal.js'

/** What each file here exports as `printReport`. */
export type PrintReport = (report: Report, options: Options) => void | Promise<void>

/** The values of `memd verify --format`. A format is loaded only when it is used. */
export const VERIFY_FORMATS: Record<string, () => Promise<{ printReport: PrintReport }>> = {
  text: () => import('./text.js'),
  json: async () => ({ printReport: printJson }),
  markdown: () => import('./markdown.js'),
  sarif: () => import('./sarif.js'),
  github: () => import('./github.js'),
}

/** No format but JSON shows more confirmed claims than this. */
export const EXPIRING_SHOWN = 3
