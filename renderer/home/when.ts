/** When the user did something, on their own clock. Market times are another matter: they are UTC. */
export const whenText = (time: number): string =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
