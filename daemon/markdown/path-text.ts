import { extensionOf } from '../support/repo-path.js'

const SOURCE_EXTENSIONS = new Set(
  'ts tsx mts cts js jsx mjs cjs vue svelte astro py pyi rb erb rake go rs java kt kts scala swift m mm c cc cpp h hpp cs fs php ex exs erl hs ml clj dart lua zig sh bash ps1 sql proto graphql css scss less'.split(
    ' ',
  ),
)
const OTHER_EXTENSIONS = new Set(
  'md mdx mdc rst txt json jsonc json5 yaml yml toml ini cfg conf xml html lock gradle tf nix prisma csv svg png snap mk cmake'.split(' '),
)
const GIT_REF = /^(?:origin|upstream|refs\/(?:heads|tags|remotes))\/./
const BARE_FILE_NAMES = /^(?:[A-Z][a-z]+file|justfile|CODEOWNERS|LICENSE|\.[a-z][\w.-]{2,})$/

export function isSourceFile(path: string): boolean {
  return SOURCE_EXTENSIONS.has(extensionOf(path))
}

export function hasFileExtension(path: string): boolean {
  return isSourceFile(path) || OTHER_EXTENSIONS.has(extensionOf(path))
}

/** Whether one word could be a path at all. The repository decides whether it is. */
export function mayBePath(word: string): boolean {
  if (word.length > 300 || !/[\p{L}]/u.test(word) || /^[a-z][\w+.-]*:\/\/|^(?:mailto|tel|data):|^-|[\s"'`=|;&!^]|\(\)|\/\//i.test(word))
    return false
  const path = splitLocator(word).path
  if (GIT_REF.test(path) && !hasFileExtension(path)) return false
  return (
    !/[:,]/.test(path.replace(/\{[^}]*\}/g, '')) &&
    (/[/\\]/.test(path) || /[^.]\.[a-z][a-z\d]{0,9}$|\.\{.*\}$/.test(path) || BARE_FILE_NAMES.test(path))
  )
}

export interface Located {
  path: string
  /** What follows the path: `#section`, `:12`, `::test_name`, `?raw`. */
  locator: string
}

export function splitLocator(word: string): Located {
  const at = word.search(/#|(?<=\.\w+)(?::|\?\w)/)
  return at < 0 ? { path: word, locator: '' } : { path: word.slice(0, at), locator: word.slice(at) }
}
