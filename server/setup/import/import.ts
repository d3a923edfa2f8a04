import { isDeepStrictEqual } from "node:util";
import { patchOf, valueAt } from "../../settings/names";
import { settingsSchema } from "../../settings/schema";
import { Admin, type AdminKey } from "../admin-api";
import type { Installation } from "../installation";
import { Plan } from "../plan";
import { moveAccess, moveAgent, moveKnowledge, moveReplies } from "./behaviour";
import { Move, type Row } from "./move";
import { readGroupNames, readOldSettings } from "./old-plugin";
import { moveCategoryPrompts, moveTexts } from "./prompts";
import { findSecrets } from "./provider";
import { moveTools } from "./tools";

export interface ImportOptions {
  forumUrl: string;
  /** Asked once, with the names of the variables, if the plugin holds keys that Docent lacks. */
  mayCopy: (names: string[]) => boolean | Promise<boolean>;
}

const SHOWN_LENGTH = 160;

function shown(value: unknown): string {
  const text = JSON.stringify(value) ?? "unset";
  return text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text;
}

function planRow(
  plan: Plan,
  installation: Installation,
  move: Move,
  { from, to, value }: Row,
): void {
  const patch = patchOf(to, value);
  const fault = settingsSchema.safeParse(patch).error?.issues[0]?.message;
  if (fault) return plan.note(`${from} does not fit ${to}, and stays behind. ${fault}.`);
  const before = valueAt(move.current, to);
  if (isDeepStrictEqual(before, value)) return;
  plan.add(`${from} → ${to}: ${shown(value)} (now ${shown(before)})`, () =>
    installation.withSettings((settings) => settings.update(patch)),
  );
}

/** Maps discourse-chatbot's configuration onto Docent's. It only reads from the forum. */
export async function planImport(
  installation: Installation,
  adminKey: AdminKey,
  { forumUrl, mayCopy }: ImportOptions,
): Promise<Plan> {
  const { environment, file } = installation;
  const admin = await Admin.connect(forumUrl, environment, adminKey);
  const old = await readOldSettings(admin);
  const move = new Move(old, await installation.readSettings(), await readGroupNames(admin));
  for (const step of [moveAccess, moveAgent, moveReplies, moveKnowledge, moveTools]) step(move);
  await moveCategoryPrompts(move, admin);
  const textsLeft = await moveTexts(move, admin);

  const plan = new Plan();
  const secrets = findSecrets(move, environment);
  const names = Object.keys(secrets.variables);
  const copies = names.length > 0 && (await mayCopy(names));
  if (copies) {
    plan.add(`Copy ${names.join(", ")} to ${file}.`, () => installation.save(secrets.variables));
  } else if (names.length > 0) plan.note(`To copy ${names.join(", ")} too, add --with-secrets.`);
  secrets.moveModelsIfUsable(copies);

  for (const row of move.rows) planRow(plan, installation, move, row);
  for (const note of move.notes) plan.note(note);
  if (old.text("enabled") === "true") {
    plan.note("Turn off the site setting chatbot_enabled afterwards, or both bots will answer.");
  }
  const left = [...old.leftOver(), ...textsLeft];
  if (left.length > 0) {
    plan.note(`Changed on the forum, but not carried over:\n      ${left.join("\n      ")}`);
  }
  return plan;
}
