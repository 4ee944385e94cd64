import type { Messages } from './en.ts';
import { files } from './files.zh.ts';
import { learning } from './learning.zh.ts';
import { redact } from './redact.zh.ts';
import { resumes } from './resumes.zh.ts';

export const zh: Messages = {
  languageTag: 'zh-Hans',
  languageName: '中文',
  title: '专名：中文命名实体识别',
  tagline: '找出中文里的人名、地名和机构名。',
  privacy: '全部在浏览器里运行，文本不会离开这台设备。',
  views: {
    tag: '识别',
    resumes: '简历汇总',
    redact: '脱敏',
    review: '校对',
    train: '训练',
    library: '资料库',
  },
  viewFailed: '这个页面加载失败，请刷新。',

  text: '中文文本',
  placeholder: '在这里输入或粘贴中文',
  examples: '示例',
  exampleNames: { news: '新闻', resume: '简历', travel: '游记', traditional: '繁体' },
  myDocuments: '我的文档',
  newDocument: '新建',
  saveHere: '保存在本机',
  copy: { idle: '复制为 JSON', copied: '已复制', refused: '无法使用剪贴板' },

  model: '模型',
  models: {
    general: { name: '通用', hint: '识别各类文本中的人名、地名和机构名。' },
    resume: { name: '简历', hint: '识别简历中的八类信息。' },
    all: { name: '全部类型', hint: '同时使用两个模型，重叠时取置信度高者。' },
    lite: { name: '轻量', hint: '下载量只有十分之一，速度快得多，但准确率较低。' },
  },
  ownHead: '你自己的模型。',

  types: '类型',
  typesHint: '点选可隐藏或显示',
  labels: new Map([
    ['PER', '人名'],
    ['LOC', '地名'],
    ['ORG', '机构'],
    ['NAME', '姓名'],
    ['TITLE', '职务'],
    ['EDU', '学历'],
    ['PRO', '专业'],
    ['CONT', '国籍'],
    ['RACE', '民族'],
  ]),
  nativePlace: '籍贯',
  labelsAreShort: true,

  entities: '实体',
  confidence: '置信度',
  entitiesHint: '点选实体可在文中定位，再点一次跳到下一处。',
  describeEntity: (text, type, count, confidence) =>
    `${text}，${type}，出现 ${count} 次，置信度 ${confidence}`,
  describeMention: (position, count) => `第 ${position} 处，共 ${count} 处`,
  noEntities: {
    pending: '识别出的实体会列在这里。',
    none: '这段文本里没有找到实体。',
    hidden: '找到的类型都已隐藏，点选上方的类型即可显示。',
  },

  loading: '正在加载模型',
  provisional: '这是临时结果，完整模型还在加载',
  tagging: '正在识别',
  stopped: '已停止',
  loadFailed: '模型加载失败',
  tagFailed: '识别失败',
  cancel: '取消',
  continue: '继续',
  retry: '重试',
  threads: (count) => `${count} 个线程`,

  offline: {
    states: {
      preparing: '',
      ready: '页面本身也已存好，断网也能使用。',
      unavailable: '页面未能存到本机，断网时无法使用。离线使用需要 HTTPS 和 30 MB 存储空间。',
    },
    updateReady: '本页面有新版本。',
    update: '更新',
    later: '稍后',
    base: '更大的模型',
    aboutBase: (megabytes) => `base 主干模型略为准确，耗时约为三倍，占用 ${megabytes} MB 存储空间。`,
    hub: '模型库或镜像',
    download: (megabytes) => `下载 ${megabytes} MB`,
    fromFile: '从文件添加',
    sourcesHint:
      '这是本页面唯一会发往其他网站的请求，其中不含你的文本。如果访问不了 Hugging Face，可以填写镜像地址，或选择“zhuanming weights base”生成的文件。',
    useBase: '用于内置模型和新训练的模型',
    removeBase: '移除',
  },

  ...learning,
  redact,
  resumes,
  ...files,
};
