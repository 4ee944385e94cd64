// The character maps of Chinese fonts that a PDF does not embed. As one script, they are one request to store offline.
const MAPS = import.meta.glob<string>(
  '../../node_modules/pdfjs-dist/cmaps/{Adobe-{GB1,CNS1}-UCS2,Uni{GB,CNS}-{UCS2,UTF16}-*,GBK*,GB-EUC-*,GBpc-*,ETen*,B5pc-*,HKscs-*}.bcmap',
  { query: '?url&inline', import: 'default', eager: true, exhaustive: true },
);

export function cmapNamed(filename: string): Uint8Array | undefined {
  const dataUrl = Object.entries(MAPS).find(([path]) => path.endsWith(`/${filename}`))?.[1];
  return dataUrl ? Uint8Array.from(atob(dataUrl.split(',')[1]), (byte) => byte.charCodeAt(0)) : undefined;
}
