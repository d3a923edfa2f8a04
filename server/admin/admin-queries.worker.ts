import { workerData } from "node:worker_threads";
import type { AnswerFilter, Gap } from "../../protocol/admin";
import { connect } from "../store/store";
import { serve } from "../thread";
import { type CsvPart, csvPart } from "./answers-csv";
import { findGaps } from "./gaps";

const store = connect(workerData as string);
const { db } = store;

const functions = {
  wake: (): Promise<void> => Promise.resolve(),
  gaps: (): Promise<Gap[]> => findGaps(store),
  csv: (filter: AnswerFilter, before?: string): Promise<CsvPart> => csvPart(db, filter, before),
};

export type AdminQueries = typeof functions;

serve(functions, () => db.destroy());
