/** Of a file that is read whole, after gunzipping. */
export const MOST_FILE_BYTES = 200e6;
/** Of all that a zip holds. A docx and an xlsx are zips too. */
export const MOST_UNPACKED_BYTES = 500e6;
const MOST_CHARACTERS = 20e6;

export function requireSize(bytes: number, most = MOST_FILE_BYTES): void {
  if (bytes > most) throw new Error(`it holds over ${most / 1e6} MB. Split it`);
}

export function requireLength(characters: number): void {
  if (characters > MOST_CHARACTERS)
    throw new Error(`it makes a document of over ${MOST_CHARACTERS / 1e6} million characters. Split it`);
}
