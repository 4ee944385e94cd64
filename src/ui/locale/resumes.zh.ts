import { formatCount } from '../format.ts';
import type { resumes as english } from './resumes.en.ts';

export const resumes: typeof english = {
  title: '简历汇总成表',
  invitation: '把简历拖到这里：文件、文件夹或 zip',
  explanation:
    '每个 Word、PDF、HTML 或文本文件汇总为一行：姓名、电话、邮箱、最高学历、院校、专业、工作单位和职位。',
  example: '试试示例',
  clear: '清空',
  confirmClear: '有些修改还没有导出。仍要清空表格吗？',
  remove: '移除此行',
  confirmRemove: '这一行有修改。仍要移除吗？',
  export: '导出',
  formats: { csv: 'CSV', xlsx: 'Excel', jsonl: 'JSONL' },
  reading: '正在读取简历',
  stopped: '已中途停止。再次添加同一批文件，即可补上其余的。',
  noFiles: '里面没有文件。',
  summary: (all, flagged) =>
    `${formatCount(all)} 个文件` + (flagged ? `，${formatCount(flagged)} 个待核对` : ''),
  unsaved: '修改尚未导出',
  keys: '方向键移动，Enter 修改单元格，Esc 返回。表格不会保存，离开前请先导出。',
  oneALine: '每行一项',
  corrected: '已修改',
  undo: '撤销修改',
  notInText: '原文中没有完全相同的文字。',
  text: '简历原文',

  sheet: '简历汇总',
  columns: {
    file: '文件',
    name: '姓名',
    phone: '电话',
    email: '邮箱',
    degree: '最高学历',
    schools: '院校',
    majors: '专业',
    companies: '工作单位',
    titles: '职位',
    status: '状态',
  },
  ok: '正常',
  failed: (cause) => `读取失败：${cause}`,
  missing: (columns) => `缺少：${columns.join('、')}`,
  duplicate: (file) => `与 ${file} 重复`,
};
