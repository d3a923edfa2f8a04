import { normalised } from "../server/knowledge/index/quantise";
import { randomFrom } from "./search-setup";

/** As many as OpenAI's default model gives. */
export const DIMENSIONS = 1536;
const SUBJECTS = 50;
const CLUSTERS = 2000;

function direction(seed: number): Float32Array {
  const random = randomFrom(Math.imul(seed, 0x85ebca6b));
  const vector = new Float32Array(DIMENSIONS);
  for (let i = 0; i < DIMENSIONS; i++) vector[i] = random() + random() - 1;
  return normalised(vector);
}

const centres = new Map<number, Float32Array>();

function centreOf(cluster: number): Float32Array {
  if (!centres.has(cluster)) {
    const [shared, subject] = [direction(-1), direction(-2 - (cluster % SUBJECTS))];
    const own = direction(-2 - SUBJECTS - cluster);
    centres.set(
      cluster,
      own.map((value, i) => 0.55 * value + 0.45 * subject[i]! + 0.35 * shared[i]!),
    );
  }
  return centres.get(cluster)!;
}

/** Cosines are about 0.6 within a cluster, 0.3 within a subject and 0.1 otherwise. */
export function clusteredVector(seed: number, clusterSeed = seed): Float32Array {
  const centre = centreOf(Math.floor(randomFrom(clusterSeed)() * CLUSTERS));
  const vector = direction(seed);
  for (let i = 0; i < DIMENSIONS; i++) vector[i] = centre[i]! + 0.6 * vector[i]!;
  return normalised(vector);
}
