import { plural } from '../../daemon/support/text.js'
import { style } from './terminal.js'

/** What an audit of personal memory has judged by its words alone. */
export function renderUnread(count: number, noun: string, many: string): string[] {
  return count > 0 ? [style.dim(`Not judged by meaning: ${plural(count, noun, many)}. Add --review to ask your agent.`)] : []
}
