import { dirname, resolve } from "node:path";
import { type Environment, parseEnvironment } from "../settings/environment";
import { settingsSchema, type SettingValues } from "../settings/schema";
import { Settings } from "../settings/settings";
import { hasStore, openStore, type Store } from "../store/store";
import { readVariables, type Variables, writeVariables } from "./environment-file";

/** This machine's side of Docent: the environment file and the data folder. Neither need exist. */
export class Installation {
  #saved: Variables;
  #variables: Variables;

  constructor(
    readonly file: string,
    /** The process's variables, which win over the file. */
    readonly inherited: Variables = {},
  ) {
    this.#saved = readVariables(file);
    this.#variables = { ...this.#saved, ...inherited };
  }

  /** What the file itself holds. */
  get saved(): Readonly<Variables> {
    return this.#saved;
  }

  /** As given, without defaults. */
  get variables(): Readonly<Variables> {
    return this.#variables;
  }

  get environment(): Environment {
    const environment = parseEnvironment(this.#variables);
    return { ...environment, DOCENT_DATA: resolve(dirname(this.file), environment.DOCENT_DATA) };
  }

  save(changes: Variables): void {
    writeVariables(this.file, changes);
    this.#saved = { ...this.#saved, ...changes };
    this.#variables = { ...this.#variables, ...changes };
  }

  async readSettings(): Promise<SettingValues> {
    if (!hasStore(this.environment)) return settingsSchema.parse({});
    return this.withSettings((settings) => settings.current);
  }

  withSettings<T>(use: (settings: Settings) => T | Promise<T>): Promise<T> {
    return this.withStore(async (store) => use(await Settings.open(store)));
  }

  async withStore<T>(use: (store: Store) => Promise<T>): Promise<T> {
    const store = await openStore(this.environment);
    return use(store).finally(() => store.db.destroy());
  }
}
