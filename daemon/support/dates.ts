export const DAY_MS = 86_400_000

/** YYYY-MM-DD in the user's time zone. */
export function localDay(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 10)
}
