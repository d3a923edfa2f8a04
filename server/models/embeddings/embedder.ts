export interface EmbedOptions {
  /** Indexing is background work, which stops at half of the spending caps. */
  purpose: "index" | "search";
  /** The text is Docent's own, so an error may give the provider's words, which can quote it. */
  isProbe?: boolean;
  signal?: AbortSignal;
}

export interface Embedder {
  /** Vectors are compared only with others of the same model. */
  readonly model: string;
  /** How many texts are worth handing over at once. */
  readonly batchSize: number;
  /** Dollars per million tokens, when known. */
  readonly price: number | undefined;
  /** One vector for each text, of any length, or undefined for a text that the model refuses. */
  embed(texts: string[], options: EmbedOptions): Promise<(Float32Array | undefined)[]>;
  close(): Promise<void>;
}
