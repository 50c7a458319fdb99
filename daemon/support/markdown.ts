import { visible } from './visible.js'

/** Foreign text as one table cell, in which it can start no column, row, link, tag or emphasis. */
export function tableCell(text: string): string {
  return visible(text.replace(/\s+/g, ' ')).replace(/[\\|`*[\]<>~]|&(?=#?\w+;)|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, '\\$&')
}

/** With a fence longer than any run of backticks in the text. */
export function codeFence(text: string, language: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return [fence + language, ...text.replace(/\n$/, '').split('\n').map(visible), fence].join('\n')
}
