import { GRAMMAR, wordsIn } from './vocabulary.js'

/** How a language other than English words a rule. English has its own, finer signals. */
export interface Language {
  /** Its script, where that tells it from the others; if not, its grammar words do. */
  script?: RegExp
  grammar: Set<string>
  /** A must or a never. */
  binding: Pick<RegExp, 'test'>
  /** A plain order. */
  order: Pick<RegExp, 'test'>
  reason: Pick<RegExp, 'test'>
  condition: Pick<RegExp, 'test'>
  /** One part calls, uses or feeds another. */
  relation: Pick<RegExp, 'test'>
}

type Cues = Record<'binding' | 'order' | 'reason' | 'condition' | 'relation', string>

function language(grammar: string, cues: Cues, script?: RegExp, isSpaced = true): Language {
  // Each takes a while to make, and most runs need few.
  const patternOf = (words: string): Pick<RegExp, 'test'> => {
    let pattern: RegExp | undefined
    return { test: text => (pattern ??= compile(words)).test(text) }
  }
  const compile = (words: string): RegExp => {
    const any = `(?:${wordsIn(words).join('|').replaceAll('_', ' ').replaceAll('*', '\\p{L}*')})`
    return new RegExp(isSpaced ? `(?<!\\p{L})${any}(?!\\p{L})` : any, 'iu')
  }
  const { binding, order, reason, condition, relation } = cues
  return {
    script,
    grammar: new Set(wordsIn(`${grammar} ${binding} ${reason} ${condition}`)),
    binding: patternOf(binding),
    order: patternOf(order),
    reason: patternOf(reason),
    condition: patternOf(condition),
    relation: patternOf(relation),
  }
}

/* In the cues, `*` is any ending and `_` a space. Japanese comes before Chinese, whose characters it shares. */
const LANGUAGES: Language[] = [
  language(
    '場合 必要 使用',
    {
      binding: '必ず 禁止 必須 厳禁 べき てはいけ てはなら ないこと ないで ない。 なければ 常に 絶対',
      order: 'すること ください 使う 使用する 実行する 追加する 従う',
      reason: 'ため ので から。 理由 さもないと',
      condition: '場合 とき 時は 際 前に 後に たら なら',
      relation: '呼び出 依存 経由 渡す 参照',
    },
    /[\p{sc=Hiragana}\p{sc=Katakana}]/u,
    false,
  ),
  language(
    '一个 这个 所有 以及 使用 通过 用于 可以 需要',
    {
      binding: '必须 必須 禁止 不要 不得 不能 务必 务请 切勿 始终 永远 避免 应该',
      order: '请 使用 运行 执行 添加 遵循',
      reason: '因为 因為 由于 否则 否則 以免 以便 导致 原因',
      condition: '如果 若 当 时， 之前 之后 前， 后， 除非',
      relation: '调用 依赖 通过 传给 引用',
    },
    /\p{sc=Han}/u,
    false,
  ),
  language(
    '있다 없다 한다 하는 에서 으로 위해 모든',
    {
      binding: '반드시 금지 필수 절대 항상 해야 않는다 말_것 마세요 마라',
      order: '하세요 할_것 사용 실행 추가',
      reason: '때문 므로 이유 방지 않으면',
      condition: '경우 _때 _시_ 전에 후에 하면',
      relation: '호출 의존 통해 전달 참조',
    },
    /\p{sc=Hangul}/u,
    false,
  ),
  language(
    'на не по из для от до что это как или все при через',
    {
      binding: 'никогда всегда нельзя обязательно долж* нужно запрещ* не_\\p{L}+те',
      order: '\\p{L}+йте \\p{L}+ите',
      reason: 'потому поскольку иначе чтобы так_как',
      condition: 'если когда перед после при',
      relation: 'вызыва* завис* переда* использу*',
    },
    /\p{sc=Cyrillic}/u,
  ),
  language(
    'der die das den dem des ein eine einen einer und oder für mit von zu zum zur im ist sind wird werden nicht aus auf über alle nur sie',
    {
      binding: 'nie niemals immer stets muss müssen darf dürfen verboten statt',
      order: 'verwende* nutze* benutze* ausführen führe* beachte*',
      reason: 'weil denn sonst damit andernfalls da',
      condition: 'wenn falls bevor nachdem vor nach beim',
      relation: 'ruft aufgerufen hängt liefert importiert übergibt',
    },
  ),
  language('le la les un une des du de et ou pour avec dans sur par est sont ne pas au aux qui que ce tous', {
    binding: 'jamais toujours doit doivent faut interdit obligatoire',
    order: '\\p{L}{3,}ez',
    reason: 'parce car sinon puisque afin',
    condition: 'si quand lorsque avant après lors',
    relation: 'appelle* dépend* importe* envoie*',
  }),
  language('el la los las un una del de en por para con es son que se al lo su sus todos sin', {
    binding: 'nunca siempre jamás debe deben prohibido obligatorio evita',
    order: 'usa* ejecuta* añad* agrega* utiliza*',
    reason: 'porque pues ya_que de_lo_contrario para_evitar',
    condition: 'si cuando antes después al_\\p{L}+[aei]r',
    relation: 'llama* depende* importa* envía*',
  }),
  language('os um uma da das dos de em na nas nos por para com são que se ao não todos sem', {
    binding: 'nunca sempre jamais deve devem proibido obrigatório evite',
    order: 'use execute adicione utilize rode',
    reason: 'porque pois senão caso_contrário para_evitar',
    condition: 'se quando antes depois após',
    relation: 'chama* depende* importa* envia*',
  }),
  language('il lo la gli le un una di del della dei nel nella con sono che non tutti senza', {
    binding: 'mai sempre deve devono vietato obbligatorio evita',
    order: 'usa* esegui* aggiungi*',
    reason: 'perché poiché altrimenti per_evitare',
    condition: 'se quando prima dopo',
    relation: 'chiama* dipende* importa* invia*',
  }),
]

const ENGLISH = new Set(GRAMMAR)

/** Undefined for English, and for a language that is not listed. */
export function languageOf(prose: string): Language | undefined {
  const byScript = LANGUAGES.find(({ script }) => script?.test(prose))
  if (byScript) return byScript
  const words = prose.toLowerCase().match(/\p{L}+/gu) ?? []
  const countIn = (grammar: Set<string>): number => words.filter(word => grammar.has(word)).length
  let [best, most]: [Language | undefined, number] = [undefined, countIn(ENGLISH)]
  for (const one of LANGUAGES) if (countIn(one.grammar) > most) [best, most] = [one, countIn(one.grammar)]
  return best
}
