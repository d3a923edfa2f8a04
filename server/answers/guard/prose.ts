import { ADDRESS, readingsOf, SCHEMES } from "../../agent/addresses";

/** What an answer may link to, cite and mention. */
export interface Policy {
  allowsLink(address: string): boolean;
  /** Only the forum's own uploads are shown: any other picture would tell its host who reads. */
  allowsImage(address: string): boolean;
  hasSource(number: number): boolean;
  /** The Markdown for a citation. */
  cite(number: number): string;
  /** Set when the forum cooks the text, and so honours HTML, BBCode, bare hosts and mentions. */
  posted?: { participants: string[] };
}

/** Invisible, and ends a mention before its name begins. */
const WORD_JOINER = "\u2060";

const NAME = String.raw`[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_.-]{0,58}[\p{L}\p{M}\p{N}_])?`;
const TARGET = String.raw`\(\s*<?(?<target>(?:[^\s()<>]|\([^\s()]*\))*)>?(?:\s+"[^"]*")?\s*\)`;
/** Such an address is an instruction to the reader, not a made-up source. */
const OWN_MACHINE =
  /^https?:\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0|192\.168\.\d+\.\d+)(?:[:/]|$)/i;

const CONSTRUCTS = new RegExp(
  [
    String.raw`(?<escaped>\\[!-/:-?\[-\x60{-~])`,
    String.raw`(?<code>(?<ticks>\x60+)(?!\x60).*?(?<!\x60)\k<ticks>(?!\x60))`,
    String.raw`(?<stray>\x60+)`,
    String.raw`(?<bang>!?)\[(?<label>(?:[^\[\]]|\[[^\[\]]*\])*)\]${TARGET}`,
    String.raw` (?=\[\^?(?<spaced>[1-9]\d?)\](?![(:]))`,
    String.raw`\[\^?(?<marks>\d{1,2}(?:\s*,\s*\d{1,2})*)\]:?`,
    String.raw`<?(?<address>${ADDRESS})>?`,
    String.raw`(?<loose>\][(:]|!\[|\[(?=\/?(?:url|img|email|quote|code|chat|poll|wrap)\b))`,
    String.raw`(?<at>@)(?<mention>${NAME})?`,
    String.raw`(?<linking><(?=[\w.+-]{1,64}[:@])|(?<=\/)\/(?=\S)|(?<=mailto):)`,
    String.raw`(?<markup><(?=[/!?]|[a-z][a-z\d-]*(?:[\s/>]|$))|&(?=#|commat)|(?<=[\p{L}\p{N}])\.(?=[a-z]{2}))`,
    String.raw`(?<word>(?<![\p{L}\p{N}_/.#-])[\p{L}\p{N}_]+(?![\p{L}\p{N}_]|[./:-]\S))`,
  ].join("|"),
  "giu",
);

/** Whatever the guard changes in the panel holds one of these. Most tokens hold none. */
const MAY_LINK = /[`[\]<:/]/;

const WORDS = /^(?:[ ,.]*[\p{L}\p{N}])+$/u;
const SCHEME_START = new RegExp(
  `(?:${[...SCHEMES, "mailto"].flatMap((name) => [...name].map((_, end) => name.slice(0, end + 1))).join("|")})$`,
  "iu",
);

/** Chinese and Japanese have no spaces, but no address or mention goes on past their stops. */
const STOP = String.raw`[\s\u3001\u3002\uff01\uff0c\uff1a\uff1b\uff1f]`;
const LANDMARKS = new RegExp(
  String.raw`\\.|(\x60+)(?!\x60).*?(?<!\x60)\1(?!\x60)|\]\(|[\x60[\]()]|(${STOP})`,
  "gsu",
);

function guardLink(bang: string, label: string, target: string, policy: Policy): string {
  const number = /^\[?\^?(\d{1,2})\]?$/.exec(label)?.[1];
  if (number && !bang) return policy.hasSource(Number(number)) ? policy.cite(Number(number)) : "";
  // A label cannot hold a second link, nor mention anyone.
  const text = guardProse(label, {
    ...policy,
    allowsLink: () => policy.allowsLink(target) && label === target,
    allowsImage: () => false,
    hasSource: () => false,
    posted: policy.posted && { participants: [] },
  });
  if (bang && policy.allowsImage(target)) return `![${text}](${target})`;
  return policy.allowsLink(target) ? `[${text}](${target})` : text;
}

function guardMarks(whole: string, marks: string, before: string, policy: Policy): string {
  const numbers = marks.split(",").map(Number);
  const literal = whole.replace(/:$/, "");
  // `[0, 1]` and `items[7]` are likelier to be meant than to be invented sources.
  const isMeant = numbers.length > 1 || numbers[0] === 0 || /[\w\]]/.test(before);
  const kept = numbers.every((number) => policy.hasSource(number))
    ? numbers.map((number) => policy.cite(number)).join("")
    : isMeant
      ? literal
      : "";
  return whole === literal ? kept : `${kept}\\:`;
}

function guardAddress(matched: string, policy: Policy): string {
  const readings = readingsOf(matched);
  const known = readings.find((address) => policy.allowsLink(address));
  const address = known ?? readings[1];
  const after = guardProse(matched.slice(address.length), policy);
  // Alone on a line, a bare address would make the forum fetch a preview with its pictures.
  if (known) return `<${known}>${after}`;
  return OWN_MACHINE.test(address) ? `\`${address}\`${after}` : after;
}

/** What the text before has to say about what follows it. */
export interface Earlier {
  mentioned: Set<string>;
  /** The character before, on the same line. */
  last: string;
}

/** Guards text that is within one line and outside a code block. */
export function guardProse(
  text: string,
  policy: Policy,
  { mentioned, last }: Earlier = { mentioned: new Set(), last: "" },
): string {
  const { posted } = policy;
  if (!posted && !MAY_LINK.test(text)) return text;
  return text.replace(CONSTRUCTS, (whole: string, ...rest: unknown[]) => {
    const found = rest.at(-1) as Record<string, string | undefined>;
    const before = text[(rest.at(-3) as number) - 1] ?? last;
    if (found["spaced"]) return policy.hasSource(Number(found["spaced"])) ? whole : "";
    if (found["stray"]) return whole.replaceAll("`", "\\`");
    if (found["label"] !== undefined) {
      return guardLink(found["bang"] ?? "", found["label"], found["target"] ?? "", policy);
    }
    if (found["marks"]) return guardMarks(whole, found["marks"], before, policy);
    if (found["address"]) return guardAddress(found["address"], policy);
    if (found["linking"]) return `\\${whole}`;
    if (found["loose"]) return `${whole.slice(0, -1)}\\${whole.slice(-1)}`;
    if (!posted) return whole;
    if (found["at"]) {
      const name = found["mention"] ?? "";
      const known = posted.participants.find((it) => it.toLowerCase() === name.toLowerCase());
      const inert = name.replaceAll(".", "\\.");
      // An e-mail address mentions nobody, and must survive being copied.
      if (/[a-z\d]/i.test(before)) return `@${inert}`;
      if (!known || before === "_") return `@${WORD_JOINER}${inert}`;
      mentioned.add(known);
    }
    if (found["markup"]) return `\\${whole}`;
    if (found["word"] && posted.participants.includes(whole) && !mentioned.has(whole)) {
      mentioned.add(whole);
      return `@${whole}`;
    }
    return whole;
  });
}

/** Whether an unfinished line can be shown in the panel as it is, whatever comes next. */
export const isPlain = (line: string): boolean => WORDS.test(line) && !SCHEME_START.test(line);

/** The length of the start of an unfinished line that no later text can change the meaning of. */
export function settledLength(line: string): number {
  let settled = 0;
  let depth = 0;
  LANDMARKS.lastIndex = 0;
  for (let found; (found = LANDMARKS.exec(line));) {
    const [token, , stop] = found;
    if (token === "`") break;
    if (token === "[" || (token === "(" && depth > 0)) depth++;
    else if (token === "]" || token === ")") depth = Math.max(0, depth - 1);
    // A space goes with what follows it, which may be a citation that is dropped.
    else if (stop && depth === 0) settled = LANDMARKS.lastIndex - Number(stop === " ");
  }
  return settled;
}
