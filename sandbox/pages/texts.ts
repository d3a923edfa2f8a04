import { translator } from "../../addon/index";
import en from "../../locales/sandbox.en.yml";
import ja from "../../locales/sandbox.ja.yml";
import zhCN from "../../locales/sandbox.zh_CN.yml";

const LOCALES: Record<string, string> = { zh: "zh_CN", ja: "ja" };

export const locale = LOCALES[navigator.language.slice(0, 2)] ?? "en";
export const language = locale.replace("_", "-");

const translate = translator(locale, { en, ja, zh_CN: zhCN });

export function t(key: string, values?: Record<string, string | number>): string {
  return translate(`sandbox.${key}`, values);
}

export function when(time: string): string {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(language, today ? { timeStyle: "short" } : { dateStyle: "medium" });
}
