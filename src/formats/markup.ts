/** For text and attribute values, in HTML and XML. A parser would turn a bare CR into LF. */
export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}
