import { prepare, targets } from "../prepare.mjs";

prepare(Object.keys(targets));
