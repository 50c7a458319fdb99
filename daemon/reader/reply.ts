import type * as z from 'zod'
import { isRecord } from '../support/collections.js'

/** An answer that was not accepted. Its statement is asked about again in the next run. */
export interface Dropped {
  id?: string
  file?: string
  line?: number
  why: string
}

/** What came of some answers. */
export interface Receipt {
  /** The ids of the answers that passed their checks and were stored. */
  kept: string[]
  dropped: Dropped[]
}

export interface Parsed {
  answers: unknown[]
  /** The lines that look like JSON and are not, from 1. */
  brokenLines: number[]
}

/** Takes one answer, a list of them or `{ "answers": […] }`: as the whole text, amid a model's prose, or one to a line. */
export function parseReply(text: string): Parsed {
  const fenced = /^```\w*\r?\n([^]*)\n```/m.exec(text)?.[1]
  const amidProse = /^\s*[{[]/.test(text) ? undefined : /\{\s*"answers"[^]*\}/.exec(text)?.[0]
  const whole = [text, fenced, amidProse].map(jsonIn).find(value => value !== undefined)
  if (whole !== undefined) return { answers: answersIn(whole), brokenLines: [] }
  const lines = text
    .split(/\r\n|\r|\n/)
    .flatMap((line, index) => (/^\s*[{[]/.test(line) ? [{ number: index + 1, value: jsonIn(line) }] : []))
  return {
    answers: lines.flatMap(({ value }) => (value === undefined ? [] : answersIn(value))),
    brokenLines: lines.filter(({ value }) => value === undefined).map(({ number }) => number),
  }
}

/** The answer in its schema's shape, or why it does not fit. */
export function readAnswer<Schema extends z.ZodObject>(schema: Schema, raw: unknown): { answer: z.output<Schema> } | { dropped: Dropped } {
  // Programs and models write null for a key that they have nothing for.
  const parsed = schema.safeParse(isRecord(raw) ? Object.fromEntries(Object.entries(raw).filter(([, value]) => value !== null)) : raw)
  if (parsed.success) return { answer: parsed.data }
  const [issue] = parsed.error.issues
  const where = issue?.path.length ? `"${issue.path.join('.')}": ` : ''
  return { dropped: { id: idOf(raw), why: `it does not fit the schema (${where}${issue?.message})` } }
}

export function idOf(answer: unknown): string | undefined {
  return isRecord(answer) && typeof answer.id === 'string' ? answer.id : undefined
}

function answersIn(value: unknown): unknown[] {
  if (Array.isArray(value)) return value
  return isRecord(value) && Array.isArray(value.answers) ? value.answers : [value]
}

function jsonIn(text: string | undefined): object | undefined {
  try {
    const value: unknown = JSON.parse(text ?? '')
    return typeof value === 'object' && value !== null ? value : undefined
  } catch {
    return undefined
  }
}
