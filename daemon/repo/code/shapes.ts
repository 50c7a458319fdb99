/*
 * A flag, a subcommand or a route is an everyday word in a string, so searching for the word finds too much. The identifier index
 * takes these searches in place of a name, and finds only the lines that have the shape of a declaration, in any framework.
 */

import { unique } from '../../support/collections.js'

export type Shape = 'flag' | 'subcommand' | 'route' | 'property'

/** The text around a word that the search has met. */
export interface Surroundings {
  /** The start of its line, after the few lines above. */
  before: string
  /** The rest of its line, and the few lines below. */
  after: string
  fileHas(text: string): boolean
}

export interface Spelling {
  text: string
  /** Bytes that must stand right before and after it. They spare most uses of an everyday word a closer look. */
  follows?: number
  precedes?: number
  declares: (around: Surroundings) => boolean
}

const [SPACE, COLON] = Buffer.from(' :')
const QUOTES = ['"', "'"]
/** A call or table that is about options, a comparison with an argument, or a branch of a `case`. */
const ABOUT_OPTIONS =
  /(?:\b(?:option|flag|arg|argument|param|switch)s?\w*|(?:Option|Flag|Arg|Argument|Param|Switch|Var)s?\w*|add_\w+|opts?\.on|\.(?:on|long))\W[^;]{0,120}$/
const COMPARES = /(?:[=!]==?|\bcase|\bwhen|\b(?:includes|contains|indexOf|has|equals|startsWith|strip_prefix)\()\s*$/i
const ABOUT_COMMANDS =
  /(?:(?:[cC]ommand|[cC]md|add_parser|[sS]ubcommand)\w*(?:::new)?\(\s*(?:name\s*=\s*)?|\bUse:\s*|\b(?:command|Name|name):\s*|\b(?:desc|alias(?:es)?\W*|Aliases:.*|\$signature =)\s*)$/
const ABOUT_ROUTES =
  /(?:\b(?:get|post|put|patch|delete|all|route|path|url|match|use|mount|nest|scope|group|namespace|resources?|prefix|url_prefix|basePath|websocket|Controller|Handle(?:Func)?)|Mapping|\b(?:Map|Http)(?:Get|Post|Put|Patch|Delete|Group))\s*[(:=]?\s*(?:(?:value|path)\s*=\s*)?[fr]?$/i
/** These send a request, and serve none. */
const CLIENT =
  /\b(?:axios|fetch|requests?|httpx|\w*[cC]lient|\w*[sS]ession|ky|\$http|page|cy)\.\w+(?:<.*>)?\($|\b(?:await|return) [\w.]+(?:<.*>)?\($/
const METHOD = /(?<![a-z])(get|post|put|patch|delete)(?![a-z])|(Get|Post|Put|Patch|Delete)(?![a-z])|\b(GET|POST|PUT|PATCH|DELETE)\b/g

export function searchFor(shape: Shape, name: string): string {
  return `${shape}\t${name}`
}

/** Undefined for a plain name. */
export function spellingsOf(search: string): Spelling[] | undefined {
  const [shape, name] = search.split('\t')
  return name === undefined ? undefined : SPELLINGS[shape as Shape](name)
}

const SPELLINGS: Record<Shape, (name: string) => Spelling[]> = {
  flag: name => [
    {
      text: `--${name}`,
      declares({ before, after }) {
        const opening = /["'](?:-\w[,|]? ?)?$/.exec(before)
        if (after.startsWith('-')) return false
        if (!opening) return /(?:^|\n)\s*(?:-[\w-]+ ?\| ?)*$/.test(before) && /^(?:=\*)?(?: ?\| ?-[\w=*-]+)*\)/.test(after)
        const lead = before.slice(0, opening.index)
        return (
          COMPARES.test(lead) ||
          /^["'] (?:=>|in \w)/.test(after) ||
          (ABOUT_OPTIONS.test(lead) && !/(?:push|append|\.args?)\(|\[[^\]]*$/.test(lastLine(lead)))
        )
      },
    },
    ...QUOTES.map(quote => ({
      text: quote + name + quote,
      declares: ({ before, after }: Surroundings) =>
        /(?:[fF]lags?(?:\(\))?\.\w+|\.option|\.long|Arg::\w+|addOption)\(\s*(?:&[\w.]+, )?$|\b(?:long =|Flag\{\s*Name:|long:) *$/.test(
          before,
        ) || isOptionKey(before, after),
    })),
    ...unique([joined(name, '_'), camelCase(name)]).map(text => ({
      text,
      precedes: COLON,
      declares: ({ before, after }: Surroundings) =>
        /#\[(?:arg|clap|structopt)\([^;]*\]\s*(?:\/\/\/.*\s*)*(?:pub(?:\(\w+\))? )?$/.test(before) ||
        /^: [^\n]*(?:typer\.Option|Parameter)\(/.test(after) ||
        isOptionKey(before, after),
    })),
  ],
  subcommand: name => [
    ...QUOTES.map(quote => ({
      text: quote + name,
      declares: (around: Surroundings) =>
        /^["' ]/.test(around.after) &&
        (/\bname: *$/i.test(around.before)
          ? /[cC]ommand\W+(?:\w+: .*\s+)?[nN]ame: *$/.test(around.before)
          : ABOUT_COMMANDS.test(around.before) ||
            (isBranch(around) && ['argv', 'os.Args', 'ARGV', 'env::args'].some(text => around.fileHas(text)))),
    })),
    {
      text: joined(name, '_'),
      follows: SPACE,
      declares: ({ before }) => before.endsWith('def ') && /@[\w.]*(?:command|group)\((?!\s*["']|name)[^]*\bdef $/.test(before),
    },
    {
      text: camelCase(`-${name}`),
      follows: SPACE,
      declares: around => /\n {4}$/.test(around.before) && /^(?:[(,]| \{)/.test(around.after) && around.fileHas('Subcommand'),
    },
  ],
  property: name => [{ text: `--${name}`, declares: ({ after }) => /^(?:["'`]\]?(?: as [\w.]+\]?)?)? ?:|^["'`],/.test(after) }],
  route(name) {
    const [method, path = ''] = name.split(' ')
    const last = segmentsOf(path).findLast(segment => segment !== '*') ?? ''
    return ['/', ...QUOTES].map(lead => ({ text: lead + last, declares: around => servesRoute(method ?? '', path, lead + last, around) }))
  },
}

/** Each parameter, in any framework's notation, is `*`. */
export function segmentsOf(route: string): string[] {
  return route
    .split('/')
    .filter(Boolean)
    .map(segment => (/^[:{<[$*]/.test(segment) ? '*' : segment))
}

/** A router may be mounted under a prefix, and may add parameters to its own, so the literal need only be a stretch of the route. */
function servesRoute(method: string, path: string, met: string, { before, after }: Surroundings): boolean {
  const line = lastLine(before) + met
  const [, lead, verb = '', head = ''] = new RegExp(String.raw`^(.*)["'\x60](?:([A-Z]+) )?([\w/:{}<>.$*-]*)$`).exec(line) ?? []
  const tail = /^((?:\/[\w:{}<>.$*-]*)*)["'`]/.exec(after)?.[1]
  if (lead === undefined || tail === undefined) return false
  const call = lead.trim() ? lead : before.slice(0, -lastLine(before).length)
  if (!ABOUT_ROUTES.test(call) || CLIENT.test(call.trimEnd())) return false

  const [wanted, own] = [segmentsOf(path), segmentsOf(head + tail)]
  const end = wanted.findLastIndex(segment => segment !== '*') + 1 + segmentsOf(tail).length
  if (own.join('/') !== wanted.slice(Math.max(0, end - own.length), end).join('/')) return false
  const rest = after.split('\n')[0] ?? ''
  const methodText = `${verb} ${call.slice(-20)} ${/methods?\W|, (?:get|post|put|patch|delete)\(/i.test(rest) ? rest : ''}`
  const methods = Array.from(methodText.matchAll(METHOD), match => match[0].toUpperCase())
  return methods.length === 0 || (end === wanted.length && (method === '' || methods.includes(method)))
}

/** `dryRun: { type: 'boolean' }`, as libraries that take a table of options have it. */
function isOptionKey(before: string, after: string): boolean {
  return (
    /^: (?:Flags\.\w+\(|\{\s*(?:(?:short|alias|desc\w*|default): .*\s+)*type: (?:["'](?:boolean|string)|Boolean|String))/.test(after) &&
    /(?:^|[\n{,])\s*$/.test(before)
  )
}

function isBranch({ before, after }: Surroundings): boolean {
  return /\b(?:case|when) $|(?:command|cmd|argv\[\d\]) ===? $/i.test(before) || /^["']\)? =>/.test(after)
}

function lastLine(text: string): string {
  return text.slice(text.lastIndexOf('\n') + 1)
}

function joined(name: string, by: string): string {
  return name.replaceAll('-', by)
}

export function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase())
}
