// How the names of employers, schools and posts end, and what else stands beside them in a resume.
import { anyOf, containing, endingWith, exactly, HAN, startingWith } from './patterns.ts';

const YEAR = String.raw`(?:(?:19|20)\d\d(?!\d)|\d\d(?= ?年)|[一二][九〇零][〇零一二三四五六七八九]{2})`;
const MONTH = String.raw`(?: ?[./年-] ?\d\d?(?!\d)(?: ?月)?(?:[./-]?\d\d?(?!\d)日?)?| ?[年届级](?:[一二三四五六七八九十]{1,2}月)?)?`;
const ENGLISH_MONTH = String.raw`(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.? `;
const DAY = String.raw`(?<!\d)(?:\d\d?[/.]|${ENGLISH_MONTH})?${YEAR}${MONTH}`;
const NOW = anyOf('至今 今 现在 目前 仍在职 在职 present now current');
const UNTIL = String.raw` {0,3}(?:[-~至到]{1,3} {0,3}(?:${DAY}|${NOW})?)`;
export const DATE = new RegExp(`${DAY}(?:${UNTIL}| ?${NOW})?`, 'iu');
export const DATE_RANGE = new RegExp(`${DAY} {0,3}[-~至到]{1,3} {0,3}(?:${DAY}|${NOW})`, 'iu');

export const HONORIFICS = '先生 女士 小姐 同志 同学 师傅 阿姨';

const SCHOOLS =
  '大学 学院 学校 中学 高中 初中 小学 一中 二中 三中 四中 附中 职高 职中 技校 卫校 中专 党校 分校 校区 研究生院 科学院 工专 商专 师专 医专 高工 高商 女中';
export const SCHOOL = new RegExp(
  String.raw`${HAN}{2}${anyOf(SCHOOLS)}(?:\(${HAN}{2,3}\)|${HAN}{1,12}(?:系|学部))?$|\b(?:University|College|Institute of|School)\b`,
  'iu',
);

export const LEGAL_FORM = containing(
  String.raw`有限公司 责任公司 股份公司 \bCo\.,?\s?Ltd\.? \b(?:Ltd|Inc|LLC|GmbH|Corp)\b\.?`,
);
const EMPLOYERS = `公司 集团 银行 支行 分行 医院 卫生院 诊所 药房 事务所 研究所 研究院 设计院 法院 检察院 幼儿园 政府 办事处 委员会 电视台 出版社 报社
  杂志社 旅行社 合作社 信用社 工作室 实验室 俱乐部 酒店 宾馆 酒楼 饭店 餐厅 商店 超市 商场 商行 会所 证券 派出所 部队 厂 局`;
/** Inside a phrase, where a name ends and a department or a post begins. */
export const UP_TO_EMPLOYER_END = new RegExp(
  `^.{2,40}${anyOf(`${EMPLOYERS} 大学 学院 学校 中学 小学`)}(?![长务])`,
  'u',
);
export const EMPLOYER = new RegExp(`..${anyOf(EMPLOYERS)}$|${LEGAL_FORM.source}$`, 'iu');
/** After the words that introduce them, the model's misses are found by their endings. */
export const TOLD_EMPLOYER = new RegExp(
  `(?<=在|于|加入|进入|入职)(?:(?![在于的了和与])${HAN}){3,20}?${anyOf(EMPLOYERS)}(?=[做当任干]|担任|工作|上班|实习)`,
  'gu',
);
export const TOLD_POST = new RegExp(
  `(?<=(?:(?<![主责])任职?|[做当干][过了到]?(?:.[年月])?|转(?![岗为正行入])) {0,2})(?!职)(?:(?![任做当过到的了在一年月]|.年)${HAN}){2,8}?(?= {0,2}(?:[,。;、兼]|一职|至今|$))`,
  'gu',
);
export const DEPARTMENT = new RegExp(
  `(?<!俱乐|本|专|干)${anyOf('部 部门 处 科 室 组 车间 事业群 团队 产品线 病区 大区 区域')}$|^.{2,4}中心$`,
  'u',
);

export const TITLE =
  endingWith(String.raw`经理 总监 主管 主任 助理 秘书 顾问 总裁 董事 监事 理事 主席 书记 代表 合伙人 创始人 负责人 经纪人 制片人
  主持人 专家 科学家 教授 博士后 实习生 管培生 培训生 医生 护士 会计 出纳 司机 编辑 主编 记者 翻译 导游 教练 助教 学徒 保安 客服 销售 导购 前台 领班 师傅
  主播 策划 运营 行政 干事 干部 副总 [大二三]副 副理 协理 襄理 专干 总厨 主厨 月嫂 育儿嫂 保姆 保洁 骑手 导演 开发 运维 编导 文案 师 员 长 官 (?<![施加化员分理重军精轻建科])工
  \b(?:CEO|CTO|CFO|COO|CMO|VP|HRBP|HRD|HRM|PM|DBA|SRE) \b(?:Engineer|Manager|Director|Developer|Designer|Analyst|Intern|Consultant|Specialist|Assistant|Lead|Leader|Scientist|Architect|Officer|Associate|Executive|Founder|Researcher|Coordinator)`);
/** The shop's platform is not the employer. */
export const POST_ON_PLATFORM = exactly(
  '(?:淘宝|天猫|京东|拼多多|抖音|快手|小红书|亚马逊|速卖通).{0,2}(?:运营|客服|美工|主播).{0,2}',
);
/** A post that says little without its department, so that 市场部经理 stays whole. */
export const HEAD_OF_DEPARTMENT = exactly(
  '(?:副|高级|常务)?(?:总?经理|[副协襄]理|总监|主管|主任|负责人|助理|专员|职员|实习生|管培生|.?长|.?员)',
);
export const TEACHING = containing(
  '[教老讲]师 教授 助教 研究 博士后 辅导员 主任 校长 院长 组长 实验 会计 教练',
);
export const NOT_ATTENDED = containing('推免资格 保研资格 拟录取 夏令营 offer 举办 主办');
export const STUDENT_POST = containing(
  '学生会 研究生会 (?:大学|学院).{0,10}(?:协会|社|队)$ (?<![报版行作用通])社团 团支书 团委 (?:学习|文艺|体育|生活|宣传|组织)委员 系学会 ^副?(?:班|社)长 课代表 志愿者 党员 团员 会员 学员 ^校.{0,4}队',
);

/** A phrase with one of these is part of a sentence, unless they are inside a name. */
export const GRAMMAR =
  containing(String.raw`的 了 在 与 是 给 把 被 对接 担任 负责(?!人) 参与 参加 协助 配合 完成 主导 主持(?!人) 带领 获得 荣获 熟悉 熟练
  掌握 使用 提供 包括 汇报 通过 进行 毕业于 就读 任职 就职 [曾现历先后起升出调转改]任 晋升 加入 进入 入职 跳槽 本人 我 贵(?:公司|司|单位|校|院) \d\s?[余多]?[人万亿个家名次项台篇%]`);
export const OPENING_VERB = startingWith(
  '求 想 找 没有 为 向 获 任 做 当 带(?![货班]) 管[^理培道家] 指导(?!员) 协调(?!员) 跟随 拜访 组织(?!部|员|发展) 制定 搭建 推动 提升 独立(?!董) 配合 辅助',
);

const CITIES = `北京 上海 天津 重庆 广州 深圳 杭州 南京 苏州 成都 武汉 西安 长沙 郑州 济南 青岛 合肥 福州 厦门 东莞 佛山 宁波 无锡 沈阳 大连 哈尔滨
  长春 昆明 南昌 南宁 贵阳 太原 石家庄 兰州 珠海 威海 香港 澳门 台北 中国 美国 英国 日本 远程`;
/** It stands in an entry, and is no employer, post or major. */
export const ASIDE =
  exactly(String.raw`${CITIES} .{2,5}[市省县区] 无 暂无 同上 男 女 全职 兼职 实习 在职 离职 暑期 暑假 至今 毕业 应届 在读 肄业 结业 统招 自考 函授 成人 保送 保研 推免 非?全日制
  专[升转]本 .年制 双一流 双学位 交换生? 主修 辅修 其间 期间 民营 国企 外企 私企 合资 上市公司 互联网 GPA.* [^\p{L}]* .*\d[年月人].* \d.*[kK元万]`);
