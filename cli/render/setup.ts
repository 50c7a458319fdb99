import type { HookChanges, HookInstall } from '../../hooks/git/install.js'
import { marks } from './marks.js'
import { print, style, visible } from './terminal.js'
import { wrap } from './wrap.js'

const PAINT = { ok: style.green, warn: style.yellow, bad: style.red }

/** One sentence behind its mark, wrapped. */
export function marked(outcome: keyof typeof PAINT, text: string): string[] {
  return wrap(visible(text), `${PAINT[outcome](marks[outcome])} `)
}

export function say(outcome: keyof typeof PAINT, text: string): void {
  print(...marked(outcome, text))
}

export function sayHooksInstalled({ changed, shared, managers, refusals }: HookInstall): void {
  const others = managers.filter(name => name !== 'git')
  const through = others.length > 0 ? `, through ${others.join(' and ')}` : ''
  if (changed.length > 0) say('ok', `Installed the git hooks${through}.`)
  else if (refusals.length === 0) say('ok', `The git hooks are in place${through}.`)
  if (shared.length > 0)
    say('warn', `Changed ${shared.join(', ')}. The added line does nothing where memd is not set up, so it is safe to share.`)
  for (const refusal of refusals) say('bad', refusal)
}

export function sayHooksRemoved({ changed, shared }: HookChanges): void {
  say('ok', changed.length > 0 ? 'Removed the git hooks.' : 'No git hook of this install was left to remove.')
  if (shared.length > 0) say('warn', `Restored ${shared.join(', ')}.`)
}
