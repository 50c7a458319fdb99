// Preloaded into a real daemon, so that it starts at the time in CLOCK_STARTS_AT.
const shift = Date.parse(process.env.CLOCK_STARTS_AT) - Date.now()
const RealDate = Date
globalThis.Date = new Proxy(RealDate, {
  construct: (_, args) => new RealDate(...(args.length > 0 ? args : [RealDate.now() + shift])),
  get: (_, name) => (name === 'now' ? () => RealDate.now() + shift : RealDate[name]),
})
