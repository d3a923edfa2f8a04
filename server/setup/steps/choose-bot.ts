import { UsageError } from "../../failure";
import {
  type Account,
  Bot,
  emailOf,
  findAccount,
  findKnownBot,
  isSetupEmail,
} from "../bot-account";
import type { Job } from "../job";

export interface BotOptions {
  botUsername?: string;
  botEmail?: string;
  /** Allows an account that setup did not create to become the bot. */
  adopt?: boolean;
}

/** discourse-chatbot's account. Discourse lets nobody take the admin role from an id below 1. */
const CHATBOT_ID = -4;

function ensureAdoptable(user: Account, { adopt }: BotOptions): void {
  const name = `@${user.username}`;
  if (!adopt) {
    throw new UsageError(
      `${name} exists, and setup did not create it. Choose another name with --bot-username or, ` +
        "if that account is meant to be the bot, add --adopt.",
    );
  }
  if (user.id === CHATBOT_ID) return;
  if (user.id < 1) throw new UsageError(`${name} belongs to Discourse and cannot be the bot.`);
  if (user.admin || user.moderator) {
    throw new UsageError(
      `${name} is staff, and a stolen server would have those powers. Take the role away first, ` +
        "or choose another name with --bot-username.",
    );
  }
}

async function findBot(job: Job, options: BotOptions): Promise<Bot> {
  const known = await findKnownBot(job);
  const username =
    options.botUsername ?? known?.username ?? job.installation.environment.DOCENT_BOT_USERNAME;
  if (known?.username.toLowerCase() === username.toLowerCase()) {
    return new Bot(known.username, known);
  }
  if (known && job.journal.entries.serverUrls.length > 0) {
    throw new UsageError(
      `The bot is @${known.username}. To rename it, do so on the forum and run setup again. ` +
        "To use another account, run `docent uninstall` first.",
    );
  }
  const user = await findAccount(job, username);
  if (!user) return new Bot(username);
  const email = await emailOf(job, user);
  const isOurs = isSetupEmail(email) || email === options.botEmail?.toLowerCase();
  if (!isOurs || user.admin) ensureAdoptable(user, options);
  return new Bot(user.username, user);
}

export async function chooseBot(job: Job, options: BotOptions): Promise<Bot> {
  const bot = await findBot(job, options);
  if (bot.existing?.admin) {
    job.plan.note(
      `@${bot.username} is an admin, so whoever steals this server's key controls the forum. ` +
        "An account that setup creates has no such powers, and is the safer choice.",
    );
  } else if (!bot.existing && job.site.chatbot_enabled !== undefined) {
    job.plan.note(
      "discourse-chatbot's account is not reused: it is an admin for good, so its key would open " +
        "the whole forum. Its posts stay. To reuse it anyway, give --bot-username and --adopt.",
    );
  }
  return bot;
}
