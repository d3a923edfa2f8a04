import { createHash } from "node:crypto";
import type { Job } from "./job";

const hashOf = (item: string): string => createHash("sha256").update(item).digest("hex");

/** A site setting that is a list shared with others. Only what setup added is ever taken out. */
export class SiteList {
  constructor(
    private readonly job: Job,
    readonly name: string,
    private readonly separator = "|",
  ) {}

  get items(): string[] {
    return this.#split(this.job.site[this.name]);
  }

  get ours(): string[] {
    return this.items.filter((item) => this.#hashes.includes(hashOf(item)));
  }

  async add(item: string): Promise<void> {
    const { journal } = this.job;
    await this.#edit((items) => {
      if (items.includes(item)) return items;
      const hashes = [...new Set([...this.#hashes, hashOf(item)])];
      journal.write({ addedItems: { ...journal.entries.addedItems, [this.name]: hashes } });
      return [...items, item];
    });
  }

  async remove(unwanted: string[]): Promise<void> {
    const { journal } = this.job;
    await this.#edit((items) => items.filter((item) => !unwanted.includes(item)));
    const hashes = this.#hashes.filter((hash) => !unwanted.map(hashOf).includes(hash));
    journal.write({ addedItems: { ...journal.entries.addedItems, [this.name]: hashes } });
  }

  /** Someone may have changed it while the plan was being read. */
  async readAgain(): Promise<string[]> {
    return this.#split((await this.job.admin.readSiteSettings([this.name]))[this.name]);
  }

  async #edit(change: (items: string[]) => string[]): Promise<void> {
    const items = change(await this.readAgain());
    await this.job.admin.writeSiteSetting(this.name, items.join(this.separator));
  }

  get #hashes(): string[] {
    return this.job.journal.entries.addedItems[this.name] ?? [];
  }

  #split(value = ""): string[] {
    return value.split(this.separator).filter((item) => item.trim() !== "");
  }
}
