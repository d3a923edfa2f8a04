import type { Source } from "../../protocol/conversation";
import type { Origin, Passage } from "../knowledge/passage";
import { ADDRESS, readingsOf } from "./addresses";

/** An indexed origin, or a topic that was read live, such as the one on the member's screen. */
export type Provenance = Origin | { kind: "topic"; topicId: number; isPublic: boolean };

export interface Citable {
  title: string;
  url: string;
  text: string;
  /** What a member is shown of it, when the text is written for the model. */
  excerpt?: string;
  username?: string;
  accepted?: boolean;
  /** Absent for what anyone can read, such as a web page. */
  origin?: Provenance;
}

export type Numbered = Citable & { number: number };

const EXCERPT_LENGTH = 280;
const ADDRESSES = new RegExp(ADDRESS, "gi");

export function excerptOf(text: string, length: number): string {
  const plain = text
    .slice(0, length * 8)
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, "$1")
    .replace(/^\s*(?:#+|>|```\w*)|\*\*/gm, "")
    .replace(/\s+/g, " ")
    .trim();
  const start = new RegExp(`^.{${length}}(?=.)`, "su").exec(plain)?.[0];
  return start === undefined ? plain : `${start.trimEnd()}…`;
}

export function distinct(origins: Provenance[]): Provenance[] {
  return [...new Map(origins.map((origin) => [JSON.stringify(origin), origin])).values()];
}

/** Everything that one answer was shown: its numbered sources, their addresses and origins. */
export class Evidence {
  readonly items: Numbered[] = [];
  /** What the earlier answers that it was shown had drawn on. */
  readonly inherited: Provenance[] = [];
  /** Of all that was shown, since items that share a number may differ in who can read them. */
  readonly #origins: Provenance[] = [];
  readonly #addresses = new Set<string>();

  /** Numbers the items. One that was already shown keeps its number. */
  add(items: (Citable | Passage)[]): Numbered[] {
    return items.map((item) => {
      this.allowAddressesIn(item.url);
      this.allowAddressesIn(item.text);
      if (item.origin) this.#origins.push(item.origin);
      const known = this.items.find((it) => it.url === item.url && it.title === item.title);
      // On Node 20, a spread that gains a field costs a hidden class each time.
      const numbered = Object.assign({}, item, { number: known?.number ?? this.items.length + 1 });
      if (!known) this.items.push(numbered);
      return numbered;
    });
  }

  /** Lets the answer link to, and tools fetch, the addresses that a text holds. */
  allowAddressesIn(text: string): void {
    for (const [matched] of text.matchAll(ADDRESSES)) {
      for (const address of readingsOf(matched)) this.#addresses.add(address);
    }
  }

  /** Whether the address was seen, letter for letter. */
  hasAddress(address: string): boolean {
    return this.#addresses.has(address);
  }

  get provenance(): Provenance[] {
    return [...this.#origins, ...this.inherited];
  }

  sources(cited: ReadonlySet<number>): Source[] {
    return this.items.map(({ number, title, url, text, excerpt, username }) => ({
      number,
      title,
      url,
      excerpt: excerptOf(excerpt ?? text, EXCERPT_LENGTH),
      username,
      cited: cited.has(number),
    }));
  }
}
