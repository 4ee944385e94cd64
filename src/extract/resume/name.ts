// Which of the names in a resume is the applicant's.
import { isInside, overlap, type Span, type Stretch } from '../../text/span.ts';
import { emailsIn, phonesIn } from '../contacts.ts';
import { type Clue, weightOf } from './clues.ts';
import type { Piece } from './layout.ts';
import { containing, endingWith, exactly, HAN, startingWith } from './patterns.ts';
import { isOwnPast, placesOf } from './sentences.ts';
import { ASIDE, EMPLOYER, SCHOOL, TITLE } from './vocabulary.ts';

const SURNAME = new RegExp(
  `^[${[
    '王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁',
    '任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付傅方白邹孟熊秦邱江尹薛闫阎段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃',
    '武戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮柯',
    '纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农司卓古吉缪',
    '车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师和仇栾隋商刁沙荣巫寇桑郎甄',
    '丛仲虞敖巩明佘池查麻苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储原栗燕楚鄢劳谌奚皮粟冼蔺楼盘满闻位厉伊仝区',
    '郜海阚花权强帅屠豆朴盖练廉禹井祖漆巴丰支卿国狄平计索宣晋相初门云容敬来扈晁芮都普阙浦戈伏鹿薄邸雍',
    '辜羊乌母裘亓修邰赫杭况那宿鲜印逯隆茹诸战慕危玉银亢嵇公哈湛宾戎勾茅利於呼居揭干但尉冶斯元束檀衣信',
    '展阴昝智幸奉植衡富尧闭由萧洪赖欧',
  ].join('')}]|^上官`,
);
/** Han characters, perhaps spaced out or with the dots of a transliterated name; or two or three Latin words. */
const NAME = new RegExp(
  String.raw`${HAN}{1,8}(?:[·•・.]${HAN}{1,8}){1,2}|${HAN}(?: {1,4}${HAN}(?!${HAN})){1,2}|${HAN} {1,2}${HAN}{2}(?!${HAN})|${HAN}{2,}|[A-Z][A-Za-z-]{1,15}(?:,? [A-Z][A-Za-z-]{1,15}){1,2}`,
  'gu',
);
const ANNOUNCED_NAME = new RegExp(`(?<=我叫|名字|姓名)${HAN}{2,4}(?!${HAN})`, 'gu');
const BESIDE_A_NAME = exactly('我叫 我是 本人 姓名 名字 男 女');
const SUFFIX = /(?:的?(?:个人|求职|应聘)?(?:简历|履历表?)|先生|女士|小姐|同志| +[男女])$/;
const NOT_A_NAME = containing(
  '简历 履历 求职 应聘 信息 资料 登记 介绍 工作 经验 经历 教育 专业 您好 你好 此致 敬礼 谢谢 ^.[男女]$ 族$ 本科 硕士 博士 大专 党员 [已未]婚 resume curriculum',
);
const INTRODUCTION = endingWith('我叫 我是 本人 名字[叫是]? 姓名 名叫 本人叫 我,');
const OF_A_PERSON = /^(?:先生|女士|同志)?[\s,|/·(]{0,6}(?:性别:? ?)?[男女](?!士)/;
const OF_ANOTHER = startingWith('介绍 推荐 总 经理 老师 教授 校长 主任 先生[:,]?您 女士[:,]?您 :');
const LEAST_EVIDENCE = 4;

interface Candidate extends Stretch {
  piece: Piece;
  isTagged: boolean;
}

export function nameIn(plain: string, pieces: Piece[], entities: Span[], file: string): Stretch | undefined {
  const own = pieces.filter(({ isOthers, label }) => !isOthers && label?.role !== 'duties');
  // A notice that names nobody else gives its writer as the contact.
  const contacts = pieces.filter(({ label }) => label?.words === '联系人');
  const hasContact = (text: string): boolean => phonesIn(text).length + emailsIn(text).length > 0;
  const contactLines = new Set(
    own.filter(({ start, end }) => hasContact(plain.slice(start, end))).map(({ line }) => line),
  );
  const weighed = own
    .flatMap((piece) => candidatesIn(plain, piece, entities))
    .map((name) => ({ name, weight: evidenceFor(plain, name, contactLines, file) }));
  const best = weighed.sort((a, b) => b.weight - a.weight).at(0);
  const name =
    best && best.weight >= LEAST_EVIDENCE
      ? best.name
      : contacts.flatMap((piece) => candidatesIn(plain, piece, entities)).at(0);
  return name && { start: name.start, end: name.end };
}

/** Those that the model found, and whatever has the shape of a name. */
function candidatesIn(plain: string, piece: Piece, all: Span[]): Candidate[] {
  const entities = all.filter((entity) => overlap(entity, piece));
  const tagged = entities.filter((entity) => entity.label === 'NAME' && isInside(entity, piece));
  const textOf = ({ start, end }: Stretch): string => plain.slice(start, end);
  const isPlausible = (name: Stretch): boolean => {
    const text = textOf(name);
    if (tagged.some((inner) => isInside(inner, name) && BESIDE_A_NAME.test(text.replace(textOf(inner), ''))))
      return false;
    const hasParts = /[ ·•・.]/.test(text);
    if (piece.label?.role === 'name') return hasParts || text.length <= 7;
    // With no context, the model may take the first line's name for anything.
    const isOtherEntity =
      piece.line > 0 && entities.some((entity) => !/NAME|TITLE/.test(entity.label) && isInside(name, entity));
    return (hasParts || text.length <= 4) && !isOtherEntity;
  };
  const shaped = [NAME, ANNOUNCED_NAME]
    .flatMap((pattern) => placesOf(pattern, plain, [piece]))
    .map((name) => ({ start: name.start, end: name.start + textOf(name).replace(SUFFIX, '').length }))
    .filter(isPlausible);
  return [...shaped, ...tagged].map(({ start, end }) => ({
    start,
    end,
    piece,
    isTagged: tagged.some((name) => overlap(name, { start, end })),
  }));
}

function evidenceFor(plain: string, name: Candidate, contactLines: Set<number>, file: string): number {
  const { start, end, piece, isTagged } = name;
  const text = plain.slice(start, end).replaceAll(' ', '');
  const before = plain.slice(Math.max(piece.start, start - 20), start);
  const after = plain.slice(end, end + 16);
  if (text.length < 2 || NOT_A_NAME.test(text) || /^[\w.]*@/.test(after) || !isOwnPast(plain, name)) return 0;
  const isLatin = /[a-z]/i.test(text);
  const opensPiece = !/\p{L}/u.test(before.replace(/个人简历|简历/, ''));
  if (piece.label?.role === 'name' && opensPiece && !isLatin) return 20 + Number(isTagged);
  if (
    [EMPLOYER, SCHOOL].some((kind) => kind.test(text)) ||
    (!isTagged && (TITLE.test(text) || ASIDE.test(text)))
  )
    return 0;

  const standsAlone =
    opensPiece && !/^\p{sc=Han}/u.test(after.replace(/^(?:的?(?:个人)?简历|先生|女士)/, ''));
  const clues: Clue[] = [
    [piece.label?.role === 'name', 6],
    [isTagged, 3],
    [SURNAME.test(text), 1],
    [!isTagged && !SURNAME.test(text), -2],
    [INTRODUCTION.test(before.trimEnd()) && (isTagged || /[叫名字]$/.test(before)), 7],
    [OF_A_PERSON.test(after), 4],
    [file.includes(text) && (isTagged || SURNAME.test(text)), 3],
    [standsAlone, 1],
    [standsAlone && piece.line <= 2, 2],
    [standsAlone && piece.line === 0, 1],
    [standsAlone && [-2, -1, 0, 1, 2].some((step) => contactLines.has(piece.line + step)), 1],
    [standsAlone && isTagged && !/\p{sc=Han}/u.test(plain.slice(end, piece.end)), 1],
    [isLatin, -2],
    [OF_ANOTHER.test(after) || /^[小老阿].$/.test(text), -4],
    [Boolean(piece.label) && piece.label?.role !== 'name', -2],
    [opensPiece && ['company', 'title', 'school', 'major'].includes(piece.label?.role ?? ''), -4],
  ];
  return weightOf(clues);
}
