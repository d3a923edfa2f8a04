import { questionTerms } from "./words";

function anyOf(spaced: string, unspaced: string): RegExp {
  const listed = (phrases: string): string => phrases.split(/,\s+/).join("|");
  return new RegExp(`\\b(?:${listed(spaced)})\\b|${listed(unspaced)}`, "giu");
}

const GREETINGS = anyOf(
  `hi, hello, hey, howdy, greetings, good (?:morning|afternoon|evening|night|day),
  how are you(?: doing| today)?, what['’]?s up, thanks?, thx, ty, cheers, bye, goodbye, see you,
  hallo, danke, bonjour, salut, merci, hola, gracias, ciao, grazie, obrigad[oa]`,
  `[你您]们?好, 大家好, 早上好, 晚上好, 嗨, 哈[喽啰], 在吗, [谢謝]{2}, 多[谢謝], 感[谢謝], 再[见見],
  こんにちは, こんばんは, おはよう, はじめまして, ありがとう, ございま(?:す|した), さようなら`,
);

const APPROVAL = anyOf(
  `ok, okay, yes, yeah, yep, no, nope, great, good, nice, cool, perfect, awesome, excellent,
  brilliant, helpful, appreciated?, got it, makes sense, understood, lol, sorry,
  (?:that|it|this) (?:works|worked|helps|helped|fixed it|solved it|did it)`,
  `好的, 明白, 知道了, 助かりました, (?:わ|分)かりました, 了解(?:です|しました), よろしく, はい`,
);

/** Empty beside a greeting or approval, but a subject by themselves. */
const PADDING = anyOf(
  `help, answer, reply, a lot, lots, many, really, now, everyone, folks, guys, team, bot`,
  `非常, [帮幫]助, どうも, お願いします`,
);

const REFERS_BACK = new RegExp(
  "^\\W*(?:and|but|or|also|so|then|what about|how about|what if|same)\\b|" +
    "\\b(?:it|its|that|this|these|those|they|them|instead|too|else)\\b|" +
    "^(?:那|还有|而|でも|では|じゃあ)|呢|它|这个|这样|那个|それ|その|これ|場合は|は[？?]?$",
  "iu",
);

/** A greeting or thanks, with no question in it. */
export function isSmallTalk(text: string): boolean {
  const asks = /[?？]/.test(text);
  const ungreeted = text.replace(GREETINGS, " ");
  const rest = asks ? ungreeted : ungreeted.replace(APPROVAL, " ");
  if (rest === text) return !/[\p{L}\p{N}]/u.test(text);
  return questionTerms(asks ? rest : rest.replace(PADDING, " ")).length === 0;
}

/** Whether a question's wording leans on what was said before it. */
export function refersBack(text: string): boolean {
  return REFERS_BACK.test(text.trim());
}
