import { z } from "zod";

export const seedSetting = z
  .int()
  .min(0)
  .max(1e6)
  .default(1)
  .meta({ title: "Seed", description: "The same seed gives the same result." });
