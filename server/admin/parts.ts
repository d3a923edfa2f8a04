import type { Answering } from "../answers/answering";
import type { SignIn } from "../http/sign-in";
import type { Replies } from "../replies/replies";
import type { Services } from "../services";

export interface AdminParts extends Omit<Services, "close">, Omit<Answering, "close"> {
  replies: Replies;
  signIn: SignIn;
  /** Aborts when the server closes. */
  signal: AbortSignal;
}
