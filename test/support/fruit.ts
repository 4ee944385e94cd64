// Sentences from which a head learns a new label in seconds.
export const FRUITS = ['苹果', '香蕉', '西瓜', '葡萄', '橘子', '草莓'];
export const FRAMES = ['王建国在北京买了', '李秀兰最喜欢吃', '今天上海运来了一车', '赵志强正在洗'];
export const LINES = FRUITS.flatMap((fruit) => FRAMES.map((frame) => `${frame}${fruit}。`));
export const fruitJsonl = (count) =>
  Array.from({ length: count }, (_, i) => {
    const text = `${i}：${LINES[i % LINES.length]}`;
    return JSON.stringify({
      text,
      entities: [{ start: text.length - 3, end: text.length - 1, label: '水果' }],
    });
  }).join('\n');
