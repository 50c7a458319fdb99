const SYNTAX =
  /<[^>]*>|\{\{|\$\{?[A-Z_]|\{[\w-]*\}|\.\.\.(?![\w/]*\])|…|%[sd]\b|(?<![a-zA-Z])(?:N{3,}|X{2,}|x{3,}|YYYY|X\.Y)(?![a-z])|\b([a-z]+)\d+[-–]\1\d+\b|\/\d\d?[-–]\d\d?$/
const STAND_INS =
  /(?:^|[/_.\s-])(?:your|my|foo|bar|baz|qux|xyz|some|something|whatever|placeholder)(?:$|[/_.\s\d-])|(?:^|\/)path\/to\b|(?:[_-]|\b)name[_-]?here\b|(?:^|\/)example[._-](?:test|spec)\b/

/** Whether the text stands for a name that the reader is to fill in. */
export function isPlaceholder(text: string): boolean {
  return SYNTAX.test(text) || STAND_INS.test(text.replace(/([a-z])([A-Z])/g, '$1-$2').toLowerCase())
}
