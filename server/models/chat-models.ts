import type { Tier } from "../access/tiers";
import { Failure } from "../failure";
import type { Environment } from "../settings/environment";
import type { Settings } from "../settings/settings";
import type { ChatModel, ChatModels, ChatReply, ChatRequest } from "./chat";
import { alertOf, type OnAlert, ProviderFault } from "./faults";
import { type Route, routingOf } from "./route";
import { type ModelServices, RoutedModel } from "./routed-model";

export interface ChatModelOptions extends ModelServices {
  environment: Environment;
  settings: Pick<Settings, "current">;
  onAlert: OnAlert;
  now?: () => number;
}

/** After a model fails, its fallback is asked first for this long. */
const REST_MS = 30_000;

export function createChatModels(options: ChatModelOptions): ChatModels {
  const { environment, settings, log, onAlert, now = Date.now } = options;
  const known = new Map<string, RoutedModel>();
  const restsUntil = new Map<RoutedModel, number>();
  const reported = new Set<string>();

  function modelAt(route: Route): RoutedModel {
    const key = JSON.stringify(route);
    const model = known.get(key) ?? new RoutedModel(route, options);
    known.set(key, model);
    return model;
  }

  async function chat(chain: RoutedModel[], request: ChatRequest): Promise<ChatReply> {
    let spoken = false;
    const { onText: show } = request;
    const onText = (delta: string): void => {
      spoken = true;
      show?.(delta);
    };
    const resting = (model: RoutedModel): number => Number(now() < (restsUntil.get(model) ?? 0));
    let fault: ProviderFault | undefined;
    for (const model of chain.toSorted((a, b) => resting(a) - resting(b))) {
      try {
        return await model.chat({ ...request, onText: show && onText }, () => spoken);
      } catch (error) {
        if (!(error instanceof ProviderFault)) throw error;
        fault = error;
        const { kind, message, details } = fault;
        const { provider, model: name } = model.route;
        const about = { answerId: request.answerId, provider: provider.label, model: name };
        log.warn({ ...about, fault: message, requestId: details.requestId }, "model call failed");
        alertOf(fault, provider.label, onAlert);
        if (kind !== "refused" && kind !== "overflow") restsUntil.set(model, now() + REST_MS);
        if (spoken) break;
      }
    }
    const code =
      fault?.kind === "stalled" ? "provider_stalled" : spoken ? "stream_cut" : "provider_failed";
    throw new Failure(code, { cause: fault });
  }

  function forTier(tier: Tier): ChatModel | undefined {
    const { models } = settings.current;
    const { routes, problems } = routingOf(tier, models, environment);
    for (const problem of problems) {
      if (!reported.has(problem)) log.warn(problem);
      reported.add(problem);
    }
    const chain = routes.map(modelAt);
    if (!chain[0]) return undefined;
    return {
      name: chain[0].route.model,
      provider: [...new Set(routes.map(({ provider }) => provider.label))].join(", "),
      mode: models[tier].mode ?? models.mode,
      // Ollama drops what does not fit in silence, so the prompt must suit the fallback too.
      promptTokens: Math.min(...chain.map((model) => model.promptTokens)),
      chat: (request) => chat(chain, request),
    };
  }

  // Loads the client now, so that the first question does not wait for it.
  forTier("high");
  return { forTier };
}
