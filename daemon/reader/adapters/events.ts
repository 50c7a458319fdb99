import type * as z from 'zod'

/** The lines of JSON that have this shape. Agents print many other kinds, and add more with each release. */
export function eventsIn<Shape extends z.ZodType>(output: string, shape: Shape): z.output<Shape>[] {
  return output.split('\n').flatMap(line => {
    const event = parsed(line, shape)
    return event === undefined ? [] : [event]
  })
}

export function parsed<Shape extends z.ZodType>(json: string, shape: Shape): z.output<Shape> | undefined {
  try {
    return shape.safeParse(JSON.parse(json)).data
  } catch {
    return undefined
  }
}
