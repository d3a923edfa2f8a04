/** Dollars per million tokens. */
export interface Price {
  input: number;
  output: number;
}

// Input is priced as a cache write where that costs more, so that the cap errs on the safe side.
export const PRICES: Readonly<Record<string, Price>> = {
  "gpt-6-luna": { input: 0.125, output: 0.5 },
  "gpt-6.1-terra": { input: 1.25, output: 5 },
  "text-embedding-3-small": { input: 0.02, output: 0 },
  "text-embedding-3-large": { input: 0.13, output: 0 },
};
