export interface ConsoleTables {
  /** Each text that a prompt has had. */
  prompt_history: { name: string; at: number; username: string; text: string };
}
