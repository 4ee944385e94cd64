// Invented names, so that a head learns what a name looks like and not which names the corpora hold.
import type { Random } from '../src/train/random.ts';

const words = (list: string): string[] => list.trim().split(/\s+/);

const COMMON_SURNAMES = [
  ...'王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈',
];
const OTHER_SURNAMES = [
  ...'姚卢姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤',
  ...'常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申欧耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕单季',
  ...'裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农司卓古吉缪简车项连芦麦褚娄窦',
  ...'戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师和仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩明佘池查麻',
  ...'苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储原栗燕楚鄢劳谌奚皮粟冼蔺楼盘满闻位厉伊仝区郜海阚花权强帅屠豆朴盖练',
  ...'廉禹井祖漆巴丰支卿国狄平计索宣晋相初门云容敬来扈晁芮都普阙浦戈伏鹿薄邸雍辜羊乌母裘亓修邰赫杭况那宿鲜',
  ...words('欧阳 司马 上官 诸葛 慕容 皇甫 东方 令狐 夏侯 司徒 南宫 宇文 长孙 尉迟 端木'),
];
const TRADES = words(`
  科技 信息技术 网络科技 智能科技 生物医药 新能源 新材料 电子 半导体 软件 数据服务 文化传媒 影视 教育科技 商贸
  贸易 进出口 物流 供应链管理 建设工程 置业 物业管理 餐饮管理 食品 农业发展 环保 机械制造 精密仪器 汽车零部件
  服饰 家居 医疗器械 健康管理 投资管理 资产管理 实业 企业管理咨询 人力资源 广告 旅游 航运 电气 化工 光电`);
const COMPANY_FORMS = words('有限公司 有限公司 有限公司 股份有限公司 有限责任公司 集团有限公司 公司 集团');
const SHORT_FORMS = words(
  '集团 公司 科技 银行 证券 资本 控股 基金 保险 汽车 电器 药业 地产 传媒 航空 物流 能源',
);
const SHOPS = words(
  '餐厅 咖啡 茶馆 面馆 火锅店 书店 花店 超市 便利店 药房 工作室 烘焙坊 诊所 健身房 旅行社 酒家',
);
const SCHOOLS = words(
  '大学 理工大学 师范大学 医科大学 财经大学 学院 职业技术学院 第一中学 实验小学 外国语学校',
);
const OFFICES = words(
  '公安局 教育局 人民法院 人民医院 中医院 税务局 市场监督管理局 卫健委 消防救援支队 红十字会',
);
const INSTITUTES = words('研究院 研究所 实验室 基金会 协会 医院 律师事务所 设计院');

export interface NameSources {
  /** The characters that corpora use in given names, as often as they use them. */
  givenCharacters: string[];
  /** Every character in ordinary use, since parents and founders choose from far more. */
  characters: string[];
  cities: string[];
}

export class Names {
  private readonly distinctGiven: string[];

  constructor(
    private readonly sources: NameSources,
    private readonly random: Random,
  ) {
    this.distinctGiven = [...new Set(sources.givenCharacters)];
  }

  surname = (): string => this.random.pick(this.random.chance(0.4) ? COMMON_SURNAMES : OTHER_SURNAMES);

  given = (): string => this.character() + this.character();

  person = (): string => this.surname() + (this.random.chance(0.2) ? this.character() : this.given());

  latinWord = (): string => {
    const { random } = this;
    const syllable = (): string => random.pick([...'bcdfgklmnprstvxz']) + random.pick([...'aeiou']);
    const word = Array.from({ length: 2 + random.below(2) }, syllable).join('');
    return word[0].toUpperCase() + word.slice(1) + random.pick(['', '', 'n', 'r', 's', 'x', 'l']);
  };

  latinPerson = (): string => `${this.latinWord()} ${this.latinWord()}`;

  brand = (): string => {
    const { random } = this;
    if (random.chance(0.75)) return this.given() + (random.chance(0.15) ? this.character() : '');
    const initial = (): string => String.fromCharCode(65 + random.below(26));
    return random.chance(0.5)
      ? this.latinWord()
      : Array.from({ length: 2 + random.below(3) }, initial).join('');
  };

  shortCompany = (): string => this.brand() + this.random.pick(SHORT_FORMS);

  company = (): string =>
    this.cityAt(0.55) + this.brand() + this.random.pick(TRADES) + this.random.pick(COMPANY_FORMS);

  shop = (): string => this.brand() + this.random.pick(SHOPS);

  school = (): string => this.cityAt(1) + this.random.pick(SCHOOLS);

  agency = (): string =>
    this.random.chance(0.5)
      ? this.cityAt(1) + this.random.pick(OFFICES)
      : this.cityAt(0.3) + this.brand() + this.random.pick(INSTITUTES);

  private cityAt(chance: number): string {
    return this.random.chance(chance) ? this.random.pick(this.sources.cities) : '';
  }

  private character(): string {
    const { givenCharacters, characters } = this.sources;
    const { distinctGiven, random } = this;
    return random.pick(
      random.pick([givenCharacters, givenCharacters, distinctGiven, distinctGiven, characters]),
    );
  }
}

/** The given name in `person`, if it has the shape of a Chinese name. */
export function givenNameOf(person: string): string {
  const hasSurname = [COMMON_SURNAMES, OTHER_SURNAMES].some((list) => list.includes(person[0]));
  return hasSurname && /^\p{Script=Han}{3}$/u.test(person) ? person.slice(1) : '';
}
