import type { Docent } from "../docent";

/** For templates, as `{{signIn @docent}}`: whichever component is drawn first signs in. */
export function signIn(docent: Docent, opensPanel = false): undefined {
  void docent.start().then(() => (opensPanel ? docent.panel.open() : undefined));
  return undefined;
}
