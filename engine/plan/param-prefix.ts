/** What a node's id becomes before its parameters' names in a model that holds it: `strategy_2.` */
export const paramPrefix = (id: string): string =>
  `${id.replace(/[^\p{L}\p{N}_]/gu, "_").replace(/^\p{N}/u, "_$&")}.`;
