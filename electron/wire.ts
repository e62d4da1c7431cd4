// What the shell's processes say to one another.

/** From the preload, each time that a page loads. */
export const CONNECT = "anchorfold:connect";
/** The API's bytes, in both directions. */
export const MESSAGE = "anchorfold:message";
/** Printed once the window shows the app. `npm start` falls back to the browser if it never is. */
export const OPENED = "Anchorfold is open.";
