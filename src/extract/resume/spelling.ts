// Whether an e-mail address spells a Chinese name. The platform's pinyin order gives each initial, so no table ships.
const PINYIN = new Intl.Collator('zh-u-co-pinyin');
const INITIALS = 'abcdefghjklmnopqrstwxyz';
/** The first character with each of the initials. */
const FIRSTS = [...'阿八嚓哒妸发旮哈讥咔垃妈拏噢妑七呥仨他穵夕丫帀'];
const REST_OF_SYLLABLE = 'h?[aeiouv]{0,3}(?:ng?|r)?';

function syllablesOf(characters: string): string {
  const initialOf = (character: string): string =>
    INITIALS[FIRSTS.findLastIndex((first) => PINYIN.compare(first, character) <= 0)] ?? 'a';
  return Array.from(characters, (character) => initialOf(character) + REST_OF_SYLLABLE).join('[._-]?');
}

/** 左思远 is spelt by zuosiyuan, siyuan.zuo and zsy88. A surname may have a reading of its own, so siyuan will do. */
export function spells(address: string, name: string): boolean {
  if (!/^\p{sc=Han}{2,4}$/u.test(name)) return false;
  const given = name.slice(1);
  const orders = [name, given + name[0], ...(given.length > 1 ? [given] : [])];
  return new RegExp(`(?<![a-z])(?:${orders.map(syllablesOf).join('|')})(?![a-z]).*@`, 'i').test(address);
}
