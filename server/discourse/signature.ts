import { createHmac, timingSafeEqual } from "node:crypto";

/** The hex HMAC-SHA256 that both sign-in and webhooks use. */
export function sign(payload: string | Uint8Array, secret: string): string {
  return createHmac("sha256", secret).update(payload).digest("hex");
}

export function isSigned(payload: string | Uint8Array, signature: string, secret: string): boolean {
  const [given, expected] = [Buffer.from(signature), Buffer.from(sign(payload, secret))];
  return given.length === expected.length && timingSafeEqual(given, expected);
}
