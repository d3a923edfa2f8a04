/**
 * Gives a function that blanks the secrets in a text, as providers echo keys in their errors.
 * A short one is the dummy key of a local server, and would blank ordinary words.
 */
export function blanking(secrets: string[], shortest = 12): (text: string) => string {
  const hidden = secrets.filter(({ length }) => length >= shortest);
  return (text) => hidden.reduce((rest, secret) => rest.replaceAll(secret, "[secret]"), text);
}
