import { workerData } from "node:worker_threads";
import type { AnswerFilter, Gap } from "../../protocol/admin";
import { connect } from "../store/store";
import { serve } from "../thread";
import { type CsvPart, csvPart } from "./answers-csv";
import { findGaps } from "./gaps";

const db = connect(workerData as string);

const functions = {
  wake: (): Promise<void> => Promise.resolve(),
  gaps: (): Promise<Gap[]> => findGaps(db),
  csv: (filter: AnswerFilter, before?: string): Promise<CsvPart> => csvPart(db, filter, before),
};

export type AdminQueries = typeof functions;

serve(functions, () => db.destroy());
