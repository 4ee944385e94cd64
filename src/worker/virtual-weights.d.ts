// The modules that vite.weights.ts makes. Their keys are the plain names in public/weights/.

declare module 'virtual:weights' {
  export const pins: Record<string, import('../tagger/pin.ts').Pin>;
}

/** The addresses of one backbone's files. */
declare module 'virtual:weights/*' {
  const urls: Record<string, string>;
  export default urls;
}
