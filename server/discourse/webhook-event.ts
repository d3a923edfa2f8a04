/** A webhook whose signature held. `payload` is the object under the body's key `type`, unparsed. */
export interface WebhookEvent {
  /** Such as `post`, `topic`, `category` or `chat_message`. */
  type: string;
  /** Such as `post_created`. The signature does not cover it, so it is only a hint. */
  name: string;
  payload: unknown;
}
