/** Dollars per million tokens. */
export interface Price {
  input: number;
  output: number;
}

// Each is the dearest rate that can apply (a cache write, a picture, peak hours), so that the cap
// errs on the safe side.
export const PRICES: Readonly<Record<string, Price>> = {
  "gpt-6-luna": { input: 0.125, output: 0.5 },
  "gpt-6.1-terra": { input: 1.25, output: 5 },
  "gpt-6.1-sol": { input: 2.5, output: 10 },
  "gpt-6.2-sol": { input: 2.5, output: 10 },
  "gpt-6.2-astra": { input: 10, output: 40 },
  "claude-haiku-5-5": { input: 0.1, output: 0.5 },
  "claude-sonnet-4-6": { input: 3, output: 15 },
  "claude-sonnet-5-5": { input: 2, output: 10 },
  "claude-opus-5-5": { input: 4, output: 20 },
  "gemini-4-neon": { input: 3, output: 15 },
  "deepseek-flash": { input: 0.3, output: 1.2 },
  "gpt-image-2.5-flare": { input: 8, output: 30 },
  "gpt-image-2.5-sunburst": { input: 8, output: 30 },
  "gpt-image-2.6-flare": { input: 8, output: 30 },
  "gpt-image-2.6-sunburst": { input: 8, output: 30 },
  "text-embedding-3-small": { input: 0.02, output: 0 },
  "text-embedding-3-large": { input: 0.13, output: 0 },
};
