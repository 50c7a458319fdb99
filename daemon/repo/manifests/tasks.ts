const MAX_BODY = 2000

/** A script, target, recipe or session. */
export interface Task {
  file: string
  /** What it runs. The same body under a new name is a rename. */
  body: string
}

/** What one runner can run in one folder. */
export class TaskList {
  readonly tasks = new Map<string, Task>()
  /** Rules that cover many names; `*` stands for any text. */
  readonly patterns = new Map<string, Task>()
  /** Every file that was looked for, there or not: a change to any other leaves the list as it is. */
  readonly sources: string[]
  /** Why there may be more tasks than these. */
  incomplete?: string

  constructor(readonly file: string) {
    this.sources = [file]
  }

  add(name: string, body: unknown, file = this.file): void {
    const home = name.includes('*') ? this.patterns : this.tasks
    const text = typeof body === 'string' ? body : JSON.stringify(body ?? '')
    home.set(name, { file, body: `${home.get(name)?.body ?? ''}\n${text.trim()}`.trim().slice(0, MAX_BODY) })
  }

  find(name: string): Task | undefined {
    return this.tasks.get(name) ?? [...this.patterns].find(([pattern]) => fitsPattern(pattern, name))?.[1]
  }
}

export function fitsPattern(pattern: string, name: string): boolean {
  const [first = '', ...rest] = pattern.split('*')
  const last = rest.pop()
  if (last === undefined) return name === first
  let at = name.startsWith(first) ? first.length : Infinity
  for (const part of rest) at = name.includes(part, at) ? name.indexOf(part, at) + part.length : Infinity
  return name.endsWith(last) && name.length - last.length >= at
}

/** The lines below `index` that are indented further than it, without their indent. */
export function indentedBelow(lines: string[], index: number): string {
  const indentOf = (line: string): number => line.length - line.trimStart().length
  const own = indentOf(lines[index] ?? '')
  const body: string[] = []
  for (let at = index + 1; at < lines.length; at++) {
    const line = lines[at] ?? ''
    if (!line.trim()) continue
    if (indentOf(line) <= own) break
    body.push(line.trim())
  }
  return body.join('\n')
}
