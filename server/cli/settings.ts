import { Command } from "commander";
import { UsageError } from "../failure";
import { type Settings, valueAt } from "../settings/settings";
import { withBase } from "./context";

const withSettings = (use: (settings: Settings) => Promise<void> | void): Promise<void> =>
  withBase((base) => use(base.settings));

function change(settings: Settings, path: string, value: unknown): Promise<void> {
  const patch = path.split(".").reduceRight((inner, key) => ({ [key]: inner }), value);
  return settings.update(patch as Record<string, unknown>);
}

/** Text is taken as typed and a list may be comma-separated; everything else is JSON. */
function parseValue(typed: string, current: unknown): unknown {
  if (typeof current === "string") return typed;
  const read = (text: string): unknown => {
    try {
      return JSON.parse(text);
    } catch {
      return text.trim();
    }
  };
  const isBareList = Array.isArray(current) && !typed.trimStart().startsWith("[");
  return isBareList ? typed.split(",").filter(Boolean).map(read) : read(typed);
}

function print(settings: Settings, path?: string): void {
  const value = path ? valueAt(settings.current, path) : settings.current;
  if (value === undefined) throw new UsageError(`${path} is not a setting, or has no value.`);
  console.log(JSON.stringify(value, null, 2));
}

export function settingsCommand(): Command {
  const command = new Command("settings").description("show or change the settings");
  command
    .command("get [name]", { isDefault: true })
    .description("print all settings, or one such as access.low.groups")
    .action((path?: string) => withSettings((settings) => print(settings, path)));
  command
    .command("set <name> <value>")
    .description("change a setting; a running server applies it within seconds")
    .action((path: string, typed: string) =>
      withSettings(async (settings) => {
        await change(settings, path, parseValue(typed, valueAt(settings.current, path)));
        print(settings, path);
      }),
    );
  command
    .command("reset <name>")
    .description("return a setting to its default")
    .action((path: string) =>
      withSettings((settings) => {
        if (valueAt(settings.current, path) === undefined) print(settings, path);
        return change(settings, path, null);
      }),
    );
  return command;
}
