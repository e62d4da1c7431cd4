// `npm run build` makes every target; `npm run build -- cli worker` makes only those.
import { bundle } from "./bundle.ts";

const targets = process.argv.slice(2);
await bundle(targets.length > 0 ? targets : undefined);
