import { formatCount } from '../format.ts';
import { files as english } from './files.en.ts';

export const files: typeof english = {
  files: {
    open: '打开文件',
    addFolder: '添加文件夹',
    drop: '把文件、文件夹或 zip 拖到这里',
    reading: (name) => `正在读取 ${name}`,
    preview: '预览',
    text: '文本',
    records: (all, checked) =>
      `${formatCount(all)} 条记录` + (checked ? `，其中 ${formatCount(checked)} 条算作已确认` : ''),
    predicted: '模型给出的实体不算已确认，只添加其文本。',
    problems: (count) => `${formatCount(count)} 个问题`,
    more: (count) => `另有 ${formatCount(count)} 个。`,
    skipped: (names) => `类型不明，已跳过：${names}`,
    column: '列',
    wholeRows: '整行',
    add: '添加',

    export: '导出实体',
    scope: '文档',
    thisDocument: '当前文档',
    allDocuments: (count) => `我的全部文档（${formatCount(count)}）`,
    format: '格式',
    formats: {
      ...english.files.formats,
      csv: 'CSV，每个实体一行',
      xlsx: 'Excel，每个实体一行',
      html: '带高亮的 HTML',
    },
    exportHint: '包含你的校对结果；未校对之处采用所选模型识别的实体。',
    needsModel: '模型尚未就绪。',
    save: '保存文件',
    savedWithProblems: '文件已保存，但这种格式无法容纳全部内容。',
    close: '关闭',
  },

  dictionary: {
    title: '词典',
    hint: '词条对所有文档生效。词条与实体重叠时取较长者，你的校对优先于两者。词典文件每行是词条、制表符和标签；标签 O 表示不是实体。',
    term: '词条',
    label: '词条的标签',
    always: '总是标为此标签',
    never: '不是实体',
    import: '导入词条',
    export: '导出词条',
    empty: '清空词典',
    confirmEmpty: '清空词典中的所有词条？清空后无法恢复。',
    imported: (name, count, changed) =>
      `已从 ${name} 添加 ${formatCount(count)} 个词条。` +
      (changed ? `其中 ${formatCount(changed)} 个原先是别的标签。` : ''),
    more: (count) => `另有 ${formatCount(count)} 个，输入词条即可查找。`,
  },
};
