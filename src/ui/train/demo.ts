import devLines from './demo-data/dishes-dev.jsonl?raw';
import trainLines from './demo-data/dishes-train.jsonl?raw';
import { fromJsonl } from '../../formats/jsonl.ts';
import { type Labelled, marking } from '../../train/dataset.ts';

const read = (lines: string): Labelled[] => marking(lines.trim().split('\n').map(fromJsonl));

/** Model-written and model-labelled. No dish is in two of these. */
export const DEMO = {
  train: read(trainLines),
  dev: read(devLines),
  text: [
    '周末，沈若衡带许知遥去杭州，中午在西湖边点了龙井虾仁和酸汤肥牛。',
    '浙江大学的同事推荐了桂花糖芋苗，可许知遥更想念盐城老家的藕粉圆子。',
  ].join('\n'),
};
