import { click, fillIn, findAll, settled } from "@ember/test-helpers";

export function openPanel(): Promise<void> {
  return click(".docent-launcher");
}

/** Types a question and sends it. */
export async function ask(question: string): Promise<void> {
  await fillIn(".docent-composer__input", question);
  await click(".docent-composer__send");
}

/** Waits until what the fake server has sent is on the page. */
export async function delivered(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  await settled();
}

/** The text of each answer on the page, oldest first. */
export function answers(): string[] {
  return findAll(".docent-answer > .docent-markdown").map(({ textContent }) => textContent.trim());
}
