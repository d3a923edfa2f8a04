import { translator } from "../addon/index";
import en from "../locales/console.en.yml";
import ja from "../locales/console.ja.yml";
import zhCN from "../locales/console.zh_CN.yml";

const LOCALES: Record<string, string> = { zh: "zh_CN", ja: "ja" };

export const locale = LOCALES[navigator.language.slice(0, 2)] ?? "en";
export const language = locale.replace("_", "-");

/** Keys are those of `locales/console.en.yml`. */
export const t = translator(locale, { en, ja, zh_CN: zhCN });

/** For keys that are made from the server's names, which may have no text. */
export function textOr(key: string, fallback = ""): string {
  const text = t(key);
  return text === `[${key}]` ? fallback : text;
}

export const count = (value: number): string => value.toLocaleString(language);

export function compact(value: number): string {
  return value.toLocaleString(language, { notation: "compact" });
}

export const percent = (share: number): string =>
  share.toLocaleString(language, { style: "percent" });

/** A single answer often costs less than a cent. */
export function dollars(value: number): string {
  const maximumFractionDigits = value < 0.01 ? 4 : 2;
  return value.toLocaleString(language, {
    style: "currency",
    currency: "USD",
    maximumFractionDigits,
  });
}

export function duration(milliseconds: number | null | undefined): string {
  if (typeof milliseconds !== "number") return "–";
  const [value, unit] =
    milliseconds < 1000
      ? [Math.round(milliseconds), "millisecond"]
      : [milliseconds / 1000, "second"];
  return value.toLocaleString(language, { style: "unit", unit, maximumFractionDigits: 1 });
}

export function when(iso: string): string {
  return new Date(iso).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

export function dayName(date: string): string {
  return new Date(date).toLocaleDateString(language, {
    month: "short",
    day: "numeric",
    timeZone: "UTC",
  });
}
