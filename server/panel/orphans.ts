import type { Quotas } from "../access/quotas";
import type { Leases } from "../store/leases";
import type { Store } from "../store/store";
import { SLOT_PREFIX } from "./slots";

/** Gives back the quota of panel answers that died with their process. */
export async function refundOrphans(parts: {
  store: Store;
  leases: Leases;
  quotas: Quotas;
}): Promise<void> {
  const { store, leases, quotas } = parts;
  const charges = await store.db
    .selectFrom("charges")
    .leftJoin("leases", "leases.name", "charges.id")
    .select(["id", "ticket", "tokens"])
    .where("settled", "=", 0)
    .where("id", "like", `${SLOT_PREFIX}%`)
    .where((eb) => eb("until", "is", null).or("until", "<=", Date.now()))
    .execute();
  for (const charge of charges) {
    // Taking the lease stops a holder that was only stalled.
    const lease = await leases.take(charge.id);
    if (!lease) continue;
    try {
      const finished = await store.db
        .selectFrom("exchanges")
        .select("id")
        .where("id", "=", charge.id.slice(SLOT_PREFIX.length))
        .where("status", "in", ["done", "stopped"])
        .executeTakeFirst();
      await (finished ? quotas.settle(charge, charge.tokens) : quotas.refund(charge));
    } finally {
      await lease.release();
    }
  }
}
