/** Every API method, as `(host, params) => result`. Params and results are plain JSON, since they may cross the socket. */
export const methods = {}

export type Methods = typeof methods
