import type { Forum } from "../forum";

export interface Theme {
  id: number;
  name: string;
  component: boolean;
  enabled: boolean;
  userSelectable: boolean;
  parentIds: number[];
  /** Each setting's default, from the archive. */
  defaults: Record<string, unknown>;
  /** What admins have set. */
  values: Record<string, unknown>;
}

export interface PluginSetting {
  plugin: string;
  setting: string;
  value: string;
  default: string;
}

export interface SetupState {
  themes: Map<number, Theme>;
  /** No plugin's settings are there until a test adds some. */
  pluginSettings: PluginSetting[];
  textOverrides: { locale: string; id: string; value: string }[];
}

const states = new WeakMap<Forum, SetupState>();

export function newTheme(fields: Pick<Theme, "id" | "name"> & Partial<Theme>): Theme {
  const blank = { component: false, enabled: true, userSelectable: false };
  return { ...blank, parentIds: [], defaults: {}, values: {}, ...fields };
}

/** The part of a forum that only setup and import look at. */
export function setupStateOf(forum: Forum): SetupState {
  const builtIn = [newTheme({ id: -1, name: "Foundation" }), newTheme({ id: -2, name: "Horizon" })];
  const state = states.get(forum) ?? {
    themes: new Map(builtIn.map((theme) => [theme.id, theme])),
    pluginSettings: [],
    textOverrides: [],
  };
  states.set(forum, state);
  return state;
}
