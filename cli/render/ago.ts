import { plural } from '../../daemon/support/text.js'

const UNITS: [name: string, seconds: number][] = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
]

/** An ISO time in the past, as "5 minutes ago". */
export function ago(time: string): string {
  const seconds = (Date.now() - Date.parse(time)) / 1000
  const unit = UNITS.find(([, length]) => seconds >= length)
  return unit ? `${plural(Math.floor(seconds / unit[1]), unit[0])} ago` : 'less than a minute ago'
}
