// The headers that the page and its workers are served with, by `zhuanming serve` or else by the service worker.

/** Browsers allow WebAssembly threads only on a page that is isolated like this. */
export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Nothing may be loaded from another origin, or sent to one. */
export const CONTENT_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  // A label's hue is a style attribute.
  "style-src-attr 'unsafe-inline'",
  "object-src 'none'",
  "frame-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** A worker obeys its own script's policy. The one that fetches the base backbone is never given any text. */
export function headersFor(path: string): Record<string, string> {
  const reachesHub = /\/base-service-[\w-]+\.js$/.test(path);
  return {
    ...ISOLATION_HEADERS,
    'Content-Security-Policy': reachesHub ? `${CONTENT_POLICY}; connect-src *` : CONTENT_POLICY,
  };
}
