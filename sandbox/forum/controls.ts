export interface ApiCall {
  method: string;
  /** As requested, without the query. */
  path: string;
  query: string;
  /** It carried an API key, so it counts towards the limit that all keys share. */
  keyed: boolean;
  key?: string;
  /** Who it acted as, once that is known. */
  username?: string;
  /** The query and body together. */
  params: Record<string, unknown>;
  /** Absent while the call is in progress. */
  status?: number;
}

export interface Delivery {
  id: number;
  webhookId: number;
  url: string;
  /** Such as `post`. */
  type: string;
  /** Such as `post_created`. */
  event: string;
  body: string;
  /** The receiver's status, or -1 if it could not be reached. Absent until it has been sent. */
  status?: number;
}

type Override = Response | undefined | Promise<Response | undefined>;

/** Ways for a test to make the forum misbehave. Assign a hook to turn it on. */
export interface Controls {
  /** Runs first. Wait to stall the call; give a response to answer in the forum's place. */
  beforeRequest?: (call: ApiCall) => Override;
  /** The same, once the forum has done the work: for a reply that is lost on its way back. */
  afterRequest?: (call: ApiCall) => Override;
  /** The delay, in milliseconds, of each copy to send: `[]` drops it and `[0, 50]` repeats it. */
  webhookDelays?: (delivery: Delivery) => number[];
}
