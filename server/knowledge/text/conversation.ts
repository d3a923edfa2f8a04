import { questionTerms } from "./words";

const PLEASANTRIES = new RegExp(
  "\\b(?:hi|hello|hey|howdy|greetings|good (?:morning|afternoon|evening|night|day)|how are you(?: doing| today)?|" +
    "what['’]?s up|thanks?|thx|ty|cheers|appreciated?|bye|goodbye|see you|ok|okay|yes|yeah|yep|no|nope|" +
    "great|good|nice|cool|perfect|awesome|excellent|brilliant|got it|makes sense|understood|" +
    "(?:that|it|this) (?:works|worked|helps|helped|fixed it|solved it|did it)|(?:the|your) (?:help|answer|reply)|" +
    "helpful|a lot|lots|many|really|now|everyone|folks|guys|team|bot|lol|sorry)\\b|" +
    "[你您]们?好|大家好|早上好|晚上好|嗨|哈[喽啰]|在吗|非常|[谢謝]{2}|多[谢謝]|感[谢謝]|[帮幫]助|好的|明白|知道了|再[见見]|" +
    "こんにちは|こんばんは|おはよう|はじめまして|どうも|ありがとう|ございま(?:す|した)|助かりました|" +
    "(?:わ|分)かりました|了解(?:です|しました)?|よろしく|お願いします|さようなら|はい|" +
    "\\b(?:hallo|danke|bonjour|salut|merci|hola|gracias|ciao|grazie|obrigad[oa])\\b",
  "giu",
);

const REFERS_BACK = new RegExp(
  "^\\W*(?:and|but|or|also|so|then|what about|how about|what if|same)\\b|" +
    "\\b(?:it|its|that|this|these|those|they|them|instead|too|else)\\b|" +
    "^(?:那|还有|而|でも|では|じゃあ)|呢|它|这个|这样|那个|それ|その|これ|場合は|は[？?]?$",
  "iu",
);

/** A greeting or thanks, with no question in it. */
export function isSmallTalk(text: string): boolean {
  const rest = text.replace(PLEASANTRIES, " ");
  return rest !== text ? questionTerms(rest).length === 0 : !/[\p{L}\p{N}]/u.test(text);
}

/** Whether a question's wording leans on what was said before it. */
export function refersBack(text: string): boolean {
  return REFERS_BACK.test(text.trim());
}
