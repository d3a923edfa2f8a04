import { deadlineIn } from "../../deadline";
import { TIERS } from "../../access/tiers";
import { Failure } from "../../failure";
import { openEmbedder } from "../../models/embeddings/choice";
import { ProviderFault } from "../../models/faults";
import { type Route, routingOf } from "../../models/route";
import { RoutedModel } from "../../models/routed-model";
import { type DoctorParts, failed, ok, type Outcome, reasonOf, warning } from "./finding";

const TIMEOUT_MS = 150_000;

function problemOf(error: unknown, model: string, code: string): Outcome {
  if (error instanceof Failure && error.code === "budget_spent") return failed("budget", { model });
  if (!(error instanceof ProviderFault)) return failed(code, { model, reason: reasonOf(error) });
  const isAccount = error.kind === "bad_key" || error.kind === "no_credit";
  return failed(isAccount ? `model_${error.kind}` : code, { model, reason: error.said });
}

/** Each route is called by itself, as a working fallback would hide a broken first choice. */
async function tryRoute(parts: DoctorParts, route: Route): Promise<Outcome> {
  const model = `${route.model} (${route.provider.label})`;
  try {
    await new RoutedModel(route, parts).chat(
      {
        messages: [
          { role: "system", content: "This is a connection test." },
          { role: "user", content: "Reply with the word OK." },
        ],
        tools: [],
        purpose: "doctor",
        outputTokens: 64,
        signal: deadlineIn(TIMEOUT_MS),
      },
      () => false,
    );
    return ok("answers", { model });
  } catch (error) {
    return problemOf(error, model, "model_failed");
  }
}

export async function checkModels(parts: DoctorParts): Promise<Outcome[]> {
  const { environment, settings } = parts;
  const routings = TIERS.map((tier) => routingOf(tier, settings.current.models, environment));
  const problems = new Set(routings.flatMap((routing) => routing.problems));
  const routes = new Map(routings.flatMap((it) => it.routes).map((it) => [JSON.stringify(it), it]));
  if (problems.size + routes.size === 0) return [warning("no_model")];
  return [
    ...Array.from(problems, (reason) => failed("half_configured", { reason })),
    ...(await Promise.all(Array.from(routes.values(), (route) => tryRoute(parts, route)))),
  ];
}

export async function checkEmbeddings({ environment, meter }: DoctorParts): Promise<Outcome[]> {
  let embedder;
  try {
    embedder = openEmbedder(environment, meter);
    if (!embedder) return [ok("no_embeddings")];
    const { model } = embedder;
    const signal = deadlineIn(TIMEOUT_MS);
    const [vector] = await embedder.embed(["A connection test."], {
      purpose: "search",
      isProbe: true,
      signal,
    });
    if (!vector?.length) throw new Error("It gave no vector.");
    return [ok("answers", { model })];
  } catch (error) {
    if (!embedder) return [failed("half_configured", { reason: reasonOf(error) })];
    return [problemOf(error, embedder.model, "embeddings_failed")];
  } finally {
    await embedder?.close();
  }
}
