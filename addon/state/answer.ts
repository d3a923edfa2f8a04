import { tracked } from "@glimmer/tracking";
import type { Source } from "../../protocol/conversation";
import type { Activity, ProgressEvent } from "../../protocol/events";

/** An answer as it arrives, in the panel or under a topic. */
export class AnswerState {
  @tracked answer = "";
  @tracked sources: readonly Source[] = [];
  @tracked activity: Activity | undefined;

  advance(event: ProgressEvent): void {
    if (event.type === "activity") this.activity = event.activity;
    if (event.type === "sources") this.sources = event.sources;
    if (event.type === "text") {
      this.answer += event.delta;
      if (this.activity) this.activity = undefined;
    }
  }
}
