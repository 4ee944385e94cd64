/** Label, text, and start in code points. */
type Expected = [label: string, text: string, start: number];

export const HARD_ENTITIES: [string, string, ...Expected[]][] = [
  ['emoji count as one code point', '🎉🎉岑书遥调到了成都。', ['PER', '岑书遥', 2], ['LOC', '成都', 8]],
  ['a rare character stays in its name', '祁𬬻舟出生在兰州。', ['PER', '祁𬬻舟', 0], ['LOC', '兰州', 6]],
  [
    'each CR counts',
    '会议纪要\r\n\r\n主持人：裴知屿\r\n地点：厦门',
    ['PER', '裴知屿', 12],
    ['LOC', '厦门', 20],
  ],
  [
    'blanks shift nothing',
    '\u3000\u3000闻照棠和 卫澜舟\t同去了昆明。',
    ['PER', '闻照棠', 2],
    ['PER', '卫澜舟', 7],
    ['LOC', '昆明', 14],
  ],
  [
    'invisible characters shift nothing',
    '\ue123请联系\u200c\u200b蔺初霁\u200b，她在西宁。',
    ['PER', '蔺初霁', 6],
    ['LOC', '西宁', 13],
  ],
  [
    'characters that grow under NFKC shift nothing',
    '第Ⅲ期㈱项目由ＱＬＸ集团的简慕川负责。',
    ['ORG', 'ＱＬＸ集团', 7],
    ['PER', '简慕川', 13],
  ],
  ['list numbers are not part of a word', '①TCL集团2️⃣TCL集团', ['ORG', 'TCL集团', 1], ['ORG', 'TCL集团', 9]],
  ['signs after a word are not part of it', 'IBM™和IBM¹', ['ORG', 'IBM', 0], ['ORG', 'IBM', 5]],
  ['capitals are kept', '陆听澜在QXB银行工作。', ['PER', '陆听澜', 0], ['ORG', 'QXB银行', 4]],
  [
    'word pieces do not show',
    '霍星阑加入了Zelvorix实验室。',
    ['PER', '霍星阑', 0],
    ['ORG', 'Zelvorix实验室', 6],
  ],
  ['traditional forms are kept', '鄺雲嶠連續三年在廣州任職。', ['PER', '鄺雲嶠', 0], ['LOC', '廣州', 8]],
  [
    'text past 512 tokens is tagged',
    `${'天气晴朗，大家照常上班。'.repeat(50)}最后到的是厉晚舟。`,
    ['PER', '厉晚舟', 605],
  ],
  [
    'a name inside a longer one does not split it',
    '麦景珩（麦景珩面包店）位于佛山。',
    ['PER', '麦景珩', 0],
    ['ORG', '麦景珩面包店', 4],
    ['LOC', '佛山', 13],
  ],
  ['a blank after a name is not part of it', '尹溪亭 去了大理', ['PER', '尹溪亭', 0], ['LOC', '大理', 6]],
  [
    'commas and line ends part a table',
    '姓名,城市\n穆清嘉,郑州\n',
    ['PER', '穆清嘉', 6],
    ['LOC', '郑州', 10],
  ],
  ['markup is only text', '<b>乔予墨</b>&amp;同事在珠海', ['PER', '乔予墨', 3], ['LOC', '珠海', 18]],
  ['an entity may start at 0', '鹿鸣岐在太原。', ['PER', '鹿鸣岐', 0], ['LOC', '太原', 4]],
  [
    'each line has its own entities',
    '应怀瑾来了。\n经过三个多月的反复讨论，大家终于决定把今年的秋季交流会放在哈尔滨举行。',
    ['PER', '应怀瑾', 0],
    ['LOC', '哈尔滨', 36],
  ],
];
