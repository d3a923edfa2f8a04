import { destination, pino, stdSerializers, type Logger } from "pino";
import { blanking } from "./secrets";

export type Log = Logger;

/** JSON lines on stderr, with every given secret blanked. */
export function createLog(level: string, secrets: string[] = []): Log {
  const streamWrite = blanking(secrets);
  return pino(
    { level, base: null, serializers: { err: stdSerializers.err }, hooks: { streamWrite } },
    destination(2),
  );
}
