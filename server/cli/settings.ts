import { Command } from "commander";
import { UsageError } from "../failure";
import { patchOf, valueAt } from "../settings/names";
import type { SettingValues } from "../settings/schema";
import { loadInstallation } from "./context";

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text.trim();
  }
}

/** Text is taken as typed and a list may be comma-separated; everything else is JSON. */
function parseValue(name: string, typed: string, current: unknown): unknown {
  if (typeof current === "string") return typed;
  if (!Array.isArray(current) || typed.trimStart().startsWith("[")) return jsonOrText(typed);
  const items = typed.split(",").flatMap((item) => item.trim() || []);
  // Any other list holds names, even if one looks like a number.
  return name.endsWith(".categories") ? items.map(jsonOrText) : items;
}

function valueOf(values: SettingValues, name?: string): unknown {
  const value = name ? valueAt(values, name) : values;
  if (value === undefined) throw new UsageError(`${name} is not a setting, or has no value.`);
  return value;
}

const print = (value: unknown): void => console.log(JSON.stringify(value, null, 2));

async function get(name?: string): Promise<void> {
  print(valueOf(await loadInstallation().readSettings(), name));
}

function set(name: string, typed: string): Promise<void> {
  return loadInstallation().withSettings(async (settings) => {
    await settings.update(patchOf(name, parseValue(name, typed, valueAt(settings.current, name))));
    print(valueOf(settings.current, name));
  });
}

function reset(name: string): Promise<void> {
  return loadInstallation().withSettings(async (settings) => {
    valueOf(settings.current, name);
    await settings.update(patchOf(name, null));
  });
}

export function settingsCommand(): Command {
  const command = new Command("settings");
  command
    .command("get [name]", { isDefault: true })
    .description("print all settings, or one such as access.low.groups")
    .action(get);
  command
    .command("set <name> <value>")
    .description("change a setting; a running server applies it within seconds")
    .action(set);
  command.command("reset <name>").description("return a setting to its default").action(reset);
  return command;
}
