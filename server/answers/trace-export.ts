import { type Attributes, ROOT_CONTEXT, SpanStatusCode, trace } from "@opentelemetry/api";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import type { Environment } from "../settings/environment";
import type { AnswerRecord } from "./journal";
import type { Step } from "./trace";

export interface TraceExport {
  send(record: AnswerRecord): void;
  close(): Promise<void>;
}

const KINDS = {
  search: { operation: "retrieval", langsmith: "retriever" },
  check: { operation: "check_sources", langsmith: "chain" },
  chat: { operation: "chat", langsmith: "llm" },
  tool: { operation: "execute_tool", langsmith: "tool" },
};

function attributesOf({ kind, name, usage }: Step, provider: string | undefined): Attributes {
  return {
    "gen_ai.operation.name": KINDS[kind].operation,
    "langsmith.span.kind": KINDS[kind].langsmith,
    ...(kind === "tool" && { "gen_ai.tool.name": name }),
    ...(kind === "chat" && {
      "gen_ai.provider.name": provider,
      "gen_ai.system": provider,
      "gen_ai.request.model": name,
      "gen_ai.usage.input_tokens": usage?.inputTokens,
      "gen_ai.usage.output_tokens": usage?.outputTokens,
    }),
  };
}

/** Sends finished answers over OTLP. The exporter reads `OTEL_EXPORTER_OTLP_HEADERS` itself. */
export function openTraceExport(environment: Environment): TraceExport {
  const exporter = new OTLPTraceExporter({
    url: `${environment.OTEL_EXPORTER_OTLP_ENDPOINT}/v1/traces`,
  });
  const provider = new BasicTracerProvider({
    resource: resourceFromAttributes({ "service.name": "docent" }),
    spanProcessors: [new BatchSpanProcessor(exporter)],
  });
  const tracer = provider.getTracer("docent");
  const texts = (prompt?: string | null, completion?: string | null): Attributes =>
    environment.DOCENT_EXPORT_TEXT
      ? { "gen_ai.prompt": prompt ?? undefined, "gen_ai.completion": completion ?? undefined }
      : {};

  function send({ at, ...record }: AnswerRecord): void {
    const attributes = {
      "gen_ai.operation.name": "invoke_agent",
      "gen_ai.conversation.id": record.place ?? undefined,
      "langsmith.span.kind": "chain",
      "langsmith.metadata.answer_id": record.id,
      "langsmith.metadata.surface": record.surface,
      "langsmith.metadata.status": record.status,
      ...texts(record.question, record.answer),
    };
    const root = tracer.startSpan("invoke_agent docent", { startTime: new Date(at), attributes });
    if (record.status === "failed") root.setStatus({ code: SpanStatusCode.ERROR });
    for (const step of record.trace?.steps ?? []) {
      const input = step.kind === "chat" ? JSON.stringify(record.trace?.prompt) : step.input;
      const span = tracer.startSpan(
        [KINDS[step.kind].operation, step.name].filter(Boolean).join(" "),
        {
          startTime: new Date(at + step.start),
          attributes: {
            ...attributesOf(step, record.trace?.provider),
            ...texts(input, step.output),
          },
        },
        trace.setSpan(ROOT_CONTEXT, root),
      );
      if (step.failed) span.setStatus({ code: SpanStatusCode.ERROR });
      span.end(new Date(at + (step.end ?? record.total_ms)));
    }
    root.end(new Date(at + record.total_ms));
  }

  // A collector that is down must not make a shutdown fail.
  return { send, close: () => provider.shutdown().catch(() => undefined) };
}
