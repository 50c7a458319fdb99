import { createInterface } from 'node:readline'
import { unique } from '../../daemon/support/collections.js'
import { interactive, print } from './terminal.js'

const INTERRUPTED = 130

// Pasted answers arrive together; each question takes one.
const typedAhead: string[] = []

/** One line from the user, who starts from `draft`. Undefined without a terminal, and after Ctrl-D. */
export async function ask(question: string, draft = ''): Promise<string | undefined> {
  if (!interactive) return undefined
  if (typedAhead.length > 0) print(question)
  else if (!process.stdin.readableEnded) await readLines(question, draft)
  return typedAhead.shift()
}

function readLines(question: string, draft: string): Promise<void> {
  const reader = createInterface({ input: process.stdin, output: process.stdout, prompt: `${question} `, historySize: 0 })
  reader.on('line', line => {
    typedAhead.push(line)
    queueMicrotask(() => reader.close())
  })
  // Unlike quitting, Ctrl-C must not carry out what was decided so far.
  reader.on('SIGINT', () => {
    reader.close()
    process.exit(INTERRUPTED)
  })
  reader.prompt()
  reader.write(draft)
  return new Promise(resolve =>
    reader.once('close', () => {
      if (typedAhead.length === 0) print('')
      resolve()
    }),
  )
}

export async function confirm(question: string, byDefault = false): Promise<boolean> {
  const answer = (await ask(`${question} ${byDefault ? '[Y/n]' : '[y/N]'}`))?.trim()
  return answer === '' ? byDefault : /^y(es)?$/i.test(answer ?? '')
}

/** The numbers in `1,3`, `2-4`, `select 1,3` or `apply 1, 3`; undefined for other text, or a number outside `first` to `last`. */
export function parseNumbers(answer: string, first: number, last: number): number[] | undefined {
  const items = answer
    .trim()
    .replace(/^(select|apply)\s+/i, '')
    .split(/[\s,]+/)
    .filter(Boolean)
  const numbers: number[] = []
  for (const item of items) {
    const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(item) ?? []
    if (!(Number(from) >= first && Number(to) <= last && Number(from) <= Number(to))) return undefined
    for (let number = Number(from); number <= Number(to); number++) numbers.push(number)
  }
  return numbers.length > 0 ? unique(numbers) : undefined
}

/** Asks which of the items numbered `first` to `last` to take: `yes` or `all`, `no` or `none`, or their numbers. */
export async function askNumbers(question: string, first: number, last: number): Promise<number[]> {
  for (;;) {
    const answer = (await ask(`${question} [numbers, all, none]`))?.trim() ?? ''
    if (/^(n|no|none|q|quit|)$/i.test(answer)) return []
    const numbers = parseNumbers(/^(y|yes|all)$/i.test(answer) ? `${first}-${last}` : answer, first, last)
    if (numbers) return numbers
    print(`Answer with numbers from ${first} to ${last}, all or none.`)
  }
}
