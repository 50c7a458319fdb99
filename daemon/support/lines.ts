import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js'

export interface Line {
  text: string
  /** It was longer than allowed, and `text` is only its start. */
  isCut: boolean
}

/** Each line as soon as it has ended. Unlike `readline`, it reads no further ahead than one chunk, and bounds what one line can take. */
export async function* linesOf(input: AsyncIterable<Uint8Array>, maxLength: number): AsyncGenerator<Line> {
  let decoder: InstanceType<typeof TextDecoder> | undefined
  let line: Line = { text: '', isCut: false }
  for await (const chunk of input) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8')
    for (const [at, part] of decoder.decode(chunk, { stream: true }).split('\n').entries()) {
      if (at > 0) {
        yield line
        line = { text: '', isCut: false }
      }
      if (line.text.length > maxLength) line.isCut = true
      else line.text += part
    }
  }
  if (line.text !== '') yield line
}
