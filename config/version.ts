declare const MEMD_VERSION: string | undefined
declare const MEMD_BUILD: string | undefined

/** The bundler fills both in; source that runs unbundled has neither. */
export const VERSION: string = typeof MEMD_VERSION === 'string' ? MEMD_VERSION : '0.0.0'
export const BUILD: string = typeof MEMD_BUILD === 'string' ? MEMD_BUILD : 'source'
