/** What `/sandbox.json` tells the pages. */
export interface SandboxInfo {
  password: string;
  accounts: { username: string; admin: boolean }[];
  /** Set when Docent reads another forum. */
  remoteForum?: string;
}
