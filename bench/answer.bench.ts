import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { serveModels } from "./answer-models";
import { onSandboxes, type Site, withSite } from "./answer-site";
import { timeBot } from "./answer-trial";
import { BOT } from "./installed";
import { sampleOf } from "./search-forum";
import type { Options, Row } from "./search-setup";

interface AnswerOptions extends Options {
  /** A real forum. */
  forum?: string;
  /** A bot that is already there, and has been pointed at the scripted models. */
  bot?: string;
  /** Its server's address, if it is Docent. */
  docent?: string;
  /** Where the scripted models are served for that bot. Without a bot, nothing else is done. */
  port?: string;
}

/** A new server is busy loading its vectors and catching up with the forum. */
const SETTLING_MS = 5000;
const MODELS_PORT = 8089;

async function oldestTitles(forumUrl: string): Promise<string[]> {
  const response = await fetch(`${forumUrl}/latest.json?order=created&ascending=true&per_page=100`);
  const { topic_list } = (await response.json()) as { topic_list: { topics: { title: string }[] } };
  return topic_list.topics.map(({ title }) => title);
}

/** Time to the first word: of Docent on the sandbox or a real forum, or of any bot on a real one. */
export default async function answerTimes(options: AnswerOptions): Promise<Row[]> {
  const { corpus, forum: forumUrl, bot, docent: docentUrl, port } = options;
  const models = await serveModels(bot || port ? Number(port ?? MODELS_PORT) : undefined);
  if (port && !bot) {
    console.log(`The scripted models are at ${models.url}, until you stop this.`);
    await once(process, "SIGINT");
    return [];
  }
  const timeInstalled = async (site: Site, isReal: boolean, titles: string[]): Promise<Row[]> => {
    await site.docent.serve();
    await sleep(SETTLING_MS);
    const target = { forumUrl: site.forumUrl, isReal, bot: BOT, docentUrl: site.docent.url };
    return timeBot(target, models, titles);
  };
  if (!forumUrl) {
    const sample = await sampleOf(corpus);
    return onSandboxes(sample, models, (site) => timeInstalled(site, false, sample.questions));
  }
  const titles = await oldestTitles(forumUrl);
  if (bot) return timeBot({ forumUrl, isReal: true, bot, docentUrl }, models, titles);
  const forum = { url: forumUrl, adminKey: process.env["DISCOURSE_ADMIN_KEY"] ?? "" };
  return withSite(forum, models, (site) => timeInstalled(site, true, titles));
}
