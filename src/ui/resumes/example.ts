/** The people and the employers are invented. */
const RESUMES = {
  '顾清妍.txt': `顾清妍
138 0571 2046 | qingyan.gu@example.com
求职意向：产品总监

教育经历
2012.09 - 2015.06  浙江大学  工业设计  硕士
2008.09 - 2012.06  东南大学  电子信息工程  本科

工作经历
2019.05 - 至今  苏州望禾科技股份有限公司  高级产品经理
· 负责智能家居产品线，与海尔集团等客户联合开发三款新品。
2015.07 - 2019.04  南京澄川电子有限公司  产品经理
· 从零搭建用户研究流程。

证明人
沈若衡  南京澄川电子有限公司  副总经理  139 5102 7788`,

  '应聘登记表.html': `<h1>应聘登记表</h1>
<table>
<tr><td>姓&nbsp;&nbsp;名<td>马望川<td>性&nbsp;&nbsp;别<td>男<td>学&nbsp;&nbsp;历<td>大专
<tr><td>紧急联系人<td>马守田<td>联系电话<td>13609310022
<tr><td>本人手机<td>189-9310-5531<td>电子邮箱<td>mawangchuan@example.com
<tr><td>毕业院校<td>兰州石化职业技术学院<td>所学专业<td>机电一体化
<tr><th>起止时间<th>工作单位<th>职务
<tr><td>2016.07-2020.03<td>兰州岚泉机械厂<td>维修电工
<tr><td>2020.04-至今<td>甘肃朔原新能源有限公司<td>设备主管
</table>`,

  '求职信.txt': `您好！
我叫许知遥，2018年本科毕业于西南财经大学会计学专业。毕业后在成都锦汀会计师事务所担任审计员，2021年加入四川青禾食品有限公司，任财务主管。
希望应聘贵公司的财务经理一职。我的电话是 177 0280 6419，期待回复。`,
};

export function exampleFiles(): File[] {
  return Object.entries(RESUMES).map(([name, text]) => new File([text], name));
}
