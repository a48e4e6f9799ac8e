import { termsIn } from '../../analysis/terms.ts'

/** Everyday words of the trade that people swap when they retell their work, and verbs that no stemmer joins. */
const ROWS = `
  add introduce create implement; remove delete drop; move relocate; replace swap switch; update upgrade bump;
  revert undo rollback restore; fix repair resolve; change modify edit; merge combine unify; split divide separate;
  enable allow permit; disable suppress silence; skip ignore exclude; block prevent forbid reject refuse;
  show display print render; hide hid hidden invisible; find found detect; check verify validate; choose chose chosen pick select;
  store save persist record; send sent; fetch download; import upload; start launch begin; stop end finish complete exit;
  sort order; limit cap maximum max; retry repeat rerun again; ask prompt confirm; cut truncate trim shorten; copy clone;
  break broke broken fail; crash panic; hang freeze stuck; bug issue problem; error failure exception;
  wrong incorrect invalid; miss lack absent; lose lost; duplicate twice; flaky intermittent; stale outdated; old legacy;
  slow latency performance; fast speed quick; large big huge; small tiny; several multiple many; newest latest;
  flag option parameter argument; config configuration setting; directory folder dir; repository repo; database db;
  dependency package library; documentation doc readme; function method; environment env; url link address;
  authentication auth login; permission access; secret credential; temporary temp tmp; server backend; browser frontend ui;
  dialog modal popup; image picture icon; colour color; page screen; version release; cost price; ai llm;
  write wrote written; build built; run ran; keep kept; throw threw thrown; catch caught;
  添加 增加 新增 加上; 删除 移除 去掉 删掉; 修改 改为 改成 调整; 替换 换成 切换; 升级 更新; 回滚 撤销 还原; 修复 修正; 显示 展示;
  检查 校验 验证; 保存 存储; 配置 设置; 限制 上限; 错误 报错 异常; 失败 出错; 崩溃 闪退; 重复 两次; 丢失 丢掉; 性能 速度 耗时 优化;
  目录 路径; 图片 照片 图像; 页面 界面; 用户 账号 账户; 登录 登陆 认证; 接口 服务; 测试 用例; 文档 说明; 依赖 插件`

const GROUPS = ROWS.split(';').map(row => row.trim().split(' ').flatMap(termsIn))

export function synonymsOf(term: string): string[] {
  return GROUPS.flatMap(group => (group.includes(term) ? group.filter(other => other !== term) : []))
}
