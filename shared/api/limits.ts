/** Limits that the server enforces and the page names. They stand apart from the schemas, which the page does not load. */
export const MAX_MEMBERS = 200;
export const MAX_CLUBS_A_PLAYER = 20;
export const MAX_PASSKEYS = 10;
