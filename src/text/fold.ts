/** Marks that bert-base-chinese lacks, or knows best in another form. The keys are in NFKC. */
const KNOWN_FORMS: Partial<Record<string, string>> = {
  ...{ ',': '，', ':': '：', ';': '；', '!': '！', '?': '？', '(': '（', ')': '）' },
  ...{ '“': '「', '”': '」', '‘': "'", '’': "'", '...': '⋯' },
  ...{ '—': '-', '–': '-', '―': '-', '‐': '-', '−': '-' },
  ...{ '•': '·', '‧': '·', '・': '·', '∙': '·' },
};

/** The form under which a character is looked up: no width, case or accent. It may be several characters. */
export function fold(character: string): string {
  const plain = character.normalize('NFKC');
  return (
    KNOWN_FORMS[plain] ??
    plain
      .normalize('NFD')
      .toLowerCase()
      .replace(/[\p{M}\s]/gu, '')
  );
}
