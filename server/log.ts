import { destination, pino, stdSerializers, type Logger } from "pino";

export type Log = Logger;

/** JSON lines on stderr, with every given secret blanked, as providers echo keys in errors. */
export function createLog(level: string, secrets: string[] = []): Log {
  // A short dummy key, as local model servers take, would blank ordinary words.
  const hidden = secrets.filter((secret) => secret.length >= 12);
  const streamWrite = (line: string): string =>
    hidden.reduce((text, secret) => text.replaceAll(secret, "[secret]"), line);
  return pino(
    { level, base: null, serializers: { err: stdSerializers.err }, hooks: { streamWrite } },
    destination(2),
  );
}
