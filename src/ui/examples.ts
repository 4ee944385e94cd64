import type { BuiltInChoice } from './models.ts';

export interface Example {
  name: 'news' | 'resume' | 'travel' | 'traditional';
  /** The model that suits the text. */
  model: BuiltInChoice;
  text: string;
}

/** The people and the events are invented. */
export const EXAMPLES: Example[] = [
  {
    name: 'news',
    model: 'general',
    text: [
      '浙江大学与云南省农业科学院昨天在昆明签署协议，将共同研究高山茶树。',
      '项目负责人沈若衡说，团队明年春天将前往普洱和西双版纳采集样本，再送回杭州分析。来自新加坡的植物学家林嘉树也将同行。',
      '“最老的茶树都在山里。”沈若衡告诉记者，中国茶叶学会将在北京公布首批成果。',
    ].join('\n'),
  },
  {
    name: 'resume',
    model: 'resume',
    text: [
      '顾清妍女士，中国国籍，汉族，江苏南通人，1981年出生，硕士研究生学历，高级工程师。',
      '2003年毕业于东南大学电子工程专业。',
      '曾任南京澄川电子有限公司研发部经理、副总经理。',
      '2019年5月至今，任苏州望禾科技股份有限公司董事、总经理。',
    ].join('\n'),
  },
  {
    name: 'travel',
    model: 'general',
    text: [
      '十月初，我和许知遥从西安出发，坐了一夜火车到兰州。她的老同学马望川在兰州大学教书，带我们沿着黄河走了一下午。',
      '第二天，我们经过张掖和嘉峪关，傍晚才到敦煌。许知遥说，明年还要接着往西，一直走到新疆去。',
    ].join('\n'),
  },
  {
    name: 'traditional',
    model: 'general',
    text: [
      '香港中文大學的鄭曉嵐教授上週飛抵臺北，與作家葉懷遠討論新書的翻譯。',
      '鄭曉嵐表示，這本書寫的是廣州與澳門之間的商路，明年將由南風出版社出版。',
    ].join('\n'),
  },
];
