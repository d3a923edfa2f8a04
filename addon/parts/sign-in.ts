import type { Docent } from "../docent";

/** For templates, as `{{signIn @docent}}`: whichever component is drawn first signs in. */
export function signIn(docent: Docent, loadsPanel = false): undefined {
  void docent.start().then(() => (loadsPanel ? docent.panel.load() : undefined));
  return undefined;
}
