export const redact = {};
